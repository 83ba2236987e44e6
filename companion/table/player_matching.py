"""Who is playing: matching the names at a table to the people in the database."""

from collections.abc import Sequence
from sqlite3 import Connection

from companion.store import players
from companion.table.snapshot import Snapshot


def identify(
    db: Connection, names: Sequence[str], picked: Sequence[str | None] = ()
) -> tuple[str, ...]:
    """Each seat is whoever was `picked` for it, or else whom its name means.

    A seat with neither is a new person: sitting where somebody sat is no evidence.
    """
    known: dict[int, str] = {}
    for seat, chosen in enumerate(picked, 1):
        player = chosen and players.present_id(db, chosen)
        if player and player not in known.values():
            known[seat] = player
    typed = {
        seat: "" if name == str(seat) else name
        for seat, name in enumerate(names, 1)
        if seat not in known
    }
    found = players.identify(db, list(typed.values()), known.values())
    if picked:  # in the lobby, where the page asks about every name that could be somebody's
        for player, name in zip(found, typed.values(), strict=True):
            if len(players.exact_matches(db, name)) == 1:
                players.confirm_as_new(db, player)
    known |= zip(typed, found, strict=True)
    return tuple(known[seat] for seat in sorted(known))


def last_winners_seat(now: Snapshot, player_ids: Sequence[str]) -> int | None:
    """In the next game, if the last had one winner."""
    winners = [now.seated[seat - 1] for seat in now.game.winnings] if now.game else []
    playing = len(winners) == 1 and winners[0] in player_ids
    return player_ids.index(winners[0]) + 1 if playing else None
