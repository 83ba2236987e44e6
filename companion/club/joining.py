"""Joining another box's history to this one's. Whatever is here already is left alone."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from sqlite3 import Connection

from companion.common.errors import Illegal
from companion.store import amendments, joined_games, players
from companion.store.amendments import Amendment, Subject
from companion.store.database import transaction
from companion.store.player_search import Candidate, NameIndex
from companion.store.writer import Writer

_GAMES_AT_A_TIME = 2  # so that a move never waits long


@dataclass(frozen=True)
class Stranger:
    """Someone in the other history whom this box does not know."""

    id: str
    name: str
    games: int
    candidates: list[Candidate]


@dataclass(frozen=True)
class Offer:
    new_games: int
    known_games: int
    strangers: list[Stranger]


def offer(db: Connection, other: Connection) -> Offer:
    """What a join would bring, and whom the host has to match."""
    finished = joined_games.finished_games(other)
    games = [game for game in finished if not joined_games.has_game(db, game)]
    index = NameIndex(db)
    strangers = [
        Stranger(player, label, count, index.candidates(players.stored_name(other, player).name))
        for player, count in _games_by_player(other, games).items()
        if players.present_id(db, player) is None and (label := players.label_of(other, player))
    ]
    strangers.sort(key=lambda one: (not one.candidates, one.name))
    return Offer(len(games), len(finished) - len(games), strangers)


def join(writer: Writer, other: Connection, matches: Mapping[str, str], today: str | None) -> int:
    """Returns how many games were added. `matches` says which strangers are which people here.

    Each game is copied whole or not at all, so a join that is cut short can be repeated.
    """
    with writer.reading() as db:
        games = [
            one for one in joined_games.finished_games(other) if not joined_games.has_game(db, one)
        ]
        if not games:
            return 0
        people = list(_games_by_player(other, games))
        _check_matches(db, other, games, {one: _id_here(db, one, matches) for one in people})

    def begin(db: Connection) -> int:
        with transaction(db):
            number = amendments.save(db, Amendment("join", Subject()), today, by_host=True)
            for player in people:
                if players.present_id(db, player) is None:
                    joined_games.copy_person(db, other, player, matches.get(player), number)
        return number

    number, added = writer.run(begin), 0

    def copy(db: Connection, batch: Sequence[str]) -> int:
        with transaction(db):
            new = [game for game in batch if not joined_games.has_game(db, game)]
            for game in new:
                ids = {one: _id_here(db, one, {}) for one, _ in joined_games.sitters(other, game)}
                joined_games.copy_game(db, other, game, ids, number)
            amendments.change_subject(db, number, Subject(count=added + len(new)))
        return len(new)

    for start in range(0, len(games), _GAMES_AT_A_TIME):
        added += writer.run(partial(copy, batch=games[start : start + _GAMES_AT_A_TIME]))
    return added


def _games_by_player(other: Connection, games: Sequence[str]) -> Counter[str]:
    return Counter(player for game in games for player, _ in joined_games.sitters(other, game))


def _id_here(db: Connection, player: str, matches: Mapping[str, str]) -> str:
    if known := players.present_id(db, player):
        return known
    if player in matches and not players.name_of(db, matches[player]):
        raise Illegal("no-such-player")
    return matches.get(player, player)


def _check_matches(
    db: Connection, other: Connection, games: Sequence[str], ids: Mapping[str, str]
) -> None:
    for game in games:
        seated = Counter(ids[player] for player, seat in joined_games.sitters(other, game) if seat)
        for player, seats in seated.items():
            if seats > 1:
                raise Illegal("matched-twice", text=players.label_of(db, player))
