"""/ui/tables/N: what a table does around its games."""

from collections.abc import Callable
from sqlite3 import Connection
from typing import Any

from flask import Blueprint, Response

from companion.club.story import story
from companion.common.errors import Illegal
from companion.game.rules import read_rules
from companion.server import current
from companion.server.guard import Access, allow
from companion.store.players import label_of, regulars
from companion.store.settings import load_setting, save_setting
from companion.table.changes import Change
from companion.table.snapshot import Snapshot

MOST_REGULARS = 60
MAX_RULE_SETS = 30
MAX_UNDOS = 100_000

evening = Blueprint("evening", __name__, url_prefix="/ui/tables/<int:table>")


@evening.get("/evening")
@allow(Access.PLAY)
def surroundings(table: int) -> dict[str, Any]:
    snapshot = current.services().table(table).snapshot
    usual = snapshot.usual
    with current.services().writer.reading() as db:
        return {
            "undecided": snapshot.version if snapshot.undecided else None,
            "regulars": regulars(db, MOST_REGULARS),
            "labels": [label_of(db, player) for player in snapshot.seated],
            "rule_sets": list(load_setting(db, "rule-sets").items()),
            "usual": {"stake": usual.stake, "rules": usual.rules.as_options(), **vars(usual.terms)},
        }


@evening.post("/rule-sets")
@allow(Access.PLAY)
def save_rule_set(table: int) -> dict[str, Any]:
    """With no rules, the name is forgotten."""
    name, rules = current.name(), current.optional("rules", dict)
    saved = {} if rules is None else {name: read_rules(rules).as_options()}

    def save(db: Connection) -> None:
        others = load_setting(db, "rule-sets")
        others.pop(name, None)
        if len(others | saved) > MAX_RULE_SETS:
            raise Illegal("too-many-rule-sets", high=MAX_RULE_SETS)
        save_setting(db, "rule-sets", others | saved)

    current.services().writer.run(save)
    return {}


@evening.post("/rematch")
@allow(Access.PLAY)
def rematch(table: int) -> Response:
    return current.state(current.services().table(table).start(None, current.table_request()))


@evening.post("/name")
@allow(Access.PLAY)
def correct_name(table: int) -> Response:
    seat = current.required("seat", int)
    name = current.name(seat)
    return _change(table, lambda change: change.correct_name(seat, name))


@evening.get("/story")
@allow(Access.WATCH)
def tell_the_story(table: int) -> dict[str, Any]:
    snapshot = current.services().table(table).snapshot
    with current.services().writer.reading() as db:
        return {"version": snapshot.version, "hands": story(db, snapshot, current.language())}


@evening.post("/rewind")
@allow(Access.PLAY)
def rewind(table: int) -> Response:
    undos = current.required("undos", int)
    if not 0 < undos <= MAX_UNDOS:
        raise Illegal("nothing-to-undo")
    return _change(table, lambda change: change.rewind(undos))


@evening.post("/close-night")
@allow(Access.PLAY)
def close_night(table: int) -> Response:
    return _change(table, Change.close_night)


@evening.post("/go-on")
@allow(Access.PLAY)
def go_on(table: int) -> Response:
    return current.state(current.services().table(table).go_on(current.source()))


def _change(table: int, make: Callable[[Change], Snapshot]) -> Response:
    return current.state(current.services().table(table).change(current.table_request(), make))
