"""Importing another box's history. A game that both have keeps one result, and a person one id."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from sqlite3 import Connection
from typing import NamedTuple

from companion.club import history, imported_games
from companion.club.history import Night, PastSeat
from companion.club.name_search import Candidate, NameIndex, Person
from companion.common.errors import Illegal
from companion.store import players, trail
from companion.store.database import rows, transaction
from companion.store.game_log import NO_TABLE, next_version
from companion.store.trail import Correction, Subject
from companion.store.writer import Writer
from companion.table.tables import Tables

_GAMES_AT_A_TIME = 2  # so that a move never waits long


@dataclass(frozen=True)
class Stranger(Person):
    """Someone in the other history whom this box does not know."""

    games: int
    candidates: list[Candidate]


@dataclass(frozen=True)
class Result:
    unit: str
    seats: list[PastSeat]


@dataclass(frozen=True)
class TwoResults:
    """A game that ended one way here and another way there."""

    game: str  # its id there
    night: Night | None
    number: int  # its place in that night
    ours: Result
    theirs: Result


@dataclass(frozen=True)
class Offer:
    """What an import would bring, and what the host has to say first."""

    new_games: int
    finished_games: int
    known_games: int
    heats: int
    differing: list[TwoResults]
    people: list[Stranger]


@dataclass
class _Comparison:
    """The other box's finished games, by what an import would do with them."""

    new: list[str] = field(default_factory=list)
    finished_there: list[str] = field(default_factory=list)  # and unfinished or abandoned here
    differing: dict[str, str] = field(default_factory=dict)  # each with its copy here
    known: int = 0
    heats: int = 0  # whose results here are the tournament's to say
    ids: dict[str, str | None] = field(default_factory=dict)  # of their players, here


class _Outcome(NamedTuple):
    """What two copies of a game are compared by."""

    is_decided: bool  # won or voided, and so neither unfinished nor abandoned
    is_practice: bool
    unit: str
    seats: list[tuple[str | None, int, int | None, bool]]


def offer(db: Connection, other: Connection) -> Offer:
    found = _compare(db, other)
    differing = [_two_results(db, other, game, copy) for game, copy in found.differing.items()]
    counts = (len(found.new), len(found.finished_there), found.known, found.heats)
    return Offer(*counts, differing, _strangers(db, other, found))


def import_history(
    writer: Writer,
    tables: Tables,
    other: Connection,
    matches: Mapping[str, str],
    takes_theirs: Mapping[str, bool],
) -> int:
    """Copies the other box's games in, and returns how many came.

    Each game is copied whole, so an import that is cut short can be repeated. `matches` says which
    strangers are which people here, and `takes_theirs` which result counts in a game that has two.
    """
    with writer.reading() as db:
        compared = _compare(db, other)
        if not compared.differing.keys() <= takes_theirs.keys():
            raise Illegal("results-differ")
        wanted = {*compared.new, *compared.finished_there}
        wanted |= {game for game in compared.differing if takes_theirs[game]}
        games = [game for game in imported_games.finished_games(other) if game in wanted]
        ids = {
            one: compared.ids[one] or _matched(db, one, matches)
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
                if old and game in compared.new:  # by another import, meanwhile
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


def _compare(db: Connection, other: Connection) -> _Comparison:
    found, aliases = _Comparison(), imported_games.other_ids(other)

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


def _strangers(db: Connection, other: Connection, compared: _Comparison) -> list[Stranger]:
    """Those whom the host has to match."""
    index, games = NameIndex(db), [*compared.new, *compared.finished_there, *compared.differing]
    found = [
        Stranger(player, label, count, index.candidates(players.stored_name(other, player).name))
        for player, count in _games_by_player(other, games).items()
        if compared.ids[player] is None and (label := players.label_of(other, player))
    ]
    return sorted(found, key=lambda one: (not one.candidates, one.name))


def _two_results(db: Connection, other: Connection, game: str, copy: str) -> TwoResults:
    (ours,) = rows(db, "SELECT night, unit FROM games WHERE id = ?", copy)
    (theirs,) = rows(other, "SELECT unit FROM games WHERE id = ?", game)
    return TwoResults(
        game,
        history.night(db, ours["night"]),
        history.place_in_its_night(db, copy),
        Result(ours["unit"], history.seats_of(db, copy)),
        Result(theirs["unit"], history.seats_of(other, game)),
    )


def _outcome(db: Connection, game: str, id_here: Callable[[str], str | None]) -> _Outcome:
    (row,) = rows(db, "SELECT chance, void, hidden, unit FROM games WHERE id = ?", game)
    ids = {one: id_here(one) for one, _ in imported_games.sitters(db, game)}
    seats = sorted(history.seats_of(db, game), key=lambda seat: seat.entrant)
    return _Outcome(
        bool(row["chance"] or row["void"]),
        bool(row["hidden"]),
        row["unit"],
        [(ids[seat.player], seat.paid, seat.won, seat.winner) for seat in seats],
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
