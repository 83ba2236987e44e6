"""The cards are down: entering them, and paying."""

from dataclasses import replace

from companion.common.errors import Illegal
from companion.game.buy_back import bring_back
from companion.game.cards import Card
from companion.game.counters import eliminate, lose_counters
from companion.game.deal import close_hand
from companion.game.exchange.claims import claims, with_entries
from companion.game.exchange.verdict import Verdict, judge
from companion.game.facts import Fact, fact
from companion.game.moves import UNKNOWN, Entries, Move
from companion.game.places import play_off
from companion.game.pool import in_stakes, pay_in
from companion.game.rules import AllOut, TopCardPays
from companion.game.state import Game, Phase, Scored


def put_cards_down(game: Game) -> Game:
    down = game.with_hand(speaker=None, ask=None, run=())
    return score_if_complete(replace(down, phase=Phase.SHOWDOWN))


def show(game: Game, move: Move) -> Game:
    seat, token = move.entries[-1]
    told = fact("cleared", seat=seat) if token == UNKNOWN else fact("shown", seat=seat, card=token)
    return score_if_complete(enter(game, move.entries).told(told))


def enter(game: Game, entries: Entries) -> Game:
    for seat, _ in entries:
        game.check_in(seat)
    return game.with_hand(cards=with_entries(game.pack, game.hand.cards, entries, game.hand.aside))


def score_if_complete(game: Game) -> Game:
    return game if _missing(game) else score_entered(game)


def score_entered(game: Game) -> Game:
    """Score the hand, taking any card not entered to be higher than the lowest, and no Fool."""
    check_rest_can_be_higher(game)
    verdict = judge(_entered(game), game.rules, game.hand.covers, unseen=_missing(game))
    return pay(replace(game, scored=Scored(replace(game, scored=None, news=()))), verdict)


def check_rest_can_be_higher(game: Game) -> None:
    missing = _missing(game)
    if not missing:
        return
    ranked = [card for card in _entered(game).values() if not card.wild]
    if not ranked:
        raise Illegal("rest-needs-a-card")
    lowest = min(ranked)
    seen = claims(game.hand.cards, game.hand.aside)
    higher = [card for card in game.pack.cards if card > lowest]
    if sum(card.copies - len(seen.get(card.copy_of, ())) for card in higher) < missing:
        raise Illegal("rest-impossible", card=lowest.token)


def lose(game: Game, move: Move) -> Game:
    for seat in sorted(move.seats):
        game.check_in(seat)
    losers = sorted({partner for seat in move.seats for partner in game.side_of(seat)})
    if game.rules.variant.sides and losers == game.still_in:
        raise Illegal("one-side")
    named = fact("named", seats=losers, count=len(losers))
    return pay(replace(game, scored=None), Verdict(tuple(losers), (named,)))


def nobody_pays(game: Game) -> Move | None:
    """The only showdown that costs nobody anything, if there is one: all hold the top card."""
    top = game.pack.cards[0]
    if (
        game.rules.showdown.top_card_pays is not TopCardPays.NEVER
        or len(game.still_in) > top.copies
    ):
        return None
    return Move("show", entries=tuple((seat, top.token) for seat in game.still_in))


def _entered(game: Game) -> dict[int, Card]:
    cards = game.hand.cards
    return {seat: cards[seat] for seat in game.order_of_play if seat in cards and game.is_in(seat)}


def _missing(game: Game) -> int:
    return len(game.still_in) - len(_entered(game))


def pay(game: Game, verdict: Verdict) -> Game:
    paid, players, reasons = game, game.still_in, list(verdict.reasons)
    for seat in verdict.losers:
        paid = lose_counters(paid, seat, min(verdict.cost, paid.counters[seat - 1]))
    for seat in verdict.gainers:
        paid = paid.with_counters(seat, +1)
    if len(players) == 1:
        reasons.insert(0, fact("lone-showdown", seat=players[0]))

    out, all_out = [s for s in verdict.losers if not paid.is_in(s)], game.rules.showdown.all_out
    if game.setup.qualifiers and len(paid.still_in) < paid.places_open:
        paid, reasons = play_off(paid, out), [*reasons, fact("play-off", seats=out)]
    elif not paid.still_in and all_out is AllOut.PLAY_ON:
        return close_hand(game, players, (), [fact("all-out-play-on")])
    elif not paid.still_in and all_out is not AllOut.SPLIT:
        paid, reason = _bring_everyone_back(paid, free=all_out is AllOut.FREE_RETURN)
        reasons.append(reason)
    elif out:
        paid = eliminate(paid, out)
        reasons.append(fact("out", seats=out, count=len(out)))
    return close_hand(paid, players, verdict.losers, reasons)


def _bring_everyone_back(game: Game, *, free: bool) -> tuple[Game, Fact]:
    present = [seat for seat in game.seats if seat not in game.left]
    for seat in () if free else present:
        game = pay_in(game, seat, in_stakes(game, 1))
    return bring_back(game, present), fact("all-out-free" if free else "all-out-return")
