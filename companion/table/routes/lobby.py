"""/ui/tables/N/lobby: the guests and terms of the next game. Any phone may change them."""

from typing import Annotated

from flask import Blueprint, Response

from companion.common.json_converter import INLINE, JsonObject
from companion.common.money import read_money, same_figure
from companion.common.names import Likeness, Matcher, names_in
from companion.game.setup import Name, Setup, check_stake
from companion.game.variants.loader import find_offered_variant, read_rules
from companion.server import current
from companion.server.current import app
from companion.server.guard import Access, allow
from companion.table.between_games import LobbyEdit
from companion.table.lobby import Lobby

lobby = Blueprint("lobby", __name__, url_prefix="/ui/tables/<int:table>/lobby")


@lobby.post("/start")
@allow(Access.PLAY)
def start_game(table: int, *, revision: int) -> Response:
    return current.state(app.table(table).start_next_game(current.table_request(), revision))


@lobby.post("/read-names")
@allow(Access.PLAY)
def read_names(table: int, *, text: str) -> JsonObject:
    """The names in a typed or pasted list. Nobody is added yet."""
    return {"names": names_in(text)}


@lobby.post("/guests-like")
@allow(Access.PLAY)
def guests_like(table: int, *, name: Name) -> JsonObject:
    """The ids of the guests whom somebody who types that name might be."""
    guests = app.table(table).snapshot.lobby.guests
    matcher = Matcher(((one.id, one.name) for one in guests if one.name), Likeness.FAINT)
    return {"guests": [guest for guest, _ in matcher.matches(name)]}


@lobby.post("/terms")
@allow(Access.PLAY)
def change_terms(
    table: int,
    *,
    variant: str | None,
    rules: JsonObject | None,
    stake: str | None,
    typed: Annotated[JsonObject, INLINE],
) -> Response:
    """What is not given stays, but for another game's house rules. The stake is as typed.

    In a new currency it keeps the figure that people see.
    """

    def edit(now: Lobby) -> Lobby:
        was, terms = now.terms, now.terms.terms.changed(typed)
        chosen = find_offered_variant(now.variant.name if variant is None else variant)
        kept = was.rules.changed_options if chosen is now.variant else {}
        house_rules = read_rules(chosen, {**kept, **(rules or {})})
        if stake is None:
            amount = same_figure(was.stake, was.terms.unit, terms.unit)
        else:
            amount = read_money(stake.strip() or "0", terms.unit)
        return now.with_terms(Setup((), check_stake(amount, terms.unit), house_rules, terms))

    return _edit(table, edit)


@lobby.post("/open")
@allow(Access.PLAY)
def open_lobby(table: int) -> Response:
    return _edit(table, lambda now: now)


@lobby.post("/sit")
@allow(Access.PLAY)
def sit(table: int, *, name: str, player: str | None) -> Response:
    phone = current.own_device()
    return _edit(table, lambda now: now.sit(phone, name, player))


@lobby.post("/claim")
@allow(Access.PLAY)
def claim(table: int, *, guest: str, name: str = "", player: str | None) -> Response:
    phone = current.own_device()
    return _edit(table, lambda now: now.claim(phone, guest, name, player))


@lobby.post("/release")
@allow(Access.PLAY)
def release(table: int) -> Response:
    phone = current.own_device()
    return _edit(table, lambda now: now.release(phone))


@lobby.post("/add")
@allow(Access.PLAY)
def add(table: int, *, names: tuple[str, ...], players: tuple[str, ...] = ()) -> Response:
    return _edit(table, lambda now: now.add(names, players))


@lobby.post("/rename")
@allow(Access.PLAY)
def rename(table: int, *, guest: str, name: str, player: str | None) -> Response:
    return _edit(table, lambda now: now.rename(guest, name, player))


@lobby.post("/move")
@allow(Access.PLAY)
def move(table: int, *, guest: str, seat: int) -> Response:
    return _edit(table, lambda now: now.move(guest, seat))


@lobby.post("/remove")
@allow(Access.PLAY)
def remove(table: int, *, guest: str) -> Response:
    return _edit(table, lambda now: now.remove(guest))


@lobby.post("/restore")
@allow(Access.PLAY)
def restore(table: int, *, guest: str) -> Response:
    return _edit(table, lambda now: now.restore(guest))


def _edit(table: int, edit: LobbyEdit) -> Response:
    return current.state(app.table(table).edit_lobby(edit, current.source()))
