"""A night's recap: its winners, its feats, the standings after it, and its account."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby
from sqlite3 import Connection

from companion.club import debts, history, league
from companion.club.history import Night, PastGame, Period
from companion.club.league import Ranked
from companion.club.settling_up import Debt, GoodCause, Player, Transfer, accounts, players_in
from companion.club.sharing.night_feats import feats_of
from companion.club.sharing.phrases import (
    holder_names,
    isolated,
    night_name,
    party_name,
    score_text,
    with_holder,
)
from companion.club.sharing.summary import Line, Listing, Summary
from companion.words.wording import Wording

_MOST_NAMES = 12  # in one line
_MOST_LEADERS = 5
_LEAST_CLIMB = 2


def of_night(db: Connection, night: Night, words: Wording) -> Summary:
    """It has no winners, feats or standings until a game has been won."""
    games = history.games_of(db, night.number)
    season = games[-1].season if games else 0
    names = {player: party_name(one, words) for player, one in players_in(games).items()}
    outcomes = [Line(_outcome(game, words), rank=number) for number, game in enumerate(games, 1)]
    recap = []
    if any(game.winners for game in games):
        recap = [
            _winners(games, names, words),
            _feats(db, games, names, words),
            _standings(db, season, night.number, words),
        ]
    facts = [words.say("club.game-count", count=night.games)]
    if names:
        facts.append(words.say("share.players", count=len(names)))
    return Summary(
        words.say("share.title", text=night_name(night, words)),
        " · ".join(facts),
        [
            *recap,
            *_money(db, night.number, games, holder_names(db, season), words),
            Listing(words.say("club.games"), outcomes, only_on_the_page=True),
        ],
    )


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


def _feats(
    db: Connection, games: Sequence[PastGame], names: Mapping[str, str], words: Wording
) -> Listing:
    lines = []
    for feat in feats_of(db, games):
        who = _listed([names[player] for player in feat.players], words)
        lines.append(Line(words.say(f"share.feat.{feat.kind}", text=who, count=feat.count)))
    return Listing(words.say("share.feats"), lines)


def _standings(db: Connection, season: int, night: int, words: Wording) -> Listing:
    """The first few after that night, and the biggest climb if it was made below them."""
    period = Period(season)
    rules = league.league_of(db, period)
    ranked = [one for one in league.leaderboard(db, period, after_night=night) if one.rank]
    # The cut never falls between people who are level.
    first_left_out = ranked[_MOST_LEADERS].rank if ranked[_MOST_LEADERS:] else None
    leaders = [one for one in ranked[:_MOST_LEADERS] if one.rank != first_left_out]

    def line(one: Ranked) -> Line:
        score = score_text(one.score, rules, words)
        return Line(isolated(one.name), f"{score} {_move(one, words)}".strip(), one.rank)

    lines = list(map(line, leaders))
    if ranked and not leaders:
        level = [isolated(one.name) for one in ranked if one.rank == 1]
        lines = [Line(_listed(level, words), score_text(ranked[0].score, rules, words), 1)]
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


def _money(
    db: Connection, night: int, games: Sequence[PastGame], holders: dict[str, str], words: Wording
) -> list[Listing]:
    carried = debts.carried_into(db, night)

    def owed(transfer: Transfer, unit: str) -> Line:
        return Line(_transfer(transfer, holders, words), words.money_in(unit, transfer.amount))

    def of_debts(heading: str, found: Sequence[Debt]) -> Listing:
        return Listing(heading, [owed(one, one.unit) for one in found], is_money=True)

    listings = []
    for account in accounts(games, carried):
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
        of_debts(words.say("night.carried"), carried),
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


def _transfer(transfer: Transfer, holders: dict[str, str], words: Wording) -> str:
    payer, payee = transfer.payer, transfer.payee
    kind = payee.cause if isinstance(payee, GoodCause) else "player"
    said = words.say(
        f"night.gives-{kind}", payer=party_name(payer, words), payee=party_name(payee, words)
    )
    return with_holder(said, holders.get(kind), words)


def _signed_money(words: Wording, cents: int, unit: str) -> str:
    sign = "+" if cents > 0 else "−" if cents else ""
    return sign + words.money_in(unit, abs(cents))
