"""The documents that pass between a hub and its venues, over the link or in files.

Each is whole and carries a revision, so that repeating one, or losing one, does no harm.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from companion.common.errors import Unreadable
from companion.common.json_converter import INLINE, between, override, travels_as
from companion.common.money import MAX_STAKE
from companion.common.text import excerpt
from companion.game.rules import Rules
from companion.game.setup import (
    MAX_NAME_LENGTH,
    MAX_PLAYERS,
    MIN_PLAYERS,
    Name,
    check_has_heats,
    check_table_size,
    read_name,
)

FORMAT = 2
HERE = "here"  # the hub's own tables, as a venue


def _expect(condition: object, field: str) -> None:
    if not condition:
        raise Unreadable("bad-document", rule=field)


def _check_advance(advance: int, seats: int) -> None:
    if not 1 <= advance < seats:
        raise Unreadable("bad-number", rule="advance", text=excerpt(advance), low=1, high=seats - 1)


def _read_format(number: int) -> int:
    """Format 1 has no field that means something else now, so it is read as today's."""
    if not 1 <= number <= FORMAT:
        raise Unreadable("newer-document", text=excerpt(number), high=FORMAT)
    return FORMAT


def _read_id(text: str) -> str:
    if not re.fullmatch(r"[0-9a-z]{1,32}", text):
        raise Unreadable("bad-document")
    return text


def _read_entries(entries: Sequence[int]) -> Sequence[int]:
    _expect(len(set(entries)) == len(entries) <= MAX_PLAYERS, "entries")
    return entries


def _read_names(names: Sequence[str]) -> tuple[str, ...]:
    return tuple(name and read_name(name, seat) for seat, name in enumerate(names, 1))


Id = Annotated[str, _read_id]  # fit to stand in a topic
Positive = Annotated[int, between(1)]
Count = Annotated[int, between(0)]
_Entries = Annotated[tuple[int, ...], _read_entries]
_CutName = Annotated[str, lambda name: name[:MAX_NAME_LENGTH]]


@dataclass(frozen=True)
class Progress:
    """How far a heat's game has got."""

    begun: bool = False
    places: Mapping[int, int] | None = None  # once it is finished
    through: frozenset[int] = frozenset()


@dataclass(frozen=True)
class _Place:
    entry: Positive
    place: Annotated[int, between(1, MAX_PLAYERS + 1)]
    through: bool


@dataclass(frozen=True)
class _ProgressJson:
    begun: bool
    places: list[_Place]


def _write_progress(progress: Progress) -> _ProgressJson:
    ranked = sorted((place, entry) for entry, place in (progress.places or {}).items())
    places = [_Place(entry, place, entry in progress.through) for place, entry in ranked]
    return _ProgressJson(progress.begun, places)


def _read_progress(json: _ProgressJson) -> Progress:
    places = {one.entry: one.place for one in json.places}
    through = frozenset(one.entry for one in json.places if one.through)
    _expect(len(json.places) <= MAX_PLAYERS and (through or not places), "places")
    return Progress(json.begun, places or None, through)


travels_as(Progress, _ProgressJson, _write_progress, _read_progress)


@dataclass(frozen=True)
class _Format:
    format: Annotated[int, _read_format]


@dataclass(frozen=True, kw_only=True)
class _Document:
    """It is written in today's format, and must name its own to be read."""

    format: Annotated[_Format, INLINE] = _Format(FORMAT)


@dataclass(frozen=True)
class Seating(_Document):
    """All that the hub has to say of a heat, to the box that plays it."""

    heat: Id
    box: Id
    revision: Positive
    title: Name
    round: Annotated[int, between(1, 1000)]
    number: Annotated[int, between(1, 100_000)]
    advance: Annotated[int, between(1, MAX_PLAYERS)]
    rules: Annotated[Rules, INLINE]
    entries: _Entries
    names: Annotated[tuple[_CutName, ...], _read_names]  # '' for none
    closed_on: Progress | None = None
    # The tournament, if the box made this heat itself.
    walk_in_for: Annotated[str | None, override(omit_if_default=True)] = None
    players: tuple[Id, ...] = ()  # the hub's id for each name
    result: Progress | None = None  # as the hub has decided it; with no places, it does not count

    def __post_init__(self) -> None:
        check_has_heats(self.rules.variant)
        if self.closed_on is None:
            seats = check_table_size(len(self.entries), self.rules.variant)
            _expect(self.advance < seats, "entries")
        _expect(len(self.names) == len(self.entries), "entries")
        _expect(len(self.players) in (0, len(self.names)), "players")

    def without_names(self) -> "Seating":
        """For storing: an erasure looks for names in one table only."""
        return replace(self, names=("",) * len(self.names), players=())


@dataclass(frozen=True)
class Report(_Document):
    """All that a box has to say of a heat. A later revision replaces an earlier one."""

    heat: Id
    box: Id
    revision: Positive
    seating: Positive  # the revision of the seating that the box has
    table: Annotated[int, between(1, 1000)] | None
    entries: _Entries
    progress: Progress
    confirmed: bool

    def __post_init__(self) -> None:
        places = self.progress.places
        _expect(not places or places.keys() == set(self.entries), "places")

    @property
    def status(self) -> str:
        if self.progress.begun:
            return "finished" if self.progress.places else "playing"
        return "called" if self.table else "queued"


@dataclass(frozen=True)
class Invitation(_Document):
    """All that a venue needs in order to hold qualifying heats. It names no player."""

    tournament: Id
    box: Id
    revision: Positive
    title: Name
    rules: Annotated[Rules, INLINE]
    table_size: int
    advance: int
    fee: Annotated[int, between(0, MAX_STAKE)]
    is_open: Annotated[bool, override(rename="open")]

    def __post_init__(self) -> None:
        check_has_heats(self.rules.variant)
        _check_advance(self.advance, check_table_size(self.table_size, self.rules.variant))


@dataclass(frozen=True)
class WalkInHeat(_Document):
    """A heat that a venue made for itself. It is sent once confirmed, and so never changes."""

    tournament: Id
    box: Id
    heat: Id
    revision: Positive
    advance: int
    names: Annotated[tuple[str, ...], _read_names]  # in seat order; '' for one that was erased
    progress: Progress  # whose entries are seats
    players: tuple[Id, ...] = ()  # the venue's id for each name

    def __post_init__(self) -> None:
        seats = len(self.names)
        _expect(MIN_PLAYERS <= seats <= MAX_PLAYERS, "names")
        _expect(sorted(self.progress.places or ()) == list(range(1, seats + 1)), "places")
        _check_advance(self.advance, seats)
        _expect(len(self.players) in (0, seats), "players")


@dataclass(frozen=True)
class Results:
    """From a venue to its hub, as a message or as a file."""

    results: list[Report]
    walk_ins: tuple[WalkInHeat, ...] = ()

    def __len__(self) -> int:
        return len(self.results) + len(self.walk_ins)

    def of(self, is_wanted: Callable[[str], bool]) -> "Results":
        """Those whose box is wanted."""
        return Results(
            [report for report in self.results if is_wanted(report.box)],
            tuple(heat for heat in self.walk_ins if is_wanted(heat.box)),
        )


@dataclass(frozen=True)
class VenueName:
    """A venue as its hub knows it."""

    id: Id
    name: Annotated[str, lambda name: name and read_name(name, 1)] = ""  # only a file gives it
    tournament: int = 0  # the hub's number for the one of its latest file


@dataclass(frozen=True)
class SeatingsFile:
    """From a hub to a venue that has no link."""

    seatings: list[Seating]
    venue: VenueName | None = None
    invitation: Invitation | None = None
    erased: tuple[Id, ...] = ()

    def __post_init__(self) -> None:
        _expect(len(self.boxes) <= 1 and HERE not in self.boxes, "box")

    @property
    def boxes(self) -> set[str]:
        addressed = {one.box for one in (*self.seatings, self.invitation) if one}
        return addressed | {self.venue.id} if self.venue else addressed
