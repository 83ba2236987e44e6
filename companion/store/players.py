"""The stored people. A player is an id, and a name is only a label.

Where nobody can be asked, a name means someone only if it is exactly theirs, whatever the capitals,
and nobody else's. Accents and likeness never decide.
"""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import count, zip_longest
from sqlite3 import Connection
from typing import NamedTuple

from companion.common.text import fold
from companion.game.setup import MAX_NAME_LENGTH
from companion.store.database import random_id
from companion.store.game_log import LISTED

# Tells two Marcos apart in a query on `players`. `exact_matches` reads it back.
LABEL = (
    "players.name || iif(players.note != '', ' (' || players.note || ')',"
    " iif(players.twin > 1, ' #' || players.twin, ''))"
)
# Leaves out, in a query on `players`, the nameless and the other names of someone.
NAMED = "players.name != '' AND players.merged_into IS NULL"
# Leaves out those who have only played practice games, or nothing at all.
HAS_PLAYED = (
    "EXISTS (SELECT 1 FROM seats CROSS JOIN games ON games.id = game_id"
    f" WHERE player_id = players.id AND {LISTED})"
)
TAKES_PART = f"({HAS_PLAYED} OR players.id IN (SELECT player_id FROM entries WHERE NOT removed))"
# Known only from a qualifying heat at another venue.
_VISITOR = "venue IS NOT NULL AND NOT last_game"
_MOST_REGULARS = 60


class Name(NamedTuple):
    name: str
    note: str = ""  # tells namesakes apart

    @property
    def label(self) -> str:
        return f"{self.name} ({self.note})" if self.note else self.name


def fitted(label: str) -> str:
    """Shortens a long name so that the `#2` of a namesake stays within the limit."""
    name, mark, twin = label.rpartition(" #")
    if len(label) <= MAX_NAME_LENGTH:
        return label
    return name[: MAX_NAME_LENGTH - len(mark + twin)].rstrip() + mark + twin


@lru_cache(maxsize=1024)  # a sheet of results has each name many times
def name_key(name: str) -> str:
    """Equal for two names that differ only in capitals or spacing."""
    return unicodedata.normalize("NFC", " ".join(name.lower().split()))


def exact_matches(db: Connection, typed: str) -> list[str]:
    """The ids of those with exactly that name, or that label: `Marco #2`, `Marco (from Teramo)`.

    A bare name is never someone who is known only from another venue. Someone with no game and no
    entry, as a correction that was taken back can leave, gives way to a namesake who has.
    """
    key = name_key(typed)
    names = {key, *(key[: mark.start()] for mark in re.finditer(r" [#(]", key))}
    query = f"SELECT id, name, note, twin, {_VISITOR} FROM players WHERE folded = ? AND {NAMED}"
    found = [
        player
        for folded in sorted(set(map(fold, names)))
        for player, name, note, twin, visits in db.execute(f"{query} ORDER BY twin", (folded,))
        if key == name_key(f"{name} ({note})" if note else f"{name} #{twin}")
        or (not visits and key == name_key(name))
    ]
    if len(found) < 2:
        return found
    query = "SELECT value FROM json_each(?) CROSS JOIN players ON players.id = value"
    taking_part = db.execute(f"{query} WHERE {TAKES_PART}", (json.dumps(found),))
    return [player for (player,) in taking_part] or found


def identify(
    db: Connection,
    names: Sequence[str],
    taken: Collection[object] = (),
    new_ids: Sequence[str] = (),
) -> list[str]:
    """An id for each name, all different and none of them `taken`, adding whoever is new.

    A name is a known person if it matches them alone, and no other of `names` does. Anyone else is
    new, and is listed for the host. An empty name is a new person with no name. `new_ids`
    are the ids that they get, if another box has given them any.
    """
    matches = {key: exact_matches(db, key) for key in set(map(name_key, names))}
    meant = [found[0] if len(found := matches[name_key(name)]) == 1 else None for name in names]
    claims = Counter(meant)
    twins: dict[str, Iterator[int]] = {}
    people = []
    for name, player, new_id in zip_longest(names, meant, new_ids):
        if player is None or claims[player] > 1 or player in taken:
            if (key := name_key(name)) not in twins:
                twins[key] = free_twins(db, name)
            player = _insert(db, name, "", next(twins[key]), new_id, unchecked=bool(name))
        people.append(player)
    return people


def find_or_add(db: Connection, name: str, taken: Collection[str]) -> str:
    """As `identify`, for one name."""
    return identify(db, [name], taken)[0]


def add(db: Connection, name: str, note: str = "") -> str:
    """Adds someone who is known to be new."""
    return _insert(db, name, note, next(free_twins(db, name)), unchecked=False)


def add_namesake(db: Connection, player: str) -> str:
    """Adds someone else of that name, and from the same venue."""
    added = add(db, stored_name(db, player).name)
    query = "UPDATE players SET venue = (SELECT venue FROM players WHERE id = ?) WHERE id = ?"
    db.execute(query, (player, added))
    return added


def is_a_visitor(db: Connection, player: str) -> bool:
    query = f"SELECT {_VISITOR} FROM players WHERE id = ?"
    return bool(db.execute(query, (player,)).fetchone()[0])


def adopt(db: Connection, player: str, name: Name, known_as: str | None = None) -> None:
    """Keeps another box's id for someone. If they are `known_as` another here, it leads to them."""
    query = "INSERT INTO players (id, name, folded, twin, merged_into) VALUES (?, '', '', 1, ?)"
    db.execute(query, (player, known_as))
    set_name(db, player, name)


def free_twins(db: Connection, name: str, but_for: str = "") -> Iterator[int]:
    """The numbers, from 1, that no namesake without a note has."""
    query = f"SELECT name, twin FROM players WHERE folded = ? AND id != ? AND note = '' AND {NAMED}"
    found = db.execute(query, (fold(name), but_for)) if name else ()
    used = {twin for other, twin in found if name_key(other) == name_key(name)}
    return (twin if name else 1 for twin in count(1) if twin not in used)


def set_name(db: Connection, player: str, name: Name) -> None:
    twin = next(free_twins(db, name.name, but_for=player))
    row = (name.name, fold(name.name), name.note, twin, player)
    query = (
        "UPDATE players SET name = ?, folded = ?, note = ?, twin = ? WHERE id = ? AND NOT erased"
    )
    db.execute(query, row)


def respell_if_unchecked(db: Connection, player: str, name: str) -> None:
    """Someone who is known here only from heats is called what the hub says, bar a note."""
    query = "SELECT name FROM players WHERE id = ? AND unchecked AND NOT last_game"
    for (ours,) in db.execute(query, (player,)).fetchall():
        if name != ours and not name.startswith((f"{ours} (", f"{ours} #")):
            set_name(db, player, Name(name))


def erase(db: Connection, people: Collection[str]) -> None:
    """Blanks their names and notes for good, and those of any rows that lead to them.

    An id that is unknown here gets a blank row, so that no file or box can bring its name later.
    """
    db.execute(
        "UPDATE players SET name = '', folded = '', note = '', twin = 1, unchecked = 0,"
        " imported = NULL WHERE id IN (SELECT value FROM json_each(?))",
        (json.dumps(list(names_by_id(db, people))),),
    )
    db.execute(
        "INSERT INTO players (id, name, folded, twin, erased) SELECT value, '', '', 1, 1"
        " FROM json_each(?) WHERE true ON CONFLICT DO UPDATE SET erased = 1",
        (json.dumps(list(people)),),
    )


def erased_ids(db: Connection) -> list[str]:
    return [player for (player,) in db.execute("SELECT id FROM players WHERE erased ORDER BY id")]


def is_erased(db: Connection, player: str) -> bool:
    return bool(db.execute("SELECT 1 FROM players WHERE id = ? AND erased", (player,)).fetchone())


def as_known_here(db: Connection, ids: Collection[str]) -> set[str]:
    """Whom another box's ids mean. One that is unknown here stays as it is."""
    return {present_id(db, one) or one for one in ids}


def names_by_id(db: Connection, people: Collection[str]) -> dict[str, str]:
    """Every id and name that they have had."""
    query = (
        "WITH RECURSIVE same (id) AS (SELECT value FROM json_each(?)"
        " UNION SELECT players.id FROM players JOIN same ON merged_into = same.id)"
        " SELECT id, name FROM same CROSS JOIN players USING (id)"
    )
    return dict(db.execute(query, (json.dumps(list(people)),)))


def stored_name(db: Connection, row_id: str) -> Name:
    """Of a person, or of a name that was kept."""
    return Name(*db.execute("SELECT name, note FROM players WHERE id = ?", (row_id,)).fetchone())


def name_of(db: Connection, player: str) -> str | None:
    """None if there is no such person, or they have been merged into another."""
    query = "SELECT name FROM players WHERE id = ? AND merged_into IS NULL"
    row = db.execute(query, (player,)).fetchone()
    return str(row[0]) if row else None


def label_of(db: Connection, player: str) -> str:
    row = db.execute(f"SELECT {LABEL} FROM players WHERE id = ?", (player,)).fetchone()
    return str(row[0]) if row else ""


def present_id(db: Connection, player: str) -> str | None:
    """Who that id is now, after any merges. None if it is unknown."""
    query = "SELECT merged_into FROM players WHERE id = ?"
    while (row := db.execute(query, (player,)).fetchone()) and row[0]:
        player = row[0]
    return player if row else None


def have_met(db: Connection, one: str, other: str) -> bool:
    """In one game, or on the roster of a tournament that nobody can enter twice."""
    query = (
        "SELECT 1 FROM seats AS a JOIN seats AS b USING (game_id)"
        " WHERE a.player_id = ?1 AND b.player_id = ?2 AND a.seat AND b.seat"
        " UNION ALL SELECT 1 FROM entries JOIN tournaments ON tournaments.number = tournament"
        " WHERE player_id = ?1 AND NOT removed AND json_extract(plan, '$.qualifying') IS NULL"
        " AND tournament IN (SELECT tournament FROM entries WHERE player_id = ?2 AND NOT removed)"
    )
    return db.execute(query, (one, other)).fetchone() is not None


def is_known_only_in(db: Connection, player: str, tournament: int) -> bool:
    query = (
        "SELECT 1 FROM seats JOIN games ON id = game_id WHERE player_id = ?1"
        " AND coalesce(heat, '') NOT IN (SELECT id FROM heats WHERE tournament = ?2)"
        " AND (chance OR NOT qualifiers)"
        " UNION ALL SELECT 1 FROM entries WHERE player_id = ?1 AND tournament != ?2"
    )
    return db.execute(query, (player, tournament)).fetchone() is None


def note_last_game(db: Connection, player: str) -> None:
    """After they have been given games, so that they are offered among the regulars."""
    db.execute(
        "UPDATE players SET last_game = max(last_game, (SELECT coalesce(max(number), 0) FROM seats"
        " JOIN games ON games.id = game_id WHERE player_id = ?1 AND NOT qualifiers)) WHERE id = ?1",
        (player,),
    )


def offer_as_regulars(db: Connection, game: str) -> None:
    """Those of a game that was played elsewhere, after whoever has played here."""
    db.execute(
        "UPDATE players SET last_game = 1 WHERE NOT last_game AND id IN (SELECT player_id"
        " FROM seats JOIN games ON games.id = game_id WHERE game_id = ? AND NOT qualifiers)",
        (game,),
    )


def confirm_as_new(db: Connection, player: str | None) -> None:
    """Takes one person off the host's list of new names, or with None everybody."""
    which, values = ("id = ?", (player,)) if player else ("unchecked", ())
    db.execute(f"UPDATE players SET unchecked = 0 WHERE {which}", values)


def regulars(db: Connection) -> list[tuple[str, str]]:
    """The id and label of those who played last, by label."""
    query = f"SELECT id, {LABEL} FROM players WHERE {NAMED} AND last_game AND {HAS_PLAYED}"
    found = db.execute(f"{query} ORDER BY last_game DESC LIMIT ?", (_MOST_REGULARS,))
    return sorted(found, key=lambda regular: fold(regular[1]))


def _insert(
    db: Connection, name: str, note: str, twin: int, player: str | None = None, *, unchecked: bool
) -> str:
    player = player or random_id()
    db.execute(
        "INSERT INTO players (id, name, folded, note, twin, unchecked) VALUES (?, ?, ?, ?, ?, ?)",
        (player, name, fold(name), note, twin, unchecked),
    )
    return player
