"""Importing another box's history. A game that both have keeps one result, and a person one id."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from sqlite3 import Connection
from typing import NamedTuple

from companion.common.errors import Illegal
from companion.store import imported_games, players, statistics, trail
from companion.store.database import rows, transaction
from companion.store.game_log import NO_TABLE, next_version
from companion.store.player_search import Candidate, NameIndex
from companion.store.trail import Correction, Subject
from companion.store.writer import Writer
from companion.table.tables import Tables

_GAMES_AT_A_TIME = 2  # so that a move never waits long


class Stranger(NamedTuple):
    """Someone in the other history whom this box does not know."""

    id: str
    name: str
    games: int
    candidates: list[Candidate]


@dataclass
class Offer:
    """The other box's finished games, by what an import would do with them."""

    new: list[str] = field(default_factory=list)
    finished_there: list[str] = field(default_factory=list)  # and unfinished or abandoned here
    differing: dict[str, str] = field(default_factory=dict)  # each with its copy here
    known: int = 0
    heats: int = 0  # whose results here are the tournament's to say
    ids: dict[str, str | None] = field(default_factory=dict)  # of their players, here


def offer(db: Connection, other: Connection) -> Offer:
    found, aliases = Offer(), imported_games.other_ids(other)

    def id_here(player: str) -> str | None:
        if player not in found.ids:
            known = {players.present_id(db, one) for one in aliases.get(player, ())} - {None}
            alone = known.pop() if len(known) == 1 else None
            found.ids[player] = players.present_id(db, player) or alone
        return found.ids[player]

    for game in imported_games.finished_games(other):
        theirs, copy = _outcome(other, game, id_here), imported_games.copy_here(db, other, game)
        ours = _outcome(db, copy, str) if copy else None
        if ours and (ours == theirs or ours.is_practice or not theirs.is_decided):
            found.known += 1
        elif imported_games.is_a_heat_held_here(db, other, game):
            found.heats += 1
        elif not (copy and ours):
            found.new.append(game)
        elif ours.is_decided:
            found.differing[game] = copy
        else:
            found.finished_there.append(game)
    return found


def strangers(db: Connection, other: Connection, offered: Offer) -> list[Stranger]:
    """Those whom the host has to match."""
    index, games = NameIndex(db), [*offered.new, *offered.finished_there, *offered.differing]
    found = [
        Stranger(player, label, count, index.candidates(players.stored_name(other, player).name))
        for player, count in _games_by_player(other, games).items()
        if offered.ids[player] is None and (label := players.label_of(other, player))
    ]
    return sorted(found, key=lambda one: (not one.candidates, one.name))


def import_history(
    writer: Writer,
    tables: Tables,
    other: Connection,
    matches: Mapping[str, str],
    takes_theirs: Mapping[str, bool],
) -> int:
    """Returns how many games came. Each is copied whole, so one that is cut short can be repeated.

    `matches` says which strangers are which people here, and `takes_theirs` which result counts in
    each game that has two.
    """
    with writer.reading() as db:
        offered = offer(db, other)
        if not offered.differing.keys() <= takes_theirs.keys():
            raise Illegal("results-differ")
        wanted = {*offered.new, *offered.finished_there}
        wanted |= {game for game in offered.differing if takes_theirs[game]}
        games = [game for game in imported_games.finished_games(other) if game in wanted]
        ids = {
            one: offered.ids[one] or _matched(db, one, matches)
            for one in _games_by_player(other, games)
        }
        _check_matches(db, other, games, ids)
    if not games:
        return 0
    made = Correction("import")

    def begin(db: Connection) -> int:
        with transaction(db):
            number = trail.save(db, made, tables.today(), by_host=True)
            for player, here in ids.items():
                if players.present_id(db, player) is None:
                    match = None if here == player else here
                    imported_games.copy_person(db, other, player, match, number)
        return number

    def copy(db: Connection, batch: Sequence[str]) -> Correction:
        edits, replaced = list(made.edits), set()
        with transaction(db):
            for game in batch:
                old = imported_games.copy_here(db, other, game)
                if old and game in offered.new:  # by another import, meanwhile
                    continue
                at, version = NO_TABLE, next_version(db, NO_TABLE)
                if table := tables.get(imported_games.table_that_shows(db, old)):
                    at, version = table.number, table.snapshot.version + 1
                    replaced.add(table)
                here = {
                    one: players.present_id(db, one) or one
                    for one, _ in imported_games.sitters(other, game)
                }
                edits += imported_games.copy_game(db, other, game, here, number, (at, version))
            more = replace(
                made, subject=Subject(count=made.subject.count + len(batch)), edits=edits
            )
            trail.rewrite(db, number, more)
        for table in tables if batch[-1] == games[-1] else replaced:
            table.refresh(db)
        return more

    number = writer.run(begin)
    for start in range(0, len(games), _GAMES_AT_A_TIME):
        made = writer.run(partial(copy, batch=games[start : start + _GAMES_AT_A_TIME]))
    return made.subject.count


class _Outcome(NamedTuple):
    is_decided: bool  # won or voided, and so neither unfinished nor abandoned
    is_practice: bool
    unit: str
    seats: list[tuple[str | None, int, int, bool]]


def _outcome(db: Connection, game: str, id_here: Callable[[str], str | None]) -> _Outcome:
    (row,) = rows(db, "SELECT chance, void, hidden, unit FROM games WHERE id = ?", game)
    ids = {one: id_here(one) for one, _ in imported_games.sitters(db, game)}
    seats = sorted(statistics.seats_of(db, game), key=lambda seat: seat.entrant)
    return _Outcome(
        bool(row["chance"] or row["void"]),
        bool(row["hidden"]),
        row["unit"],
        [(ids[seat.person.id], seat.paid, seat.won, seat.winner) for seat in seats],
    )


def _games_by_player(other: Connection, games: Collection[str]) -> Counter[str]:
    return Counter(player for game in games for player, _ in imported_games.sitters(other, game))


def _matched(db: Connection, player: str, matches: Mapping[str, str]) -> str:
    if player in matches and not players.name_of(db, matches[player]):
        raise Illegal("no-such-player")
    return matches.get(player, player)


def _check_matches(
    db: Connection, other: Connection, games: Sequence[str], ids: Mapping[str, str]
) -> None:
    for game in games:
        there = {player for player, seat in imported_games.sitters(other, game) if seat}
        for player, seats in Counter(ids[one] for one in there).items():
            if seats > 1:
                raise Illegal("matched-twice", text=players.label_of(db, player))
