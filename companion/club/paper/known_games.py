"""Which of a sheet's games are here already, so that importing it again adds nothing.

A game's id is made of what the sheet said of it, so it is known again whatever the host has
corrected here since. Its money is no part of that, since the host may choose the currency.
"""

import hashlib
import json
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from sqlite3 import Connection
from typing import NamedTuple

from companion.club.history import PLACE
from companion.club.paper.results import PaperGame
from companion.store.players import NAMED, name_key

# The three parts of an id. The first two together are the game's slot in the sheet.
_PART = 10
_DATE, _SLOT, _RESULT = slice(_PART), slice(2 * _PART), slice(2 * _PART, None)


@dataclass
class Comparison:
    """A sheet's games, by what an import does with them. Only the new ones come in."""

    new: dict[str, PaperGame] = field(default_factory=dict)  # by id
    known: list[PaperGame] = field(default_factory=list)  # an import brought them
    # These may be games that are here. The host can say that one is not, and it is then new too.
    differing: list[PaperGame] = field(default_factory=list)  # in an imported game's slot
    alike: list[PaperGame] = field(default_factory=list)  # with the players and result of one here


class _Finish(NamedTuple):
    winner: bool
    place: int | None

    def fits(self, other: "_Finish") -> bool:
        """A place that only one of them has written down is no difference."""
        is_unwritten = not (self.place and other.place)
        return self.winner == other.winner and (is_unwritten or self.place == other.place)


_Finishes = dict[str, _Finish]  # by player, for those who are known by name


def game_id(game: PaperGame) -> str:
    result = sorted((name_key(seat.name), seat.winner, seat.place or 0) for seat in game.seats)
    parts = (game.date or game.night, name_key(game.label), result)
    return "".join(hashlib.sha256(json.dumps(one).encode()).hexdigest()[:_PART] for one in parts)


def compare(
    db: Connection, games: Sequence[PaperGame], people: Mapping[str, str], also: Collection[int]
) -> Comparison:
    """`people` has the id of each name that means somebody here, by its `name_key`.

    `also` has the first rows of games that the host says are not here, however they look.
    """
    by_id, found = {game_id(game): game for game in games}, Comparison()
    slots = {own[_SLOT] for own in by_id}
    here, dates = _games_here(db, by_id)
    found.known = [game for own, game in by_id.items() if own in here]
    left = {own: _finishes(game, people) for own, game in by_id.items() if own not in here}
    unclaimed = here.keys() - by_id.keys()
    of_day: dict[str | None, list[str]] = defaultdict(list)
    for other in filter(unclaimed.__contains__, here):
        of_day[dates[other]].append(other)
        of_day[other[_DATE]].append(other)  # whatever date its night has been given since

    def renumbered(own: str, other: str) -> list[PaperGame] | None:
        if (own[_DATE], own[_RESULT]) != (other[_DATE], other[_RESULT]):
            return None
        # A sheet that has no game under the old number may be another part of that night.
        return found.known if other[_SLOT] in slots else found.alike

    def the_same(own: str, other: str) -> list[PaperGame] | None:
        ours, theirs = left[own], here[other]
        if ours.keys() != theirs.keys() or not all(ours[one].fits(theirs[one]) for one in ours):
            return None
        return found.known if own[_SLOT] == other[_SLOT] else found.alike

    def edited(own: str, other: str) -> list[PaperGame] | None:
        shared = left[own].keys() & here[other].keys()
        is_edited = own[_SLOT] == other[_SLOT] and 2 * len(shared) >= len(left[own])
        return found.differing if is_edited else None

    # Each game here stands for one of the sheet's at most, and the surest pairs are made first.
    kind_of: Callable[[str, str], list[PaperGame] | None]
    for kind_of in (renumbered, the_same, edited):
        for own in list(left):
            game = by_id[own]
            for other in (*of_day[own[_DATE]], *of_day[game.date]):
                if other in unclaimed and (kind := kind_of(own, other)) is not None:
                    kind.append(game)
                    unclaimed.remove(other)
                    del left[own]
                    break
    added = {game.row for game in (*found.differing, *found.alike)}.intersection(also)
    found.new = {own: game for own, game in by_id.items() if own in left or game.row in added}
    return found


def _finishes(game: PaperGame, people: Mapping[str, str]) -> _Finishes:
    named = ((name_key(seat.name), seat) for seat in game.seats if seat.name)
    return {people.get(key, key): _Finish(seat.winner, seat.place) for key, seat in named}


def _games_here(
    db: Connection, games: Mapping[str, PaperGame]
) -> tuple[dict[str, _Finishes], dict[str, str | None]]:
    """Those that have these games' dates, or had them when imported, and the date of each."""
    found = db.execute(
        f"SELECT games.id, date, iif({NAMED}, player_id, NULL), won NOT NULL, {PLACE}"
        " FROM games CROSS JOIN nights ON nights.number = night"
        " CROSS JOIN seats ON game_id = games.id CROSS JOIN players ON players.id = player_id"
        f" WHERE seat AND (substr(games.id, 1, {_PART}) IN (SELECT value FROM json_each(?))"
        " OR chance AND NOT hidden AND coalesce(date, '') IN (SELECT value FROM json_each(?)))"
        " ORDER BY games.number, entrant",
        (
            json.dumps(list({own[_DATE] for own in games})),
            json.dumps(list({game.date or "" for game in games.values()})),
        ),
    )
    finishes: dict[str, _Finishes] = {}
    dates = {}
    for game, date, player, winner, place in found.fetchall():
        dates[game], seats = date, finishes.setdefault(game, {})
        if player:  # someone who left and came back is placed by the later seat
            seats[player] = _Finish(bool(winner), place)
    return finishes, dates
