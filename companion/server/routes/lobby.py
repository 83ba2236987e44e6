"""/ui/tables/N/lobby: the guests and terms of the next game. Any phone may change them."""

from flask import Blueprint, Response

from companion.common.errors import NotFound
from companion.common.json_fields import JsonObject
from companion.common.likeness import Likeness, Matcher
from companion.common.typed_names import names_in
from companion.server import current, request_fields
from companion.server.current import app
from companion.server.guard import Access, allow
from companion.server.routes.table_page import own_device
from companion.table.between_games import LobbyEdit

lobby = Blueprint("lobby", __name__)


@lobby.post("/ui/tables/<int:table>/lobby/start")
@allow(Access.PLAY)
def start_game(table: int) -> Response:
    at, revision = app.table(table), current.required("revision", int)
    return current.state(at.start_next_game(current.table_request(), revision))


@lobby.post("/ui/tables/<int:table>/lobby/read-names")
@allow(Access.PLAY)
def read_names(table: int) -> JsonObject:
    """The names in a typed or pasted list. Nobody is added yet."""
    return {"names": names_in(current.required("text", str))}


@lobby.post("/ui/tables/<int:table>/lobby/guests-like")
@allow(Access.PLAY)
def guests_like(table: int) -> JsonObject:
    """The ids of the guests whom somebody who types that name might be."""
    guests = app.table(table).snapshot.lobby.guests
    matcher = Matcher(((one.id, one.name) for one in guests if one.name), Likeness.FAINT)
    return {"guests": [guest for guest, _ in matcher.matches(current.name())]}


@lobby.post("/ui/tables/<int:table>/lobby/<action>")
@allow(Access.PLAY)
def change_lobby(table: int, action: str) -> Response:
    at = app.table(table)
    return current.state(at.edit_lobby(_read_edit(action), current.source()))


def _read_edit(action: str) -> LobbyEdit:
    """The request is read here, since the edit runs on the writer's thread."""
    fields, phone = current.fields(), own_device() if action in ("sit", "claim", "release") else ""
    player = fields.optional("player", str)
    known = fields.list_of("players", str) if "players" in fields.values else []
    edits: dict[str, LobbyEdit] = {
        "open": lambda now: now,
        "terms": lambda now: now.with_terms(request_fields.changed_terms(fields, now.terms)),
        "sit": lambda now: now.sit(phone, fields.required("name", str), player),
        "claim": lambda now: now.claim(
            phone, fields.required("guest", str), fields.defaulted("name", ""), player
        ),
        "release": lambda now: now.release(phone),
        "restore": lambda now: now.restore(fields.required("guest", str)),
        "add": lambda now: now.add(fields.list_of("names", str), known),
        "rename": lambda now: now.rename(
            fields.required("guest", str), fields.required("name", str), player
        ),
        "move": lambda now: now.move(fields.required("guest", str), fields.required("seat", int)),
        "remove": lambda now: now.remove(fields.required("guest", str)),
    }
    if action not in edits:
        raise NotFound("not-found")
    return edits[action]
