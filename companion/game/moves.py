"""The one vocabulary of buttons, phones, the API and records."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from companion.common.errors import Unreadable
from companion.common.text import excerpt, fold
from companion.game.cards import Card, read_card
from companion.game.setup import read_name

MAX_MOVE_LENGTH = 1000

Entries = tuple[tuple[int, Card], ...]


@dataclass(frozen=True)
class Move:
    verb: str
    seats: tuple[int, ...] = ()
    entries: Entries = ()
    card: Card | None = None
    amount: int = 0
    name: str = ""  # a latecomer's

    @property
    def seat(self) -> int:
        return self.seats[0]

    def __str__(self) -> str:
        words = [self.verb, *map(str, self.seats)]
        words += [f"{seat}={card.token}" for seat, card in self.entries]
        if self.card is not None:
            words.append(self.card.token)
        if self.amount:
            words.append(f"{self.amount:+}")
        return " ".join([*words, self.name]).rstrip()


def read_move(text: str) -> Move:
    if len(text) > MAX_MOVE_LENGTH:
        raise Unreadable("long-move", high=MAX_MOVE_LENGTH)
    if latecomer := re.fullmatch(rf"(?is)\s*join\s+({_SEAT})\s+(\S.*)", text):
        seat = int(latecomer[1])
        return Move("join", (seat,), name=read_name(latecomer[2], seat))
    folded = fold(text)
    verb, _, rest = _SPELLINGS.get(folded, folded).partition(" ")
    if verb not in _GRAMMAR:
        raise Unreadable("unknown-move", text=excerpt(text))
    read, example = _GRAMMAR[verb]
    move = read(verb, rest)
    if move is None:
        raise Unreadable("bad-move", text=excerpt(text), example=f"{verb} {example}".strip())
    return move


def _bare(verb: str, rest: str) -> Move | None:
    return None if rest else Move(verb)


def _one_seat(verb: str, rest: str) -> Move | None:
    return Move(verb, (int(rest),)) if re.fullmatch(_SEAT, rest) else None


def _seats(verb: str, rest: str) -> Move | None:
    words = re.split(r"[ ,;]+", rest.strip(",; "))
    if not all(re.fullmatch(_SEAT, word) for word in words):
        return None
    return Move(verb, tuple(map(int, words)))


def _one_card(verb: str, rest: str) -> Move | None:
    return Move(verb, card=read_card(rest)) if rest else None


def _entries(verb: str, rest: str) -> Move | None:
    before, *pieces = re.split(rf"(?:^|[ ,;]+)({_SEAT}) ?= ?", rest.strip(",; "))
    if before or not pieces or not all(pieces):
        return None
    pairs = zip(pieces[::2], pieces[1::2], strict=True)
    return Move(verb, entries=tuple((int(seat), read_card(card)) for seat, card in pairs))


def _seat_and_amount(verb: str, rest: str) -> Move | None:
    match = re.fullmatch(rf"({_SEAT}) ?([+-]) ?([1-9][0-9]?)", rest)
    return Move(verb, (int(match[1]),), amount=int(match[2] + match[3])) if match else None


_SEAT = "[0-9]{1,4}"
_SPELLINGS = {"sto bene": "sto"}
_BARE_VERBS = "sto passo give showdown redeal rest sweep abandon undo redo"
_GRAMMAR: dict[str, tuple[Callable[[str, str], Move | None], str]] = {
    **dict.fromkeys(_BARE_VERBS.split(), (_bare, "")),
    **dict.fromkeys(("dealer", "turn", "buyback", "leave"), (_one_seat, "2")),
    "join": (_one_seat, "3 Elena"),
    "seats": (_seats, "1 3 2 4"),
    **dict.fromkeys(("draw", "show", "correct"), (_entries, "1=V 2=XV")),
    "block": (_one_card, "XII"),
    "lose": (_seats, "1 3"),
    "adjust": (_seat_and_amount, "2 -1"),
}
