"""A table's lobby among the settings. A known guest is kept by id, so that a name stays erasable.

Its variant is kept with the table's preferences, since that outlasts the lobby.
"""

from collections.abc import Iterable
from dataclasses import asdict, replace
from sqlite3 import Connection

from companion.common.json_fields import Fields, JsonObject
from companion.game.setup import TERMS, Setup, Terms
from companion.game.variants.loader import find_variant, read_rules
from companion.store import players
from companion.store.settings import load_setting, save_setting
from companion.table.guests import Guest, Guests
from companion.table.lobby import Lobby, Removed


def save_lobby(db: Connection, table: int, lobby: Lobby | None) -> None:
    save_setting(db, f"lobby/{table}", _to_json(lobby) if lobby else {})


def load_lobby(db: Connection, table: int, variant: str) -> Lobby | None:
    """With the names as they are now, whatever the host has corrected, merged or erased."""
    stored = Fields(load_setting(db, f"lobby/{table}"))
    if not stored.values:
        return None
    rules, terms = read_rules(find_variant(variant), stored.required("rules", dict)), Terms()
    for name in TERMS:
        terms = terms.with_term(name, stored.values[name])
    removed = (
        Removed(_guest(db, one), one.required("seat", int), one.required("by_the_box", bool))
        for one in map(Fields, stored.list_of("removed", dict))
    )
    return Lobby(
        Setup((), stored.required("stake", int), rules, terms),
        _each_once(_guest(db, Fields(one)) for one in stored.list_of("guests", dict)),
        tuple(removed),
        stored.required("revision", int),
        stored.required("version", int),
    ).in_button_order()


def _each_once(guests: Iterable[Guest]) -> Guests:
    """Two guests whom the host has merged are one, with the phone and the button of either."""
    once: dict[str, Guest] = {}
    for guest in guests:
        first = once.get(who := guest.player or guest.id, guest)
        place = guest.place if first.place is None else first.place
        once[who] = replace(first, phone=first.phone or guest.phone, place=place)
    return tuple(once.values())


def _to_json(lobby: Lobby) -> JsonObject:
    return {
        "guests": [_guest_to_json(guest) for guest in lobby.guests],
        "removed": [
            _guest_to_json(one.guest) | {"seat": one.seat, "by_the_box": one.by_the_box}
            for one in lobby.removed
        ],
        "stake": lobby.terms.stake,
        **lobby.terms.terms.to_json(),
        "rules": lobby.terms.rules.changed_options,
        "revision": lobby.revision,
        "version": lobby.version,
    }


def _guest_to_json(guest: Guest) -> JsonObject:
    return asdict(replace(guest, name="") if guest.player else guest)


def _guest(db: Connection, stored: Fields) -> Guest:
    player = players.present_id(db, stored.optional("player", str) or "")
    return Guest(
        stored.required("id", str),
        players.label_of(db, player) if player else stored.defaulted("name", ""),
        player,
        stored.optional("phone", str),
        stored.optional("place", int),
        stored.defaulted("came_by_phone", False),
        stored.defaulted("named_by_phone", False),
    )
