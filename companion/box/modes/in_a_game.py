"""The modes of a game that is under way, and the questions that ask for one of its seats."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from companion.box.modes.mode import Action, Chooser, Mode, card_shown, lost, open_the_menu, play
from companion.box.modes.scene import Scene
from companion.box.modes.story import has_words
from companion.common.errors import Illegal
from companion.game.buy_back import offers
from companion.game.moves import Move
from companion.game.state import Game, Phase
from companion.table.snapshot import Snapshot
from companion.words.wording import Wording

MENU_STOP = 0  # stands after the last seat


class Hand(Mode):
    """The exchange, in which Sto and Passo report the players' words."""

    def sto(self, scene: Scene) -> Action:
        return play("sto")

    def hold_sto(self, scene: Scene) -> Action:
        return play("showdown")

    def passo(self, scene: Scene) -> Action:
        return play("passo")

    def headline(self, scene: Scene, words: Wording) -> str:
        game = scene.started_game
        if paid := _who_paid(scene, words):
            return paid
        if has_words(game):
            return words.say("box.ask.turn", seat=game.turn)
        return words.say("box.ask.deals", seat=game.hand.dealer)


@dataclass(frozen=True)
class SeatChooser(Chooser):
    """Points at a seat. If the menu is its last stop, holding Passo runs the pointer round."""

    asks: ClassVar[str]  # the move that it wants a seat for, and its question under `box.ask`
    sweeping: bool = False  # Passo is held, and moves the pointer on by itself

    def choose(self, scene: Scene, seat: int) -> Action:
        return play(self.asks, seat)

    def sto(self, scene: Scene) -> Action:
        if self.pointed == MENU_STOP:
            return self.go_back() if self.back else open_the_menu()
        if self.seat is None:
            raise Illegal("point-first")
        return self.choose(scene, self.seat)

    def hold_passo(self, scene: Scene) -> Action:
        return self._sweep() if MENU_STOP in self.options else super().hold_passo(scene)

    def keep_holding_passo(self) -> Action | None:
        return self._sweep() if self.sweeping else None

    def headline(self, scene: Scene, words: Wording) -> str:
        if self.pointed == MENU_STOP:
            return words.say("box.stage.menu")
        return words.say(f"box.ask.{self.asks}", seat=self.seat)

    @property
    def seat(self) -> int | None:
        return None if self.pointed == MENU_STOP else self.pointed

    @property
    def number(self) -> int | None:
        return 0 if self.pointed == MENU_STOP else None

    def stepped(self, steps: int) -> Self:
        return replace(super().stepped(steps), sweeping=False)

    def _sweep(self) -> Action:
        stepped = self.stepped(+1)
        return Action("run-round", then=replace(stepped, sweeping=stepped.pointed != MENU_STOP))


class Draw(SeatChooser):
    asks = "dealer"

    def undo(self, scene: Scene) -> Action:
        return self.turn(scene, -1)


class WhoPays(SeatChooser):
    """The showdown, or the whole hand if turns are not tracked. A tap marks, and a hold scores."""

    asks = "lose"

    def choose(self, scene: Scene, seat: int) -> Action:
        caption = "unmark" if seat in self.marked else "mark"
        return Action(caption, then=replace(self, marked=self.marked ^ {seat}))

    def hold_sto(self, scene: Scene) -> Action:
        if self.marked:
            return lost(scene, *sorted(self.marked))
        return lost(scene, self.seat) if self.seat else self.sto(scene)

    def card(self, scene: Scene, button: str) -> Action:
        game = scene.started_game
        if self.seat is None and not (game.hand.ask or game.hand.tavern):
            raise Illegal("point-first")
        return card_shown(game, button, self.seat)

    def headline(self, scene: Scene, words: Wording) -> str:
        game = scene.started_game
        if self.seat and len(side := game.side_of(self.seat)) > 1:
            return words.say("box.ask.lose-side", seats=side)
        if self.pointed is not None:
            return super().headline(scene, words)
        if game.phase is not Phase.SHOWDOWN:
            return Hand().headline(scene, words)
        question = "box.ask.which-side" if game.rules.variant.sides else "box.ask.who-pays"
        return _who_paid(scene, words) or words.say(question)


class OneLeft(SeatChooser):
    """The last player sweeps the pool, unless somebody buys back."""

    asks = "buyback"

    def hold_sto(self, scene: Scene) -> Action:
        return play("sweep")

    def headline(self, scene: Scene, words: Wording) -> str:
        if self.seat:
            return super().headline(scene, words)
        last = scene.started_game.still_in[0]
        return _who_paid(scene, words) or words.say("box.ask.alone", seat=last)


class SeatQuestion(SeatChooser):
    """What an item of the menu opens to ask for its seat."""

    @classmethod
    def among(cls, seats: Sequence[int], back: Mode) -> Action:
        if not seats:
            raise Illegal("nobody-out")
        return Action("pick", then=cls((*seats, MENU_STOP), opened=True, back=back))


class WhoIsFined(SeatQuestion):
    asks = "fine"

    def card(self, scene: Scene, button: str) -> Action:
        return card_shown(scene.started_game, button, self.seat)


class WhoBuysBack(SeatQuestion):
    asks = "buyback"


class WhoGetsACounter(SeatQuestion):
    asks = "credit"

    def choose(self, scene: Scene, seat: int) -> Action:
        return Action("adjust", Move("adjust", (seat,), amount=+1))


class WhoWinsACounter(SeatQuestion):
    asks = "gain"


def mode_during(game: Game, snapshot: Snapshot) -> Mode:
    """The one that the game's phase asks for."""
    if game.phase is Phase.DRAW:
        return Draw(game.drawing)
    if game.phase is Phase.SHOWDOWN or snapshot.skips_the_exchange:
        return WhoPays((*seats_in(game), MENU_STOP), index=None)
    return OneLeft(seats_out(game), index=None) if game.awaits_sweep else Hand()


def seats_in(game: Game) -> tuple[int, ...]:
    """In order of play, from the seat after the dealer."""
    return tuple(seat for seat in game.order_of_play if game.is_in(seat) and seat not in game.left)


def seats_out(game: Game) -> tuple[int, ...]:
    """Those that may buy back, or else all that are out and have not left."""
    out = offers(game) or [s for s in game.seats if not game.is_in(s) and s not in game.left]
    return tuple(seat for seat in game.order_of_play if seat in out)


def _who_paid(scene: Scene, words: Wording) -> str:
    """The headline while the last showdown is open, and otherwise empty."""
    losers = scene.open_showdown.result.losers if scene.open_showdown else ()
    return words.say("box.ask.paid", seats=losers, count=len(losers)) if losers else ""
