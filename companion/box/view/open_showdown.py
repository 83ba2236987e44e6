"""The showdown that has just been scored, while more of its losers may still tap."""

from dataclasses import dataclass

from companion.common.immutable_stack import Stack
from companion.game.state import Result
from companion.game.undo import History, Step

SAME_SHOWDOWN_SECONDS = 5.0

# These answer a showdown, and may come before its last loser has tapped.
_ANSWERS = ("buyback", "sweep")


@dataclass(frozen=True)
class OpenShowdown:
    result: Result
    step: Step  # that scored it
    since: tuple[Step, ...]

    @property
    def takes_more_losers(self) -> bool:
        """A verdict that came from the cards is not for a tap to change."""
        return self.step.moves[-1].verb == "lose"


def last_showdown(history: History) -> OpenShowdown | None:
    """None if the next hand has begun, or if the last one ended with no showdown."""
    result, since = history.game.result, list[Step]()
    steps: Stack[Step] = history.standing
    while steps.before and steps.last.moves[-1].verb in _ANSWERS:
        since.insert(0, steps.last)
        steps = steps.before
    if result and result.players and steps.before:
        before = steps.before.last.game
        if before.result is not result and before.entrants == history.game.entrants:
            return OpenShowdown(result, steps.last, tuple(since))
    return None
