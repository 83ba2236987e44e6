"""Families, clubs and towns: who belongs to one, and how a draw spreads them over its tables."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import count

from companion.common.names import searchable


@lru_cache(maxsize=10_000)  # the organiser's page asks for every entrant's, every few seconds
def group_key(name: str) -> str:
    """The same whatever the capitals, accents, spaces and punctuation. It is empty for no group."""
    return "".join(filter(str.isalnum, searchable(name)))


def sharing(groups: Sequence[str]) -> list[list[int]]:
    """For each group that is named more than once, its places in the list."""
    places: dict[str, list[int]] = {}
    for place, name in enumerate(groups):
        if key := group_key(name):
            places.setdefault(key, []).append(place)
    return [members for members in places.values() if len(members) > 1]


def spread(sizes: Sequence[int], tables: int, ticket: Callable[[str], bytes]) -> Iterator[int]:
    """A table for each member of each group in turn.

    No table gets two more of a group than another does, which is the best that can be done. Nor
    does it get two more players, since seats are dealt in laps of one to each table. Each lap has
    its own order, or the same families would meet at table after table.
    """
    laps = (
        sorted(range(tables), key=lambda table: ticket(f"lap {lap}/{table}")) for lap in count()
    )
    waiting: deque[int] = deque()
    for size in sizes:
        each, extra = divmod(size, tables)
        for _ in range(each):
            yield from range(tables)
        chosen = [waiting.popleft() for _ in range(min(extra, len(waiting)))]
        if missing := extra - len(chosen):
            lap, taken = next(laps), set(chosen)
            more = [table for table in lap if table not in taken][:missing]
            served = set(more)
            waiting.extend(table for table in lap if table not in served)
            chosen += more
        yield from chosen
