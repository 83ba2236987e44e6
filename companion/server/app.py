"""The Flask factory: one router, one guard and one error handler, for all but the streams."""

import logging
from types import TracebackType

from flask import Flask, Response, current_app, g, request
from werkzeug.exceptions import HTTPException

from companion.access.routes import phones
from companion.box.routes import virtual_box
from companion.box.usb.routes import usb_buttons
from companion.box.wled.routes import wled_ring
from companion.club.routes.corrections import corrections
from companion.club.routes.history import books
from companion.club.routes.importing import importing
from companion.club.routes.people import people
from companion.club.routes.results import results
from companion.common.errors import Refusal
from companion.common.shipped_files import shipped
from companion.laptop.routes import laptop
from companion.server import current
from companion.server.application import Application
from companion.server.current import app
from companion.server.error_responses import BadRequest, error_response, json_error, status_of
from companion.server.guard import Access, admit
from companion.server.manual import manual
from companion.server.pages import pages
from companion.server.static_files import assets, render_page
from companion.system.routes import host
from companion.table.routes.api import table_api
from companion.table.routes.lobby import lobby
from companion.table.routes.play import ui
from companion.table.tables import BOX_TABLE
from companion.tournament.routes.hall import hall
from companion.tournament.routes.organiser import organiser
from companion.tournament.routes.venues import venues
from companion.words.wording import Wording

_BLUEPRINTS = (
    assets,
    corrections,
    people,
    hall,
    host,
    importing,
    laptop,
    lobby,
    manual,
    organiser,
    pages,
    phones,
    results,
    books,
    table_api,
    ui,
    usb_buttons,
    venues,
    virtual_box,
    wled_ring,
)
_POLICIES = {
    "Content-Security-Policy": (
        "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self';"
        " frame-ancestors 'none'; img-src 'self' data:"  # the picture that is shared
    ),
    "Referrer-Policy": "same-origin",
}
_HTTP_CODES = {404: "not-found", 405: "wrong-method", 500: "internal"}

_log = logging.getLogger(__name__)
_ExceptionInfo = tuple[type, BaseException, TracebackType] | tuple[None, None, None]


class _App(Flask):
    def log_exception(self, exc_info: _ExceptionInfo) -> None:
        # Flask would log the path, which may hold a key.
        _log.error("Failed in %s", request.endpoint, exc_info=exc_info[1])


def create_app(application: Application) -> Flask:
    flask = _App(__name__, static_folder=None, template_folder=shipped("web") / "templates")
    flask.extensions["cuccu"] = application
    flask.config["PROVIDE_AUTOMATIC_OPTIONS"] = False
    for blueprint in _BLUEPRINTS:
        flask.register_blueprint(blueprint)
    flask.before_request(_admit)
    flask.before_request(_read_fields)
    flask.after_request(_add_headers)
    flask.register_error_handler(Refusal, _refuse)
    flask.register_error_handler(HTTPException, _refuse_for_flask)
    return flask


def _admit() -> None:
    """Applies the rule that the view states with `allow`."""
    if request.endpoint is None:
        return
    access = getattr(current_app.view_functions[request.endpoint], "access", Access.HOST)
    if access is not Access.ANYONE:
        authenticator = app.authenticator
        g.visitor = admit(authenticator, request.method, request.headers, access, _table_number())
        if g.visitor.device and not current.is_laptops_own_page():
            app.first_phone.arrive()


def _read_fields() -> None:
    """A table that does not exist is not found, whatever was sent to it."""
    if request.endpoint and request.view_args is not None:
        app.table(_table_number())
        request.view_args |= current.fields_for(current_app.view_functions[request.endpoint])


def _add_headers(response: Response) -> Response:
    # Only a page has a policy, and a phone's first visit fetches dozens of scripts.
    if response.mimetype not in ("text/javascript", "text/css"):
        response.headers.update(_POLICIES)
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers.setdefault("Cache-Control", "no-store")
    response.headers.remove("Date")  # uvicorn adds its own
    return response


def _refuse(refusal: Refusal) -> Response:
    language = current.language()
    if request.path.startswith(("/api/", "/ui/", "/healthz")):
        table = app.tables.get(_table_number())
        return json_error(refusal, language, table.snapshot if table else None)
    message = Wording(language).refusal(refusal)
    page = render_page("refused.html", message=message, status=status_of(refusal))
    return error_response(refusal, page, "text/html")


def _refuse_for_flask(error: HTTPException) -> Response:
    status = error.code or 500
    return _refuse(BadRequest(status, _HTTP_CODES.get(status, "bad-request")))


def _table_number() -> int:
    return int((request.view_args or {}).get("table", BOX_TABLE))
