"""/ui: routes for our own pages, which may change in any release."""

from collections.abc import Callable
from dataclasses import replace

from flask import Blueprint, Response, request

from companion.access.addresses import phone_address
from companion.access.authentication import WrongKey
from companion.access.qr_codes import join_link, qr_modules
from companion.common.errors import Illegal, NotFound
from companion.common.json_converter import JsonObject
from companion.game.moves import Move
from companion.server import current
from companion.server.current import app
from companion.server.guard import Access, allow
from companion.table.commands import Conflict
from companion.table.permissions import NotYours, check_may_act
from companion.table.preferences import HOSTS_OWN, Preferences
from companion.table.scoring import enter_card
from companion.table.snapshot import Snapshot
from companion.words.sounds import NOTES, card_sound

ui = Blueprint("ui", __name__, url_prefix="/ui")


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
    host = phone_address(app.appliance.site.bind, request.environ["SERVER_NAME"])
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


def _prefer(table: int, change: Callable[[Snapshot], Preferences]) -> Response:
    return current.state(app.table(table).prefer(change, current.source()))
