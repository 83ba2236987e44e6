"""The cards are down: entering them, and paying."""

from dataclasses import replace

from companion.common.errors import Illegal
from companion.game.cards import Card
from companion.game.claims import claims, with_entries
from companion.game.deal import close_hand
from companion.game.facts import fact
from companion.game.moves import Entries, Move
from companion.game.places import play_off
from companion.game.state import Game, Phase, Scored, added
from companion.game.verdict import Verdict, judge


def put_cards_down(game: Game) -> Game:
    down = game.with_hand(speaker=None, ask=None, run=())
    return score_if_complete(replace(down, phase=Phase.SHOWDOWN))


def show(game: Game, move: Move) -> Game:
    shown = [fact("shown", seat=seat, card=card.token) for seat, card in move.entries]
    return score_if_complete(enter(game, move.entries).told(shown[-1]))


def enter(game: Game, entries: Entries) -> Game:
    for seat, _ in entries:
        game.check_in(seat)
    return game.with_hand(cards=with_entries(game.pack, game.hand.cards, entries, game.hand.aside))


def score_if_complete(game: Game) -> Game:
    return game if _missing(game) else score_entered(game)


def score_entered(game: Game) -> Game:
    """Score the hand, taking any card not entered to be higher than the lowest, and no Fool."""
    _check_rest_can_be_higher(game)
    verdict = judge(_entered(game), game.rules, game.hand.tavern_refusals)
    return _pay(replace(game, scored=Scored(replace(game, scored=None, news=()))), verdict)


def _check_rest_can_be_higher(game: Game) -> None:
    missing = _missing(game)
    if not missing:
        return
    ranked = [card for card in _entered(game).values() if card is not Card.FOOL]
    if not ranked:
        raise Illegal("rest-needs-a-card")
    lowest = min(ranked)
    seen = claims(game.hand.cards, game.hand.aside)
    higher = [card for card in game.pack.cards if card > lowest]
    if sum(game.pack.copies - len(seen.get(card, ())) for card in higher) < missing:
        raise Illegal("rest-impossible", card=lowest.token)


def lose(game: Game, move: Move) -> Game:
    losers = sorted(set(move.seats))
    for seat in losers:
        game.check_in(seat)
    named = fact("named", seats=losers, count=len(losers))
    return _pay(replace(game, scored=None), Verdict(tuple(losers), (named,)))


def _entered(game: Game) -> dict[int, Card]:
    return {seat: card for seat, card in game.hand.cards.items() if game.is_in(seat)}


def _missing(game: Game) -> int:
    return len(game.still_in) - len(_entered(game))


def _pay(game: Game, verdict: Verdict) -> Game:
    paid = game
    for seat in verdict.losers:
        paid = paid.with_counters(seat, -1)
    for seat in verdict.gainers:
        paid = paid.with_counters(seat, +1)

    out = [seat for seat in verdict.losers if not paid.is_in(seat)]
    if game.setup.qualifiers and len(paid.still_in) < paid.places_open:
        reasons = [*verdict.reasons, fact("play-off", seats=out)]
        return close_hand(play_off(paid, out), game.still_in, verdict.losers, reasons)
    if not paid.still_in and game.rules.all_out == "play-on":
        return close_hand(game, game.still_in, (), [fact("all-out-play-on")])
    reasons = list(verdict.reasons)
    if not paid.still_in and game.rules.all_out == "all-return":
        reasons.append(fact("all-out-return"))
        for seat in set(game.seats) - set(game.left):
            paid = paid.with_counters(seat, game.rules.counters)
            paid = replace(paid, stakes=added(paid.stakes, seat, 1))
    elif out:
        paid = paid.with_out(out)
        reasons.append(fact("out", seats=out, count=len(out)))
    return close_hand(paid, game.still_in, verdict.losers, reasons)
