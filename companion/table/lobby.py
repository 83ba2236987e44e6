"""Who is waiting to play the next game, in order of play.

It is held in memory only: the database keeps a name in one place, and from its first game on.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain, repeat
from sqlite3 import Connection

from companion.common.errors import Illegal
from companion.common.json_fields import JsonObject
from companion.game.setup import MAX_PLAYERS, read_name
from companion.store import players
from companion.store.database import random_id


@dataclass(frozen=True)
class Guest:
    id: str  # by which phones name this guest, while others come, go and change places
    name: str  # empty for a seat with no name
    player: str | None = None  # the id of a regular who was picked, or who played the last game
    phone: str | None = None


@dataclass(frozen=True)
class Lobby:
    guests: tuple[Guest, ...] = ()

    def add(self, names: Sequence[str], known: Sequence[str | None] = ()) -> "Lobby":
        """`known` has the id of each who is known, in the same order."""
        count = len(self.guests) + len(names)
        if count > MAX_PLAYERS:
            raise Illegal("lobby-full", high=MAX_PLAYERS, number=count)
        arrivals = enumerate(
            zip(names, chain(known, repeat(None)), strict=False), len(self.guests) + 1
        )
        added = (
            Guest(random_id(), _name(name, seat), player or None)
            for seat, (name, player) in arrivals
        )
        return Lobby((*self.guests, *added))

    def sit(self, phone: str, name: str, player: str | None = None) -> "Lobby":
        """A guest of exactly that name, who has no phone, is this phone's owner."""
        name = read_name(name, len(self.guests) + 1)
        if any(guest.phone == phone for guest in self.guests):
            return self
        namesakes = [guest for guest in self.guests if guest.name.lower() == name.lower()]
        if not namesakes:
            return self.add([name], [player]).sit(phone, name)
        free = next((guest for guest in namesakes if guest.phone is None), None)
        if free is None:
            raise Illegal("name-has-a-phone", text=name)
        return self._with(replace(free, phone=phone))

    def rename(self, guest_id: str, name: str, player: str | None = None) -> "Lobby":
        """Gives the place to somebody else. One who has another place swaps with that guest."""
        guest = self._find(guest_id)
        if other := next((one for one in self.guests if player and one.player == player), None):
            swapped = {guest.id: other, other.id: guest}
            return Lobby(tuple(swapped.get(one.id, one) for one in self.guests))
        name = _name(name, self.guests.index(guest) + 1)
        return self._with(replace(guest, name=name, player=player))

    def remove(self, guest_id: str) -> "Lobby":
        return Lobby(tuple(guest for guest in self.guests if guest.id != guest_id))

    def move(self, guest_id: str, seat: int) -> "Lobby":
        if not 1 <= seat <= len(self.guests):
            raise Illegal("no-such-seat", number=seat, high=len(self.guests))
        others = self.remove(guest_id).guests
        return Lobby((*others[: seat - 1], self._find(guest_id), *others[seat - 1 :]))

    def with_current_names(self, db: Connection) -> "Lobby":
        """After the host has corrected, merged or erased a name."""

        def current(guest: Guest) -> Guest:
            player = guest.player and players.present_id(db, guest.player)
            if not player:
                return guest
            return replace(guest, name=players.label_of(db, player), player=player)

        return Lobby(tuple(map(current, self.guests)))

    def to_json(self) -> list[JsonObject]:
        return [
            {"id": guest.id, "name": guest.name, "player": guest.player, "phone": guest.phone}
            for guest in self.guests
        ]

    def _find(self, guest_id: str) -> Guest:
        for guest in self.guests:
            if guest.id == guest_id:
                return guest
        raise Illegal("guest-has-gone")

    def _with(self, changed: Guest) -> "Lobby":
        return Lobby(tuple(changed if guest.id == changed.id else guest for guest in self.guests))


def _name(typed: str, seat: int) -> str:
    return read_name(typed, seat) if typed.strip() else ""
