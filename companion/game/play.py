"""A game and a move give a new game, or the reason why not. `MOVES` lists every kind."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from companion.common.errors import Illegal
from companion.common.immutable_stack import Stack, oldest_first
from companion.game import buy_back, corrections, deal, moments, pool, score_sheet, seating
from companion.game.cards import TAVERNS, Effect
from companion.game.exchange import asks, showdown, tavern, words
from companion.game.facts import fact
from companion.game.moves import Move
from companion.game.rules import Rules, TwoFools
from companion.game.state import Game, Phase, changed


@dataclass(frozen=True)
class MoveKind:
    apply: Callable[[Game, Move], Game]
    moment: Callable[[Game], object]  # refuses it when it has no place, whatever its arguments
    arguments: str = ""  # their shape, which `notation/moves.py` reads
    begins_the_hand: bool = False
    belongs_to: Callable[[Rules], bool] = lambda _: True


def play(game: Game, move: Move) -> Game:
    kind = MOVES[move.verb]
    if not kind.belongs_to(game.rules):
        raise Illegal("not-in-variant", text=move.verb, variant=game.rules.variant.name)
    kind.moment(game)
    after = changed(game, news=())
    after = kind.apply(deal.begin_hand(after) if kind.begins_the_hand else after, move)
    if game.hand.tavern and after.hand.tavern is game.hand.tavern:  # its second step has passed
        after = after.with_hand(tavern=None)
    if after.scored is None or after.scored is not game.scored:
        return after
    if after.result is not game.result:  # a later hand has ended with no showdown
        return replace(after, scored=None)
    return changed(after, scored=changed(after.scored, since=Stack(move, after.scored.since)))


def _show(game: Game, move: Move) -> Game:
    return showdown.show(asks.take_from_pack(game) if game.asking_the_pack else game, move)


def _buy_back(game: Game, move: Move) -> Game:
    return deal.reopen_hand(buy_back.buy_back(game, move))


def _correct(game: Game, move: Move) -> Game:
    """Score the last showdown again with other cards, then make the moves since on top."""
    assert game.scored is not None
    mended = showdown.score_entered(showdown.enter(game.scored.showdown, move.entries))
    # If other players are in, the hand under way was dealt to the wrong ones.
    same_players = mended.still_in == showdown.score_entered(game.scored.showdown).still_in
    since, dropped = oldest_first(game.scored.since), list[Move]()
    for index, later in enumerate(since):
        if MOVES[later.verb].begins_the_hand and not same_players:
            dropped += since[index:]
            break
        before = mended
        with suppress(Illegal):
            after = play(mended, later)
            if after.result is mended.result:
                mended = after
        if mended is before:
            dropped.append(later)
    told = corrections.correction_news(move, dropped)
    if pool.pool_fact(mended) != pool.pool_fact(game):
        told.append(pool.pool_fact(mended))
    if game.hand.begun and not mended.hand.begun and mended.phase is not Phase.OVER:
        told.append(fact("deal-again"))
    return replace(mended, news=tuple(told))


def _has_a_tavern(rules: Rules) -> bool:
    return any(card.effect in TAVERNS for card in rules.pack.blockers)


def _has_promises(rules: Rules) -> bool:
    return any(card.effect is Effect.COVER_OR_GIVE for card in rules.pack.blockers)


def _has_agreements(rules: Rules) -> bool:
    return rules.agreement_keeps is not None


def _fools_gain(rules: Rules) -> bool:
    gains = rules.showdown.two_fools is TwoFools.GAIN_BUT_SOMEONE_PAYS
    return gains and any(card.wild and card.copies > 1 for card in rules.pack.cards)


def _has_sides(rules: Rules) -> bool:
    return rules.variant.sides > 0


def _all_alone(rules: Rules) -> bool:
    return not _has_sides(rules)


MOVES = {
    "draw": MoveKind(deal.draw, moments.in_the_draw, "S=CARD …"),
    "dealer": MoveKind(deal.name_dealer, moments.in_the_draw, "S"),
    "sto": MoveKind(
        words.sto, moments.in_the_exchange, begins_the_hand=True, belongs_to=_all_alone
    ),
    "passo": MoveKind(
        words.passo, moments.in_the_exchange, begins_the_hand=True, belongs_to=_all_alone
    ),
    "block": MoveKind(words.block, moments.in_the_exchange, "CARD", belongs_to=_all_alone),
    "give": MoveKind(tavern.give, moments.after_a_tavern, belongs_to=_has_a_tavern),
    "cover": MoveKind(tavern.cover, moments.after_a_tavern, belongs_to=_has_promises),
    "turn": MoveKind(
        words.jump_to, moments.in_the_exchange, "S", begins_the_hand=True, belongs_to=_all_alone
    ),
    "showdown": MoveKind(
        words.call_showdown, moments.in_the_exchange, begins_the_hand=True, belongs_to=_all_alone
    ),
    "fine": MoveKind(corrections.fine, moments.in_a_hand, "S", begins_the_hand=True),
    "redeal": MoveKind(deal.redeal, moments.in_a_hand),
    "show": MoveKind(_show, moments.taking_cards, "S=CARD …", belongs_to=_all_alone),
    "rest": MoveKind(
        lambda game, _: showdown.score_entered(game), moments.at_the_showdown, belongs_to=_all_alone
    ),
    "lose": MoveKind(showdown.lose, moments.at_the_showdown, "S …", begins_the_hand=True),
    "points": MoveKind(score_sheet.points, moments.at_the_showdown, "P R", True, _has_sides),
    "correct": MoveKind(_correct, moments.after_a_verdict, "S=CARD …", belongs_to=_all_alone),
    "adjust": MoveKind(corrections.adjust, moments.after_the_draw, "S ±N"),
    "gain": MoveKind(corrections.gain, moments.after_the_draw, "S", belongs_to=_fools_gain),
    "buyback": MoveKind(_buy_back, moments.after_the_draw, "S T=N …", belongs_to=_all_alone),
    "agree": MoveKind(pool.agree, moments.after_the_draw, "S=N …", belongs_to=_has_agreements),
    "sweep": MoveKind(pool.sweep, moments.after_the_draw, belongs_to=_all_alone),
    "abandon": MoveKind(pool.abandon, moments.before_the_end),
    "join": MoveKind(seating.join, moments.before_the_end, "S NAME", belongs_to=_all_alone),
    "leave": MoveKind(seating.leave, moments.before_the_end, "S", belongs_to=_all_alone),
    "withdraw": MoveKind(seating.withdraw, moments.before_the_end, "S", belongs_to=_all_alone),
    "seats": MoveKind(seating.reorder, moments.before_the_end, "S …"),
}
