"""Facts into sentences. `web/static/words.js` does the same on the page."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from companion.common.errors import Refusal
from companion.game.facts import Fact
from companion.game.setup import Setup
from companion.game.state import PACK, Game

LANGUAGES = ("en", "it")


@cache
def catalogue(language: str, part: str = "*") -> dict[str, str]:
    """A language's words, or those of one of its files."""
    files = sorted((Path(__file__).parent / language).glob(f"{part}.toml"))
    tables = (tomllib.loads(file.read_text(encoding="utf-8")) for file in files)
    return {key: text for table in tables for key, text in _flattened(table).items()}


@dataclass(frozen=True)
class Wording:
    language: str = "en"
    players: Sequence[str] = ()
    unit: str = "euro"
    aloud: bool = False

    @classmethod
    def of(cls, language: str, game: Game | None, *, aloud: bool = False) -> "Wording":
        setup = game.setup if game else Setup(())
        return cls(language, setup.players, setup.terms.unit, aloud)

    def say(self, key: str, /, **details: Any) -> str:
        words = catalogue(self.language, "cli" if key.startswith("cli.") else "*")
        if details.get("seat") == PACK and f"{key}-pack" in words:
            key += "-pack"
        if key not in words:
            key += ".one" if details["count"] == 1 else ".many"
        return re.sub(r"{(\w+)}", lambda slot: self._detail(slot[1], details[slot[1]]), words[key])

    def fact(self, told: Fact) -> str:
        return self.say(f"fact.{told.kind}", **told.details)

    def refusal(self, refusal: Refusal) -> str:
        return self.say(f"refusal.{refusal.code}", **refusal.details)

    def name(self, seat: int) -> str:
        if seat == PACK:
            return self.say("word.pack")
        name = self.players[seat - 1] if seat <= len(self.players) else str(seat)
        if name == str(seat):
            return self.say("word.seat", number=seat)
        return f"{name} ({seat})" if self.players.count(name) > 1 else name

    def money(self, cents: int) -> str:
        if self.unit == "points":
            count = (
                f"{cents / 100:.2f}".rstrip("0").rstrip(".").replace(".", self.say("word.point"))
            )
            return self.say("word.points", count=1 if cents == 100 else count)
        if self.aloud:
            euros, odd = divmod(cents, 100)
            parts = [(unit, n) for unit, n in (("euros", euros), ("cents", odd)) if n]
            said = [self.say(f"voice.{unit}", count=n) for unit, n in parts or [("euros", 0)]]
            return self.say("word.and", first=said[0], last=said[1]) if said[1:] else said[0]
        return self.say("word.money", euros=cents // 100, cents=f"{cents % 100:02}")

    def _detail(self, name: str, value: Any) -> str:
        if name in ("seat", "other"):
            return self.name(value)
        if name == "chain":
            return (", " if self.aloud else " → ").join(map(self.name, value))
        if name == "seats":
            *first, last = map(self.name, value)
            return self.say("word.and", first=", ".join(first), last=last) if first else last
        if name == "card":
            return catalogue(self.language).get(f"card.{value}", str(value))
        return self.money(value) if name == "money" else str(value)


def _flattened(table: Mapping[str, Any], prefix: str = "") -> dict[str, str]:
    flat: dict[str, str] = {}
    for key, value in table.items():
        nested = isinstance(value, dict)
        flat |= _flattened(value, f"{prefix}{key}.") if nested else {prefix + key: value}
    return flat
