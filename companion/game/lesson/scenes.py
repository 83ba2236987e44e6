"""Every way that a stacked hand can go, as a tree that forks wherever the learner chooses.

The game is told all the hidden cards at the start. From there its own rules move them, fine the
players and judge the showdown, so the lesson can teach nothing that a real game would not do.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from companion.game.cards import Card
from companion.game.facts import Fact
from companion.game.lesson.deals import LEARNER, Deal, Topic, forms_of
from companion.game.moves import Move
from companion.game.play import MOVES, play
from companion.game.pool import pool_fact
from companion.game.rules import Rules
from companion.game.setup import Setup
from companion.game.state import Game, Phase, new_game
from companion.game.variants.loader import read_rules

PLAYERS = ("Anna", "Bruno", "Carla", "Dario")
REFUSE = "refuse"  # a choice that is no move: the Tavern's holder will not be talked round


@dataclass(frozen=True)
class Beat:
    """The table after one move, as the learner sees it."""

    told: tuple[Fact, ...]
    counters: tuple[int, ...]
    face_up: Mapping[int, Card]
    turn: int | None = None


@dataclass(frozen=True)
class Ending:
    showdown: Beat
    losers: tuple[int, ...]
    winners: tuple[int, ...]
    paid: bool  # the learner did, at the showdown or before
    missed: bool  # nobody asked for the special card, so it did nothing


@dataclass(frozen=True)
class Scene:
    """What happens until the learner must choose, or the hand ends."""

    beats: tuple[Beat, ...]
    choices: Mapping[str, "Scene"]  # by verb
    ending: Ending | None = None


def opening_scene(deal: Deal, rules: Rules) -> Scene:
    if deal.topic in (Topic.BUY_BACK, Topic.LAST):
        rules = read_rules(rules.variant, {**rules.options, "counters": 1})
    game = new_game(Setup(PLAYERS[: len(deal.cards)], rules=rules))
    game = play(game, Move("dealer", (deal.dealer,)))
    table = _Table(deal, game.with_hand(cards=dict(enumerate(deal.cards, 1))))
    return _scene(table, (replace(table.beat(), told=()),))


@dataclass(frozen=True)
class _Table:
    deal: Deal
    game: Game
    shown: bool = False  # the special card has been
    refused: bool = False

    def after(self, verb: str) -> "_Table":
        if verb == REFUSE:
            return replace(self, refused=True)
        card = self.deal.special.token if verb == "block" and self.deal.special else None
        game = _with_swapped_forms(play(self.game, Move(verb, card=card)))
        return replace(self, game=game, shown=self.shown or card is not None)

    def beat(self) -> Beat:
        # The last word is judged at once, but the learner turns the cards over as a step apart.
        game = self.game.scored.showdown if self.game.scored else self.game
        face_up = {
            seat: card
            for seat, card in game.hand.cards.items()
            if seat == LEARNER
            or (self.shown and card == self.deal.special)
            or card not in game.pack.printed  # it was swapped face up
        }
        if game.phase is Phase.SHOWDOWN and LEARNER not in face_up and game.is_in(LEARNER):
            face_up[LEARNER] = self.deal.from_pack
        turn = LEARNER if game.hand.tavern else game.turn
        return Beat(self.game.news, game.counters, face_up, turn)

    def options(self) -> tuple[str, ...]:
        """What the learner may choose from now."""
        hand = self.game.hand
        if hand.tavern and not self.refused:
            return ("cover" if MOVES["cover"].belongs_to(self.game.rules) else REFUSE, "give")
        if self.game.turn != LEARNER or self.game.asking_the_pack:
            return ()
        return ("block",) if hand.ask and hand.cards[LEARNER].effect else ("sto", "passo")

    def others_word(self) -> str:
        game, hand = self.game, self.game.hand
        if game.asking_the_pack:
            return "sto"
        assert game.turn is not None
        if hand.ask and hand.cards[game.turn].effect:
            return "block"
        holds = hand.cards[hand.ask.asker if hand.ask else game.turn]  # once they have swapped
        return "passo" if holds < self.deal.others_pass_below else "sto"


def _with_swapped_forms(game: Game) -> Game:
    """A real table enters a swapped Harlequin as the low one, so the lesson does the same."""
    swapped = {seat for pair in game.hand.swaps for seat in pair}
    return game.with_hand(
        cards={
            seat: forms_of(card, game.rules)[-1] if seat in swapped else card
            for seat, card in game.hand.cards.items()
        }
    )


def _scene(table: _Table, beats: tuple[Beat, ...]) -> Scene:
    while not table.game.result and table.game.phase is Phase.EXCHANGE:
        if options := table.options():
            return Scene(beats, {verb: _chosen(table, verb) for verb in options})
        table = table.after(table.others_word())
        beats += (table.beat(),)
    return Scene(beats, {}, _ending(table))


def _chosen(table: _Table, verb: str) -> Scene:
    table = table.after(verb)
    return _scene(table, () if verb == REFUSE else (table.beat(),))


def _ending(table: _Table) -> Ending:
    game, deal = table.game, table.deal
    if game.result is None:
        drew = next(seat for seat in game.still_in if seat not in game.hand.cards)
        game = play(game, Move("show", entries=((drew, deal.from_pack.token),)))
    if game.awaits_sweep:  # nobody buys back
        game = play(game, Move("sweep"))
    assert game.result is not None
    result = game.result
    missed = bool(deal.special and deal.special.effect and not table.shown)
    showdown = Beat(result.reasons, result.counters, result.cards)
    if deal.topic is Topic.BUY_BACK:
        game = play(game, Move("buyback", result.losers))
        told = (*result.reasons, *game.news, pool_fact(game))
        showdown = Beat(told, game.counters, result.cards)
    paid = result.counters[LEARNER - 1] < game.rules.counters
    return Ending(showdown, result.losers, tuple(game.winnings), paid, missed)
