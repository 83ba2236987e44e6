"""Corrections of who is who: adding, renaming and merging people, and a name typed over a seat.

Nothing is inferred from a name. Whoever typed it is shown what it could mean, and chooses.
"""

from dataclasses import dataclass
from sqlite3 import Connection
from typing import Annotated, Literal

from companion.club.corrections import games
from companion.club.name_search import Candidate, NameIndex
from companion.common.errors import Illegal, Unreadable
from companion.common.json_converter import INLINE
from companion.common.text import excerpt
from companion.game.setup import CAUSES, MAX_NAME_LENGTH, read_name
from companion.store import players
from companion.store.database import random_id, rows
from companion.store.players import Name
from companion.store.trail import Correction, Subject, edit
from companion.table.commands import Conflict
from companion.table.permissions import NotYours, Source, check_may_act
from companion.table.snapshot import Snapshot

# Each column that holds a player's id, with its table's key.
_REFERENCES = (
    ("seats", "player_id", "game_id, entrant"),
    ("entries", "player_id", "tournament, number"),
    ("seated", "player_id", "heat, seat"),
    *(("seasons", f"{cause}_holder", "number") for cause in CAUSES),
    *(("debts", party, "number") for party in ("payer", "payee")),
)

NameOrBlank = Annotated[str, lambda typed: read_name(typed, 1) if typed.strip() else ""]
Meant = Literal[
    "respelt",  # the same person, under a corrected name
    "same",  # they were somebody known all along
    "other",  # somebody else has the seat, in this game
]


@dataclass(frozen=True)
class Who:
    """A person as a page names them: by a known `player`'s id, or by a `name` that was typed."""

    player: str = ""
    name: str = ""
    note: NameOrBlank = ""

    @property
    def typed(self) -> Name:
        return Name(read_name(self.name, 1), self.note)

    def find_or_add(self, db: Connection) -> str:
        return self.player or add(db, self.typed)


@dataclass(frozen=True)
class Choice:
    """One thing that a typed name could mean."""

    meant: Meant
    person: Candidate | None = None  # None for the name as it was typed
    seated: bool = False  # that person is in the game already
    needs_note: bool = False


@dataclass(frozen=True)
class Answer:
    """The choice that was made."""

    meant: Meant
    old: str  # the person whose name was typed over
    who: Annotated[Who, INLINE]
    game: str | None = None  # the one on the table when the question was asked


def add(db: Connection, name: Name) -> str:
    """Adds someone who was said to be new."""
    _check_tells_apart(db, name)
    return players.add(db, name.name, name.note)


def rename(db: Connection, player: str, name: Name) -> Correction:
    """Changes a name in every game.

    The trail points at copies of both names, which erasing the person reaches too.
    """
    if players.name_of(db, player) is None:
        raise Illegal("no-such-player")
    if players.is_erased(db, player):
        raise Illegal("name-erased")
    if name == (was := players.stored_name(db, player)):
        raise Illegal("nothing-changes")
    if players.name_key(name.label) != players.name_key(was.label):
        _check_tells_apart(db, name, but_for=player)
    before = _keep_name(db, player)
    players.set_name(db, player, name)
    return Correction("rename", Subject((before, _keep_name(db, player), player)))


def restore_name(db: Connection, renaming: Subject) -> None:
    before, after, player = renaming.people
    is_gone = players.name_of(db, player) is None
    if is_gone or players.stored_name(db, player) != players.stored_name(db, after):
        raise Illegal("changed-since")
    players.set_name(db, player, players.stored_name(db, before))


def merge(db: Connection, player: str, into: str) -> Correction:
    """Everything of `player` goes to `into`, whose name stays."""
    if players.name_of(db, player) is None or not players.name_of(db, into):
        raise Illegal("no-such-player")
    if players.is_erased(db, player):
        raise Illegal("name-erased")
    if player == into or players.have_met(db, player, into):
        raise Illegal("two-people")
    edits = [
        edit(db, table, key, {column: into})
        for table, column, keys in _REFERENCES
        for key in rows(db, f"SELECT {keys} FROM {table} WHERE {column} = ?", player)
    ]
    edits.append(edit(db, "players", {"id": player}, {"merged_into": into}))
    players.note_last_game(db, into)
    return Correction("merge", Subject((player, into)), edits)


def restore_person(db: Connection, merging: Subject) -> None:
    """Gives one who is no longer merged a number of their own, if a namesake has taken theirs."""
    player = merging.people[0]
    players.set_name(db, player, players.stored_name(db, player))


def sitter(now: Snapshot, seat: int) -> str:
    """The id of whoever has a seat whose name may be typed over."""
    if now.game is None:
        raise Illegal("no-game")
    now.game.check_seat(seat)
    if now.game.setup.qualifiers:
        raise Illegal("not-in-a-heat")
    return now.seated[seat - 1]


def choices_for_newcomer(db: Connection, now: Snapshot, typed: str) -> list[Choice]:
    """Whom a name could mean, when it is given for an empty seat."""
    found = NameIndex(db).candidates(typed)
    known = [Choice("other", person, person.player in now.present) for person in found]
    return [*known, Choice("other", needs_note=any(person.exact for person in found))]


def choices_for_change(
    db: Connection, now: Snapshot, old: str, typed: str, source: Source
) -> list[Choice]:
    """Everything that a name typed over `old` could mean, and that `source` may do."""
    found = NameIndex(db).candidates(typed, but_for=old)
    is_taken = any(person.exact for person in found)
    may_rename = _may_rename(db, now, old, source)
    # A seat with no name and no result is nobody yet, so there is no one to tell from another.
    is_blank = now.under_way and not players.name_of(db, old) and _count_seats(db, old) == 1
    if players.is_erased(db, old):  # and so can only give up the seat
        may_rename = is_blank = False
    known: list[Choice] = []
    for person in found:
        seated = person.player in now.present
        if may_rename and not is_blank and not players.have_met(db, old, person.player):
            known.append(Choice("same", person, seated))
        if person.exact or not seated:
            known.append(Choice("other", person, seated))
    as_typed = [Choice("respelt", needs_note=is_taken)] if may_rename else []
    if not is_blank:
        as_typed.append(Choice("other", needs_note=bool(players.exact_matches(db, typed))))
    return known + as_typed if is_taken else as_typed + known


def type_over(db: Connection, now: Snapshot, answer: Answer, source: Source) -> Correction:
    """Does what was meant by a name that was typed over somebody's, at a table."""
    check_may_act(now, source)
    old, who = answer.old, answer.who
    if answer.meant != "other" and not _may_rename(db, now, old, source):
        raise NotYours("host-renames")
    if answer.meant == "respelt":
        return rename(db, old, who.typed)
    if answer.meant == "same":
        return merge(db, old, who.player)
    if now.game_id is None or old not in now.player_ids or answer.game != now.game_id:
        raise Conflict("stale")
    latest = max(entrant for entrant, one in enumerate(now.player_ids, 1) if one == old)
    return games.reseat(db, now.game_id, latest, who.find_or_add(db))


def _may_rename(db: Connection, now: Snapshot, player: str, source: Source) -> bool:
    """Earlier nights are the host's alone to change."""
    is_new = player in now.player_ids and _is_known_only_tonight(db, player, now.night or 0)
    return source.is_host or is_new


def _check_tells_apart(db: Connection, name: Name, but_for: str = "") -> None:
    """A namesake needs a note, and one that no other namesake has."""
    if len(name.label) > MAX_NAME_LENGTH:
        raise Unreadable("long-name", text=excerpt(name.label), high=MAX_NAME_LENGTH)
    if set(players.exact_matches(db, name.label)) - {but_for}:
        raise Illegal("needs-a-note", text=name.label)


def _is_known_only_tonight(db: Connection, player: str, night: int) -> bool:
    query = (
        "SELECT 1 FROM seats JOIN games ON id = game_id WHERE player_id = ?1 AND night != ?2"
        " UNION ALL SELECT 1 FROM entries WHERE player_id = ?1"
        " UNION ALL SELECT 1 FROM seated WHERE player_id = ?1"
    )
    return db.execute(query, (player, night)).fetchone() is None


def _count_seats(db: Connection, player: str) -> int:
    return int(
        db.execute("SELECT count(*) FROM seats WHERE player_id = ?", (player,)).fetchone()[0]
    )


def _keep_name(db: Connection, player: str) -> str:
    """Copies the name as it is now into a row of its own, and returns that row's id."""
    db.execute(
        "INSERT INTO players (id, name, folded, note, twin, merged_into)"
        " SELECT ?, name, folded, note, twin, id FROM players WHERE id = ?",
        (kept := random_id(), player),
    )
    return kept
