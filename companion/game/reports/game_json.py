"""A game as plain data, complete enough that whoever draws it works out no rules."""

from collections.abc import Mapping, Sequence
from typing import Any

from companion.common.errors import Illegal
from companion.common.json_converter import JsonObject, to_json
from companion.game.buy_back import backers, offers, offers_lapse, virgins
from companion.game.cards import Card
from companion.game.exchange.claims import claims
from companion.game.exchange.showdown import score_entered
from companion.game.reports.advice import advice, notices
from companion.game.reports.calls import calls, taken_back
from companion.game.reports.legal_moves import legal_moves
from companion.game.state import Game, Phase, Result
from companion.game.undo import History


def game_to_json(history: History) -> dict[str, Any]:
    game = history.game
    hand, ask, tavern = game.hand, game.hand.ask, game.hand.tavern
    last = game.scored.showdown.hand if game.scored else None
    return {
        "variant": game.rules.variant.name,
        "hand": hand.number,
        "phase": game.phase.value,
        "dealer": hand.dealer or None,
        "turn": game.turn,
        "pool": game.pool,
        "stakes": game.stakes,
        "winners": sorted(game.winnings),
        "seats": _seats(game),
        "stake": game.setup.stake,
        "rules": game.rules.options,
        **to_json(game.setup.terms),
        "advice": (advised := advice(game)) and advised.as_data(),
        "notices": [told.as_data() for told in notices(game)],
        "drawing": list(game.drawing),
        "ask": ask and {"asker": ask.asker, "holder": ask.holder, "backwards": ask.backwards},
        "tavern": tavern and {"seat": tavern.ask.holder, "effect": tavern.card.effect},
        "begun": hand.begun,
        "cards": list(game.pack.by_token),
        "blockers": [card.token for card in game.pack.blockers],
        "exhausted": _exhausted(game, hand.cards, hand.aside),
        "exhausted_last_hand": _exhausted(game, last.cards, last.aside) if last else {},
        "sides": [list(game.side_of(n + 1)) for n in range(game.rules.variant.sides)],
        "awaited": awaited_cards(game),
        "rest": rest_outcome(game),
        "refunds": misdeal_refunds(game),
        "unplayed": not history.ever_played,
        "backers": backers(game),
        "legal": legal_moves(history),
        "news": [told.as_data() for told in game.news],
        "calls": [told.as_data() for told in calls(history)],
        "undone": history.just_undid,
        "taken_back": [told.as_data() for told in taken_back(history)],
        "result": game.result and result_to_json(game.result),
    }


def result_to_json(result: Result) -> dict[str, Any]:
    return {
        "hand": result.hand,
        "dealer": result.dealer,
        "players": list(result.players),
        "cards": {str(seat): card.token for seat, card in sorted(result.cards.items())},
        "losers": list(result.losers),
        "reasons": [reason.as_data() for reason in result.reasons],
        "fines": [fine.as_data() for fine in result.fines],
        "counters": list(result.counters),
    }


def _seats(game: Game) -> list[dict[str, Any]]:
    cards, offered, untouched = game.hand.cards, offers(game), virgins(game)
    return [
        {
            "seat": seat,
            "name": game.setup.players[seat - 1],
            "counters": game.counters[seat - 1],
            "card": cards[seat].token if seat in cards else None,
            "paid": game.paid[seat - 1],
            "won": game.winnings.get(seat, game.portions.get(seat, 0)),
            "left": seat in game.left,
            "through": any(seat in group for group in game.through),
            "virgin": seat in untouched,
            "offered": seat in offered and offers_lapse(game),
            "price": offered[seat].cents if seat in offered else None,
            "price_in_stakes": offered[seat].stakes if seat in offered else None,
        }
        for seat in game.seats
    ]


def _exhausted(
    game: Game, cards: Mapping[int, Card], aside: Sequence[Card]
) -> dict[str, list[int]]:
    holders = claims(cards, aside)
    shown = (card for card in game.pack.cards if card.copy_of in holders)
    return {c.token: holders[c.copy_of] for c in shown if len(holders[c.copy_of]) >= c.copies}


def awaited_cards(game: Game) -> list[int]:
    """The seats whose cards the showdown still lacks."""
    if game.phase is not Phase.SHOWDOWN:
        return []
    return [seat for seat in game.still_in if seat not in game.hand.cards]


def misdeal_refunds(game: Game) -> list[JsonObject]:
    """The counters that `redeal` would give back, or take back where the count is negative."""
    refunds = enumerate(game.hand.refunds or (), 1)
    return [{"seat": seat, "count": count} for seat, count in refunds if count]


def rest_outcome(game: Game) -> JsonObject | None:
    """Who would pay for `rest`. It is doubtful if every known card is a high one that blocks."""
    known = [card for seat, card in game.hand.cards.items() if game.is_in(seat) and not card.wild]
    if game.phase is not Phase.SHOWDOWN or not known:
        return None
    try:
        result = score_entered(game).result
    except Illegal:
        return None
    assert result is not None
    lowest = min(known)
    doubtful = lowest >= min(game.pack.blockers, default=game.pack.cards[0])
    return {"losers": list(result.losers), "lowest": lowest.token, "doubtful": doubtful}
