"""Games on disk: the append-only log, and each outcome as it was decided."""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from sqlite3 import Connection

from companion.game.moves import Move
from companion.game.places import places
from companion.game.reports.feats import feats
from companion.game.reports.game_json import result_to_json
from companion.game.setup import Setup
from companion.game.state import Game, Phase
from companion.store import seasons
from companion.store.database import insert, load_setting, save_setting

NO_TABLE = 0  # holds the games that were played at other boxes or on paper, or entered by hand
# What a night lists, numbers and counts: all but practice, and heats withdrawn before any hand.
LISTED = (
    "NOT hidden AND (chance OR NOT over OR NOT qualifiers"
    " OR EXISTS (SELECT 1 FROM hands WHERE game_id = games.id))"
)


@dataclass(frozen=True)
class Entry:
    table: int
    version: int
    game: str
    moves: tuple[Move, ...]
    source: str  # the button, device or key that made it
    request_id: str | None
    request: str  # what was asked for, to tell a retry from another use of the id


def open_night(db: Connection, table: int, date: str | None) -> int:
    return insert(db, "nights", {"table_id": table, "date": date})


def join_night(db: Connection, table: int, today: str | None, left_over: Collection[int]) -> int:
    """The night that is open at the other tables, or else a new one.

    One that is `left_over` from before the box started is tonight's only if its date says so.
    """
    (night,) = db.execute(
        "SELECT max(number) FROM nights WHERE NOT closed"
        " AND (date = ? OR number NOT IN (SELECT value FROM json_each(?)))"
        " AND EXISTS (SELECT 1 FROM games WHERE night = nights.number AND games.table_id)",
        (today, json.dumps(list(left_over))),
    ).fetchone()
    return night or _reopen_paper_night(db, table, today) or open_night(db, table, today)


def _reopen_paper_night(db: Connection, table: int, today: str | None) -> int | None:
    """An evening that began on paper has one account too, unless its debts have been marked."""
    night: int | None = db.execute(
        "SELECT max(number) FROM nights WHERE date = ?"
        " AND (SELECT min(on_paper) FROM games WHERE night = nights.number)"
        " AND number NOT IN (SELECT night FROM debts WHERE unpaid)",
        (today,),
    ).fetchone()[0]
    db.execute("UPDATE nights SET closed = 0, table_id = ? WHERE number = ?", (table, night))
    return night


def carry_debts_into(db: Connection, night: int) -> None:
    """The unpaid ones that no night has, or only one that was cleared as practice.

    A night of heats alone takes none, since nobody settles up after it.
    """
    db.execute(
        "UPDATE debts SET carried_to = ?1 WHERE unpaid"
        " AND EXISTS (SELECT 1 FROM games WHERE games.night = ?1 AND NOT qualifiers)"
        " AND NOT EXISTS (SELECT 1 FROM games WHERE games.night = carried_to AND NOT hidden)",
        (night,),
    )


def date_night(db: Connection, night: int, date: str | None) -> None:
    db.execute("UPDATE nights SET date = ? WHERE number = ? AND date IS NULL", (date, night))


def close_night(db: Connection, night: int) -> None:
    db.execute("UPDATE nights SET closed = 1 WHERE number = ?", (night,))


def save_start(
    db: Connection, entry: Entry, night: int, setup: Setup, players: Sequence[str]
) -> None:
    terms, variant = setup.terms, setup.rules.variant
    db.execute(
        "INSERT INTO games (id, night, table_id, first_version, starters, stake, qualifiers,"
        " variant, revision, rules, unit, share, cause, season, played_at)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?3)",
        (
            *(entry.game, night, entry.table, entry.version),
            *(len(players), setup.stake, setup.qualifiers),
            *(variant.name, variant.revision, json.dumps(setup.rules.options)),
            *(terms.unit, terms.share, terms.cause, seasons.for_new_game(db, night)),
        ),
    )
    for entrant, player in enumerate(players, 1):
        seat_player(db, entry.game, entrant, player)
    db.execute(
        "UPDATE seats SET seat = entrant, paid = ? WHERE game_id = ?", (setup.stake, entry.game)
    )
    append(db, entry)
    carry_debts_into(db, night)


def seat_player(db: Connection, game: str, entrant: int, player: str) -> None:
    db.execute(
        "INSERT INTO seats (game_id, entrant, player_id, paid) VALUES (?1, ?2, ?3, 0)"
        " ON CONFLICT DO UPDATE SET player_id = ?3",
        (game, entrant, player),
    )
    db.execute(
        "UPDATE players SET last_game = number FROM games"
        " WHERE players.id = ? AND games.id = ? AND NOT qualifiers",
        (player, game),
    )


def save_move(db: Connection, entry: Entry, before: Game, after: Game) -> None:
    if entry.moves[0].verb == "join":
        entry = replace(entry, moves=(replace(entry.moves[0], name=str(len(after.seats))),))
    append(db, entry)
    if after.result is not before.result:
        _save_result(db, entry.game, after)
    if _accounts(after) != _accounts(before):
        db.execute(
            "UPDATE seats SET seat = NULL, paid = 0, won = NULL, portion = 0 WHERE game_id = ?",
            (entry.game,),
        )
        db.executemany(
            "UPDATE seats SET seat = ?, paid = ?, won = ?, portion = ?"
            " WHERE entrant = ? AND game_id = ?",
            [(*account, entry.game) for account in _accounts(after)],
        )
    if Phase.OVER in (before.phase, after.phase):
        row = (after.phase is Phase.OVER, chance_of_winning(after), entry.game)
        db.execute("UPDATE games SET over = ?, chance = ? WHERE id = ?", row)
        placed = places(after) if after.phase is Phase.OVER else {}
        db.executemany(
            "UPDATE seats SET finish = ? WHERE game_id = ? AND entrant = ?",
            [(placed.get(seat), entry.game, n) for seat, n in enumerate(after.entrants, 1)],
        )


def chance_of_winning(game: Game) -> float:
    """Each player's, in a game that was won."""
    return len(game.winnings) / (len(game.seats) - len(game.withdrawn))


def is_overruled(db: Connection, game: str) -> bool:
    """Whether the host has overruled its outcome, which a move would then overwrite."""
    query = "SELECT void OR hidden OR awarded FROM games WHERE id = ?"
    return bool(db.execute(query, (game,)).fetchone()[0])


def next_version(db: Connection, table: int) -> int:
    query = "SELECT coalesce(max(version), 0) + 1 FROM log WHERE table_id = ?"
    return int(db.execute(query, (table,)).fetchone()[0])


def highest_table(db: Connection) -> int:
    return int(db.execute("SELECT max(table_id) FROM games").fetchone()[0] or 1)


def repeats_request(db: Connection, table: int, request_id: str, request: str) -> bool | None:
    """Whether the id was used for this same request. None if it has not been used."""
    row = db.execute(
        "SELECT request = ? FROM log WHERE table_id = ? AND request_id = ?",
        (request, table, request_id),
    ).fetchone()
    return bool(row[0]) if row else None


def follows_a_game(db: Connection, game_id: str) -> bool:
    """Whether its table played another in the same night. A tournament's heats are left alone."""
    query = (
        "SELECT earlier.qualifiers + earlier.hidden + game.qualifiers"
        " FROM games AS game JOIN games AS earlier"
        " USING (night, table_id) WHERE earlier.first_version < game.first_version"
        " AND game.id = ? ORDER BY earlier.first_version DESC LIMIT 1"
    )
    found = db.execute(query, (game_id,)).fetchone()
    return found is not None and found[0] == 0


def drop(db: Connection, game_id: str, table: int, version: int) -> None:
    """Deletes a table's latest game. The table goes on from `version`, so that none repeats."""
    (first,) = db.execute("SELECT first_version FROM games WHERE id = ?", (game_id,)).fetchone()
    db.execute("DELETE FROM log WHERE table_id = ? AND version >= ?", (table, first))
    db.execute("DELETE FROM seats WHERE game_id = ?", (game_id,))
    db.execute("DELETE FROM games WHERE id = ?", (game_id,))
    raise_floor(db, table, version)


def raise_floor(db: Connection, table: int, version: int) -> None:
    save_setting(db, f"versions/{table}", {"floor": max(version, version_floor(db, table))})


def version_floor(db: Connection, table: int) -> int:
    return int(load_setting(db, f"versions/{table}").get("floor", 0))


def _accounts(game: Game) -> list[tuple[int, int, int | None, int, int]]:
    return [
        (seat, paid, game.winnings.get(seat), game.portions.get(seat, 0), entrant)
        for seat, paid, entrant in zip(game.seats, game.paid, game.entrants, strict=True)
        if seat not in game.withdrawn
    ]


def _save_result(db: Connection, game_id: str, game: Game) -> None:
    hand = game.result.hand if game.result else 0
    for table in ("hands", "feats"):
        db.execute(f"DELETE FROM {table} WHERE game_id = ? AND hand >= ?", (game_id, hand))
    if game.result:
        outcome = result_to_json(game.result) | {"entrants": game.entrants}
        row = (game_id, hand, json.dumps(outcome, separators=(",", ":")))
        db.execute("INSERT INTO hands VALUES (?, ?, ?)", row)
        earned = feats(game.result, game.pack)
        rows = [(game_id, hand, game.entrants[seat - 1], feat) for seat, feat in earned]
        db.executemany("INSERT INTO feats VALUES (?, ?, ?, ?)", rows)


def append(db: Connection, entry: Entry) -> None:
    row = {
        "table_id": entry.table,
        "version": entry.version,
        "game_id": entry.game,
        "moves": "\n".join(map(str, entry.moves)),
        "source": entry.source,
        "request_id": entry.request_id,
        "request": entry.request,
        "format": 2,  # of `request`. The column's default marks the rows of format 1.
    }
    insert(db, "log", row)
