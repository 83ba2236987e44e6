"""/ui/tables/N: what a table does around its games."""

from collections.abc import Callable
from sqlite3 import Connection
from typing import Annotated, Any

from flask import Blueprint, Response

from companion.club.game_story import story
from companion.common.errors import Illegal
from companion.common.json_converter import INLINE, JsonObject
from companion.game.setup import Name
from companion.game.variants.loader import FIRST_RELEASE_VARIANT, RequestedRules
from companion.server import current
from companion.server.current import app
from companion.server.guard import Access, allow
from companion.store.players import regulars
from companion.store.settings import load_setting, save_setting
from companion.table.between_games import back_to_last_game, follows_a_game, start_next_game
from companion.table.commands import Change
from companion.table.snapshot import Snapshot

MOST_REGULARS = 60
MAX_RULE_SETS = 30
MAX_UNDOS = 100_000

evening = Blueprint("evening", __name__, url_prefix="/ui/tables/<int:table>")


@evening.get("/evening")
@allow(Access.PLAY)
def surroundings(table: int) -> dict[str, Any]:
    snapshot = app.table(table).snapshot
    with app.writer.reading() as db:
        return {
            "undecided": snapshot.version if snapshot.undecided else None,
            "regulars": [
                {"player": player, "name": name} for player, name in regulars(db, MOST_REGULARS)
            ],
            "follows_a_game": snapshot.game_id if follows_a_game(db, snapshot) else None,
            "rule_sets": [_rule_set_to_json(*one) for one in load_setting(db, "rule-sets").items()],
        }


@evening.post("/rule-sets")
@allow(Access.PLAY)
def save_rule_set(
    table: int, *, name: Name, wanted: Annotated[RequestedRules, INLINE]
) -> JsonObject:
    """With no rules, the name is forgotten."""
    saved = {}
    if wanted.rules is not None:
        saved[name] = {**wanted.chosen.options, "variant": wanted.chosen.variant.name}

    def save(db: Connection) -> None:
        others = load_setting(db, "rule-sets")
        others.pop(name, None)
        if len(others | saved) > MAX_RULE_SETS:
            raise Illegal("too-many-rule-sets", high=MAX_RULE_SETS)
        save_setting(db, "rule-sets", others | saved)

    app.writer.run(save)
    return {}


@evening.post("/rematch")
@allow(Access.PLAY)
def rematch(table: int) -> Response:
    return _change(table, start_next_game)


@evening.post("/last-game")
@allow(Access.PLAY)
def last_game(table: int) -> Response:
    return _change(table, back_to_last_game)


@evening.get("/story")
@allow(Access.WATCH)
def tell_the_story(table: int) -> dict[str, Any]:
    snapshot = app.table(table).snapshot
    with app.writer.reading() as db:
        return {"version": snapshot.version, "hands": story(db, snapshot, current.language())}


@evening.post("/rewind")
@allow(Access.PLAY)
def rewind(table: int, *, undos: int) -> Response:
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
    return current.state(app.table(table).go_on(current.source()))


def _rule_set_to_json(name: str, stored: dict[str, Any]) -> dict[str, Any]:
    """It is stored as its house rules with a `variant` among them, which format 1 lacks."""
    rules = {option: value for option, value in stored.items() if option != "variant"}
    return {"name": name, "variant": stored.get("variant", FIRST_RELEASE_VARIANT), "rules": rules}


def _change(table: int, make: Callable[[Change], Snapshot]) -> Response:
    return current.state(app.table(table).change(current.table_request(), make))
