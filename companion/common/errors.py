"""Why something was refused, as data that each language words for itself."""

from collections.abc import Sequence
from typing import Any


class Refusal(Exception):
    """Something was not done, and nothing changed."""

    def __init__(self, code: str, **details: Any) -> None:
        super().__init__(code, details)
        self.code = code
        self.details = details


class Unreadable(Refusal):
    """The text is no card, move, amount or setting."""


class NotFound(Refusal):
    """There is no such table, person, game or page."""


class Illegal(Refusal):
    """The move is understood, but cannot happen now."""

    allowed: Sequence[str] = ()  # the moves that could, where the refusal came from a game
