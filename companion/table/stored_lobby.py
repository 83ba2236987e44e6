"""A table's lobby among the settings."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from sqlite3 import Connection
from typing import Annotated

from companion.common.json_converter import INLINE, JsonObject, from_json, to_json
from companion.game.setup import Setup, Terms
from companion.game.variants.loader import find_variant, read_rules
from companion.store import players
from companion.store.settings import load_setting, save_setting
from companion.table.guests import Guest, Guests
from companion.table.lobby import Lobby, Removed


@dataclass(frozen=True)
class _StoredLobby:
    """Its variant is kept with the table's preferences, since that outlasts the lobby."""

    guests: Guests
    removed: tuple[Removed, ...]
    stake: int
    terms: Annotated[Terms, INLINE]
    rules: JsonObject
    revision: int
    version: int | None


def save_lobby(db: Connection, table: int, lobby: Lobby | None) -> None:
    """A known guest is kept by id alone, so that a name stays erasable."""
    stored = None
    if lobby:
        lobby, setup = _each_guest(lobby, _without_known_name), lobby.terms
        stored = _StoredLobby(
            lobby.guests,
            lobby.removed,
            setup.stake,
            setup.terms,
            {**setup.rules.changed_options},
            lobby.revision,
            lobby.version,
        )
    save_setting(db, f"lobby/{table}", to_json(stored) or {})


def load_lobby(db: Connection, table: int, variant: str) -> Lobby | None:
    """With the names as they are now, whatever the host has corrected, merged or erased."""
    if not (setting := load_setting(db, f"lobby/{table}")):
        return None
    stored = from_json(_StoredLobby, setting)
    setup = Setup((), stored.stake, read_rules(find_variant(variant), stored.rules), stored.terms)
    lobby = Lobby(setup, stored.guests, stored.removed, stored.revision, stored.version)
    lobby = _each_guest(lobby, partial(_with_present_name, db))
    return replace(lobby, guests=_each_once(lobby.guests)).in_button_order()


def _each_guest(lobby: Lobby, change: Callable[[Guest], Guest]) -> Lobby:
    removed = tuple(replace(one, guest=change(one.guest)) for one in lobby.removed)
    return replace(lobby, guests=tuple(map(change, lobby.guests)), removed=removed)


def _without_known_name(guest: Guest) -> Guest:
    return replace(guest, name="") if guest.player else guest


def _with_present_name(db: Connection, guest: Guest) -> Guest:
    player = players.present_id(db, guest.player or "")
    name = players.label_of(db, player) if player else guest.name
    return replace(guest, player=player, name=name)


def _each_once(guests: Iterable[Guest]) -> Guests:
    """Two guests whom the host has merged are one, with the phone and the button of either."""
    once: dict[str, Guest] = {}
    for guest in guests:
        first = once.get(who := guest.player or guest.id, guest)
        place = guest.place if first.place is None else first.place
        once[who] = replace(first, phone=first.phone or guest.phone, place=place)
    return tuple(once.values())
