"""The last showdown, and for how long it takes more losers."""

from dataclasses import dataclass

from companion.common.json_converter import JsonObject
from companion.game.moves import Move
from companion.game.state import Game, Phase, Result
from companion.game.undo import History, Step

# No table gathers, deals and plays a hand in this time.
OPEN_SECONDS, SECONDS_PER_PLAYER = 5.0, 1.5

# These may come before the last loser has tapped. Any other move closes the showdown.
BETWEEN_HANDS = ("buyback", "sweep", "agree", "correct", "gain", "join", "leave", "seats")


@dataclass(frozen=True)
class Opening:
    until: float  # a press that waited for the disk is judged by this, even once it has lapsed
    lapsed: bool = False


@dataclass(frozen=True, eq=False)
class Showdown:
    """Seats have today's numbers, even if somebody has joined or moved since."""

    game: Game
    result: Result
    step: Step  # that scored it
    since: tuple[Step, ...]

    @property
    def seconds(self) -> float:
        return OPEN_SECONDS + SECONDS_PER_PLAYER * len(self.result.players)

    @property
    def was_named(self) -> bool:
        """A verdict that came from the cards is not for a tap to change."""
        return self.step.moves[-1].verb == "lose"

    @property
    def could_also_lose(self) -> list[int]:
        if not self.was_named or self.game.rules.variant.sides:
            return []
        return [seat for seat in self.result.players if not self.has_paid(seat)]

    def has_paid(self, seat: int) -> bool:
        """Or was named, in a hand that by the house's rule cost nobody anything."""
        named = self.step.moves[-1].seats if self.was_named else ()
        return seat in self.result.losers or self._seat_then(seat) in named

    def with_losers(self, seats: tuple[int, ...]) -> tuple[Move, ...]:
        """The moves that scored it, with those seats paying too."""
        *implied, lose = self.step.moves
        return (*implied, Move("lose", tuple(sorted({*lose.seats, *map(self._seat_then, seats)}))))

    def to_json(self) -> JsonObject:
        return {
            "hand": self.result.hand,
            "seconds": self.seconds,
            "also": self.could_also_lose,
        }

    def _seat_then(self, seat: int) -> int:
        entrant, then = self.game.entrants[seat - 1], self.step.game.entrants
        return then.index(entrant) + 1 if entrant in then else 0


def last_showdown(history: History) -> Showdown | None:
    """None if the last hand ended without one, or the game has been abandoned since."""
    result, steps, since = history.game.result, history.standing, list[Step]()
    if result is None or not result.players or steps.last.moves[-1].verb == "abandon":
        return None
    while steps.before and hands_scored(steps.before.last.game) == result.hand:
        since.insert(0, steps.last)
        steps = steps.before
    return Showdown(history.game, result, steps.last, tuple(since))


def what_taps_do(game: Game | None, open_one: Showdown | None) -> tuple[int, dict[int, str]]:
    """The hand that a tap on a seat is about now, and what it would do at each seat."""
    if open_one:
        paid = dict.fromkeys(filter(open_one.has_paid, open_one.result.players), "paid")
        return open_one.result.hand, paid | dict.fromkeys(open_one.could_also_lose, "lose")
    if game is None or game.phase is Phase.OVER or game.awaits_sweep:
        return 0, {}
    taps = dict.fromkeys(game.drawing, "dealer") or dict.fromkeys(game.still_in, "lose")
    return game.hand.number, taps


def hands_scored(game: Game) -> int:
    return game.result.hand if game.result else 0
