"""Who is playing: matching the names at a table to the people in the database."""

from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches
from sqlite3 import Connection

from companion.common.errors import Illegal
from companion.common.text import fold
from companion.game.setup import MIN_PLAYERS, Setup, reseated
from companion.game.variants.loader import latest_revision
from companion.store import game_log, players
from companion.table.snapshot import Snapshot


def identify(
    db: Connection, now: Snapshot, names: Sequence[str], picked: Sequence[str | None] = ()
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
    known |= zip(typed, found, strict=True)
    return tuple(known[seat] for seat in sorted(known))


def rematch(now: Snapshot) -> tuple[Setup, tuple[str, ...]]:
    """The same seats and rules, without whoever has left."""
    if now.game is None:
        raise Illegal("no-game")
    staying = [seat for seat in now.game.seats if seat not in now.game.left]
    if len(staying) < MIN_PLAYERS:
        raise Illegal("nobody-to-play")
    last = now.game.setup
    names, rules = reseated(last.players, staying), latest_revision(last.rules)
    setup = replace(last, players=names, rules=rules, qualifiers=0)
    return setup, tuple(now.seated[seat - 1] for seat in staying)


def last_winners_seat(now: Snapshot, player_ids: Sequence[str]) -> int | None:
    """In the next game, if the last had one winner."""
    winners = [now.seated[seat - 1] for seat in now.game.winnings] if now.game else []
    playing = len(winners) == 1 and winners[0] in player_ids
    return player_ids.index(winners[0]) + 1 if playing else None


def correct_name(db: Connection, now: Snapshot, seat: int, name: str) -> str:
    """Returns who has the seat afterwards. Earlier nights are the host's alone to change."""
    assert now.game and now.game_id and now.night
    old = now.seated[seat - 1]
    was = fold(players.name_of(db, old) or "")
    if fold(name) == was:
        players.rename(db, old, name)
        return old
    new = players.find_or_add(db, name, now.seated)
    # Quite another name is somebody else in that chair, and must not get the earlier games' debts.
    respelt = (
        not was
        or get_close_matches(fold(name), [was], cutoff=0.75)
        or players.games_of(db, old) == 1
    )
    if (
        respelt
        and players.is_known_only_tonight(db, old, now.night)
        and not players.have_met(db, old, new)
    ):
        players.merge(db, old, into=new)
    game_log.seat_player(db, now.game_id, now.game.entrants[seat - 1], new)
    return new
