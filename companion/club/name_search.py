"""Finds people by name, so that somebody can choose among them. Nothing here decides."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from sqlite3 import Connection

from companion.common.names import Likeness, Matcher
from companion.common.text import fold
from companion.store.players import LABEL, NAMED, TAKES_PART, exact_matches, have_met

_MOST_ALIKE = 6
_IS_LISTED = f"{NAMED} AND {TAKES_PART}"


@dataclass(frozen=True)
class Person:
    player: str
    name: str  # with the note or number that tells namesakes apart


@dataclass(frozen=True)
class Candidate(Person):
    """Someone whom a name could mean."""

    handle: str  # typed as a name, it means this person and no namesake
    exact: bool


@dataclass(frozen=True)
class NewName(Person):
    """Someone who was added where nobody could be asked, with whom they might be."""

    candidates: list[Candidate]


class NameIndex:
    """Everyone's names at one moment, for looking up many."""

    def __init__(self, db: Connection) -> None:
        self._db = db
        listed = db.execute(f"SELECT id, folded FROM players WHERE {_IS_LISTED}")
        self._matcher = _matcher(tuple(map(tuple, listed)))

    def candidates(self, typed: str, but_for: str = "") -> list[Candidate]:
        """Those with exactly that name, and then a few whose names are like it."""
        exact = [one for one in exact_matches(self._db, typed) if one != but_for]
        alike = (one for one, _ in self._matcher.matches(typed) if one not in (*exact, but_for))
        found = [*exact, *islice(alike, _MOST_ALIKE)]
        return [candidate(self._db, one, exact=one in exact) for one in found]


@lru_cache(maxsize=1)
def _matcher(people: tuple[tuple[str, str], ...]) -> Matcher[str]:
    """Kept while the people are the same, since a pasted list looks up one name in each request."""
    return Matcher(people, Likeness.FAINT)


def candidate(db: Connection, player: str, *, exact: bool = True) -> Candidate:
    query = f"SELECT {LABEL}, name, twin FROM players WHERE id = ?"
    label, name, twin = db.execute(query, (player,)).fetchone()
    return Candidate(player, label, label if label != name else f"{name} #{twin}", exact)


def named_like(db: Connection, part: str) -> list[Person]:
    """Those whose name has that part.

    A search also finds those who have never really played, so that their names can be erased.
    """
    among = NAMED if part.strip() else _IS_LISTED
    query = f"SELECT id, {LABEL} FROM players WHERE instr(folded, ?) AND {among}"
    return [Person(*row) for row in db.execute(f"{query} ORDER BY folded, twin", (fold(part),))]


def new_names(db: Connection, most: int) -> tuple[list[NewName], int]:
    """Some of those whom the host has yet to check, namesakes first, and how many there are."""
    found = db.execute(
        f"SELECT id, {LABEL}, name FROM players WHERE unchecked AND {_IS_LISTED} ORDER BY"
        " (SELECT count(*) FROM (SELECT 1 FROM players AS other WHERE other.folded = players.folded"
        " AND other.merged_into IS NULL LIMIT 2)) DESC, last_game DESC, folded, twin"
    ).fetchall()
    index, listed = NameIndex(db), []
    for player, label, name in found[:most]:
        alike = index.candidates(name, but_for=player)[:_MOST_ALIKE]
        possible = [other for other in alike if not have_met(db, player, other.player)]
        listed.append(NewName(player, label, possible))
    return listed, len(found)
