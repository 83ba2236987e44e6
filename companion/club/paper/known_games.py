"""Which of a sheet's games are here already, so that importing it again adds nothing.

A sheet's game always gets the same id, so it is known even after the host has corrected it. The
id's first half stands for its date and its label, and its second for its players' names.
"""

import hashlib
import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from sqlite3 import Connection
from typing import NamedTuple

from companion.club.history import PLACE
from companion.club.paper.results import PaperGame
from companion.store.players import NAMED, name_key

_HALF = 12


@dataclass
class Comparison:
    """A sheet's games, by what an import does with them. Only the new ones come in."""

    new: dict[str, PaperGame] = field(default_factory=dict)  # by id
    known: list[PaperGame] = field(default_factory=list)  # an import brought them
    differing: list[PaperGame] = field(default_factory=list)  # likewise, with another result
    alike: list[PaperGame] = field(default_factory=list)  # to a game that came in some other way


class _Result(NamedTuple):
    winner: bool
    place: int | None
    balance: int

    def fits(self, other: "_Result") -> bool:
        """What only one of them has written down is no difference."""
        agree = (a == b or not (a and b) for a, b in zip(self[1:], other[1:], strict=True))
        return self.winner == other.winner and all(agree)


_Results = dict[str, _Result]  # by player, for those who are known by name


def game_id(game: PaperGame) -> str:
    names = sorted(name_key(seat.name) for seat in game.seats)
    halves = ([game.date or game.night, name_key(game.label)], names)
    return "".join(hashlib.sha256(json.dumps(one).encode()).hexdigest()[:_HALF] for one in halves)


def compare(db: Connection, games: Sequence[PaperGame], people: Mapping[str, str]) -> Comparison:
    """`people` has the id of each name that means somebody here, by its `name_key`."""
    by_id, found = {game_id(game): game for game in games}, Comparison()
    here, dates = _games_here(db, by_id)
    unclaimed: dict[str | None, list[str]] = defaultdict(list)
    for other in (one for one in here if one not in by_id):
        unclaimed[dates[other]].append(other)
    for own_id, game in by_id.items():
        ours = {
            people.get(key := name_key(seat.name), key): _Result(
                seat.winner, seat.place, seat.won - seat.paid
            )
            for seat in game.seats
            if seat.name
        }
        if own_id in here:
            (found.known if _agree(ours, here[own_id]) else found.differing).append(game)
            continue
        for other in unclaimed[game.date]:
            shared = len(ours.keys() & here[other].keys())
            is_alike = ours.keys() == here[other].keys() and _agree(ours, here[other])
            # The same row of the sheet, in which a name has been added or mended since.
            is_edited = other[:_HALF] == own_id[:_HALF] and 2 * shared >= len(ours)
            if is_alike or is_edited:
                (found.alike if is_alike else found.differing).append(game)
                unclaimed[game.date].remove(other)
                break
        else:
            found.new[own_id] = game
    return found


def _agree(ours: _Results, theirs: _Results) -> bool:
    return all(ours[player].fits(theirs[player]) for player in ours.keys() & theirs.keys())


def _games_here(
    db: Connection, games: Mapping[str, PaperGame]
) -> tuple[dict[str, _Results], dict[str, str | None]]:
    """Those that have these games' ids or dates, and the date of each."""
    found = db.execute(
        f"SELECT games.id, date, iif({NAMED}, player_id, NULL), won NOT NULL, {PLACE},"
        " coalesce(won, portion) - paid FROM games CROSS JOIN nights ON nights.number = night"
        " CROSS JOIN seats ON game_id = games.id CROSS JOIN players ON players.id = player_id"
        " WHERE seat AND (games.id IN (SELECT value FROM json_each(?)) OR chance AND NOT hidden"
        " AND coalesce(date, '') IN (SELECT value FROM json_each(?))) ORDER BY games.number",
        (json.dumps(list(games)), json.dumps(list({game.date or "" for game in games.values()}))),
    )
    results: dict[str, _Results] = {}
    dates = {}
    for game, date, player, winner, place, balance in found.fetchall():
        dates[game], seats = date, results.setdefault(game, {})
        if player:
            # Someone who left and came back is one seat of a sheet.
            balance += seats[player].balance if player in seats else 0
            seats[player] = _Result(bool(winner), place, balance)
    return results, dates
