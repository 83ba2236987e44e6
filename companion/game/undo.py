"""A game with its past, for undo and redo."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import reduce

from companion.common.errors import Illegal
from companion.common.immutable_stack import Stack, oldest_first
from companion.game.facts import fact
from companion.game.moves import Move
from companion.game.play import play
from companion.game.pool import abandon, win
from companion.game.setup import Setup
from companion.game.state import Game, Phase, new_game

TIME_TRAVEL = ("undo", "redo")  # moves that a history takes, and a game knows nothing of
_BEFORE_PLAY = ("draw", "dealer")


@dataclass(frozen=True, slots=True)
class Step:
    """What one undo takes back: a move, with any that it implied."""

    moves: tuple[Move, ...]
    game: Game
    number: int = 0


@dataclass(frozen=True, eq=False, slots=True)
class History:
    standing: Stack[Step]
    undone: Stack[Step] | None = None
    just_undid: bool = False
    made: int = 0  # moves of any kind, undos too
    ever_played: bool = False  # anything but the choice of a dealer, even if it was undone

    @classmethod
    def begin(cls, setup: Setup) -> "History":
        return cls(Stack(Step((), new_game(setup))))

    @property
    def game(self) -> Game:
        return self.standing.last.game

    @property
    def before_last_step(self) -> Game | None:
        return self.standing.before.last.game if self.standing.before else None

    def steps(self) -> list[Step]:
        """Those that stand, after a first that holds the new game."""
        return oldest_first(self.standing)

    def play(self, *moves: Move) -> "History":
        if moves[0].verb == "undo":  # more than one is a rewind
            return reduce(lambda history, _: history._undo(), moves, self)
        if moves[0].verb == "redo":
            return self._redo()
        step = Step(moves, reduce(play, moves, self.game), self.standing.last.number + 1)
        played = self.ever_played or moves[-1].verb not in _BEFORE_PLAY
        return History(Stack(step, self.standing), None, False, self.made + 1, played)

    def overruled(self, winners: Collection[int]) -> "History":
        """Ended afresh, with those entrants for winners. With none, the stakes go back."""
        game, last = self.game, self.before_last_step or self.game
        if not game.winnings and game.phase is Phase.OVER:
            game = last  # abandoning returned the stakes
        seats = sorted(game.entrants.index(entrant) + 1 for entrant in winners)
        # An agreement holds if one of its two is the winner.
        agreed = len(seats) == 1 and seats[0] in dict(last.agreement)
        game = replace(game, agreement=last.agreement if agreed else (), winnings={}, portions={})
        game, end = replace(game, news=()).told(fact("overruled")), Move("abandon")
        game = win(game, seats) if seats else abandon(game, end)
        # The last verdict would contradict the ruling.
        step = Step((end,), replace(game, scored=None, result=None), self.standing.last.number + 1)
        return History(Stack(step, self.standing), None, False, self.made + 1, True)

    def _undo(self) -> "History":
        if self.standing.before is None:
            raise Illegal("nothing-to-undo")
        undone = Stack(self.standing.last, self.undone)
        return History(self.standing.before, undone, True, self.made + 1, self.ever_played)

    def _redo(self) -> "History":
        if self.undone is None:
            raise Illegal("nothing-to-redo")
        standing = Stack(self.undone.last, self.standing)
        return History(standing, self.undone.before, False, self.made + 1, self.ever_played)
