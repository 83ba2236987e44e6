"""The Tavern's two steps: it refuses, and may then be given up, or promise to cover a Nulla.

| Effect        | It covers                        | Given up, it       |
|---------------|----------------------------------|--------------------|
| persuade      | if the house rule says so        | breaks the run     |
| cover-or-give | only if its holder says `cover`  | is part of the run |
| bargain       | always                           | is part of the run |
"""

from dataclasses import replace

from companion.common.errors import Illegal
from companion.game.cards import Card, Effect
from companion.game.exchange.asks import after_block, extended_run, hand_over, swap
from companion.game.facts import Fact, fact
from companion.game.moves import Move
from companion.game.state import PACK, Ask, Game, Phase, TavernRefusal


def refuse(game: Game, ask: Ask, card: Card) -> Game:
    game = game.told(tavern_fact(str(card.effect), ask, card))
    if ask.holder != PACK:
        covers = (ask,) if card.covers and card.effect is not Effect.COVER_OR_GIVE else ()
        refusal = TavernRefusal(ask, card, game.hand.run)
        game = game.with_hand(tavern=refusal, covers=game.hand.covers + covers)
    return after_block(game, ask.holder)


def just_refused(game: Game) -> TavernRefusal:
    if game.hand.tavern is None:
        raise Illegal("no-tavern")
    return game.hand.tavern


def give(game: Game, _: Move) -> Game:
    ask, card, run = just_refused(game)
    covers = tuple(cover for cover in game.hand.covers if cover is not ask)
    game = replace(game, phase=Phase.EXCHANGE)  # the dealer's refusal had put the cards down
    game = game.with_hand(covers=covers, bought=(*game.hand.bought, ask.holder))
    run = () if card.effect is Effect.PERSUADE else extended_run(run, ask)
    game = hand_over(swap(game, ask.asker, ask.holder), ask.holder, run)
    return game.told(tavern_fact("give", ask, card))


def cover(game: Game, _: Move) -> Game:
    ask, card, _run = just_refused(game)
    return game.with_hand(covers=(*game.hand.covers, ask)).told(tavern_fact("covers", ask, card))


def tavern_fact(kind: str, ask: Ask, card: Card) -> Fact:
    return fact(kind, seat=ask.holder, other=ask.asker, card=card.token, by=card.covers)
