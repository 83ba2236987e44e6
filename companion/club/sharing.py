"""A night or a season in words, for those who were not there.

A summary is a title and a few lists. The text, the picture and the page are all made from it.
"""

import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import groupby
from sqlite3 import Connection
from typing import Annotated

from companion.club import debts, history, league, statistics
from companion.club.history import Night, PastGame, Period
from companion.club.league import Ranked
from companion.club.night_feats import feats_of
from companion.club.settling_up import Debt, GoodCause, Party, Player, Transfer
from companion.common.json_converter import override
from companion.store import players, seasons
from companion.store.seasons import League, Season
from companion.words.wording import Wording

_SHORT_LINES = 20  # of each list, in the text and the picture
_MOST_NAMES = 12  # in one line
_MOST_LEADERS = 5
_LEAST_CLIMB = 2

_DIRECTION_CONTROLS = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)])


@dataclass(frozen=True)
class Line:
    label: str
    value: str = ""
    rank: int | None = None
    is_money: Annotated[bool, override(omit=True)] = False  # whether the value is


@dataclass(frozen=True)
class Listing:
    heading: str
    lines: Sequence[Line]
    # A list of money is never shortened, so that nobody's debt is cut off.
    is_money: Annotated[bool, override(omit=True)] = False
    only_on_the_page: Annotated[bool, override(omit=True)] = False


@dataclass(frozen=True)
class Summary:
    title: str
    subtitle: str
    listings: Sequence[Listing]

    def without_money(self) -> "Summary":
        def plain(line: Line) -> Line:
            return Line(line.label, rank=line.rank) if line.is_money else line

        kept = (one for one in self.listings if not (one.is_money and one.lines))
        listings = [replace(one, lines=list(map(plain, one.lines))) for one in kept]
        return replace(self, listings=listings)

    def shortened(self, words: Wording) -> "Summary":
        def cut(listing: Listing) -> Listing:
            more = len(listing.lines) - _SHORT_LINES
            if more < 2 or listing.is_money:
                return listing
            rest = Line(words.say("share.more", count=more))
            return Listing(listing.heading, [*listing.lines[:_SHORT_LINES], rest])

        kept = [cut(one) for one in self.listings if one.lines and not one.only_on_the_page]
        return Summary(self.title, self.subtitle, kept)

    def to_text(self) -> str:
        def written(line: Line) -> str:
            rank = f"{line.rank}. " if line.rank else ""
            return f"{rank}{line.label}: {line.value}" if line.value else f"{rank}{line.label}"

        parts = ["\n".join([one.heading, *map(written, one.lines)]) for one in self.listings]
        return "\n\n".join([f"{self.title}\n{self.subtitle}", *parts]) + "\n"


def of_night(db: Connection, night: Night, words: Wording) -> Summary:
    """Its recap. It has no winners, feats or standings until a game has been won."""
    games = history.games_of(db, night.number)
    season = games[-1].season if games else 0
    names = _names(games, words)
    feats = [
        Line(
            words.say(
                f"share.feat.{feat.kind}",
                text=_listed([names[player] for player in feat.players], words),
                count=feat.count,
            )
        )
        for feat in feats_of(db, games)
    ]
    outcomes = [Line(_outcome(game, words), rank=number) for number, game in enumerate(games, 1)]
    recap = [
        _winners(games, names, words),
        Listing(words.say("share.feats"), feats),
        _standings(db, season, night.number, words),
    ]
    facts = [words.say("club.game-count", count=night.games)]
    if names:
        facts.append(words.say("share.players", count=len(names)))
    return Summary(
        words.say("share.title", text=night_name(night, words)),
        " · ".join(facts),
        [
            *(recap if any(game.winners for game in games) else []),
            *_money(db, night.number, season, words),
            Listing(words.say("club.games"), outcomes, only_on_the_page=True),
        ],
    )


def of_season(db: Connection, period: Period, words: Wording) -> Summary | None:
    number, since = period
    names = {one.number: season_name(one, words) for one in seasons.all_seasons(db)}
    names[0] = words.say("season.all")
    if number not in names:
        return None
    span, holders = statistics.span_of(db, period), _holders(db, number)
    facts = [
        since and words.say("season.since", text=_day(words, since)),
        words.say("season.night-count", count=span.nights),
        words.say("club.game-count", count=span.games),
        " – ".join(
            _day(words, one) for one in dict.fromkeys((span.first_date, span.last_date)) if one
        ),
    ]
    rules = league.league_of(db, period)
    lines = [
        Line(
            isolated(one.name),
            words.say(
                "share.score", lead=_score(one.score, rules, words), wins=one.wins, games=one.games
            ),
            one.rank,
        )
        for one in league.leaderboard(db, period)
    ]
    ranked, unranked = [one for one in lines if one.rank], [one for one in lines if not one.rank]
    given = [
        Line(
            _with_holder(words.say(f"cause.{one.cause}"), holders.get(one.cause), words),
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


def isolated(name: str) -> str:
    """Keeps a name from turning round the words and sums beside it."""
    name = name.translate(_DIRECTION_CONTROLS)
    runs_leftwards = any(unicodedata.bidirectional(c) in ("R", "AL") for c in name)
    return f"\u2068{name}\u2069" if runs_leftwards else name


def season_name(season: Season, words: Wording) -> str:
    return season.name or words.say("season.numbered", number=season.number)


def night_name(night: Night, words: Wording) -> str:
    """As `nightName` words it in web/static/club/titles.js."""
    name = _day(words, night.date) if night.date else words.say("club.night", number=night.number)
    if night.names_table:
        where = "page.table" if night.table else "club.tournament"
        name += f" · {words.say(where, number=night.table)}"
    return f"{name} ({night.twin})" if night.twin > 1 else name


def _names(games: Sequence[PastGame], words: Wording) -> dict[str, str]:
    """By id. As in the account, one who has no name is known by the seat that they last had."""
    return {
        seat.player: party_name(
            Player(seat.player, seat.name, seat.seat, number if number < len(games) else None),
            words,
        )
        for number, game in enumerate(games, 1)
        for seat in game.seats
    }


def _listed(names: Sequence[str], words: Wording) -> str:
    if (more := len(names) - _MOST_NAMES) > 1:
        return f"{', '.join(names[:_MOST_NAMES])} {words.say('share.more', count=more)}"
    *first, last = names
    return words.say("word.and", first=", ".join(first), last=last) if first else last


def _winners(games: Sequence[PastGame], names: Mapping[str, str], words: Wording) -> Listing:
    """Those with as many wins share a line, so that a long night stays short."""
    wins = Counter(seat.player for game in games for seat in game.winners)
    lines = []
    for count, equals in groupby(wins.most_common(), lambda one: one[1]):
        named = [names[player] for player, _ in equals]
        key = "share.wins-each" if named[1:] else "share.wins"
        lines.append(Line(words.say(key, count=count, text=_listed(named, words))))
    return Listing(words.say("share.winners"), lines)


def _standings(db: Connection, season: int, night: int, words: Wording) -> Listing:
    """The first few after that night, and the biggest climb if it was made below them."""
    period = Period(season)
    rules = league.league_of(db, period)
    ranked = [one for one in league.leaderboard(db, period, after_night=night) if one.rank]
    # The cut never falls between people who are level.
    first_left_out = ranked[_MOST_LEADERS].rank if ranked[_MOST_LEADERS:] else None
    leaders = [one for one in ranked[:_MOST_LEADERS] if one.rank != first_left_out]

    def line(one: Ranked) -> Line:
        score = _score(one.score, rules, words)
        return Line(isolated(one.name), f"{score} {_move(one, words)}".strip(), one.rank)

    lines = list(map(line, leaders))
    if ranked and not leaders:
        level = [isolated(one.name) for one in ranked if one.rank == 1]
        lines = [Line(_listed(level, words), _score(ranked[0].score, rules, words), 1)]
    most = max((one.moved or 0 for one in ranked), default=0)
    climbers = [one for one in ranked if one.moved == most]
    if most >= _LEAST_CLIMB and len(climbers) <= 2 and not set(climbers) <= set(leaders):
        who = _listed([isolated(one.name) for one in climbers], words)
        lines.append(Line(words.say("share.climb", text=who, count=most)))
    return Listing(words.say(f"share.after.{rules.ranked_by}"), lines)


def _move(one: Ranked, words: Wording) -> str:
    if one.moved is None:
        return words.say("share.new")
    return f"{'▲' if one.moved > 0 else '▼'}{abs(one.moved)}" if one.moved else ""


def _money(db: Connection, night: int, season: int, words: Wording) -> list[Listing]:
    holders = _holders(db, season)

    def owed(transfer: Transfer, unit: str) -> Line:
        return Line(_transfer(transfer, holders, words), words.money_in(unit, transfer.amount))

    def of_debts(heading: str, found: Sequence[Debt]) -> Listing:
        return Listing(heading, [owed(one, one.unit) for one in found], is_money=True)

    listings = []
    for account in debts.accounts_of(db, night):
        sums = [
            Line(party_name(one.party, words), _signed_money(words, one.amount, account.unit))
            for one in account.balances
        ]
        transfers = [owed(one, account.unit) for one in account.transfers]
        listings += [
            Listing(words.say("night.balances"), sums, is_money=True),
            Listing(words.say("night.transfers"), transfers, is_money=True),
        ]
    return [
        *listings,
        of_debts(words.say("night.carried"), debts.carried_into(db, night)),
        of_debts(words.say("night.unpaid"), debts.unpaid_from(db, night)),
    ]


def _outcome(game: PastGame, words: Wording) -> str:
    if game.winners:
        names = (
            party_name(Player(seat.player, seat.name, seat.seat), words) for seat in game.winners
        )
        return words.say("club.won-by", text=", ".join(names))
    if game.void:
        return words.say("club.void")
    return words.say("club.abandoned" if game.over else "club.under-way")


def _holders(db: Connection, season: int) -> dict[str, str]:
    """The name of whoever holds each cause's share."""
    held = seasons.holders(db, season)
    return {cause: isolated(players.label_of(db, player)) for cause, player in held.items()}


def _with_holder(text: str, holder: str | None, words: Wording) -> str:
    return words.say("night.held-by", text=text, holder=holder) if holder else text


def _transfer(transfer: Transfer, holders: dict[str, str], words: Wording) -> str:
    payer, payee = transfer.payer, transfer.payee
    kind = payee.cause if isinstance(payee, GoodCause) else "player"
    said = words.say(
        f"night.gives-{kind}", payer=party_name(payer, words), payee=party_name(payee, words)
    )
    return _with_holder(said, holders.get(kind), words)


def party_name(party: Party, words: Wording) -> str:
    if isinstance(party, GoodCause):
        return words.say(f"cause.{party.cause}")
    key = "night.nameless-in" if party.game else "night.nameless"
    key = key if party.seat else "change.nameless"
    return isolated(party.name) or words.say(key, number=party.seat, game=party.game)


def _score(score: float, rules: League, words: Wording) -> str:
    if rules.ranked_by != "chance":
        return f"{score:.0f}"
    rounded = round(score, 2)
    sign = "+" if rounded > 0 else "−" if rounded else ""
    return sign + f"{abs(rounded):.2f}".replace(".", words.say("word.point"))


def _signed_money(words: Wording, cents: int, unit: str) -> str:
    sign = "+" if cents > 0 else "−" if cents else ""
    return sign + words.money_in(unit, abs(cents))


def _day(words: Wording, iso_date: str) -> str:
    when = date.fromisoformat(iso_date)
    return f"{when.day} {words.say('share.months').split()[when.month - 1]} {when.year}"
