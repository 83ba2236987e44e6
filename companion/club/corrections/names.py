"""Adding a person, correcting a name, and saying that two people are one."""

from sqlite3 import Connection

from companion.common.errors import Illegal, Unreadable
from companion.common.text import excerpt
from companion.game.setup import CAUSES, MAX_NAME_LENGTH
from companion.store import players
from companion.store.database import rows
from companion.store.players import Name
from companion.store.trail import Correction, Subject, edit

# Each column that holds a player's id, with its table's key.
_REFERENCES = (
    ("seats", "player_id", "game_id, entrant"),
    ("entries", "player_id", "tournament, number"),
    ("seated", "player_id", "heat, seat"),
    *(("seasons", f"{cause}_holder", "number") for cause in CAUSES),
)


def add(db: Connection, name: Name) -> str:
    """Adds someone who was said to be new."""
    _check_tells_apart(db, name)
    return players.add(db, name.name, name.note)


def rename(db: Connection, player: str, name: Name) -> Correction:
    """The trail points at copies of both names, which erasing the person reaches too."""
    if players.name_of(db, player) is None:
        raise Illegal("no-such-player")
    if players.is_erased(db, player):
        raise Illegal("name-erased")
    if name == (was := players.stored_name(db, player)):
        raise Illegal("nothing-changes")
    if players.name_key(name.label) != players.name_key(was.label):
        _check_tells_apart(db, name, but_for=player)
    before = players.keep_name(db, player)
    players.set_name(db, player, name)
    return Correction("rename", Subject((before, players.keep_name(db, player), player)))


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


def _check_tells_apart(db: Connection, name: Name, but_for: str = "") -> None:
    """A namesake needs a note, and one that no other namesake has."""
    if len(name.label) > MAX_NAME_LENGTH:
        raise Unreadable("long-name", text=excerpt(name.label), high=MAX_NAME_LENGTH)
    if set(players.exact_matches(db, name.label)) - {but_for}:
        raise Illegal("needs-a-note", text=name.label)
