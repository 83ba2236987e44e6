"""The cards, their names, and the packs made of them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, IntEnum

from companion.common.errors import Unreadable
from companion.common.text import excerpt, fold


class Card(IntEnum):
    """Each card's value is its rank."""

    FOOL = -4
    LION = -3
    MASK = -2
    PAIL = -1
    NULLA = 0
    I = 1  # noqa: E741
    II = 2
    III = 3
    IIII = 4
    V = 5
    VI = 6
    VII = 7
    VIII = 8
    VIIII = 9
    X = 10
    TAVERN = 11
    CAT = 12
    HORSE = 13
    HUNTER = 14
    CUCKOO = 15

    @property
    def token(self) -> str:
        """How records and the API spell it."""
        return _TOKENS[self]


class Power(Enum):
    """What a card does when its holder is asked to swap."""

    STOP = "stop"
    FINE = "fine"
    SKIP = "skip"
    FINE_AND_SEND_BACK = "fine-and-send-back"
    STOP_UNLESS_PERSUADED = "stop-unless-persuaded"


@dataclass(frozen=True)
class Pack:
    cards: tuple[Card, ...]  # high to low
    powers: Mapping[Card, Power]
    copies: int = 2


_POWERS = {
    Card.TAVERN: Power.STOP_UNLESS_PERSUADED,
    Card.CAT: Power.FINE_AND_SEND_BACK,
    Card.HORSE: Power.SKIP,
    Card.HUNTER: Power.FINE,
    Card.CUCKOO: Power.STOP,
}
_HIGH_TO_LOW = tuple(sorted(Card, reverse=True))

PACKS = {
    "masenghini": Pack(_HIGH_TO_LOW, _POWERS),
    "bologna": Pack(tuple(card for card in _HIGH_TO_LOW if card is not Card.LION), _POWERS),
}

_TOKENS = {card: card.name for card in Card} | {
    Card.CUCKOO: "XV",
    Card.HUNTER: "XIIII",
    Card.HORSE: "XIII",
    Card.CAT: "XII",
    Card.TAVERN: "XI",
    Card.NULLA: "0",
    Card.PAIL: "Pail",
    Card.MASK: "Mask",
    Card.LION: "Lion",
    Card.FOOL: "Fool",
}
_OTHER_NAMES = {
    Card.CUCKOO: "cucco cucu cuccu",
    Card.HUNTER: "xiv bum tuff bragon",
    Card.HORSE: "salta salto cavallo",
    Card.CAT: "gnaf gnao",
    Card.TAVERN: "taverna",
    Card.VIIII: "ix",
    Card.IIII: "iv",
    Card.PAIL: "bucket secchio secchia",
    Card.MASK: "maschera mascherone",
    Card.LION: "leone lufu",
    Card.FOOL: "matto",
}
_BY_NAME = {
    name.lower(): card
    for card in Card
    for name in (card.name, card.token, *_OTHER_NAMES.get(card, "").split())
} | {str(card.value): card for card in Card if card >= Card.NULLA}


def read_card(text: str) -> Card:
    # An apostrophe stands in for the accent on keyboards without one: Cucu'.
    name = re.sub(r"^lu[ _-]fu$", "lufu", fold(text).rstrip("'’`"))
    if name not in _BY_NAME:
        raise Unreadable("unknown-card", text=excerpt(text))
    return _BY_NAME[name]


def read_cards(text: str) -> list[Card]:
    """Cards between spaces, commas or semicolons."""
    joined = re.sub(r"(?i)\blu\s+(?=f)", "Lu", text)
    return [read_card(word) for word in re.split(r"[\s,;]+", joined) if fold(word)]
