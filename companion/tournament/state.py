"""A tournament at one moment. A person may have several entries, of which one stands for all."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from operator import attrgetter
from typing import Annotated

from companion.common.errors import Illegal
from companion.common.json_converter import INLINE, override
from companion.common.names import alike, searchable
from companion.game.rules import Rules
from companion.game.variants.loader import default_rules
from companion.tournament.messages import Progress, Report

FINAL = 99  # as a first round: whichever turns out to be the final


@dataclass(frozen=True)
class Qualifying:
    """Round 1 is open: venues make its heats from whoever walks in."""

    id: str  # by which venues name the tournament
    advance: int
    is_open: Annotated[bool, override(rename="open")] = True
    revision: int = field(default=1, compare=False)  # of the invitation


@dataclass(frozen=True)
class Plan:
    title: str
    table_size: int
    seed: int
    rules: Annotated[Rules, INLINE] = field(default_factory=default_rules)
    fee: int = 0
    prizes: tuple[int, ...] = ()  # percent of all fees, from first place down
    qualifying: Qualifying | None = None


@dataclass(frozen=True)
class OtherVenue:
    name: str
    tables: int
    linked: bool  # otherwise it works by files


@dataclass(frozen=True, slots=True)
class Entry:
    number: int
    player: str
    name: str
    first_round: int = 1
    absent: bool = False
    removed: bool = False
    venue: str | None = None  # where a walk-in played
    settled: bool = False  # the host has said who this is
    group: str = ""  # the family, club or town, as the roster had it
    folded: str = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "folded", searchable(self.name))


@dataclass(frozen=True)
class Heat:
    id: str
    round: int
    number: int
    advance: int
    seats: tuple[int, ...]
    venue: str | None = None
    revision: int = 1  # of its seating
    report: Report | None = None
    result: Progress | None = None  # confirmed, or entered by hand
    withdrawn: bool = False
    # What the box had reported when the host closed the heat.
    closed_on: Progress | None = None
    any_box: bool = False  # while it waits, it may move to another box's free table
    size: int | None = None  # the most that its round was drawn for
    final: bool = False
    walk_in: bool = False  # its venue made it, and sent only its result

    @property
    def progress(self) -> Progress:
        return self.report.progress if self.report else Progress()

    @property
    def as_seated(self) -> bool:
        """False if the box began with a seating that the host has changed since."""
        return self.report is None or set(self.report.entries) == set(self.seats)

    @property
    def outcome(self) -> Progress | None:
        reported = self.progress if self.progress.places and self.as_seated else None
        return self.result or reported

    @property
    def played(self) -> bool:
        """A bye has a result, and yet nothing was played."""
        return (self.result is not None and self.result.begun) or self.progress.begun

    @property
    def disputed(self) -> bool:
        """The box has a game that the host's decisions do not allow for."""
        if self.closed_on is None:
            return self.progress.begun and not self.as_seated
        given_up = self.report is not None and self.report.confirmed and not self.progress.places
        return (
            self.progress.begun
            and self.progress not in (self.closed_on, self.result)
            and not given_up
        )

    @property
    def undelivered(self) -> bool:
        return (self.venue is not None and not self.walk_in) and (
            self.report is None or self.report.seating < self.revision
        )

    @property
    def status(self) -> str:
        if self.withdrawn or self.result:
            return "withdrawn" if self.withdrawn else "confirmed"
        if self.outcome:
            return "finished"
        if self.progress.begun:
            return "playing"
        if not self.venue:
            return "drawn"
        return self.report.status if self.report else "queued"

    def closed(self, result: Progress | None) -> "Heat":
        """With no `result`, it is withdrawn."""
        return replace(self, result=result, withdrawn=result is None, closed_on=self.progress)


@dataclass(frozen=True)
class Tournament:
    number: int
    plan: Plan
    entries: Mapping[int, Entry] = field(default_factory=dict)
    heats: Mapping[str, Heat] = field(default_factory=dict)

    @cached_property
    def rounds(self) -> list[list[Heat]]:
        standing = [heat for heat in self.heats.values() if not heat.withdrawn]
        count = max((heat.round for heat in standing), default=1 if self.plan.qualifying else 0)
        rounds: list[list[Heat]] = [[] for _ in range(count)]
        for heat in sorted(standing, key=lambda heat: heat.number):
            rounds[heat.round - 1].append(heat)
        return rounds

    @property
    def last_round(self) -> list[Heat]:
        return self.rounds[-1] if self.rounds else []

    @property
    def is_qualifying_round(self) -> bool:
        return self.plan.qualifying is not None and len(self.rounds) == 1

    @property
    def final(self) -> Heat | None:
        return next((heat for heat in self.last_round[:1] if heat.final), None)

    @property
    def champion(self) -> int | None:
        final = self.final
        return self.person(min(final.result.through)) if final and final.result else None

    @cached_property
    def title_holders(self) -> list[int]:
        return [e.number for e in self._taking_part.values() if e.first_round == FINAL]

    def waiting_after(self, round: int) -> bool:
        """Whether someone starts in a later round, other than the final."""
        return any(round < e.first_round < FINAL for e in self._taking_part.values())

    @cached_property
    def entries_of(self) -> dict[str, list[Entry]]:
        """By player, with first the one that stands for them: whichever has got furthest."""
        found: dict[str, list[Entry]] = {}
        for entry in self.entries.values():
            if not entry.removed:
                found.setdefault(entry.player, []).append(entry)
        for entries in found.values():
            if len(entries) > 1:
                entries.sort(key=self._how_far, reverse=True)
        return found

    def person(self, entry: int) -> int:
        """The entry that stands for whoever made this one."""
        made = self.entries[entry]
        return entry if made.removed else self.entries_of[made.player][0].number

    def group_of(self, entry: int) -> str:
        """Of whoever made it. A walk-in has none, but may be on the roster too."""
        theirs = self.entries_of.get(self.entries[entry].player, ())
        return next((one.group for one in theirs if one.group), "")

    def through_in(self, round: int) -> set[int]:
        """The entries that won a place in its heats, whether or not they had qualified."""
        return {e for heat in self.rounds[round - 1] if heat.result for e in heat.result.through}

    def due_in(self, round: int, *, final: bool | None = None) -> list[int]:
        """Those who start there, and those who were due in the round before and went through."""
        if final is None:
            final = round == len(self.rounds) and self.final is not None
        due = self._due[round - 1] if 1 <= round <= len(self._due) else set()
        return sorted(due.union(self.title_holders) if final else due)

    @cached_property
    def unseated(self) -> list[int]:
        """Those who are due in the last round, and for whom it had no room."""
        seated = {self.person(seat) for heat in self.last_round for seat in heat.seats}
        due = self.due_in(len(self.rounds)) if self.rounds else []
        return [entry for entry in due if entry not in seated and entry not in self.doubts]

    @cached_property
    def doubts(self) -> dict[int, list[int]]:
        """Qualifiers who may be someone else that is through, each with those others."""
        if self.plan.qualifying is None:
            return {}
        through = self.through_in(1)
        through |= {entry.number for entry in self.entries.values() if entry.first_round > 1}
        names = {e: self.entries[e].name for e in sorted(through) if not self.entries[e].removed}
        asked = {
            entry: sorted(o for o in others if o < entry or self.entries[o].settled)
            for entry, others in alike(names).items()
            if not self.entries[entry].settled
        }
        return {entry: others for entry, others in asked.items() if others}

    @cached_property
    def seats_of(self) -> dict[int, list[Heat]]:
        """The heats of each entry that has any, by round."""
        seats: dict[int, list[Heat]] = {}
        for heat in (heat for heats in self.rounds for heat in heats):
            for entry in heat.seats:
                seats.setdefault(entry, []).append(heat)
        return seats

    def latest_played(self, entry: int) -> int:
        """The last round in which the entry's heat has begun, or 0."""
        return max((heat.round for heat in self.seats_of.get(entry, ()) if heat.played), default=0)

    def missed(self, entry: int, heat: Heat) -> bool:
        """Whether a seat stayed empty. Whoever went through was there, whatever was ticked."""
        was_there = heat.walk_in or (heat.outcome and entry in heat.outcome.through)
        return self.entries[entry].absent and not was_there

    def heat(self, heat_id: str) -> Heat:
        if heat_id not in self.heats:
            raise Illegal("no-such-heat")
        return self.heats[heat_id]

    def entry(self, number: int) -> Entry:
        if number not in self.entries or self.entries[number].removed:
            raise Illegal("no-such-player")
        return self.entries[number]

    def with_plan(self, plan: Plan) -> "Tournament":
        """Venues get a new revision of their invitation."""
        if plan == self.plan:
            return self
        if plan.qualifying and self.plan.qualifying:
            revision = self.plan.qualifying.revision + 1
            plan = replace(plan, qualifying=replace(plan.qualifying, revision=revision))
        return replace(self, plan=plan)

    def with_entries(self, entries: Iterable[Entry]) -> "Tournament":
        """Another person or another name in a heat is news for its box."""
        given = {entry.number: entry for entry in entries}
        told = {
            heat.id: replace(heat, revision=heat.revision + 1)
            for entry in given.values()
            if (was := self.entries.get(entry.number))
            for heat in self.seats_of.get(entry.number, ())
            if (was.player, was.name) != (entry.player, entry.name) and not heat.walk_in
        }
        return replace(self, entries={**self.entries, **given}).with_heats(told.values())

    def without_entries(self, numbers: Iterable[int]) -> "Tournament":
        return self.with_entries(replace(self.entries[n], removed=True) for n in numbers)

    def with_heats(self, changed: Iterable[Heat]) -> "Tournament":
        """A heat gets a new revision whenever its box must be told something new."""
        heats, news = dict(self.heats), attrgetter("seats", "closed_on", "result")
        for heat in changed:
            was = self.heats.get(heat.id, heat)
            revision = max(heat.revision, was.revision + (news(heat) != news(was)))
            heats[heat.id] = replace(heat, revision=revision)
        return replace(self, heats=heats)

    @cached_property
    def _taking_part(self) -> dict[int, Entry]:
        return {e.number: e for e, *_ in self.entries_of.values() if not e.absent}

    @cached_property
    def _due(self) -> list[set[int]]:
        """In each round, and in the next. A win counts only for someone who had qualified."""
        due: list[set[int]] = [set() for _ in range(len(self.rounds) + 1)]
        for entry in self._taking_part.values():
            if entry.first_round <= len(due):
                due[entry.first_round - 1].add(entry.number)
        for round in range(1, len(due)):
            due[round] |= due[round - 1] & set(map(self.person, self.through_in(round)))
        return due

    def _how_far(self, entry: Entry) -> tuple[int, ...]:
        heats = self.seats_of.get(entry.number, [])
        return (
            max(self.latest_played(entry.number), 1),
            entry.first_round,
            heats[-1].round if heats else 0,
            any(heat.result and entry.number in heat.result.through for heat in heats),
        )
