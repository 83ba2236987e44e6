"""A name that is typed over a seat. Whoever typed it says what they meant; nothing is inferred."""

from dataclasses import dataclass
from enum import StrEnum
from sqlite3 import Connection

from companion.club.corrections import games, names
from companion.common.errors import Illegal
from companion.store import players
from companion.store.player_search import Candidate, NameIndex
from companion.store.players import Name
from companion.store.trail import Correction
from companion.table.commands import Conflict
from companion.table.permissions import NotYours, Source, check_may_act
from companion.table.snapshot import Snapshot


class Meant(StrEnum):
    RESPELT = "respelt"  # the same person, under a corrected name
    SAME = "same"  # they were somebody known all along
    OTHER = "other"  # somebody else has the seat, in this game


@dataclass(frozen=True)
class Choice:
    meant: Meant
    person: Candidate | None = None  # None for the name as it was typed
    needs_note: bool = False


@dataclass(frozen=True)
class Answer:
    game: str | None  # the one on the table when the question was asked
    meant: Meant
    who: str | Name  # a known person's id, or a new name


def for_a_newcomer(db: Connection, typed: str) -> list[Choice]:
    """Whom a name could mean, when it is given for an empty seat."""
    found = NameIndex(db).candidates(typed)
    is_taken = any(person.exact for person in found)
    return [*(Choice(Meant.OTHER, person) for person in found), Choice(Meant.OTHER, None, is_taken)]


def for_a_change(
    db: Connection, now: Snapshot, old: str, typed: str, source: Source
) -> list[Choice]:
    """Everything that a name typed over `old` could mean, and that `source` may do."""
    found = NameIndex(db).candidates(typed, but_for=old)
    is_taken = any(person.exact for person in found)
    may_rename = _may_rename(db, now, old, source)
    # A seat with no name and no result is nobody yet, so there is no one to tell from another.
    is_blank = now.under_way and not players.name_of(db, old) and players.games_of(db, old) == 1
    if players.is_erased(db, old):  # and so can only give up the seat
        may_rename = is_blank = False
    known: list[Choice] = []
    for person in found:
        if may_rename and not is_blank and not players.have_met(db, old, person.id):
            known.append(Choice(Meant.SAME, person))
        if person.exact or person.id not in now.present:
            known.append(Choice(Meant.OTHER, person))
    as_typed = [Choice(Meant.RESPELT, None, is_taken)] if may_rename else []
    if not is_blank:
        as_typed.append(Choice(Meant.OTHER, None, bool(players.exact_matches(db, typed))))
    return known + as_typed if is_taken else as_typed + known


def correct(db: Connection, now: Snapshot, old: str, answer: Answer, source: Source) -> Correction:
    check_may_act(now, source)
    who = answer.who
    if answer.meant is not Meant.OTHER:
        if not _may_rename(db, now, old, source):
            raise NotYours("host-renames")
        return names.merge(db, old, who) if isinstance(who, str) else names.rename(db, old, who)
    if now.game_id is None or old not in now.player_ids or answer.game != now.game_id:
        raise Conflict("stale")
    player = who if isinstance(who, str) else names.add(db, who)
    latest = max(entrant for entrant, one in enumerate(now.player_ids, 1) if one == old)
    return games.reseat(db, now.game_id, latest, player)


def sitter(now: Snapshot, seat: int) -> str:
    if now.game is None:
        raise Illegal("no-game")
    now.game.check_seat(seat)
    if now.game.setup.qualifiers:
        raise Illegal("not-in-a-heat")
    return now.seated[seat - 1]


def _may_rename(db: Connection, now: Snapshot, player: str, source: Source) -> bool:
    """Earlier nights are the host's alone to change."""
    is_new = player in now.player_ids and players.is_known_only_tonight(db, player, now.night or 0)
    return source.is_host or is_new
