"""Facts into sentences. `web/static/lib/words.js` does the same on the page."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from companion.common.errors import Illegal, Refusal
from companion.common.lettering import HasLetter, lettered_name
from companion.common.money import EURO, POINTS, WRITTEN, write_money
from companion.game.cards import Card, in_language
from companion.game.facts import Fact
from companion.game.setup import Setup
from companion.game.state import PACK, Game

LANGUAGES = ("en", "it")
_SLOT = re.compile(r"{(\w+)(?:\.(\w+))?}")

_ARTICLE = re.compile(r"^\((.*?)\) *")


@cache
def catalogue(language: str, part: str = "*") -> dict[str, str]:
    """A language's words, or those of one of its files."""
    files = sorted((Path(__file__).parent / language).glob(f"{part}.toml"))
    tables = (tomllib.loads(file.read_text(encoding="utf-8")) for file in files)
    return {key: text for table in tables for key, text in _flattened(table).items()}


@dataclass(frozen=True)
class Wording:
    language: str = "en"
    setup: Setup = field(default_factory=lambda: Setup(()))  # for names, money and cards
    aloud: bool = False
    has_letter: HasLetter | None = None  # of the font, where we draw the words ourselves

    @classmethod
    def of(cls, language: str, game: Game | None, *, aloud: bool = False) -> "Wording":
        return cls(language, game.setup if game else Setup(()), aloud)

    def say(self, key: str, /, **details: Any) -> str:
        words = catalogue(self.language, "cli" if key.startswith("cli.") else "*")
        if details.get("seat") == PACK and f"{key}-pack" in words:
            key += "-pack"
        if key not in words:
            key += ".one" if details["count"] == 1 else ".many"
        filled = _SLOT.sub(lambda slot: self._detail(details, *slot.groups()), words[key])
        return filled.lstrip()  # a card may have no call to begin with

    def fact(self, told: Fact) -> str:
        if told.kind == "joined-as":  # the one name that comes with no seat
            name = self._drawn(told.details["text"])
            return self.say("fact.joined-as" if name else "fact.joined-nameless", text=name)
        return self.say(f"fact.{told.kind}", **told.details)

    def refusal(self, refusal: Refusal) -> str:
        return self.say(f"refusal.{refusal.code}", **refusal.details)

    def refusal_with_moves(self, refusal: Refusal) -> str:
        """For whoever types moves, it goes on to list those that are allowed."""
        allowed = refusal.allowed if isinstance(refusal, Illegal) else ()
        listed = [self.say("word.allowed", choices=", ".join(allowed))] if allowed else []
        return " ".join([self.refusal(refusal), *listed])

    def card(self, token: str, form: str = "name") -> str:
        card = self.setup.rules.variant.pack.by_token.get(token)
        return card_words(card, self.language)[form] if card else token

    def name(self, seat: int) -> str:
        if seat == PACK:
            return self.say("word.pack")
        players = self._players
        name = players[seat - 1] if seat <= len(players) else ""
        if name in ("", str(seat)):
            return self.say("word.seat", number=seat)
        return f"{name} ({seat})" if players.count(name) > 1 else name

    def money(self, amount: int) -> str:
        """At a table, which has one currency and so can use its sign, if the font has it."""
        unit = self.setup.terms.unit
        written = WRITTEN.get(unit)
        if written and (not self.has_letter or all(map(self.has_letter, written.pattern))):
            point = self.say("word.point") if self.aloud else written.point
            return written.pattern.format(write_money(amount, unit, point))
        return self.money_in(unit, amount)

    def money_in(self, unit: str, amount: int) -> str:
        """Any currency but the euro has its code, since "kr" and "$" each stand for several."""
        point = self.say("word.point")
        number = write_money(amount, unit, point)
        if unit == POINTS:
            count = number.rstrip("0").rstrip(point)
            return self.say("word.points", count=1 if count == "1" else count)
        if unit != EURO:
            return f"{number} {unit}"
        euros, cents = number.split(point)
        if self.aloud:
            parts = [(part, int(n)) for part, n in (("euros", euros), ("cents", cents)) if int(n)]
            said = [self.say(f"voice.{part}", count=n) for part, n in parts or [("euros", 0)]]
            return self.say("word.and", first=said[0], last=said[1]) if said[1:] else said[0]
        return self.say("word.money", euros=euros, cents=cents)

    @cached_property
    def _players(self) -> tuple[str, ...]:
        return tuple(map(self._drawn, self.setup.players))

    def _drawn(self, name: str) -> str:
        return lettered_name(name, self.has_letter) if self.has_letter else name

    def _detail(self, details: Mapping[str, Any], name: str, form: str | None) -> str:
        value = details[name]
        if name in ("seat", "other"):
            return self.name(value)
        if name == "chain":
            return (", " if self.aloud else " → ").join(map(self.name, value))
        if name == "seats":
            *first, last = map(self.name, value)
            return self.say("word.and", first=", ".join(first), last=last) if first else last
        if name in ("card", "by"):
            return self.card(value, form or "name")
        if name == "money" and not value and details.get("stakes"):
            return self.say("word.stakes", count=details["stakes"])
        if name == "money" and "unit" in details:  # which need not be this table's
            return self.money_in(details["unit"], value)
        return self.money(value) if name == "money" else str(value)


def _flattened(table: Mapping[str, Any], prefix: str = "") -> dict[str, str]:
    flat: dict[str, str] = {}
    for key, value in table.items():
        nested = isinstance(value, dict)
        flat |= _flattened(value, f"{prefix}{key}.") if nested else {prefix + key: value}
    return flat


def card_words(card: Card, language: str) -> dict[str, str]:
    """By form: `name` for a label, `the` within a sentence, `common`, `plural`, `call`, `reply`."""
    words = {form: in_language(text, language) for form, text in card.words.items()}
    words["the"] = words["name"].replace("(", "").replace(")", "")
    for form in ("name", "common"):
        words[form] = _ARTICLE.sub("", words[form])
    return words
