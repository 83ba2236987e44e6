"""The guide to the rules, and the guided game. Neither changes anything."""

from flask import Blueprint, redirect, request
from werkzeug import Response

from companion.game.lesson.deals import has_lesson
from companion.game.rules import Rules
from companion.game.variants.loader import find_variant, read_rules
from companion.server import current
from companion.server.current import app
from companion.server.guard import Access, allow
from companion.server.rendering import page_response
from companion.table.tables import BOX_TABLE
from companion.words.guide import guide_to_json, variant_to_json
from companion.words.lesson import lesson_to_json
from companion.words.wording import catalogue

guide = Blueprint("guide", __name__)


@guide.get("/ui/tables/<int:table>/guide")
@allow(Access.WATCH)
def rules_in_words(table: int) -> dict[str, object]:
    return guide_to_json(_wanted_rules(table), current.language())


@guide.get("/learn")
@guide.get("/tables/<int:table>/learn")
@allow(Access.WATCH)
def learn_page(table: int = BOX_TABLE) -> Response:
    rules, language = _wanted_rules(table), current.language()
    if not has_lesson(rules):
        return redirect(f"/tables/{table}#guide", 303)
    catalogues = [catalogue(language, part) for part in ("page", "lesson")]
    page = {
        "table": table,
        "variants": [variant_to_json(rules.variant, language)],
        "words": {key: text for words in catalogues for key, text in words.items()},
        "lesson": lesson_to_json(rules, language),
    }
    return page_response("learn.html", script="table/guide/learn-page.js", page=page)


def _wanted_rules(table: int) -> Rules:
    """Those in force, or those of the variant that set-up is showing."""
    rules, wanted = app.table(table).snapshot.rules, request.args.get("variant")
    return rules if wanted in (None, rules.variant.name) else read_rules(find_variant(wanted))
