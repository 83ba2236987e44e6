"""Whom each name in a sheet of results means. A name is known by its `name_key`."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from sqlite3 import Connection

from companion.club.importing import Stranger
from companion.club.name_search import Candidate, NameIndex
from companion.club.paper.results import PaperGame
from companion.common.errors import Illegal
from companion.common.names import alike
from companion.store import players
from companion.store.players import name_key

# The host's answers: a person's id, another name in the sheet, or "" for somebody new.
Matches = Mapping[str, str]


@dataclass(frozen=True)
class Named(Stranger):
    """A name in the sheet, which stands for an id here and among the candidates."""

    match: str | None  # whoever alone has exactly that name


class WhoIsWho:
    """A name with no answer is whoever alone has exactly that name, or else somebody new."""

    def __init__(self, db: Connection, games: Iterable[PaperGame], matches: Matches) -> None:
        self.names = _names(games)
        self.main_spelling = {key: key for key in self.names}
        for key, other in matches.items():
            if key in self.names and other in self.names:
                old, new = self.main_spelling[key], self.main_spelling[other]
                self.main_spelling |= {k: new for k, to in self.main_spelling.items() if to == old}
        self.people: dict[str, str] = {}  # the id of each name that means somebody here
        for key, main in self.main_spelling.items():
            player = matches[main] if main in matches else _only_match(db, self.names[main])
            if player and not players.name_of(db, player):
                raise Illegal("no-such-player")
            if player:
                self.people[key] = player

    def check_nobody_sits_twice(self, db: Connection, games: Iterable[PaperGame]) -> None:
        for game in games:
            keys = (name_key(seat.name) for seat in game.seats if seat.name)
            seated = [self.people.get(key) or self.main_spelling[key] for key in keys]
            if len(set(seated)) < len(seated):
                twice = max(seated, key=seated.count)
                name = self.names.get(twice) or players.label_of(db, twice)
                raise Illegal("results-matched-twice", row=game.row, text=name)


def to_ask_about(db: Connection, games: Sequence[PaperGame]) -> list[Named]:
    """These games' names, each with the regulars and the commoner spellings that it is like."""
    names, index = _names(games), NameIndex(db)
    played: dict[str, set[int]] = defaultdict(set)
    for game in games:
        for seat in game.seats:
            played[name_key(seat.name)].add(game.row)
    match = {key: _only_match(db, name) for key, name in names.items()}
    new = [key for key in played if key and not match[key]]
    new.sort(key=lambda key: -len(played[key]))
    spellings = {
        new[at]: [new[n] for n in sorted(others) if n < at and not played[new[n]] & played[new[at]]]
        for at, others in alike(dict(enumerate(map(names.__getitem__, new)))).items()
    }

    def candidates(key: str) -> list[Candidate]:
        in_sheet = [Candidate(one, names[one], "", False) for one in spellings.get(key, ())]
        return index.candidates(names[key]) + in_sheet

    return [
        Named(key, name, len(played[key]), candidates(key), match[key])
        for key, name in sorted(names.items())
    ]


def _names(games: Iterable[PaperGame]) -> dict[str, str]:
    """As each is first spelt."""
    spellings = dict.fromkeys(seat.name for game in games for seat in game.seats if seat.name)
    return {name_key(name): name for name in reversed(spellings)}


def _only_match(db: Connection, name: str) -> str | None:
    exact = players.exact_matches(db, name)
    return exact[0] if len(exact) == 1 else None
