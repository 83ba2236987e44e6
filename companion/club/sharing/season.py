"""A season's leaderboard, and what it gave away."""

from sqlite3 import Connection

from companion.club import league, statistics
from companion.club.history import Period
from companion.club.sharing.phrases import (
    day_name,
    holder_names,
    isolated,
    score_text,
    season_name,
    with_holder,
)
from companion.club.sharing.summary import Line, Listing, Summary
from companion.store import seasons
from companion.words.wording import Wording


def of_season(db: Connection, period: Period, words: Wording) -> Summary | None:
    number, since = period
    names = {one.number: season_name(one, words) for one in seasons.all_seasons(db)}
    names[0] = words.say("season.all")
    if number not in names:
        return None
    span, holders = statistics.span_of(db, period), holder_names(db, number)
    facts = [
        since and words.say("season.since", text=day_name(words, since)),
        words.say("season.night-count", count=span.nights),
        words.say("club.game-count", count=span.games),
        " – ".join(
            day_name(words, one) for one in dict.fromkeys((span.first_date, span.last_date)) if one
        ),
    ]
    rules = league.league_of(db, period)
    lines = [
        Line(
            isolated(one.name),
            words.say(
                "share.score",
                lead=score_text(one.score, rules, words),
                wins=one.wins,
                games=one.games,
            ),
            one.rank,
        )
        for one in league.leaderboard(db, period)
    ]
    ranked, unranked = [one for one in lines if one.rank], [one for one in lines if not one.rank]
    given = [
        Line(
            with_holder(words.say(f"cause.{one.cause}"), holders.get(one.cause), words),
            words.money_in(one.unit, one.amount),
        )
        for one in statistics.given_in(db, period)
    ]
    return Summary(
        words.say("share.title", text=isolated(names[number])),
        " · ".join(filter(None, facts)),
        [
            Listing(words.say(f"share.leaderboard.{rules.ranked_by}"), ranked),
            Listing(words.say("share.unranked", count=rules.least_games), unranked),
            Listing(words.say("season.given"), given, is_money=True),
        ],
    )
