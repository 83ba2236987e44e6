"""What is worth saying aloud after a move. The table has just spoken the rest itself."""

from companion.game.facts import Fact, fact
from companion.game.pool import pool_fact
from companion.game.reports.advice import open_offers
from companion.game.state import Game, Phase
from companion.game.undo import History

SOUND = "sound"  # a call that is no sentence, but its card's sound

_BEFORE_THE_VERDICT = {
    *("draw-tied", "fine", "card-returns", "fined", "out", "covers"),
    *("fine-many", "bites", "swaps-undone", "hand-ends"),
    *("run-offer", "run-jumps", "run-bought", "run-stopped", "run-ends", "run-dead"),
    *("redeal", "bought-back", "backs", "agreed", "corrected", "joined", "left", "withdrew"),
}
AFTER_THE_VERDICT = {
    *("deal-again", "wins", "wins-pool", "abandoned", "qualify"),
    *("takes-as-agreed", "takes-as-backer", "keeps", "share-club", "share-charity"),
}


def calls(history: History) -> list[Fact]:
    game, before = history.game, history.before_last_step
    if history.just_undid:
        return [_spoken(game, one) for one in (fact("taken-back"), *taken_back(history))]
    shown = (game.pack.card(move.card) for move in history.standing.last.moves if move.card)
    told = [fact(SOUND, sound=card.sound) for card in shown if card.sound]
    told += [news for news in game.news if news.kind in _BEFORE_THE_VERDICT]
    told += fresh_verdict(before, game)
    told += [news for news in game.news if news.kind in AFTER_THE_VERDICT]
    if game.phase is not Phase.OVER:
        pool = pool_fact(game)
        is_news = pool != pool_fact(before) if before else game.pool > 0
        if is_news:
            told.append(pool)
        told += [
            offer for offer in open_offers(game) if not before or offer not in open_offers(before)
        ]
        if before and (game.turn or game.rules.variant.sides) and _deal(game) != _deal(before):
            told.append(fact("deals", seat=game.hand.dealer))
    return [_spoken(game, one) for one in told]


def taken_back(history: History) -> list[Fact]:
    """Names the move that an undo has just taken back, without what came of it."""
    if not (history.just_undid and history.undone):
        return []
    game, step = history.game, history.undone.last
    after = step.game
    if len(after.seats) > len(game.seats):  # the latecomer has no seat now to be named by
        seat = after.entrants.index(len(after.seats)) + 1
        name = after.setup.players[seat - 1]
        return [fact("joined-nameless") if name == str(seat) else fact("joined-as", text=name)]
    verdict = () if step.moves[-1].verb == "seats" else fresh_verdict(game, after)
    told = [*after.news, *verdict]
    return [one for one in told if one.kind not in {"out", *AFTER_THE_VERDICT}] or told[:1]


def fresh_verdict(before: Game | None, game: Game) -> tuple[Fact, ...]:
    """The reasons of a hand that has just been scored. Changing seats only rewords the last."""
    scored = before and game.result is not before.result and game.entrants == before.entrants
    return game.result.reasons if scored and game.result else ()


def _deal(game: Game) -> tuple[int, int]:
    return game.hand.number, game.entrants[game.hand.dealer - 1]


def _spoken(game: Game, told: Fact) -> Fact:
    """A voice reads VIIII letter by letter, and 9 as it should."""
    card = game.pack.by_token.get(told.details.get("card", ""))
    if card is None or card.number is None:
        return told
    return Fact(told.kind, {**told.details, "card": str(card.number)})
