"""The club's history as a workbook: standings, nights, games, attendance and money."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal
from sqlite3 import Connection
from typing import BinaryIO, NamedTuple

from companion.club import debts, history, league
from companion.club.history import Night, PastGame, Period
from companion.club.settling_up import Party, Player, accounts, net
from companion.club.sharing.phrases import night_name, party_name, season_name
from companion.common.money import EURO, POINTS
from companion.common.text import fold
from companion.documents.exports import money_cell, money_of
from companion.documents.workbook_writer import MAX_COLUMNS, Sheet, Value, write_sheets
from companion.game.cards import in_language
from companion.game.variants.loader import all_variants
from companion.store import seasons
from companion.words.wording import Wording


class _Evening(NamedTuple):
    night: Night
    games: list[PastGame]
    first_game: int  # its number in the other exports, so that an import knows a game from either
    season: str


def write_workbook(target: BinaryIO, db: Connection, words: Wording) -> None:
    names = {one.number: season_name(one, words) for one in seasons.all_seasons(db)}
    evenings, counted = [], 0
    for night in history.all_nights(db):
        games = history.games_of(db, night.number)
        season = names[games[-1].season] if games else ""
        evenings.append(_Evening(night, games, counted + 1, season))
        counted += len(games)
    evenings.sort(key=lambda one: (one.night.date is None, one.night.date))
    sheets = [
        _standings(db, names, words),
        _nights(evenings, words),
        _games(evenings, names, words),
        _attendance(evenings, words),
        _money(db, evenings, words),
    ]
    write_sheets(target, sheets)


def _standings(db: Connection, names: dict[int, str], words: Wording) -> Sheet:
    """The running season first. Those with the same rules share the sentence that gives them."""
    rows: list[list[Value]] = []
    by_method = defaultdict(list)
    for number, season in reversed(names.items()):
        rules = league.league_of(db, Period(number))
        by_method[league.method(rules, words)].append(season)
        ranked_by = words.say(f"league.by.{rules.ranked_by}")
        for one in league.leaderboard(db, Period(number)):
            score = Decimal(f"{one.score:z.2f}") if rules.ranked_by == "chance" else int(one.score)
            counts = one.nights, one.games, one.wins
            rows.append([season, one.rank, one.name, score, *counts, one.moved, ranked_by])
    notes = [f"{', '.join(which)}: {method}" for method, which in by_method.items()]
    headings = _headings("season rank player score nights games wins moved ranked-by", words)
    return Sheet(words.say("workbook.sheet.standings"), headings, rows, notes)


def _nights(evenings: Sequence[_Evening], words: Wording) -> Sheet:
    def row(night: Night, games: list[PastGame], season: str) -> list[Value]:
        wins = Counter(
            (seat.player, seat.name) for game in games for seat in game.winners if seat.name
        )
        return [
            *(_date(night), night.number, night_name(night, words), season),
            words.say("workbook.closed") if night.closed else words.say("club.open"),
            len({game.table for game in games} - {0}) or None,
            len({seat.player for game in games for seat in game.seats}),
            len(games),
            ", ".join(f"{name} ×{n}" if n > 1 else name for (_, name), n in wins.most_common()),
        ]

    rows = [row(night, games, season) for night, games, _, season in evenings if games]
    headings = _headings("date night title season status tables players games winners", words)
    return Sheet(words.say("workbook.sheet.nights"), headings, rows)


def _games(evenings: Sequence[_Evening], names: dict[int, str], words: Wording) -> Sheet:
    """`read_results` reads it back, so its headings and its words must be ones that it knows."""
    variants = {one.name: in_language(one.title, words.language) for one in all_variants()}
    answers = {True: words.say("workbook.yes"), False: words.say("workbook.no")}
    rows: list[list[Value]] = []
    for night, games, first, _ in evenings:
        for number, game in enumerate(games, first):
            start: list[Value] = [_date(night), number, game.table]
            currency, variant = _currency(game.unit, words), variants.get(game.variant)
            end: list[Value] = [_status(game, words), night.number, names[game.season], variant]
            for seat in game.seats:
                player: list[Value] = [seat.name, seat.place, answers[seat.winner]]
                rows.append([*start, *player, currency, *money_of(game, seat), *end])
    keys = "date game table player place winner currency paid won balance"
    headings = _headings(f"{keys} status night season variant", words)
    return Sheet(words.say("workbook.sheet.games"), headings, rows)


def _attendance(evenings: Sequence[_Evening], words: Wording) -> Sheet:
    """As the standings count it: only games that were won, and nights of one date as one."""
    days: dict[Value, Counter[str]] = defaultdict(Counter)
    people: dict[str, str] = {}
    for night, games, *_ in reversed(evenings):
        day = _date(night) or night_name(night, words)
        for game in (game for game in games if game.winners):
            named = {seat.player: seat.name for seat in game.seats if seat.name}
            days[day].update(named.keys())
            people |= named
    headings = _headings("player nights", words)
    shown = list(days)[: MAX_COLUMNS - len(headings)]
    rows: list[list[Value]] = [
        [name, sum(player in came for came in days.values()), *(days[d].get(player) for d in shown)]
        for player, name in sorted(people.items(), key=lambda person: fold(person[1]))
    ]
    title, note = words.say("workbook.sheet.attendance"), words.say("workbook.note.attendance")
    return Sheet(title, [*headings, *shown], rows, [note], frozen_columns=len(headings))


def _money(db: Connection, evenings: Sequence[_Evening], words: Wording) -> Sheet:
    rows: list[list[Value]] = [
        [_date(night), night.number, season, *row]
        for night, games, _, season in evenings
        for row in _accounts(db, night.number, games, words)
    ]
    keys = "date night season who currency balance carried due unpaid owes"
    title, note = words.say("workbook.sheet.money"), words.say("workbook.note.money")
    return Sheet(title, _headings(keys, words), rows, [note])


def _accounts(
    db: Connection, night: int, games: Sequence[PastGame], words: Wording
) -> Iterator[list[Value]]:
    """A row for each party to the night's account, in each currency."""
    carried, unpaid = debts.carried_into(db, night), debts.unpaid_from(db, night)
    for account in accounts(games, carried):
        unit = account.unit
        brought, left = net(carried, unit), net(unpaid, unit)
        for one in account.balances:
            who = one.party.id
            creditors = (
                f"{_name(debt.payee, words)} ({words.money_in(unit, debt.amount)})"
                for debt in unpaid
                if (debt.payer.id, debt.unit) == (who, unit)
            )
            yield [
                _name(one.party, words),
                _currency(unit, words),
                money_cell(one.amount - brought[who], unit),
                money_cell(brought[who], unit) or None,
                money_cell(one.amount, unit),
                money_cell(left[who], unit) or None,
                ", ".join(creditors),
            ]


def _headings(keys: str, words: Wording) -> list[Value]:
    return [words.say(f"workbook.column.{key}") for key in keys.split()]


def _date(night: Night) -> date | None:
    return date.fromisoformat(night.date) if night.date else None


def _name(party: Party, words: Wording) -> str:
    """A name is bare, as on the other sheets, so that a formula can match it."""
    return party.name if isinstance(party, Player) and party.name else party_name(party, words)


def _currency(unit: str, words: Wording) -> str:
    return words.say("workbook.points") if unit == POINTS else "EUR" if unit == EURO else unit


def _status(game: PastGame, words: Wording) -> str:
    stopped = "void" if game.void else "abandoned" if game.over else "unfinished"
    return words.say(f"workbook.status.{'won' if game.winners else stopped}")
