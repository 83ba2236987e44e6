"""A game that the host types in from paper. It is one correction, and so can be taken back."""

from collections import Counter
from dataclasses import dataclass
from sqlite3 import Connection
from typing import Annotated

from companion.club.corrections.games import Day, Place, check_places
from companion.club.corrections.names import Who
from companion.club.paper import stored
from companion.club.paper.results import PaperGame, PaperSeat
from companion.common.errors import Illegal, Unreadable
from companion.common.json_converter import INLINE
from companion.common.money import EURO, read_money, read_unit, share
from companion.game.setup import MAX_PLAYERS, MIN_PLAYERS, check_stake
from companion.store import players
from companion.store.database import random_id
from companion.store.trail import Correction, Subject, edit


@dataclass(frozen=True)
class Finisher:
    who: Annotated[Who, INLINE]
    place: Place | None = None


def type_in(
    db: Connection,
    *,
    date: Day,
    seats: list[Finisher],
    stake: str = "",
    unit: Annotated[str, read_unit] = EURO,
) -> Correction:
    """Everyone pays the stake, and whoever is first takes the pool."""
    if not MIN_PLAYERS <= len(seats) <= MAX_PLAYERS:
        raise Unreadable("player-count", low=MIN_PLAYERS, high=MAX_PLAYERS, number=len(seats))
    places = [seat.place for seat in seats]
    check_places(places)
    paid = check_stake(read_money(stake.strip() or "0", unit), unit)
    people = [seat.who.find_or_add(db) for seat in seats]
    for player, count in Counter(people).items():
        if players.name_of(db, player) is None:
            raise Illegal("no-such-player")
        if count > 1:
            raise Illegal("matched-twice", text=players.label_of(db, player))
    takings = iter(share(paid * len(seats), places.count(1)))
    placed = [PaperSeat("", at == 1, at, paid, next(takings) if at == 1 else 0) for at in places]
    game, evening = random_id(), stored.evening_of(db, date)
    # It is stored hidden and then shown, so that taking it back hides it again.
    stored.save(db, PaperGame(date, placed, unit), people, evening, {"id": game, "hidden": 1})
    winners = [player for player, place in zip(people, places, strict=True) if place == 1]
    edits = [edit(db, "games", {"id": game}, {"hidden": 0})]
    return Correction("paper", Subject(winners, game, evening.night), edits)
