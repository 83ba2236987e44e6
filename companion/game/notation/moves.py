"""Reading a move as people type it."""

import re
from collections.abc import Callable

from companion.common.errors import Unreadable
from companion.common.text import excerpt, fold
from companion.game.moves import UNKNOWN, Move, Shares
from companion.game.play import MOVES
from companion.game.rules import Rules
from companion.game.setup import read_name
from companion.game.undo import TIME_TRAVEL

MAX_MOVE_LENGTH = 1000

_SEAT = "[0-9]{1,4}"
_SPELLINGS = {"sto bene": "sto"}


def read_move(text: str, rules: Rules) -> Move:
    """`rules` give the names of the cards."""
    if len(text) > MAX_MOVE_LENGTH:
        raise Unreadable("long-move", high=MAX_MOVE_LENGTH)
    if latecomer := re.fullmatch(rf"(?is)\s*join\s+({_SEAT})\s+(\S.*)", text):
        seat = int(latecomer[1])
        return Move("join", (seat,), name=read_name(latecomer[2], seat))
    folded = fold(text)
    verb, _, rest = _SPELLINGS.get(folded, folded).partition(" ")
    if verb not in MOVES and verb not in TIME_TRAVEL:
        verbs = [name for name, kind in MOVES.items() if kind.belongs_to(rules)]
        choices = ", ".join([*verbs, *TIME_TRAVEL])
        raise Unreadable("unknown-move", text=excerpt(text), choices=choices)
    read, example = _SHAPES[MOVES[verb].arguments if verb in MOVES else ""]
    move = read(verb, rest, rules)
    if move is None:
        cards = rules.pack.cards
        example = example.format(high=cards[0].token, middle=cards[len(cards) // 2].token)
        raise Unreadable("bad-move", text=excerpt(text), example=f"{verb} {example}".strip())
    return move


def _bare(verb: str, rest: str, _: Rules) -> Move | None:
    return None if rest else Move(verb)


def _one_seat(verb: str, rest: str, _: Rules) -> Move | None:
    return Move(verb, (int(rest),)) if re.fullmatch(_SEAT, rest) else None


def _seats(verb: str, rest: str, _: Rules) -> Move | None:
    words = re.split(r"[ ,;]+", rest.strip(",; "))
    if not all(re.fullmatch(_SEAT, word) for word in words):
        return None
    return Move(verb, tuple(map(int, words)))


def _one_card(verb: str, rest: str, rules: Rules) -> Move | None:
    return Move(verb, card=rules.pack.read_token(rest)) if rest else None


def _seats_with_cards(verb: str, rest: str, rules: Rules) -> Move | None:
    def token(card: str) -> str:
        return card if card == UNKNOWN and verb != "draw" else rules.pack.read_token(card)

    entries = tuple((seat, token(card)) for seat, card in _pairs(rest))
    return Move(verb, entries=entries) if entries else None


def _seat_and_amount(verb: str, rest: str, _: Rules) -> Move | None:
    match = re.fullmatch(rf"({_SEAT}) ?([+-]) ?([1-9][0-9]?)", rest)
    return Move(verb, (int(match[1]),), amount=int(match[2] + match[3])) if match else None


def _seats_with_shares(verb: str, rest: str, _: Rules) -> Move | None:
    return Move(verb, shares=shares) if (shares := _shares(rest)) else None


def _seat_and_shares(verb: str, rest: str, _: Rules) -> Move | None:
    match = re.fullmatch(rf"({_SEAT})(?:[ ,;]+(.+))?", rest)
    shares = _shares(match[2]) if match and match[2] else ()
    return (
        Move(verb, (int(match[1]),), shares=shares) if match and (shares or not match[2]) else None
    )


def _points(verb: str, rest: str, _: Rules) -> Move | None:
    """`11`, `9.5 42`, `9,5 42` or `9½ 42`. Folding has spelt ½ out, with a fraction slash."""
    half = r"(?:[.,]50?| ?1⁄2| 1/2)"
    match = re.fullmatch(rf"([0-9]{{1,2}}?)(?:({half})|[.,]0)?(?:[,;]? ([0-9]{{1,3}}))?", rest)
    if not match:
        return None
    recount = [int(match[3])] if match[3] else []
    return Move(verb, tally=(2 * int(match[1]) + bool(match[2]), *recount))


def _shares(text: str) -> Shares:
    """Empty unless each is a whole percentage."""
    pairs = [(seat, typed.removesuffix("%").strip()) for seat, typed in _pairs(text)]
    if not all(re.fullmatch("[0-9]{1,3}", percent) for _, percent in pairs):
        return ()
    return tuple((seat, int(percent)) for seat, percent in pairs)


def _pairs(text: str) -> list[tuple[int, str]]:
    """From `1=V, 2 = Lu Matt`. Empty if that is not its shape."""
    before, *pieces = re.split(rf"(?:^|[ ,;]+)({_SEAT}) ?= ?", text.strip(",; "))
    if before or not all(pieces):
        return []
    return list(zip(map(int, pieces[::2]), pieces[1::2], strict=True))


# The reader of each shape of arguments, and an example for whoever got it wrong.
_SHAPES: dict[str, tuple[Callable[[str, str, Rules], Move | None], str]] = {
    "": (_bare, ""),
    "S": (_one_seat, "2"),
    "S NAME": (_one_seat, "3 Elena"),
    "S …": (_seats, "1 3 2"),
    "CARD": (_one_card, "{high}"),
    "S=CARD …": (_seats_with_cards, "1={middle} 2={high}"),
    "S ±N": (_seat_and_amount, "2 -1"),
    "S=N …": (_seats_with_shares, "1=40 2=60"),
    "P R": (_points, "11.5"),
    "S T=N …": (_seat_and_shares, "2"),
}
