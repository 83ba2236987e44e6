"""Who is asked next, who speaks next, and cards changing hands."""

from itertools import pairwise

from companion.game.deal import close_hand
from companion.game.exchange.showdown import put_cards_down
from companion.game.facts import fact
from companion.game.rules import PackCard
from companion.game.state import PACK, Ask, Game


def hand_over(game: Game, speaker: int, run: tuple[int, ...] = ()) -> Game:
    return game.with_hand(speaker=speaker, ask=None, run=run)


def after_word(game: Game, spoke: int) -> Game:
    following = _following(game, spoke)
    return put_cards_down(game) if following == PACK else hand_over(game, following)


def after_block(game: Game, holder: int) -> Game:
    """Whoever has blocked has spoken. A fine may have left too few to go on."""
    return end_early(game) if game.is_decided else after_word(game, holder)


def end_early(game: Game, *, by_leaving: bool = False) -> Game:
    """Too few are left in to play the hand out."""
    held = game.rules.lone_showdown and not (by_leaving or game.setup.qualifiers)
    return put_cards_down(game) if held else close_hand(game)


def ask_beyond(game: Game, asker: int, beyond: int) -> Game:
    holder = _following(game, beyond)
    asked = game.with_hand(speaker=None, ask=Ask(asker, holder))
    if holder != PACK:
        return asked.told(fact("asks", seat=asker, other=holder))
    if game.rules.pack_card is not PackCard.TAKEN:
        return asked.told(fact("asks-pack", seat=asker))
    return take_from_pack(asked, from_the_top=beyond != asker)


def take_from_pack(game: Game, *, from_the_top: bool = False) -> Game:
    assert game.hand.ask is not None
    asker = game.hand.ask.asker
    cards = dict(game.hand.cards)
    discarded = (cards.pop(asker),) if asker in cards else ()
    game = game.with_hand(cards=cards, aside=game.hand.aside + discarded)
    return put_cards_down(game.told(fact("took-top" if from_the_top else "took", seat=asker)))


def swap(game: Game, one: int, other: int) -> Game:
    hand, moved = game.hand, {one: other, other: one}
    return game.with_hand(
        cards={moved.get(seat, seat): card for seat, card in hand.cards.items()},
        bought=tuple(moved.get(seat, seat) for seat in hand.bought),
        swaps=(*hand.swaps, (one, other)),
    )


def extended_run(run: tuple[int, ...], ask: Ask) -> tuple[int, ...]:
    return (*(run or (ask.asker,)), ask.holder)


def undo_run(game: Game) -> Game:
    """The card goes back to the player that it was dealt to."""
    run = game.hand.run
    if len(run) < 2:
        return game
    for later, earlier in pairwise(reversed(run)):
        game = swap(game, later, earlier)
    return game.told(fact("card-returns", seat=run[-1], other=run[0], chain=list(reversed(run))))


def undo_every_swap(game: Game) -> Game:
    swaps = game.hand.swaps
    for one, other in reversed(swaps):
        game = swap(game, one, other)
    seats = [seat for seat in game.order_of_play if any(seat in pair for pair in swaps)]
    return game.with_hand(swaps=()).told(*[fact("swaps-undone", seats=seats)] * bool(seats))


def _following(game: Game, seat: int) -> int:
    """The next player in this hand; past the dealer there is only the pack."""
    if seat == PACK:
        return PACK
    order = game.order_of_play
    return next(filter(game.is_in, order[order.index(seat) + 1 :]), PACK)
