"""/ui/tables/N/lobby: the guests and terms of the next game. Any phone may change them."""

from typing import Annotated

from flask import Blueprint, Response

from companion.common.errors import NotFound
from companion.common.json_converter import INLINE, JsonObject
from companion.common.money import read_money
from companion.common.names import Likeness, Matcher, names_in
from companion.game.setup import Name, Setup, check_stake
from companion.game.variants.loader import find_offered_variant, read_rules
from companion.server import current
from companion.server.current import app
from companion.server.guard import Access, allow
from companion.table.between_games import LobbyEdit
from companion.table.lobby import Lobby

lobby = Blueprint("lobby", __name__)


@lobby.post("/ui/tables/<int:table>/lobby/start")
@allow(Access.PLAY)
def start_game(table: int, *, revision: int) -> Response:
    return current.state(app.table(table).start_next_game(current.table_request(), revision))


@lobby.post("/ui/tables/<int:table>/lobby/read-names")
@allow(Access.PLAY)
def read_names(table: int, *, text: str) -> JsonObject:
    """The names in a typed or pasted list. Nobody is added yet."""
    return {"names": names_in(text)}


@lobby.post("/ui/tables/<int:table>/lobby/guests-like")
@allow(Access.PLAY)
def guests_like(table: int, *, name: Name) -> JsonObject:
    """The ids of the guests whom somebody who types that name might be."""
    guests = app.table(table).snapshot.lobby.guests
    matcher = Matcher(((one.id, one.name) for one in guests if one.name), Likeness.FAINT)
    return {"guests": [guest for guest, _ in matcher.matches(name)]}


@lobby.post("/ui/tables/<int:table>/lobby/terms")
@allow(Access.PLAY)
def change_terms(
    table: int,
    *,
    variant: str | None,
    rules: JsonObject | None,
    stake: str | None,
    typed: Annotated[JsonObject, INLINE],
) -> Response:
    """What is not given stays, but for another game's house rules. The stake is as typed."""

    def edit(now: Lobby) -> Lobby:
        was, terms = now.terms, now.terms.terms.changed(typed)
        chosen = find_offered_variant(now.variant.name if variant is None else variant)
        kept = was.rules.changed_options if chosen is now.variant else {}
        house_rules = read_rules(chosen, {**kept, **(rules or {})})
        cents = was.stake if stake is None else read_money(stake.strip() or "0", terms.unit)
        return now.with_terms(Setup((), check_stake(cents), house_rules, terms))

    return current.state(app.table(table).edit_lobby(edit, current.source()))


@lobby.post("/ui/tables/<int:table>/lobby/<action>")
@allow(Access.PLAY)
def change_guests(
    table: int,
    action: str,
    *,
    guest: str = "",
    name: str = "",
    player: str | None,
    seat: int = 0,
    names: tuple[str, ...] = (),
    players: tuple[str, ...] = (),
) -> Response:
    phone = current.own_device() if action in ("sit", "claim", "release") else ""
    edits: dict[str, LobbyEdit] = {
        "open": lambda now: now,
        "sit": lambda now: now.sit(phone, name, player),
        "claim": lambda now: now.claim(phone, guest, name, player),
        "release": lambda now: now.release(phone),
        "restore": lambda now: now.restore(guest),
        "add": lambda now: now.add(names, players),
        "rename": lambda now: now.rename(guest, name, player),
        "move": lambda now: now.move(guest, seat),
        "remove": lambda now: now.remove(guest),
    }
    if action not in edits:
        raise NotFound("not-found")
    return current.state(app.table(table).edit_lobby(edits[action], current.source()))
