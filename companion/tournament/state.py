"""A tournament at one moment. People are known by their entry's number."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from companion.common.errors import Illegal
from companion.common.text import fold
from companion.game.rules import Rules, Variant
from companion.game.variants.loader import UNNAMED, unnamed_rules

HERE = "here"  # the hub's own tables, as a venue


@dataclass(frozen=True)
class Plan:
    title: str
    table_size: int
    seed: int
    rules: Rules = field(default_factory=unnamed_rules)
    fee: int = 0
    prizes: tuple[int, ...] = ()  # percent of all fees, from first place down


@dataclass(frozen=True)
class OtherVenue:
    name: str
    tables: int
    linked: bool  # otherwise it works by files
    variants: tuple[str, ...] = (UNNAMED,)  # the editions that its box says it plays

    def can_play(self, variant: Variant) -> bool:
        """A box that works by files refuses for itself what it cannot play."""
        return not self.linked or variant.edition in self.variants


@dataclass(frozen=True, slots=True)
class Entry:
    number: int
    player: str
    name: str
    first_round: int = 1
    absent: bool = False
    folded: str = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "folded", fold(self.name))


@dataclass(frozen=True)
class Progress:
    """How far a heat's game has got."""

    begun: bool = False
    places: Mapping[int, int] | None = None  # once it is finished
    through: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Report:
    """All that a box has to say of a heat. A later revision replaces an earlier one."""

    heat: str
    box: str
    revision: int
    seating: int  # the revision of the seating that the box has
    table: int | None
    entries: tuple[int, ...]
    progress: Progress
    confirmed: bool
    variant: str = UNNAMED

    @property
    def status(self) -> str:
        if self.progress.begun:
            return "finished" if self.progress.places else "playing"
        return "called" if self.table else "queued"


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
        return self.venue is not None and (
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
        rounds: list[list[Heat]] = [[] for _ in range(max((h.round for h in standing), default=0))]
        for heat in sorted(standing, key=lambda heat: heat.number):
            rounds[heat.round - 1].append(heat)
        return rounds

    @property
    def last_round(self) -> list[Heat]:
        return self.rounds[-1] if self.rounds else []

    def due_in(self, round: int) -> list[int]:
        """Those placed there, and those confirmed through from the round before."""
        before = self.rounds[round - 2] if 2 <= round <= len(self.rounds) + 1 else []
        due = {entry for heat in before if heat.result for entry in heat.result.through}
        due |= {entry.number for entry in self.entries.values() if entry.first_round == round}
        return sorted(entry for entry in due if not self.entries[entry].absent)

    @cached_property
    def champion(self) -> int | None:
        final = self.last_round
        waiting = any(
            e.first_round > len(self.rounds) and not e.absent for e in self.entries.values()
        )
        won = list(final[0].result.through) if len(final) == 1 and final[0].result else []
        return won[0] if len(won) == 1 and not waiting else None

    def heat(self, heat_id: str) -> Heat:
        if heat_id not in self.heats:
            raise Illegal("no-such-heat")
        return self.heats[heat_id]

    def entry(self, number: int) -> Entry:
        if number not in self.entries:
            raise Illegal("no-such-player")
        return self.entries[number]

    def with_entries(self, entries: Iterable[Entry]) -> "Tournament":
        return replace(self, entries={**self.entries, **{entry.number: entry for entry in entries}})

    def with_heats(self, changed: Iterable[Heat]) -> "Tournament":
        """A heat gets a new revision whenever its box must be told something new."""
        heats = dict(self.heats)
        for heat in changed:
            was = self.heats.get(heat.id, heat)
            is_news = (heat.seats, heat.closed_on) != (was.seats, was.closed_on)
            heats[heat.id] = replace(heat, revision=max(heat.revision, was.revision + is_news))
        return replace(self, heats=heats)
