"""What a browser opens."""

from collections.abc import Sequence
from typing import Any

from flask import Blueprint, g, redirect, request
from werkzeug import Response

from companion.common.errors import Refusal
from companion.common.money import UNUSUAL_DECIMALS, WRITTEN, currencies, units_named_in
from companion.game.lesson.deals import has_lesson
from companion.game.rules import Rules
from companion.game.variants.loader import (
    all_variants,
    find_offered_variant,
    find_variant,
    read_rules,
)
from companion.server import current
from companion.server.current import app
from companion.server.guard import Access, admit, allow, cookie_line, sent_cookies
from companion.server.likely_currency import likely_currencies
from companion.server.manual import topics
from companion.server.static_files import page_basics, page_response
from companion.table.tables import BOX_TABLE
from companion.words.guide import guide_to_json, variant_to_json
from companion.words.lesson import lesson_to_json
from companion.words.wording import catalogue

_OPENED_BY_A_LINK = ("box", "host", "board", "hall")
_FOLDERS = {"hall": "tournament"}  # any other page has a folder of its own name

pages = Blueprint("pages", __name__)


@pages.get("/join/<key>")
@allow(Access.ANYONE)
def join(key: str) -> Response:
    authenticator = app.authenticator
    own_cookie = app.host_pairing.own_cookie(sent_cookies(request.headers))
    cookie = authenticator.join(key, own_cookie)
    own_tables = authenticator.by_key(key).tables
    table = next(iter(own_tables), BOX_TABLE)
    opens = next((f"/{page}" for page in _OPENED_BY_A_LINK if page in request.args), "/")
    if own_tables and opens == "/" and app.tournaments.stage() == "running":
        opens = f"/hall?table={table}"
    elif table != BOX_TABLE and opens in ("/", "/board"):
        opens = f"/tables/{table}{opens}".rstrip("/")
    response = redirect(opens, 303)
    response.headers["Set-Cookie"] = cookie_line(cookie)
    return response


@pages.get("/")
@allow(Access.MEMBER)
def first_table() -> Response:
    table = _watched_table()
    return table_page(table) if table == BOX_TABLE else redirect(f"/tables/{table}", 303)


@pages.get("/tables/<int:table>")
@allow(Access.WATCH)
def table_page(table: int) -> Response:
    now = app.table(table).snapshot
    if current.is_laptops_own_page():
        app.stay_awake.page_opened()
    return _page(
        "table",
        ["page", "evening", "who", "recap"],
        table=table,
        variants=_variants_at(table),
        first_screen=["table/lobby/lobby.js" if now.lobby_is_open else "table/game.js"],
        brightness=app.box.brightness,
        real_buttons=app.box.health.has_real_buttons,
        real_ring=app.box.health.has_real_ring,
        stage=app.tournaments.stage(),
    )


@pages.get("/board")
@pages.get("/tables/<int:table>/board")
@allow(Access.WATCH)
def board_page(table: int = BOX_TABLE) -> Response:
    return _page("board", ["page", "evening"], table=table, variants=_variants_at(table))


@pages.get("/box")
@allow(Access.PLAY)
def box_page() -> Response:
    app.virtual_box()  # or the reason why there is none
    return _page("box", ["page", "box", "refusals", "phones"], brightness=app.box.brightness)


@pages.get("/demo")
@allow(Access.MEMBER)
def demo_page() -> Response:
    variant = find_offered_variant(request.args.get("variant")).name
    return _page("box", ["page", "box", "refusals"], demo=variant)


@pages.get("/club")
@allow(Access.MEMBER)
def club_page() -> Response:
    words = ["page", "evening", "club", "league", "corrections", "who", "set_aside"]
    words += ["import", "paper", "recap"]
    return _page("club", words, table=_watched_table())


@pages.get("/hall")
@allow(Access.MEMBER)
def hall_page() -> Response:
    """With `?table=`, it is the finder on the way to that table."""
    visitor, table = current.visitor(), current.number("table")
    from_table = table > 0 and visitor.watches(table)
    return _page(
        "hall",
        ["page", "tournament", "hall"],
        table=table if from_table else _watched_table(),
        sees_tables=visitor.watches_all,
        from_table=from_table,
    )


@pages.get("/tournament")
def tournament_page() -> Response:
    words = ["page", "tournament", "roster_page", "hall", "club", "corrections", "who"]
    return _page("tournament", words, "document.html")


@pages.get("/host")
@allow(Access.ANYONE)
def host_page() -> Response:
    """Any other phone gets the page on which it can ask to be the host's."""
    try:
        g.visitor = admit(app.authenticator, "GET", request.headers, Access.HOST, BOX_TABLE)
    except Refusal:
        words = catalogue(current.language(), "page") | catalogue(current.language(), "ask")
        return page_response("ask.html", script="host/pairing-page.js", page={"words": words})
    word_files = ["page", "host", "buttons", "wled", "laptop", "phones", "tournament", "hall"]
    word_files += ["set_aside"]
    return _page("host", word_files, "document.html")


@pages.get("/ui/variants/<variant>/cards")
@allow(Access.MEMBER)
def variant_cards(variant: str) -> dict[str, Any]:
    return {"cards": variant_to_json(find_variant(variant), current.language())["cards"]}


@pages.get("/ui/currencies")
@allow(Access.MEMBER)
def currency_choices() -> dict[str, list[str]]:
    """Those likely in a `zone` and a `region`, and all or just those that `typed` may name."""
    asked = request.args
    likely = likely_currencies(asked.get("zone", ""), asked.get("region", ""))
    units = units_named_in(asked["typed"]) if "typed" in asked else currencies()
    first = [unit for unit in likely if unit in units]
    return {"likely": likely, "units": first + [unit for unit in units if unit not in first]}


def _watched_table() -> int:
    """The first table whose stream the visitor may follow."""
    visitor = current.visitor()
    return BOX_TABLE if visitor.watches(BOX_TABLE) else visitor.tables[0]


def _variants_at(table: int) -> list[dict[str, Any]]:
    """Only the variant in play comes with its cards. A page fetches any other's when it must."""
    in_play = app.table(table).snapshot.rules.variant.name
    variants = (variant_to_json(variant, current.language()) for variant in all_variants())
    return [one if one["name"] == in_play else one | {"cards": None} for one in variants]


def _page(
    name: str,
    word_files: list[str],
    template: str | None = None,
    table: int = BOX_TABLE,
    first_screen: Sequence[str] = (),
    **more: Any,
) -> Response:
    visitor, language = current.visitor(), current.language()
    page = page_basics("game", "family", "lobby", *word_files) | {
        "table": app.table(table).number,
        "tables": len(app.tables),
        "device": visitor.device,
        "plays": visitor.plays_at(table),
        "host": visitor.is_host,
        "reads_books": visitor.reads_books,
        "virtual": app.box.virtual is not None,
        "variants": [variant_to_json(variant, language) for variant in all_variants()],
        "currencies": {code: [one.pattern, one.point] for code, one in WRITTEN.items()},
        "decimals": UNUSUAL_DECIMALS,
    }
    script = f"{_FOLDERS.get(name, name)}/{name}-page.js"
    return page_response(
        template or f"{name}.html",
        name=name,
        script=script,
        first_screen=first_screen,
        page=page | more,
    )


@pages.get("/ui/tables/<int:table>/guide")
@allow(Access.WATCH)
def rules_in_words(table: int) -> dict[str, object]:
    return guide_to_json(_wanted_rules(table), current.language()) | topics()


@pages.get("/learn")
@pages.get("/tables/<int:table>/learn")
@allow(Access.WATCH)
def learn_page(table: int = BOX_TABLE) -> Response:
    rules, language = _wanted_rules(table), current.language()
    if not has_lesson(rules):
        return redirect(f"/tables/{table}#guide", 303)
    page = page_basics("page", "lesson") | {
        "table": table,
        "variants": [variant_to_json(rules.variant, language)],
        "lesson": lesson_to_json(rules, language),
    }
    return page_response("learn.html", script="table/guide/learn-page.js", page=page)


def _wanted_rules(table: int) -> Rules:
    """Those in force, or those of the variant that set-up is showing."""
    rules, wanted = app.table(table).snapshot.rules, request.args.get("variant")
    return rules if wanted in (None, rules.variant.name) else read_rules(find_variant(wanted))
