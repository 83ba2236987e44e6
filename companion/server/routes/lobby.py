"""/ui/tables/N/lobby: the guests of the next game. Any phone at the table may change them."""

from collections.abc import Callable

from flask import Blueprint, Response

from companion.server import current
from companion.server.guard import Access, allow
from companion.server.routes.table_page import own_device
from companion.server.services import NotFound
from companion.table.between_games import edit_lobby
from companion.table.commands import Request
from companion.table.lobby import Lobby

lobby = Blueprint("lobby", __name__)


@lobby.post("/ui/tables/<int:table>/lobby/<action>")
@allow(Access.PLAY)
def change_lobby(table: int, action: str) -> Response:
    edit, at = _read_edit(action), current.services().table(table)
    request = Request(current.source())
    return current.state(at.change(request, lambda change: edit_lobby(change, edit)))


def _read_edit(action: str) -> Callable[[Lobby], Lobby | None]:
    """The request is read here, since the edit runs on the writer's thread."""
    fields, phone = current.fields(), own_device() if action == "sit" else ""
    player = fields.optional("player", str)
    known = fields.list_of("players", str) if "players" in fields.values else []
    edits: dict[str, Callable[[Lobby], Lobby | None]] = {
        "open": lambda now: now,
        "close": lambda _: None,
        "sit": lambda now: now.sit(phone, fields.required("name", str), player),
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
