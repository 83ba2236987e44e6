"""/ui/club/share: a night, a season or the tournament, for a chat. Nothing here holds a key."""

from flask import Blueprint, Response

from companion.club import history
from companion.club.history import Period
from companion.club.sharing.summary import Summary, of_night, of_season
from companion.common.errors import NotFound
from companion.common.json_converter import JsonObject, to_json
from companion.documents.tournament_summary import of_tournament
from companion.server import current
from companion.server.current import app
from companion.server.downloads import download
from companion.server.guard import Access, allow
from companion.server.rendering import render_page
from companion.server.routes.season import read_at_leisure, sees_account
from companion.words.wording import Wording

sharing = Blueprint("sharing", __name__, url_prefix="/ui/club/share")


@sharing.get("/<kind>")
@allow(Access.MEMBER)
def text_and_picture(kind: str) -> JsonObject:
    """The page draws the picture, since a phone has every script's letters and a box does not."""
    shared, has_money = _to_share(kind)
    short = shared.shortened(Wording(current.language()))
    return {**to_json(short), "text": short.to_text(), "has_money": has_money}


@sharing.get("/<kind>/page")
@allow(Access.MEMBER)
def whole_page(kind: str) -> Response:
    html = render_page("shared.html", summary=_to_share(kind)[0])
    return download(html, f"cuccu-{kind}.html")


def _to_share(kind: str) -> tuple[Summary, bool]:
    """The results alone, unless `money` is asked for. Also whether the sender has any to add."""
    whole, may_see_money = _summary(kind)
    results = whole.without_money()
    has_money = may_see_money and whole != results
    return whole if has_money and current.number("money") else results, has_money


def _summary(kind: str) -> tuple[Summary, bool]:
    """With whether the sender may see its money."""
    words, number = Wording(current.language()), current.number("number")
    visitor = current.visitor()
    if kind == "night" and (night := read_at_leisure(lambda db: history.night(db, number))):
        summary = read_at_leisure(lambda db: of_night(db, night, words))
        return summary, sees_account(visitor, night)
    if kind == "season":
        period = Period(number, current.since())
        if season := read_at_leisure(lambda db: of_season(db, period, words)):
            return season, visitor.reads_books
    if kind == "tournament" and (latest := app.tournaments.latest):
        return of_tournament(latest, words), True  # the hall shows its prizes
    raise NotFound("not-found")
