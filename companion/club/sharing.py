"""A night or a season in words, for those who were not there.

A summary is a title and a few lists. The text, the picture and the page are all made from it.
"""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from sqlite3 import Connection
from typing import Annotated

from companion.club import debts, history, league, statistics
from companion.club.history import Night, PastGame, Period
from companion.club.settling_up import GoodCause, Party, Player, Transfer
from companion.common.json_converter import override
from companion.store import players, seasons
from companion.store.seasons import League, Season
from companion.words.wording import Wording

_SHORT_LINES = 20  # of each list, in the text and the picture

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

        kept = [cut(one) for one in self.listings if one.lines]
        return Summary(self.title, self.subtitle, kept)

    def to_text(self) -> str:
        def written(line: Line) -> str:
            rank = f"{line.rank}. " if line.rank else ""
            return f"{rank}{line.label}: {line.value}" if line.value else f"{rank}{line.label}"

        parts = ["\n".join([one.heading, *map(written, one.lines)]) for one in self.listings]
        return "\n\n".join([f"{self.title}\n{self.subtitle}", *parts]) + "\n"


def of_night(db: Connection, night: Night, words: Wording) -> Summary:
    games = history.games_of(db, night.number)
    holders = _holders(db, games[-1].season if games else 0)
    outcomes = [Line(_outcome(game, words), rank=number) for number, game in enumerate(games, 1)]
    listings = [Listing(words.say("club.games"), outcomes)]
    for account in debts.accounts_of(db, night.number):
        sums = [
            Line(party_name(one.party, words), _signed_money(words, one.amount, account.unit))
            for one in account.balances
        ]
        transfers = [
            Line(_transfer(one, holders, words), words.money_in(account.unit, one.amount))
            for one in account.transfers
        ]
        listings += [
            Listing(words.say("night.balances"), sums, is_money=True),
            Listing(words.say("night.transfers"), transfers, is_money=True),
        ]
    title = words.say("share.title", text=night_name(night, words))
    return Summary(title, words.say("club.game-count", count=night.games), listings)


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
    ranks = [
        Line(
            isolated(one.name),
            words.say(
                "share.score", lead=_score(one.score, rules, words), wins=one.wins, games=one.games
            ),
            one.rank,
        )
        for one in league.leaderboard(db, period)
    ]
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
            Listing(words.say(f"share.leaderboard.{rules.ranked_by}"), ranks),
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
