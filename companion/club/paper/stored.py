"""A game on paper is stored as any other, with no moves, and with its winners given by the host."""

import json
from collections.abc import Sequence
from functools import cache
from sqlite3 import Connection
from typing import NamedTuple

from companion.club.paper.results import PaperGame
from companion.game.variants.loader import DEFAULT_VARIANT, find_variant, read_rules
from companion.store import game_log, players, seasons
from companion.store.database import insert
from companion.store.game_log import NO_TABLE
from companion.store.trail import Cells


class Evening(NamedTuple):
    night: int
    season: int


def evening_of(db: Connection, date: str | None) -> Evening:
    """The night that has that date's games, or else a new one, which is closed."""
    night, season, _ = db.execute(
        "SELECT night, season, max(games.number) FROM nights CROSS JOIN games"
        " ON night = nights.number WHERE date = ? AND NOT hidden",
        (date,),
    ).fetchone()
    if night is None:
        game_log.close_night(db, night := game_log.open_night(db, NO_TABLE, date))
        season = seasons.for_past_game(db, night)
    return Evening(night, season)


def save(
    db: Connection, game: PaperGame, people: Sequence[str], evening: Evening, more: Cells
) -> None:
    """`people` are its seats' ids, and `more` has its `id` and any other column of `games`."""
    game_id, seats = str(more["id"]), game.seats
    version, pool = game_log.next_version(db, NO_TABLE), sum(seat.paid for seat in seats)
    kept = pool - sum(seat.won for seat in seats)
    row = {
        **{"table_id": NO_TABLE, "played_at": NO_TABLE, "first_version": version, "on_paper": 1},
        **{"over": 1, "awarded": 1, "qualifiers": 0, "starters": len(seats)},
        **{"stake": min(seat.paid for seat in seats), "unit": game.unit, "cause": "club"},
        "share": kept and max(round(100 * kept / pool), 1),
        "chance": sum(seat.winner for seat in seats) / len(seats),
    }
    insert(db, "games", {**row, **_rules(game.variant), **evening._asdict(), **more})
    db.execute(
        "INSERT INTO seats (game_id, entrant, seat, player_id, paid, won, portion, place) VALUES"
        + ",".join([" (?, ?, ?, ?, ?, ?, ?, ?)"] * len(seats)),
        [
            cell
            for number, (seat, player) in enumerate(zip(seats, people, strict=True), 1)
            for cell in (
                *(game_id, number, number, player, seat.paid),
                *((seat.won, 0) if seat.winner else (None, seat.won)),
                seat.place,
            )
        ],
    )
    players.offer_as_regulars(db, game_id)
    game_log.append(db, game_log.Entry(NO_TABLE, version, game_id, (), "key:host", None, ""))


@cache
def _rules(name: str | None) -> Cells:
    variant = find_variant(name or DEFAULT_VARIANT)
    options = json.dumps(read_rules(variant).options)
    return {"variant": variant.name, "revision": variant.revision, "rules": options}
