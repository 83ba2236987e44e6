"""/ui/tables/N: whom a typed name could mean, and the table's answer."""

from flask import Blueprint, request

from companion.club.corrections import at_the_table, names
from companion.club.corrections.at_the_table import Answer, Meant
from companion.club.history_json import candidate_to_json
from companion.common.errors import Illegal
from companion.common.json_fields import JsonObject
from companion.game.setup import read_name
from companion.server import current
from companion.server.current import app
from companion.server.guard import Access, allow
from companion.server.routes.corrections import make, read_name_and_note
from companion.store import players
from companion.store.player_search import candidate

who_is_meant = Blueprint("who_is_meant", __name__, url_prefix="/ui/tables/<int:table>")


@who_is_meant.get("/who")
@allow(Access.PLAY)
def choices(table: int) -> JsonObject:
    """For a name typed over a `seat` or a `player`, or with neither for a newcomer's."""
    now, seat = app.table(table).snapshot, current.number("seat")
    typed = read_name(request.args.get("name", ""), seat or 1)
    old = at_the_table.sitter(now, seat) if seat else request.args.get("player")
    with app.writer.reading() as db:
        if old:
            found = at_the_table.for_a_change(db, now, old, typed, current.source())
        else:
            found = at_the_table.for_a_newcomer(db, typed)
        label = players.label_of(db, old or "")
    listed = [
        {
            "meant": one.meant,
            "person": one.person and candidate_to_json(one.person),
            "seated": one.person is not None and one.person.id in now.present,
            "needs_note": one.needs_note,
        }
        for one in found
    ]
    return {"typed": typed, "old": old, "old_name": label, "game": now.game_id, "choices": listed}


@who_is_meant.post("/name")
@allow(Access.PLAY)
def correct_name(table: int) -> JsonObject:
    """`old` is the person whose name was typed over. A known person is meant by their `player`."""
    at, source, given = app.table(table), current.source(), current.fields()
    if given.optional("meant", str) not in list(Meant):
        raise Illegal("who-is-meant")
    meant, old = Meant(given.required("meant", str)), given.required("old", str)
    is_known = meant is Meant.SAME or (meant is Meant.OTHER and "player" in given.values)
    who = given.required("player", str) if is_known else read_name_and_note(given)
    answer = Answer(given.optional("game", str), meant, who)
    return make(lambda db: at_the_table.correct(db, at.snapshot, old, answer, source))


@who_is_meant.post("/newcomer")
@allow(Access.PLAY)
def add_newcomer(table: int) -> JsonObject:
    """Someone who is not any of those whom their name could mean."""
    name = read_name_and_note(current.fields())
    added = app.writer.run(lambda db: candidate(db, names.add(db, name)))
    return candidate_to_json(added)
