"""/ui/club/share: a night, a season or the tournament, for a chat. Nothing here holds a key."""

from flask import Blueprint, Response

from companion.club.sharing import club_summaries
from companion.club.sharing.summary import Summary
from companion.common.json_fields import JsonObject
from companion.documents.tournament_summary import of_tournament
from companion.server import current
from companion.server.downloads import download
from companion.server.guard import Access, allow
from companion.server.rendering import render_page
from companion.server.routes.season import read_at_leisure
from companion.server.services import NotFound
from companion.store.statistics import Period
from companion.words.wording import Wording

sharing = Blueprint("sharing", __name__, url_prefix="/ui/club/share")


@sharing.get("/<kind>")
@allow(Access.MEMBER)
def text_and_picture(kind: str) -> JsonObject:
    """The page draws the picture, since a phone has every script's letters and a box does not."""
    short = _summary(kind).shortened(Wording(current.language()))
    return short.to_json() | {"text": short.to_text()}


@sharing.get("/<kind>/page")
@allow(Access.MEMBER)
def whole_page(kind: str) -> Response:
    html = render_page("shared.html", summary=_summary(kind))
    return download(html, f"cuccu-{kind}.html")


def _summary(kind: str) -> Summary:
    words, number = Wording(current.language()), current.number("number")
    summary = None
    if kind == "night":
        summary = read_at_leisure(lambda db: club_summaries.of_night(db, number, words))
    elif kind == "season":
        period = Period(number, current.since())
        summary = read_at_leisure(lambda db: club_summaries.of_season(db, period, words))
    elif kind == "tournament" and (latest := current.services().club().local_link.hub.latest):
        summary = of_tournament(latest, words)
    if summary is None:
        raise NotFound("not-found")
    return summary
