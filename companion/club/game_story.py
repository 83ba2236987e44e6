"""The game under way, hand by hand, with who entered what and what was undone."""

from dataclasses import dataclass, replace
from itertools import groupby
from operator import attrgetter
from sqlite3 import Connection
from typing import Annotated

from companion.common.json_converter import JsonObject, override, to_json
from companion.game.reports.calls import AFTER_THE_VERDICT, fresh_verdict
from companion.game.state import Game
from companion.game.undo import History
from companion.store.stored_games import stored_game
from companion.table.snapshot import Snapshot
from companion.words.wording import Wording

_HAND = attrgetter("hand")


@dataclass(frozen=True)
class Line:
    hand: Annotated[int, override(omit=True)]
    text: str
    by: str
    undos: int | None = None  # how many go back to just before it, if it stands
    undone_by: str | None = None
    redone_by: str | None = None


def story(db: Connection, snapshot: Snapshot, language: str) -> list[JsonObject]:
    """The lines of each hand."""
    lines = _lines(db, snapshot, language)
    return [
        {"hand": hand, "steps": to_json(list(steps))}
        for hand, steps in groupby(sorted(lines, key=_HAND), key=_HAND)
    ]


def _lines(db: Connection, snapshot: Snapshot, language: str) -> list[Line]:
    stored = stored_game(db, snapshot.game_id or "")
    if stored is None:
        return []
    lines: list[Line] = []
    standing, undone = list[int](), list[int]()  # places in `lines`
    history = History.begin(stored.setup)
    for logged in (one for one in stored.log if one.version <= snapshot.version):
        before, history = history.game, history.play(*logged.moves)
        by = _author(logged.source, snapshot, before, language)
        if logged.moves[0].verb == "undo":
            for _ in logged.moves:
                undone.append(place := standing.pop())
                lines[place] = replace(lines[place], undone_by=by, redone_by=None)
        elif logged.moves[0].verb == "redo":
            standing.append(place := undone.pop())
            lines[place] = replace(lines[place], undone_by=None, redone_by=by)
        else:
            standing.append(len(lines))
            lines.append(Line(before.hand.number, _told(before, history.game, language), by))
    for undos, place in enumerate(reversed(standing), 1):
        lines[place] = replace(lines[place], undos=undos)
    return lines


def _told(before: Game, game: Game, language: str) -> str:
    told = [
        *(news for news in game.news if news.kind not in AFTER_THE_VERDICT),
        *fresh_verdict(before, game),
        *(news for news in game.news if news.kind in AFTER_THE_VERDICT),
    ]
    return " ".join(map(Wording.of(language, game).fact, told))


def _author(source: str, now: Snapshot, game: Game, language: str) -> str:
    """A phone is its player's: whoever's seat it had then, or else has now."""
    kind, device, *entrant = source.split(":")
    if kind != "device":
        return Wording(language).say(f"story.by.{kind}")
    if entrant:
        seat = game.entrants.index(int(entrant[0])) + 1
        return Wording.of(language, game).say("story.by.seat", seat=seat)
    if seat_now := now.seat_of(device):
        return Wording.of(language, now.game).say("story.by.seat", seat=seat_now)
    is_scorer = device == now.preferences.scorer
    return Wording(language).say("story.by.scorer" if is_scorer else "story.by.device")
