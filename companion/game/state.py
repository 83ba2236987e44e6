"""A game at one moment. Seats count from 1, in order of play."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple, TypeVar

from companion.common.errors import Illegal
from companion.common.immutable_stack import Stack
from companion.game.cards import Card, Pack
from companion.game.facts import Fact
from companion.game.moves import Move, Shares
from companion.game.rules import Rules
from companion.game.setup import Setup

PACK = 0  # stands in for a seat when the pack is asked, or has shown a card

T = TypeVar("T")


class Phase(StrEnum):
    DRAW = "draw"
    EXCHANGE = "exchange"
    SHOWDOWN = "showdown"
    OVER = "over"


@dataclass(frozen=True)
class Ask:
    asker: int
    holder: int
    turned_by: int = 0  # for a card that runs backwards, the seat of the Cat that sent it

    @property
    def backwards(self) -> bool:
        return self.turned_by != 0


class TavernRefusal(NamedTuple):
    ask: Ask
    card: Card
    run: tuple[int, ...]  # as it stood, in case the Tavern is given up after all


class Elimination(NamedTuple):
    hand: int
    seat: int


@dataclass(frozen=True)
class Hand:
    number: int = 0
    dealer: int = 0
    # Who deals if still in. A buy-back before the first word can move the deal to them.
    due_to_deal: int = 0
    # The counters that a misdeal would give back to each seat. None between hands.
    refunds: tuple[int, ...] | None = None
    speaker: int | None = None
    ask: Ask | None = None
    # The seats through which one card has been passed, without a break, first passer first.
    run: tuple[int, ...] = ()
    swaps: tuple[tuple[int, int], ...] = ()  # every one so far, in order
    cards: Mapping[int, Card] = field(default_factory=dict)
    # Cards that were seen but that nobody holds.
    aside: tuple[Card, ...] = ()
    tavern: TavernRefusal | None = None  # only until the next move
    covers: tuple[Ask, ...] = ()  # each holder pays if that asker loses with a Nulla
    bought: tuple[int, ...] = ()  # the seats that hold a Tavern which was given up
    fines: tuple[Fact, ...] = ()

    @property
    def begun(self) -> bool:
        return self.refunds is not None


@dataclass(frozen=True)
class Result:
    """How a hand ended."""

    hand: int
    dealer: int
    players: tuple[int, ...]  # those still in at the showdown
    cards: Mapping[int, Card]
    losers: tuple[int, ...]
    reasons: tuple[Fact, ...]
    fines: tuple[Fact, ...]
    counters: tuple[int, ...]


@dataclass(frozen=True)
class Scored:
    """The last showdown as it stood, and the moves since, so that a card can be corrected."""

    showdown: "Game"
    since: Stack[Move] | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Game:
    setup: Setup
    phase: Phase
    counters: tuple[int, ...]
    losses: tuple[int, ...]  # how many counters each seat has ever lost
    paid: tuple[int, ...]  # the cents that each seat has put into the pool
    stakes: int  # the pool, counted in stakes, which it has even with no money
    entrants: tuple[int, ...]  # for each seat, its player's number in order of arrival
    drawing: tuple[int, ...] = ()
    left: tuple[int, ...] = ()  # seats whose players have gone home
    withdrawn: tuple[int, ...] = ()  # those of them who took their stake back, and never played
    gone_out: tuple[tuple[int, ...], ...] = ()  # in order, with those who went together
    # In a heat, those who are through and sit out a play-off; the best placed first.
    through: tuple[tuple[int, ...], ...] = ()
    hand: Hand = field(default_factory=Hand)
    eliminations: tuple[Elimination, ...] = ()  # in the order in which they are priced
    bought_back: tuple[int, ...] = ()
    no_virgins: frozenset[int] = frozenset()  # whatever they have lost: returned, or came late
    virgins_in: tuple[int, ...] = ()  # when the last hand ended
    backers: Mapping[int, Shares] = field(default_factory=dict)  # of each seat's last return
    agreement: Shares = ()
    winnings: Mapping[int, int] = field(default_factory=dict)  # the cents that each winner takes
    portions: Mapping[int, int] = field(default_factory=dict)  # and those that others take
    result: Result | None = None
    scored: Scored | None = None
    news: tuple[Fact, ...] = ()  # what the last move did

    @property
    def rules(self) -> Rules:
        return self.setup.rules

    @property
    def pack(self) -> Pack:
        return self.rules.pack

    @property
    def seats(self) -> range:
        return range(1, len(self.counters) + 1)

    @property
    def pool(self) -> int:
        return sum(self.paid)

    @property
    def still_in(self) -> list[int]:
        return [seat for seat, counters in enumerate(self.counters, 1) if counters]

    @property
    def order_of_play(self) -> list[int]:
        """Every seat, from the one after the dealer round to the dealer."""
        return self.round_after(self.hand.dealer)

    @property
    def places_open(self) -> int:
        """The game is decided once no more than this many are still in."""
        return max(len(self.side_of(1)), self.setup.qualifiers) - sum(map(len, self.through))

    @property
    def is_decided(self) -> bool:
        return len(self.still_in) <= self.places_open

    @property
    def turn(self) -> int | None:
        """The seat whose word is awaited."""
        ask, dealer = self.hand.ask, self.hand.dealer
        if ask is None:
            return self.hand.speaker
        if ask.holder != PACK:
            return ask.holder
        return dealer if self.is_in(dealer) else ask.asker

    @property
    def asking_the_pack(self) -> bool:
        return self.hand.ask is not None and self.hand.ask.holder == PACK

    @property
    def takes_cards(self) -> bool:
        return self.phase is Phase.SHOWDOWN or self.asking_the_pack

    @property
    def awaits_sweep(self) -> bool:
        return self.phase is Phase.EXCHANGE and self.turn is None

    def is_in(self, seat: int) -> bool:
        return self.counters[seat - 1] > 0

    def side_of(self, seat: int) -> tuple[int, ...]:
        """Partners gain and lose counters together. In most games everyone plays alone."""
        sides = self.rules.variant.sides
        return tuple(self.seats[(seat - 1) % sides :: sides]) if sides else (seat,)

    def round_after(self, seat: int) -> list[int]:
        """Every seat, from the one after `seat` round to `seat` itself."""
        return [*self.seats[seat:], *self.seats[:seat]]

    def next_in(self, seat: int) -> int:
        return next(filter(self.is_in, self.round_after(seat)))

    def check_seat(self, seat: int) -> None:
        if seat not in self.seats:
            raise Illegal("no-such-seat", number=seat, high=len(self.seats))

    def check_in(self, seat: int) -> None:
        self.check_seat(seat)
        if not self.is_in(seat):
            raise Illegal("seat-is-out", seat=seat)

    def check_present(self, seat: int) -> None:
        self.check_seat(seat)
        if seat in self.left:
            raise Illegal("seat-has-left", seat=seat)
        if any(seat in group for group in self.through):
            raise Illegal("seat-is-through", seat=seat)

    def with_out(self, seats: Sequence[int]) -> "Game":
        return changed(self, gone_out=(*self.gone_out, tuple(seats)))

    def with_hand(self, **changes: Any) -> "Game":
        return changed(self, hand=changed(self.hand, **changes))

    def with_counters(self, seat: int, change: int) -> "Game":
        return changed(self, counters=added(self.counters, seat, change))

    def told(self, *facts: Fact) -> "Game":
        return changed(self, news=self.news + facts)


def changed(value: T, **changes: Any) -> T:
    """As `dataclasses.replace`, which took most of the time of judging a move."""
    copy = object.__new__(type(value))
    vars(copy).update(vars(value), **changes)
    assert len(vars(copy)) == len(vars(value)), f"no such field among {list(changes)}"
    return copy


def added(per_seat: tuple[int, ...], seat: int, change: int) -> tuple[int, ...]:
    return (*per_seat[: seat - 1], per_seat[seat - 1] + change, *per_seat[seat:])


def new_game(setup: Setup) -> Game:
    count = len(setup.players)
    return Game(
        setup,
        Phase.DRAW,
        counters=(setup.rules.counters,) * count,
        losses=(0,) * count,
        paid=(setup.stake,) * count,
        stakes=count,
        entrants=tuple(range(1, count + 1)),
        drawing=tuple(range(1, count + 1)),
    )
