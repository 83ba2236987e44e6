"""Each box keeps a queue, to go on with when the link is down. This makes them act as one."""

from collections.abc import Mapping

from companion.tournament.reseating import begun_again
from companion.tournament.state import Tournament


def to_free_tables(now: Tournament, free: Mapping[str, int]) -> Tournament:
    """`free` counts the idle tables of each box that has just been heard from.

    A box that is silent or behind neither gives nor takes, since it may have begun the heat.
    """
    queued = [heat for heat in now.last_round if heat.status == "queued"]
    behind = {heat.venue for heat in now.heats.values() if heat.undelivered}
    in_step = {venue: tables for venue, tables in free.items() if venue not in behind}
    waiting = [h for h in queued if h.any_box and h.venue and in_step.get(h.venue) == 0]
    takers = {h.venue for h in now.last_round if h.any_box} - {heat.venue for heat in queued}
    idle = [venue for venue, tables in in_step.items() if venue in takers for _ in range(tables)]
    moved = [one for pair in zip(waiting, idle, strict=False) for one in begun_again(*pair)]
    return now.with_heats(moved) if moved else now
