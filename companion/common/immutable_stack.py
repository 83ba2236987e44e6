"""An immutable stack, so that a move costs the same however many came before it."""

from dataclasses import dataclass
from typing import Generic, TypeVar

T = TypeVar("T")


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class Stack(Generic[T]):
    last: T
    before: "Stack[T] | None" = None


def oldest_first(chain: Stack[T] | None) -> list[T]:
    items = []
    while chain is not None:
        items.append(chain.last)
        chain = chain.before
    return items[::-1]
