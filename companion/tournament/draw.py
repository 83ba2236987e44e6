"""Seating a round."""

import hashlib
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


def draw_tables(entrants: Sequence[T], table_size: int, seed: int, round: int = 1) -> list[list[T]]:
    """As few tables as hold them, differing in size by one at most.

    By hashing, since Python's own shuffle may change, and a draw must be repeatable for ever.
    """

    def ticket(index: int) -> bytes:
        return hashlib.sha256(f"{seed}/{round}/{index}".encode()).digest()

    shuffled = [entrants[index] for index in sorted(range(len(entrants)), key=ticket)]
    count = -(-len(shuffled) // table_size)
    return [shuffled[table::count] for table in range(count)]
