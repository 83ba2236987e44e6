"""The summary of a night, and of a season."""

from collections.abc import Sequence
from sqlite3 import Connection

from companion.club.settling_up import Party, Player, accounts
from companion.club.sharing.summary import (
    Line,
    Listing,
    Summary,
    day,
    isolated,
    signed_money,
)
from companion.store import players, seasons, statistics
from companion.store.statistics import Night, PastGame, Period
from companion.words.wording import Wording


def of_night(db: Connection, night: Night, words: Wording) -> Summary:
    games = statistics.games_of(db, night.number)
    holders = _holders(db, games[-1].season if games else 0)
    listings = []
    for unit, balances, transfers in accounts(games):
        sums = [Line(_name(party, words), signed_money(words, n, unit)) for party, n in balances]
        debts = [
            Line(_transfer(payer, payee, holders, words), words.money_in(unit, n))
            for payer, payee, n in transfers
        ]
        listings += [
            Listing(words.say("night.balances"), sums, is_money=True),
            Listing(words.say("night.transfers"), debts, is_money=True),
        ]
    return Summary(
        words.say("share.title", text=_night_name(night, words)),
        words.say("club.game-count", count=night.games),
        [Listing(words.say("club.games"), _outcomes(games, words)), *listings],
    )


def of_season(db: Connection, period: Period, words: Wording) -> Summary | None:
    number, since = period
    names = {one.number: one.name for one in seasons.all_seasons(db)}
    names[0] = words.say("season.all")
    if number not in names:
        return None
    span, holders = statistics.span_of(db, period), _holders(db, number)
    facts = [
        since and words.say("season.since", text=day(words, since)),
        words.say("season.night-count", count=span.nights),
        words.say("club.game-count", count=span.games),
        " – ".join(
            day(words, one) for one in dict.fromkeys((span.first_date, span.last_date)) if one
        ),
    ]
    ranks = [
        Line(
            isolated(one.person.name),
            words.say("share.score", lead=_lead(one.lead, words), wins=one.wins, games=one.games),
            rank,
        )
        for rank, one in statistics.leaderboard(db, period)
    ]
    given = [
        Line(_held(cause, holders, words), words.money_in(unit, amount))
        for cause, unit, amount in statistics.given_in(db, period)
    ]
    name = isolated(names[number]) or words.say("season.numbered", number=number)
    return Summary(
        words.say("share.title", text=name),
        " · ".join(filter(None, facts)),
        [
            Listing(words.say("share.leaderboard"), ranks),
            Listing(words.say("season.given"), given, is_money=True),
        ],
    )


def _night_name(night: Night, words: Wording) -> str:
    """As `nightName` words it in web/static/club/titles.js."""
    name = day(words, night.date) if night.date else words.say("club.night", number=night.number)
    if night.names_table:
        where = "page.table" if night.table else "club.tournament"
        name += f" · {words.say(where, number=night.table)}"
    return f"{name} ({night.twin})" if night.twin > 1 else name


def _outcomes(games: Sequence[PastGame], words: Wording) -> list[Line]:
    def outcome(game: PastGame) -> str:
        winners = [Player(seat.person, seat.seat, None) for seat in game.seats if seat.winner]
        if winners:
            return words.say("club.won-by", text=", ".join(_name(one, words) for one in winners))
        return words.say(
            "club.void" if game.void else "club.abandoned" if game.over else "club.under-way"
        )

    return [Line(outcome(game), rank=number) for number, game in enumerate(games, 1)]


def _holders(db: Connection, season: int) -> dict[str, str]:
    """The name of whoever holds each cause's share."""
    return {
        cause: isolated(name)
        for one in seasons.all_seasons(db)
        for cause, player in one.holders.items()
        if one.number == season and player and (name := players.label_of(db, player))
    }


def _held(cause: str, holders: dict[str, str], words: Wording) -> str:
    name = words.say(f"cause.{cause}")
    return (
        words.say("night.held-by", text=name, holder=holders[cause]) if cause in holders else name
    )


def _transfer(payer: Party, payee: Party, holders: dict[str, str], words: Wording) -> str:
    kind = payee if isinstance(payee, str) else "player"
    said = words.say(f"night.gives-{kind}", payer=_name(payer, words), payee=_name(payee, words))
    return words.say("night.held-by", text=said, holder=holders[kind]) if kind in holders else said


def _name(party: Party, words: Wording) -> str:
    if isinstance(party, str):
        return words.say(f"cause.{party}")
    key = "night.nameless-in" if party.game else "night.nameless"
    return isolated(party.person.name) or words.say(key, number=party.seat, game=party.game)


def _lead(lead: float, words: Wording) -> str:
    rounded = round(lead, 2)
    sign = "+" if rounded > 0 else "−" if rounded else ""
    return sign + f"{abs(rounded):.2f}".replace(".", words.say("word.point"))
