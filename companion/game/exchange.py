"""Sto, passo, and the five high cards."""

from itertools import pairwise

from companion.common.errors import Illegal
from companion.game.cards import Card, Power
from companion.game.claims import check_available
from companion.game.deal import close_hand
from companion.game.facts import Fact, fact
from companion.game.moves import Move
from companion.game.showdown import put_cards_down
from companion.game.state import PACK, Ask, Game


def sto(game: Game, _: Move) -> Game:
    if game.asking_the_pack:
        return take_from_pack(game)
    game, speaker = _answer(game)
    return after_word(game.told(fact("sto", seat=speaker)), speaker)


def check_passo(game: Game) -> None:
    if game.asking_the_pack:
        raise Illegal("pack-cannot-pass")


def passo(game: Game, _: Move) -> Game:
    check_passo(game)
    game, speaker = _answer(game)
    return ask_beyond(game, asker=speaker, beyond=speaker)


def check_block(game: Game, card: Card) -> Ask:
    hand = game.hand
    if card not in game.pack.powers:
        raise Illegal("low-block", card=card.token)
    if hand.ask is None:
        raise Illegal("nobody-asked")
    if hand.ask.holder == PACK and game.rules.pack_cards == "plain":
        raise Illegal("plain-pack")
    others = {seat: held for seat, held in hand.cards.items() if seat != hand.ask.holder}
    check_available(game.pack, card, others, hand.aside)
    return hand.ask


def block(game: Game, move: Move) -> Game:
    card = move.card
    assert card is not None
    ask = check_block(game, card)
    game = _reveal(game, ask.holder, card)
    power = game.pack.powers[card]
    told = fact(power.value, seat=ask.holder, other=ask.asker)

    if power is Power.SKIP:
        game = game.told(told)
        return game if ask.holder == PACK else ask_beyond(game, ask.asker, ask.holder)
    if power in (Power.FINE, Power.FINE_AND_SEND_BACK):
        game = fine(game, ask.asker, 1, told)
    else:
        game = game.told(told)
    if power is Power.FINE_AND_SEND_BACK and game.rules.cat == "send-back":
        game = _send_back(game)
    if power is Power.STOP_UNLESS_PERSUADED and ask.holder != PACK:
        refusals = (*game.hand.tavern_refusals, ask)
        game = game.with_hand(tavern_refusals=refusals, tavern_may_agree=True)
    return close_hand(game) if game.is_decided else after_word(game, ask.holder)


def give(game: Game) -> Game:
    *earlier, ask = game.hand.tavern_refusals
    swapped = _swap(game.with_hand(tavern_refusals=tuple(earlier)), ask.asker, ask.holder)
    return _hand_over(swapped, ask.holder).told(fact("give", seat=ask.holder, other=ask.asker))


def jump_to(game: Game, move: Move) -> Game:
    game.check_in(move.seat)
    return _hand_over(game, move.seat).told(fact("turn", seat=move.seat))


def take_from_pack(game: Game) -> Game:
    assert game.hand.ask is not None
    asker = game.hand.ask.asker
    cards = dict(game.hand.cards)
    discarded = (cards.pop(asker),) if asker in cards else ()
    game = game.with_hand(cards=cards, aside=game.hand.aside + discarded)
    return put_cards_down(game.told(fact("took", seat=asker)))


def fine(game: Game, seat: int, counters: int, reason: Fact) -> Game:
    game = game.with_counters(seat, -counters)
    facts: tuple[Fact, ...] = (reason,)
    if not game.is_in(seat):
        game, facts = game.with_out([seat]), (reason, fact("out", seats=[seat], count=1))
    return game.with_hand(fines=game.hand.fines + facts).told(*facts)


def after_word(game: Game, spoke: int) -> Game:
    following = _following(game, spoke)
    return put_cards_down(game) if following == PACK else _hand_over(game, following)


def ask_beyond(game: Game, asker: int, beyond: int) -> Game:
    holder = _following(game, beyond)
    asked = game.with_hand(speaker=None, ask=Ask(asker, holder))
    if holder == PACK:
        return asked.told(fact("asks-pack", seat=asker))
    return asked.told(fact("asks", seat=asker, other=holder))


def _following(game: Game, seat: int) -> int:
    """The next player in this hand; past the dealer there is only the pack."""
    if seat == PACK:
        return PACK
    order = game.round_after(game.hand.dealer)
    return next(filter(game.is_in, order[order.index(seat) + 1 :]), PACK)


def _hand_over(game: Game, speaker: int) -> Game:
    return game.with_hand(speaker=speaker, ask=None, run=())


def _answer(game: Game) -> tuple[Game, int]:
    """Whose word this is. A holder who speaks without showing a card has swapped."""
    ask = game.hand.ask
    if ask is None:
        assert game.hand.speaker is not None
        return game, game.hand.speaker
    run = (*(game.hand.run or (ask.asker,)), ask.holder)
    swapped = _swap(game, ask.asker, ask.holder).with_hand(run=run)
    return swapped.told(fact("swapped", seat=ask.asker, other=ask.holder)), ask.holder


def _swap(game: Game, one: int, other: int) -> Game:
    moved = {one: other, other: one}
    return game.with_hand(cards={moved.get(s, s): card for s, card in game.hand.cards.items()})


def _reveal(game: Game, holder: int, card: Card) -> Game:
    if holder == PACK:
        return game.with_hand(aside=(*game.hand.aside, card))
    return game.with_hand(cards={**game.hand.cards, holder: card})


def _send_back(game: Game) -> Game:
    run = game.hand.run
    if len(run) < 2:
        return game
    for later, earlier in pairwise(reversed(run)):
        game = _swap(game, later, earlier)
    return game.told(fact("card-returns", seat=run[-1], other=run[0], chain=list(reversed(run))))
