"""Who sent a move, and for whom they may speak."""

from dataclasses import dataclass

from companion.common.errors import Refusal
from companion.game.moves import Move
from companion.game.state import Game
from companion.table.snapshot import Snapshot


class NotYours(Refusal):
    """A seated phone tried to speak for another seat."""


@dataclass(frozen=True)
class Source:
    kind: str  # "button", "device" or "key"
    name: str
    is_host: bool = False

    @property
    def is_button(self) -> bool:
        return self.kind == "button"

    @property
    def is_program(self) -> bool:
        return self.kind == "key"

    @property
    def device(self) -> str | None:
        return self.name if self.kind == "device" else None

    def __str__(self) -> str:
        return f"{self.kind}:{self.name}"


def only_seat(snapshot: Snapshot, source: Source) -> int | None:
    """The one seat for which `source` speaks, or None if it speaks for anyone."""
    return None if source.device == snapshot.preferences.scorer else snapshot.seat_of(source.device)


def check_may_act(snapshot: Snapshot, source: Source) -> None:
    """At a table with one scorer, other phones and programs only watch."""
    is_scorer = source.device is not None and source.device == snapshot.preferences.scorer
    if snapshot.has_one_scorer and not (is_scorer or source.is_button or source.is_host):
        raise NotYours("one-scorer")


def signature(snapshot: Snapshot, source: Source) -> str:
    """For the log. A seated phone adds its entrant, since it may sit elsewhere later."""
    seat = snapshot.seat_of(source.device)
    return f"{source}:{snapshot.game.entrants[seat - 1]}" if seat and snapshot.game else str(source)


def check_speaks_for(game: Game, seat: int, move: Move) -> None:
    """Words and cards belong to a seat. Anyone may mend the table: undo, turn, counters."""
    if move.verb in ("rest", "lose", "draw"):
        raise NotYours("scorer-only")
    if move.verb == "show" and game.asking_the_pack:
        raise NotYours("pack-first")
    for owners in _owners(game, move):
        if seat not in owners:
            raise NotYours("not-your-seat", seat=owners[0])


def _owners(game: Game, move: Move) -> list[tuple[int, ...]]:
    """For each thing that the move says, the seats that may say it."""
    hand = game.hand
    if move.verb in ("sto", "passo", "block") and game.turn:
        return [(game.turn, hand.ask.asker) if hand.ask and game.asking_the_pack else (game.turn,)]
    if move.verb in ("give", "cover") and hand.tavern:
        return [(hand.tavern.ask.holder,)]
    if move.verb == "agree":
        return [tuple(seat for seat, _ in move.shares)]
    if move.verb == "buyback":
        return [move.seats]
    return [(seat,) for seat, _ in move.entries]
