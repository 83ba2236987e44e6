"""A game as plain data, complete enough that whoever draws it works out no rules."""

from collections.abc import Callable, Mapping
from typing import Any

from companion.common.errors import Illegal
from companion.game import deal, exchange
from companion.game.advice import advice
from companion.game.calls import calls
from companion.game.cards import Card, Pack
from companion.game.claims import claims
from companion.game.history import History
from companion.game.moves import Move
from companion.game.play import check_moment, play
from companion.game.setup import MAX_PLAYERS
from companion.game.state import Game, Phase, Result

# Moves that take seats or cards are listed by their verb alone.
_VERBS = "draw dealer sto give turn showdown redeal show lose correct adjust abandon leave seats"


def report(history: History) -> dict[str, Any]:
    game = history.game
    hand, ask = game.hand, game.hand.ask
    return {
        "hand": hand.number,
        "phase": game.phase.value,
        "dealer": hand.dealer or None,
        "turn": game.turn,
        "pool": game.pool,
        "winners": sorted(game.winnings),
        "seats": [_seat(game, seat) for seat in game.seats],
        "stake": game.setup.stake,
        "rules": game.rules.as_options(),
        **vars(game.setup.terms),
        "advice": (advised := advice(game)) and advised.as_data(),
        "drawing": list(game.drawing),
        "ask": ask and {"asker": ask.asker, "holder": ask.holder},
        "tavern": hand.tavern_refusals[-1].holder if hand.tavern_may_agree else None,
        "begun": hand.begun,
        "cards": [card.token for card in game.pack.cards],
        "exhausted": _exhausted(game.pack, claims(hand.cards, hand.aside)),
        "buy_back_price": _buy_back_price(game),
        "legal": legal_moves(history),
        "news": [told.as_data() for told in game.news],
        "calls": [told.as_data() for told in calls(history)],
        "undone": history.just_undid,
        "result": game.result and report_result(game.result),
    }


def report_result(result: Result) -> dict[str, Any]:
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


def legal_moves(history: History) -> list[str]:
    game = history.game
    legal = [verb for verb in _VERBS.split() if _passes(check_moment, game, verb)]
    if "sto" in legal:  # these are checked and not played, since every phone waits for this
        if _passes(exchange.check_passo, game):
            legal.append("passo")
        powers = game.pack.powers if game.hand.ask else ()
        legal += [f"block {c.token}" for c in powers if _passes(exchange.check_block, game, c)]
    candidates = [Move("rest")] if "show" in legal else []
    if game.awaits_sweep:
        candidates.append(Move("sweep"))
    if not game.hand.begun:
        candidates += [Move("buyback", (seat,)) for seat in game.seats if not game.is_in(seat)]
    legal += [str(move) for move in candidates if _passes(play, game, move)]
    between_hands = game.phase is not Phase.OVER and not game.hand.begun
    if between_hands and not game.setup.qualifiers and len(game.seats) < MAX_PLAYERS:
        legal.append("join")
    if history.before_last_step:
        legal.append("undo")
    if history.undone:
        legal.append("redo")
    return legal


def _passes(check: Callable[..., object], *arguments: object) -> bool:
    try:
        check(*arguments)
    except Illegal:
        return False
    return True


def _seat(game: Game, seat: int) -> dict[str, Any]:
    card = game.hand.cards.get(seat)
    return {
        "seat": seat,
        "name": game.setup.players[seat - 1],
        "counters": game.counters[seat - 1],
        "card": None if card is None else card.token,
        "paid": game.stakes[seat - 1] * game.setup.stake,
        "won": game.winnings.get(seat, 0),
        "left": seat in game.left,
        "through": any(seat in group for group in game.through),
    }


def _exhausted(pack: Pack, holders: Mapping[Card, list[int]]) -> dict[str, list[int]]:
    return {card.token: seats for card, seats in holders.items() if len(seats) >= pack.copies}


def _buy_back_price(game: Game) -> int | None:
    return deal.buy_back_stakes(game) * game.setup.stake if deal.buy_back_is_open(game) else None
