"""Which seat button is at which place round the box, so that wiring order does not matter."""

import json
from collections.abc import Sequence

from companion.box.wiring import BUTTONS_PER_ENCODER, SeatButtonsWiring
from companion.store.copies import small_files
from companion.store.data_folder import DataFolder
from companion.store.writer import disk_errors_explained

_NOTE = "seat-buttons"


class SeatPlaces:
    """Places count from 0, anticlockwise from the front. Sockets count from 0 across the encoders.

    The order is a fact about this box, so it is kept beside the database and not in a backup.
    """

    def __init__(self, wiring: SeatButtonsWiring | None, folder: DataFolder | None = None) -> None:
        self._folder = folder
        self._sockets = tuple(range(wiring.count if wiring else 0))
        learnt = folder.noted(_NOTE).get("sockets") if folder else None
        if wiring and isinstance(learnt, list) and _suits(learnt, wiring):
            self._sockets = tuple(learnt)

    def place_of(self, socket: int) -> int | None:
        """None for a socket that has no seat button."""
        sockets = self._sockets
        return sockets.index(socket) if socket in sockets else None

    def socket_at(self, place: int) -> int:
        return self._sockets[place]

    def learn(self, sockets: Sequence[int]) -> None:
        """Takes the socket of each place in turn. Nothing changes if it cannot be saved."""
        if tuple(sockets) == self._sockets:
            return
        if self._folder:
            data = json.dumps({"sockets": list(sockets)}).encode()
            with disk_errors_explained():
                small_files.write(self._folder.path / f"{_NOTE}.json", data)
        self._sockets = tuple(sockets)


def _suits(sockets: list[object], wiring: SeatButtonsWiring) -> bool:
    """The profile may have changed since the order was learnt."""
    possible = range(BUTTONS_PER_ENCODER * len(wiring.devices))
    in_range = all(type(socket) is int and socket in possible for socket in sockets)
    return in_range and len(set(sockets)) == len(sockets) == wiring.count
