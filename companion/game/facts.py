"""What happened, as data that each language words for itself."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Fact:
    """A catalogue key and its details.

    A detail's name says how to word it: `seat` and `other` are seats, `seats` and `chain` lists
    of them, `card` and `by` are cards' tokens, `money` an amount, `stakes` the same amount
    for a game with no stake, and `count` picks singular or plural.
    """

    kind: str
    details: Mapping[str, Any]

    def as_data(self) -> dict[str, Any]:
        return {"kind": self.kind, **self.details}


def fact(kind: str, **details: Any) -> Fact:
    return Fact(kind, details)
