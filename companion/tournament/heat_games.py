"""A heat's game, which alone holds its result. One that was not played here has no moves."""

from collections.abc import Sequence
from sqlite3 import Connection
from typing import NamedTuple

from companion.game.setup import Setup
from companion.game.state import Phase
from companion.store import game_log
from companion.store.database import random_id, rows
from companion.store.game_log import NO_TABLE
from companion.store.stored_games import stored_game


class Finisher(NamedTuple):
    through: bool
    absent: bool = False
    # These two are kept by the box that runs the tournament, once the result is confirmed.
    entry: int | None = None
    place: int | None = None


def game_of(db: Connection, heat: str) -> str | None:
    row = db.execute("SELECT id FROM games WHERE heat = ?", (heat,)).fetchone()
    return str(row[0]) if row else None


def has_result(db: Connection, heat: str) -> bool:
    return bool(rows(db, "SELECT 1 FROM games WHERE heat = ? AND chance", heat))


def attach(db: Connection, heat: str, game: str) -> None:
    """In place of any earlier game of that heat, unless that one has a result."""
    db.execute("UPDATE games SET heat = NULL WHERE heat = ? AND NOT chance", (heat,))
    db.execute("UPDATE OR IGNORE games SET heat = ? WHERE id = ?", (heat, game))


def add(db: Connection, heat: str, setup: Setup, people: Sequence[str], today: str | None) -> str:
    """A tournament's games of one day share a night."""
    (night,) = db.execute(
        "SELECT max(night) FROM games JOIN nights ON nights.number = night"
        " WHERE nights.table_id = ? AND date IS ? AND games.heat IN (SELECT id FROM heats"
        " WHERE tournament = (SELECT tournament FROM heats WHERE id = ?))",
        (NO_TABLE, today, heat),
    ).fetchone()
    if night is None:
        game_log.close_night(db, night := game_log.open_night(db, NO_TABLE, today))
    version, game = game_log.next_version(db, NO_TABLE), random_id()
    start = game_log.Entry(NO_TABLE, version, game, (), "key:host", None, "")
    game_log.save_start(db, start, night, setup, people)
    attach(db, heat, game)
    return game


def save_players(db: Connection, game: str, people: Sequence[str]) -> None:
    query = (
        "UPDATE seats SET player_id = ?3 WHERE game_id = ?1 AND entrant = ?2 AND player_id != ?3"
    )
    db.executemany(query, [(game, *seat) for seat in enumerate(people, 1)])


def save_result(db: Connection, game: str, finishers: Sequence[Finisher]) -> None:
    """`finishers` are by entrant. If none is through, the game counts for nothing."""
    through = {entrant for entrant, one in enumerate(finishers, 1) if one.through}
    won = rows(db, "SELECT entrant FROM seats WHERE game_id = ? AND won IS NOT NULL", game)
    if through != {seat["entrant"] for seat in won}:
        stored = stored_game(db, game)
        assert stored
        played = stored.replay().game
        as_played = {played.entrants[seat - 1] for seat in played.winnings}
        overruled = played.phase is not Phase.OVER or through != as_played
        db.execute("UPDATE games SET over = 1, awarded = ? WHERE id = ?", (overruled, game))
    dealt = bool(rows(db, "SELECT 1 FROM hands WHERE game_id = ? LIMIT 1", game))
    db.executemany(
        "UPDATE seats SET entry = ?, place = ?, won = ?,"
        " seat = iif(?, NULL, coalesce(seat, entrant)) WHERE game_id = ? AND entrant = ?",
        [
            (one.entry, one.place, 0 if one.through else None, one.absent and not dealt, game, n)
            for n, one in enumerate(finishers, 1)
        ],
    )
    db.execute(
        "UPDATE games SET chance = (SELECT 1.0 * count(won) / count(seat) FROM seats"
        " WHERE game_id = games.id) WHERE id = ?",
        (game,),
    )


def clear_result(db: Connection, game: str) -> None:
    if rows(db, "SELECT 1 FROM games WHERE id = ? AND chance", game):
        save_result(db, game, [Finisher(False)] * seat_count(db, game))


def seat_count(db: Connection, game: str) -> int:
    return int(db.execute("SELECT count(*) FROM seats WHERE game_id = ?", (game,)).fetchone()[0])


def results(db: Connection, tournament: int) -> dict[str, list[Finisher]]:
    """The confirmed ones, by heat."""
    found: dict[str, list[Finisher]] = {}
    for heat, through, entry, place in db.execute(
        "SELECT heats.id, won IS NOT NULL, entry, place FROM heats"
        " CROSS JOIN games ON games.heat = heats.id CROSS JOIN seats ON game_id = games.id"
        " WHERE tournament = ? AND place",
        (tournament,),
    ):
        found.setdefault(heat, []).append(Finisher(through, False, entry, place))
    return found
