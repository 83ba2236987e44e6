"""A game read back from the log. Nothing here judges a move."""

import json
from dataclasses import dataclass, replace
from sqlite3 import Connection

from companion.common.json_converter import from_json
from companion.game.moves import Move
from companion.game.notation.moves import read_move
from companion.game.notation.record import write_record
from companion.game.setup import Setup, Terms
from companion.game.undo import TIME_TRAVEL, History
from companion.game.variants.loader import find_variant, read_rules
from companion.store.database import rows
from companion.store.players import LABEL, Name, fitted


@dataclass(frozen=True)
class Logged:
    version: int  # the table's, afterwards
    moves: tuple[Move, ...]
    source: str


@dataclass(frozen=True)
class HeatLabel:
    """What a table shows of the heat that it is playing."""

    title: str
    round: int
    number: int
    advance: int
    locked: bool  # its result is confirmed, or it was withdrawn


@dataclass(frozen=True)
class StoredGame:
    id: str
    night: int
    night_closed: bool
    first_version: int
    setup: Setup
    player_ids: tuple[str, ...]  # by entrant
    log: list[Logged]
    ruling: frozenset[int] | None  # the entrants who win, if the host has overruled the moves

    def record(self) -> str:
        return write_record(self.setup, self.follow()[1])

    def replay(self) -> History:
        history = History.begin(self.setup)
        for logged in self.follow()[0]:
            history = history.play(*logged.moves)
        return history

    def follow(self, until: int | None = None) -> tuple[list[Logged], list[Move]]:
        """The steps that stand, and every move as a record spells it, up to a version."""
        standing: list[Logged] = []
        undone: list[Logged] = []
        spelt: list[Move] = []
        for logged in self.log:
            if until is not None and logged.version > until:
                break
            if logged.moves[0].verb not in TIME_TRAVEL:
                standing.append(logged)
                spelt += logged.moves
                continue
            for move in logged.moves:
                source, target = (standing, undone) if move.verb == "undo" else (undone, standing)
                target.append(source.pop())
                spelt += [move] * len(target[-1].moves)
        return standing, spelt


def latest_game(db: Connection, table: int) -> StoredGame | None:
    query = "SELECT id FROM games WHERE table_id = ? ORDER BY first_version DESC LIMIT 1"
    row = db.execute(query, (table,)).fetchone()
    return stored_game(db, row[0]) if row else None


def stored_game(db: Connection, game_id: str, *, labelled: bool = False) -> StoredGame | None:
    """Reads a game and its log.

    A namesake has their note only if another is playing, in a heat, or if `labelled`.
    """
    query = "SELECT games.*, closed FROM games JOIN nights ON nights.number = night WHERE id = ?"
    found = rows(db, query, game_id)
    if not found:
        return None
    game = found[0]
    players = db.execute(
        f"SELECT id, name, note, folded, {LABEL}, won IS NOT NULL FROM seats"
        " JOIN players ON id = player_id WHERE game_id = ? ORDER BY entrant",
        (game_id,),
    )
    player_ids, bare, notes, folded, labels, won = zip(*players, strict=True)
    labelled = labelled or game["qualifiers"]
    names = [
        fitted(label) if labelled else Name(name, note).label if folded.count(alike) > 1 else name
        for name, note, alike, label in zip(bare, notes, folded, labels, strict=True)
    ]
    setup = Setup(
        tuple(name or str(seat) for seat, name in enumerate(names[: game["starters"]], 1)),
        game["stake"],
        read_rules(find_variant(game["variant"], game["revision"]), json.loads(game["rules"])),
        Terms(game["unit"], game["share"], game["cause"]),
        game["qualifiers"],
    )

    def named(text: str) -> Move:
        move = read_move(text, setup.rules)
        return replace(move, name=names[int(move.name) - 1]) if move.name else move

    entries = db.execute(
        "SELECT version, moves, source FROM log WHERE table_id = ?1 AND version > ?2 AND version <"
        " (SELECT coalesce(min(first_version), 1e18) FROM games"
        " WHERE table_id = ?1 AND first_version > ?2) ORDER BY version",
        (game["table_id"], game["first_version"]),
    )
    log = [Logged(v, tuple(map(named, moves.split("\n"))), source) for v, moves, source in entries]
    winners = frozenset(n for n, has_won in enumerate(won, 1) if has_won and not game["void"])
    return StoredGame(
        id=game_id,
        night=game["night"],
        night_closed=bool(game["closed"]),
        first_version=game["first_version"],
        setup=setup,
        player_ids=player_ids,
        log=log,
        ruling=winners if game["void"] or game["awarded"] else None,
    )


def heat_of(db: Connection, game_id: str) -> HeatLabel | None:
    """None unless the game is a tournament's."""
    query = "SELECT seating, closed FROM seatings WHERE game_id = ?"
    found = db.execute(query, (game_id,)).fetchone()
    if not found:
        return None
    return from_json(HeatLabel, json.loads(found[0]) | {"locked": bool(found[1])})
