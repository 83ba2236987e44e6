"""What is said in the exchange: sto, passo, and a card that is shown in place of a swap."""

from companion.common.errors import Illegal
from companion.game.exchange import run_back
from companion.game.exchange.asks import (
    after_word,
    ask_beyond,
    extended_run,
    hand_over,
    swap,
    take_from_pack,
)
from companion.game.exchange.claims import check_available
from companion.game.exchange.effects import EFFECTS
from companion.game.exchange.showdown import put_cards_down
from companion.game.facts import fact
from companion.game.moves import Move
from companion.game.rules import PackCard
from companion.game.state import PACK, Ask, Game


def sto(game: Game, _: Move) -> Game:
    if (ask := game.hand.ask) and ask.backwards:
        return run_back.swapped(game, ask)
    if game.asking_the_pack:
        return take_from_pack(game)
    game, speaker = _answer(game)
    said = game.rules.variant.words.sto_in_full.lower()
    return after_word(game.told(fact("sto", seat=speaker, sto=said)), speaker)


def check_passo(game: Game) -> None:
    if game.asking_the_pack:
        raise Illegal("pack-cannot-pass")


def passo(game: Game, _: Move) -> Game:
    check_passo(game)
    if (ask := game.hand.ask) and ask.backwards:
        return run_back.swapped(game, ask)
    game, speaker = _answer(game)
    return ask_beyond(game, asker=speaker, beyond=speaker)


def check_block(game: Game, token: str) -> Ask:
    hand, card = game.hand, game.pack.by_token.get(token)
    if card is None or card.effect is None:
        choices = ", ".join(blocker.token for blocker in game.pack.blockers)
        raise Illegal("low-block", card=token, choices=choices)
    if hand.ask is None:
        raise Illegal("nobody-asked")
    if hand.ask.holder == PACK and game.rules.pack_card is not PackCard.ANSWERS:
        raise Illegal("plain-pack")
    others = {seat: held for seat, held in hand.cards.items() if seat != hand.ask.holder}
    check_available(card, others, hand.aside)
    return hand.ask


def block(game: Game, move: Move) -> Game:
    assert move.card is not None
    ask, card = check_block(game, move.card), game.pack.card(move.card)
    assert card.effect is not None
    if ask.holder == PACK:
        game = game.with_hand(aside=(*game.hand.aside, card))
    else:
        game = game.with_hand(cards={**game.hand.cards, ask.holder: card})
    return (run_back.meet if ask.backwards else EFFECTS[card.effect])(game, ask, card)


def jump_to(game: Game, move: Move) -> Game:
    game.check_in(move.seat)
    return hand_over(game, move.seat).told(fact("turn", seat=move.seat))


def call_showdown(game: Game, _: Move) -> Game:
    return put_cards_down(game.told(fact("showdown")))


def _answer(game: Game) -> tuple[Game, int]:
    """Whose word this is. A holder who speaks without showing a card has swapped."""
    ask = game.hand.ask
    if ask is None:
        assert game.hand.speaker is not None
        return game, game.hand.speaker
    swapped = swap(game, ask.asker, ask.holder).with_hand(run=extended_run(game.hand.run, ask))
    return swapped.told(fact("swapped", seat=ask.asker, other=ask.holder)), ask.holder
