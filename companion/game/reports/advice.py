"""What the table should do now, and what it must keep in mind."""

from companion.game.buy_back import offers, offers_lapse
from companion.game.cards import Effect
from companion.game.exchange.tavern import tavern_fact
from companion.game.facts import Fact, fact
from companion.game.pool import agreement_fact
from companion.game.state import Game, Phase


def advice(game: Game) -> Fact | None:
    """Whose word is awaited, for a newcomer. None where the page's own buttons say it all."""
    ask = game.hand.ask
    if game.phase is not Phase.EXCHANGE or game.turn is None:
        return None
    if tavern := game.hand.tavern:
        return fact("now-after-tavern", seat=tavern.ask.holder, other=game.turn)
    if ask is None:
        words = game.rules.variant.words
        sto, passo = words.sto.lower(), words.passo.lower()
        if game.hand.begun:
            return fact("now-speak", seat=game.turn, sto=sto, passo=passo)
        return fact("now-deal", seat=game.turn, other=game.hand.dealer, sto=sto, passo=passo)
    skip = next((told.details for told in game.news if told.kind == "skip"), None)
    if skip and skip["seat"]:
        horse, card = [skip["seat"]], skip["card"]
        return fact("now-past-the-horse", seat=ask.holder, other=ask.asker, seats=horse, card=card)
    kind = "now-run-back" if ask.backwards else "now-answer"
    return fact(kind, seat=ask.holder, other=ask.asker)


def notices(game: Game) -> list[Fact]:
    """What stands until it is answered or settled: offers, promises and an agreement."""
    return [*open_offers(game), *_promises(game), *_agreement(game)]


def open_offers(game: Game) -> list[Fact]:
    """Those to buy back that the table waits for."""
    offered = offers(game) if offers_lapse(game) else {}
    return [
        fact("may-buy-back", seat=seat, money=fee.cents, stakes=fee.stakes)
        for seat, fee in offered.items()
    ]


def _promises(game: Game) -> list[Fact]:
    hand = game.hand
    # While the Tavern's second step is open, its news says more.
    settled = [ask for ask in hand.covers if not (hand.tavern and hand.tavern.ask is ask)]
    return [
        tavern_fact("covering", ask, card)
        for ask in settled
        if (card := hand.cards.get(ask.holder))
        and card.effect in (Effect.COVER_OR_GIVE, Effect.BARGAIN)
        and game.is_in(ask.holder)
    ]


def _agreement(game: Game) -> list[Fact]:
    if not game.agreement:
        return []
    told = [agreement_fact("agreement", game.agreement)]
    if game.turn and len(game.still_in) == 2:
        non_dealer = game.next_in(game.hand.dealer)
        told.append(fact("must-pass", seat=non_dealer, card=game.rules.agreement_keeps))
    return told
