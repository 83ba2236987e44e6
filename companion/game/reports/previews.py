"""What a move would do, for a page that says so before it is tapped."""

from companion.common.errors import Illegal
from companion.common.json_converter import JsonObject
from companion.game.exchange.showdown import score_entered
from companion.game.state import Game, Phase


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
