"""A card, and the pack that it comes from. Both are read from a variant's data."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

from companion.common.errors import Illegal, Unreadable
from companion.common.text import excerpt, fold, keyword

ANY_LANGUAGE = "*"

Translated = Mapping[str, str]  # by language


class Effect(StrEnum):
    """What a card does when its holder is asked to swap. `exchange/effects.py` has each."""

    STOP = "stop"
    SKIP = "skip"
    SEND_BACK = "send-back"
    RUN_BACK = "run-back"
    UNDO_ALL = "undo-all"
    END = "end"
    BITE_BACK = "bite-back"
    PERSUADE = "persuade"
    COVER_OR_GIVE = "cover-or-give"
    BARGAIN = "bargain"


TAVERNS = (Effect.PERSUADE, Effect.COVER_OR_GIVE, Effect.BARGAIN)  # may be given up after all


@dataclass(frozen=True, order=True)
class Card:
    """Cards compare by rank."""

    rank: int
    token: str  # how records and the API spell it
    copies: int = field(compare=False)
    copy_of: str = field(compare=False)  # the token of the printed card; nearly always its own
    effect: Effect | None = field(compare=False)
    fine: int = field(compare=False)  # what asking for it costs
    costs: int = field(compare=False)  # what losing with it costs
    wild: bool = field(compare=False)  # a Fool, which has no rank of its own at the showdown
    covers: str | None = field(compare=False)  # the losing card that a Tavern pays for
    half_points: int = field(compare=False)  # in a trick game
    recount: int = field(compare=False)  # its value when the sides are level
    number: int | None = field(compare=False)
    picture: str | None = field(compare=False)
    sound: str | None = field(compare=False)
    feats: Mapping[str, str] = field(compare=False, repr=False)
    # Its `name`, `plural`, `call`, `reply` and `note` in this variant, and its `common` name.
    words: Mapping[str, Translated] = field(compare=False, repr=False)


@dataclass(frozen=True, eq=False)
class Pack:
    name: str  # of its data file, and of its pictures in web/static/packs
    cards: tuple[Card, ...]  # high to low, without any that a house rule takes out
    tokens_by_name: Mapping[str, str]  # for every name that is read, as a keyword

    @cached_property
    def blockers(self) -> tuple[Card, ...]:
        """The cards that have an effect, from the lowest up."""
        return tuple(card for card in reversed(self.cards) if card.effect)

    @cached_property
    def printed(self) -> tuple[Card, ...]:
        """The cards that can be dealt, without any that is only another in a different state."""
        return tuple(card for card in self.cards if card.copy_of == card.token)

    @cached_property
    def by_token(self) -> Mapping[str, Card]:
        return {card.token: card for card in self.cards}

    def card(self, token: str) -> Card:
        if token not in self.by_token:
            raise Illegal("not-in-pack", card=token, choices=", ".join(self.by_token))
        return self.by_token[token]

    def read_token(self, text: str) -> str:
        token = self.tokens_by_name.get(_as_name(text))
        if token is None:
            raise Unreadable("unknown-card", text=excerpt(text), choices=", ".join(self.by_token))
        return token

    def read_tokens(self, text: str) -> list[str]:
        """Cards between spaces, commas or semicolons. A name may have two words."""
        words, tokens = [word for word in re.split(r"[\s,;]+", text) if fold(word)][::-1], []
        while words:
            name = words.pop()
            if words and _as_name(f"{name} {words[-1]}") in self.tokens_by_name:
                name += f" {words.pop()}"
            tokens.append(self.read_token(name))
        return tokens


def in_language(text: Translated, language: str) -> str:
    return text.get(language, text.get(ANY_LANGUAGE, ""))


def _as_name(text: str) -> str:
    # An apostrophe stands in for the accent on keyboards without one: Cucu'.
    return keyword(text).rstrip("'’`")
