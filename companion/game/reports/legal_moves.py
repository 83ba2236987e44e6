"""The moves that would be taken now. Those with seats or cards of free choice are just a verb."""

from collections.abc import Callable, Iterable

from companion.common.errors import Illegal
from companion.game import buy_back, pool, seating
from companion.game.exchange import showdown, words
from companion.game.moves import Move
from companion.game.play import MOVES, play
from companion.game.state import Game
from companion.game.undo import History


def legal_moves(history: History) -> list[str]:
    game, legal = history.game, list[str]()
    moments: dict[object, bool] = {}  # each is tried once, since every phone waits for this
    for verb, kind in MOVES.items():
        if kind.moment not in moments:
            moments[kind.moment] = _passes(kind.moment, game)
        if moments[kind.moment] and kind.belongs_to(game.rules):
            legal += _NARROWED[verb](game) if verb in _NARROWED else [verb]
    return legal + ["undo"] * bool(history.before_last_step) + ["redo"] * bool(history.undone)


def play_or_list(history: History, *moves: Move) -> History:
    """As `History.play`, but a refusal also lists what is allowed there."""
    try:
        return history.play(*moves)
    except Illegal as refusal:
        refusal.allowed = legal_moves(history)
        raise


def _passes(check: Callable[..., object], *arguments: object) -> bool:
    try:
        check(*arguments)
    except Illegal:
        return False
    return True


def _only_if(verb: str, check: Callable[[Game], object]) -> Callable[[Game], Iterable[str]]:
    return lambda game: [verb] if _passes(check, game) else []


def _blocks(game: Game) -> Iterable[str]:
    tokens = [card.token for card in game.pack.blockers] if game.hand.ask else []
    return [f"block {token}" for token in tokens if _passes(words.check_block, game, token)]


def _buy_backs(game: Game) -> Iterable[str]:
    moves = (Move("buyback", (seat,)) for seat in buy_back.offers(game))
    return [str(move) for move in moves if _passes(play, game, move)]


_NARROWED: dict[str, Callable[[Game], Iterable[str]]] = {
    "passo": _only_if("passo", words.check_passo),
    "block": _blocks,
    "rest": _only_if("rest", showdown.check_rest_can_be_higher),
    "buyback": _buy_backs,
    "agree": _only_if("agree", pool.check_may_agree),
    "sweep": lambda game: ["sweep"] if game.awaits_sweep else [],
    "join": _only_if("join", seating.check_may_join),
    "withdraw": _only_if("withdraw", seating.check_may_withdraw),
}
