"""/ui/tables/N: what our own pages do at a table, in a game and around it."""

from collections.abc import Callable
from dataclasses import replace
from sqlite3 import Connection
from typing import Annotated, Any

from flask import Blueprint, Response, request

from companion.access.authentication import WrongKey
from companion.access.links import join_link, qr_modules
from companion.club.game_story import story
from companion.common.errors import Illegal, NotFound
from companion.common.json_converter import INLINE, JsonObject
from companion.game.moves import Move
from companion.game.setup import Name
from companion.game.variants.loader import FIRST_RELEASE_VARIANT, RequestedRules
from companion.server import current
from companion.server.current import app
from companion.server.guard import Access, allow
from companion.store.database import load_setting, save_setting
from companion.store.players import regulars
from companion.system.phone_access import phone_address
from companion.table.between_games import back_to_last_game, follows_a_game, start_next_game
from companion.table.commands import Change, Conflict
from companion.table.permissions import NotYours, check_may_act
from companion.table.preferences import HOSTS_OWN, Preferences
from companion.table.scoring import enter_card
from companion.table.snapshot import Snapshot
from companion.words.sounds import NOTES, card_sound

ui = Blueprint("ui", __name__, url_prefix="/ui")

MAX_RULE_SETS = 30
MAX_UNDOS = 100_000


@ui.post("/tables/<int:table>/lost")
@allow(Access.PLAY)
def report_loser(table: int, *, game: str, hand: int, seat: int) -> Response:
    at = app.table(table)
    return current.state(at.report_losers(game, hand, (seat,), current.table_request()))


@ui.post("/tables/<int:table>/next-hand")
@allow(Access.PLAY)
def next_hand(table: int, *, game: str, hand: int) -> Response:
    return current.state(app.table(table).next_hand(game, hand, current.source()))


@ui.post("/tables/<int:table>/card")
@allow(Access.PLAY)
def show_card(table: int, *, seat: int, card: str, replaces: str | None) -> Response:
    at = app.table(table)
    move = Move("show", entries=((seat, at.snapshot.rules.pack.read_token(card)),))
    return current.state(
        at.change(current.table_request(), lambda change: enter_card(change, move, replaces))
    )


@ui.post("/tables/<int:table>/outcome")
@allow(Access.PLAY)
def outcome(table: int, *, id: str) -> dict[str, bool]:
    """Of a move that could not be confirmed, or that got no answer."""
    return {"saved": app.table(table).was_saved(id)}


@ui.post("/tables/<int:table>/seat")
@allow(Access.PLAY)
def take_seat(
    table: int, *, seat: int | None, game: str | None, take_over: bool = False
) -> Response:
    device = current.own_device()

    def change(now: Snapshot) -> Preferences:
        if now.game is None:
            raise Illegal("no-game")
        if game != now.game_id:
            raise Conflict("stale")
        if seat is None:
            return now.preferences.seating(device, None)
        now.game.check_seat(seat)
        if now.preferences.phones.get(now.seated[seat - 1], device) != device and not take_over:
            raise Conflict("role-taken")
        return now.preferences.seating(device, now.seated[seat - 1])

    return _prefer(table, change)


@ui.post("/tables/<int:table>/scorer")
@allow(Access.PLAY)
def keep_score(table: int, *, scorer: bool, take_over: bool = False) -> Response:
    device, is_host = current.own_device(), current.visitor().is_host

    def change(now: Snapshot) -> Preferences:
        other = None if now.preferences.scorer == device else now.preferences.scorer
        if other and now.has_one_scorer and not is_host:
            raise NotYours("scorer-taken")
        if other and scorer and not take_over:
            raise Conflict("role-taken")
        return replace(now.preferences, scorer=device if scorer else other)

    return _prefer(table, change)


@ui.post("/tables/<int:table>/preferences")
@allow(Access.PLAY)
def set_preferences(table: int) -> Response:
    changes = current.body(JsonObject)
    if not current.visitor().is_host and any(name in changes for name in HOSTS_OWN):
        raise WrongKey("wrong-key")
    source = current.source()

    def change(now: Snapshot) -> Preferences:
        check_may_act(now, source)
        return now.preferences.changed(changes)

    return _prefer(table, change)


@ui.post("/tables/<int:table>/pool")
@allow(Access.PLAY)
def show_pool(table: int) -> Response:
    return current.state(app.table(table).show_pool(current.source()))


@ui.get("/tables/<int:table>/invitation")
@allow(Access.PLAY)
def invitation(table: int) -> dict[str, object]:
    key = app.authenticator.keys.tables[str(app.table(table).number)]
    # A phone that has reached us is on the right network already.
    reached_at = None if current.is_laptops_own_page() else request.environ["SERVER_NAME"]
    host = phone_address(app.folder, app.appliance.site.bind, reached_at)
    link = join_link(host, int(request.environ["SERVER_PORT"]), key)
    rows = ["".join("1" if dark else "0" for dark in row) for row in qr_modules(link)]
    return {"link": link, "qr": rows}


@ui.get("/sounds/<sound>.wav")
@allow(Access.MEMBER)
def sound_file(sound: str) -> Response:
    if sound not in NOTES:
        raise NotFound("not-found")
    return Response(
        card_sound(sound), mimetype="audio/wav", headers={"Cache-Control": "max-age=86400"}
    )


@ui.get("/tables/<int:table>/evening")
@allow(Access.PLAY)
def surroundings(table: int) -> dict[str, Any]:
    snapshot = app.table(table).snapshot
    with app.writer.reading() as db:
        return {
            "undecided": snapshot.version if snapshot.undecided else None,
            "regulars": [{"player": player, "name": name} for player, name in regulars(db)],
            "follows_a_game": snapshot.game_id if follows_a_game(db, snapshot) else None,
            "rule_sets": [_rule_set_to_json(*one) for one in load_setting(db, "rule-sets").items()],
        }


@ui.post("/tables/<int:table>/rule-sets")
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


@ui.post("/tables/<int:table>/rematch")
@allow(Access.PLAY)
def rematch(table: int) -> Response:
    return _change(table, start_next_game)


@ui.post("/tables/<int:table>/last-game")
@allow(Access.PLAY)
def last_game(table: int) -> Response:
    return _change(table, back_to_last_game)


@ui.get("/tables/<int:table>/story")
@allow(Access.WATCH)
def tell_the_story(table: int) -> dict[str, Any]:
    snapshot = app.table(table).snapshot
    with app.writer.reading() as db:
        return {"version": snapshot.version, "hands": story(db, snapshot, current.language())}


@ui.post("/tables/<int:table>/rewind")
@allow(Access.PLAY)
def rewind(table: int, *, undos: int) -> Response:
    if not 0 < undos <= MAX_UNDOS:
        raise Illegal("nothing-to-undo")
    return _change(table, lambda change: change.rewind(undos))


@ui.post("/tables/<int:table>/close-night")
@allow(Access.PLAY)
def close_night(table: int) -> Response:
    return _change(table, Change.close_night)


@ui.post("/tables/<int:table>/go-on")
@allow(Access.PLAY)
def go_on(table: int) -> Response:
    return current.state(app.table(table).go_on(current.source()))


def _prefer(table: int, change: Callable[[Snapshot], Preferences]) -> Response:
    return current.state(app.table(table).prefer(change, current.source()))


def _rule_set_to_json(name: str, stored: dict[str, Any]) -> dict[str, Any]:
    """It is stored as its house rules with a `variant` among them, which format 1 lacks."""
    rules = {option: value for option, value in stored.items() if option != "variant"}
    return {"name": name, "variant": stored.get("variant", FIRST_RELEASE_VARIANT), "rules": rules}


def _change(table: int, make: Callable[[Change], Snapshot]) -> Response:
    return current.state(app.table(table).change(current.table_request(), make))
