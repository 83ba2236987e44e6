"""What a hub tells a linked box of the tournament as a whole."""

import hashlib
import json
from dataclasses import dataclass

from companion.common.json_fields import Fields, JsonObject
from companion.tournament.formats.views import standing_to_json
from companion.tournament.formats.walk_ins import Invitation, read_invitation, write_invitation
from companion.tournament.standings import Standing
from companion.tournament.state import Tournament

_MOST_SENT = 300  # to every box, after every result


@dataclass(frozen=True)
class HubStandings:
    digest: str
    title: str
    is_over: bool
    count: int
    first: list[Standing]


@dataclass(frozen=True)
class HubNews:
    invitation: Invitation | None
    walk_ins: int  # how many of this box's the hub holds
    standings: HubStandings | None  # None if the box has them already


def hub_standings(now: Tournament, ranked: list[Standing]) -> HubStandings:
    ranked = ranked if now.rounds else []
    title, is_over, first = now.plan.title, now.champion is not None, ranked[:_MOST_SENT]
    whole = json.dumps([title, is_over, len(ranked), *map(standing_to_json, first)])
    digest = hashlib.sha256(whole.encode()).hexdigest()[:16]
    return HubStandings(digest, title, is_over, len(ranked), first)


def write_hub_news(news: HubNews) -> JsonObject:
    standings = news.standings
    return {
        "invitation": news.invitation and write_invitation(news.invitation),
        "walk_ins": news.walk_ins,
        "standings": standings
        and {
            "digest": standings.digest,
            "title": standings.title,
            "over": standings.is_over,
            "count": standings.count,
            "first": list(map(standing_to_json, standings.first)),
        },
    }


def read_hub_news(fields: Fields) -> HubNews:
    return HubNews(
        fields.nested("invitation", read_invitation),
        fields.number("walk_ins", 0),
        fields.nested("standings", _read_standings),
    )


def _read_standings(fields: Fields) -> HubStandings:
    return HubStandings(
        fields.required("digest", str),
        fields.required("title", str),
        fields.required("over", bool),
        fields.number("count", 0),
        [_read_standing(Fields(one)) for one in fields.list_of("first", dict)],
    )


def _read_standing(fields: Fields) -> Standing:
    return Standing(
        place=fields.number("place", 1),
        entry=fields.number("entry", 1),
        name=fields.required("name", str),
        round=fields.number("round", 0),
        still_in=fields.required("still_in", bool),
        prize=fields.number("prize", 0),
    )
