"""/ui/tables/N: whom a typed name could mean, and the table's answer."""

from typing import Annotated

from flask import Blueprint, request

from companion.club.corrections import names
from companion.club.corrections.names import Answer, Who
from companion.club.name_search import candidate
from companion.common.json_converter import INLINE, JsonObject, to_json
from companion.game.setup import read_name
from companion.server import current
from companion.server.current import app
from companion.server.guard import Access, allow
from companion.server.routes.corrections import make
from companion.store import players

who_is_meant = Blueprint("who_is_meant", __name__, url_prefix="/ui/tables/<int:table>")


@who_is_meant.get("/who")
@allow(Access.PLAY)
def choices(table: int) -> JsonObject:
    """For a name typed over a `seat` or a `player`, or with neither for a newcomer's."""
    now, seat = app.table(table).snapshot, current.number("seat")
    typed = read_name(request.args.get("name", ""), seat or 1)
    old = names.sitter(now, seat) if seat else request.args.get("player")
    with app.writer.reading() as db:
        if old:
            found = names.choices_for_change(db, now, old, typed, current.source())
        else:
            found = names.choices_for_newcomer(db, now, typed)
        label = players.label_of(db, old or "")
    asked = {"typed": typed, "old": old, "old_name": label, "game": now.game_id}
    return asked | {"choices": to_json(found)}


@who_is_meant.post("/name")
@allow(Access.PLAY)
def type_over(
    table: int, *, chosen: Annotated[Answer, INLINE], agreed: str | None = None
) -> JsonObject:
    at, source = app.table(table), current.source()
    return make(lambda db: names.type_over(db, at.snapshot, chosen, source), agreed)


@who_is_meant.post("/newcomer")
@allow(Access.PLAY)
def add_newcomer(table: int, *, who: Annotated[Who, INLINE]) -> JsonObject:
    """Someone who is not any of those whom their name could mean."""
    return {**to_json(app.writer.run(lambda db: candidate(db, names.add(db, who.typed))))}
