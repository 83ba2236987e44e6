"""/ui/club: seasons, past nights, the leaderboard, the people, and summaries to share."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from sqlite3 import Connection
from typing import TypeVar

from flask import Blueprint, Response, request

from companion.access.authentication import Visitor
from companion.club import debts, history, league, name_search, statistics
from companion.club.history import Night, Period
from companion.club.name_search import Person
from companion.club.settling_up import accounts
from companion.club.sharing.recap import of_night
from companion.club.sharing.season import of_season
from companion.club.sharing.summary import Summary
from companion.common.errors import NotFound
from companion.common.json_converter import JsonObject, to_json
from companion.documents.tournament_summary import of_tournament
from companion.operating_system import lower_this_thread
from companion.server import current
from companion.server.current import app
from companion.server.file_transfers import download, download_made_by_worker
from companion.server.guard import Access, allow
from companion.server.static_files import render_page
from companion.store import players, seasons
from companion.store.stored_games import stored_game
from companion.words.wording import Wording

_NIGHTS_AT_A_TIME = 20
_NEW_PEOPLE_AT_A_TIME = 20
_ENDINGS = {"xlsx": "xlsx", "csv": "csv", "json": "json", "records": "cuccu"}
# One at a time, on a thread that gives way to a move.
_LONG_READS = ThreadPoolExecutor(1, "long-read", lower_this_thread)

T = TypeVar("T")
books = Blueprint("books", __name__, url_prefix="/ui/club")


@books.get("/season")
@allow(Access.MEMBER)
def one_season() -> JsonObject:
    with_money = current.visitor().reads_books

    def read(db: Connection, period: Period) -> JsonObject:
        span = statistics.span_of(db, period)
        given = statistics.given_in(db, period) if with_money else []
        return {
            "number": period.season,
            "since": period.since,
            "seasons": to_json(seasons.all_seasons(db)),
            "nights": span.nights,
            "games": span.games,
            "given": to_json(given),
            "holders": _holders(db, period.season) if with_money else {},
        }

    return _read_period(read)


@books.get("/nights")
@allow(Access.MEMBER)
def nights() -> JsonObject:
    skip = current.number("skip")
    found = _read_period(partial(history.nights_of, skip=skip, most=_NIGHTS_AT_A_TIME + 1))
    shown = [to_json(one) | {"games_in_season": games} for one, games in found[:_NIGHTS_AT_A_TIME]]
    return {"nights": shown, "more": len(found) > _NIGHTS_AT_A_TIME}


@books.get("/night")
@allow(Access.MEMBER)
def night() -> JsonObject:
    number = current.number("number")
    with app.writer.reading() as db:
        found, games = history.night(db, number), history.games_of(db, number)
        every = seasons.all_seasons(db)
        in_season = games[-1].season if games else every[-1].number
        if found is None:
            raise NotFound("not-found")
        tables = history.tables_of(db, number)
        with_money = _sees_account(current.visitor(), found, tables)
        holders, carried = _holders(db, in_season), debts.carried_into(db, number)
        unpaid = debts.unpaid_from(db, number)
    shown = to_json if with_money else history.without_money
    return {
        **to_json(found),
        "games": [shown(game) | {"heat": game.is_heat} for game in games],
        "accounts": to_json(accounts(games, carried)) if with_money else None,
        "carried": to_json(carried) if with_money else [],
        "unpaid": to_json(unpaid) if with_money else [],
        "tables": tables,
        "season": in_season,
        "seasons": to_json(every),
        "holders": holders if with_money else {},
    }


@books.get("/games/<game>")
@allow(Access.MEMBER)
def counters_through(game: str) -> JsonObject:
    with app.writer.reading() as db:
        seats, held = history.seats_of(db, game), history.counters_by_hand(db, game)
    return {
        "seats": [
            history.without_money(seat) | {"counters": [after.get(seat.entrant) for after in held]}
            for seat in seats
        ]
    }


@books.get("/games/<game>/record")
@allow(Access.BOOKS)
def record(game: str) -> Response:
    with app.writer.reading() as db:
        stored = stored_game(db, game, labelled=True)
    if stored is None:
        raise NotFound("not-found")
    return download(stored.record(), "game.cuccu")


@books.get("/leaderboard")
@allow(Access.MEMBER)
def leaderboard() -> JsonObject:
    ranked, rules = _read_period(
        lambda db, period: (league.leaderboard(db, period), league.league_of(db, period))
    )
    return {
        "players": to_json(_first(ranked)),
        "count": len(ranked),
        "ranked_by": rules.ranked_by,
        "best_nights": rules.best_nights,
        "method": league.method(rules, Wording(current.language())),
    }


@books.get("/export")
@allow(Access.BOOKS)
def export() -> Response:
    form = current.choice("format", list(_ENDINGS))
    name, function = f"cuccu-history.{_ENDINGS[form]}", "companion.documents.exports:export_to"
    return download_made_by_worker(name, function, app.folder.database, form, current.language())


@books.get("/people")
@allow(Access.BOOKS)
def people() -> JsonObject:
    name = request.args.get("name", "")
    found = _read_at_leisure(lambda db: name_search.named_like(db, name))
    return {"people": to_json(_first(found)), "count": len(found)}


@books.get("/new-people")
def new_people() -> JsonObject:
    listed, count = _read_at_leisure(lambda db: name_search.new_names(db, _NEW_PEOPLE_AT_A_TIME))
    return {"people": to_json(listed), "count": count}


@books.post("/new-people")
def confirm_new_people(*, player: str | None = None) -> JsonObject:
    """With no `player`, all of them are new."""
    app.writer.run(lambda db: players.confirm_as_new(db, player))
    return {}


@books.get("/people/<player>")
@allow(Access.BOOKS)
def person(player: str) -> JsonObject:
    with app.writer.reading() as db:
        found = statistics.career_of(db, player)
        if found is None:
            raise NotFound("no-such-player")
        name, scores = players.stored_name(db, player), league.night_by_night(db, player)
    return {**to_json(found), "bare_name": name.name, "note": name.note, "seasons": to_json(scores)}


@books.get("/share/<kind>")
@allow(Access.MEMBER)
def text_and_picture(kind: str) -> JsonObject:
    """The page draws the picture, since a phone has every script's letters and a box does not."""
    shared, has_money = _to_share(kind)
    short = shared.shortened(Wording(current.language()))
    return {**to_json(short), "text": short.to_text(), "has_money": has_money}


@books.get("/share/<kind>/page")
@allow(Access.MEMBER)
def whole_page(kind: str) -> Response:
    html = render_page("shared.html", summary=_to_share(kind)[0])
    return download(html, f"cuccu-{kind}.html")


def _sees_account(visitor: Visitor, night: Night, tables: list[int]) -> bool:
    """A night's tables see its money until it is closed."""
    plays_in_it = any(map(visitor.plays_at, tables))
    return visitor.reads_books or (plays_in_it and not night.closed)


def _read_at_leisure(read: Callable[[Connection], T]) -> T:
    """For a read of the whole history, which must give way to the tables' moves."""
    writer = app.writer

    def job() -> T:
        with writer.reading() as db:
            return read(db)

    return _LONG_READS.submit(job).result()


def _read_period(read: Callable[[Connection, Period], T]) -> T:
    """By default, of the season that is running."""
    wanted = current.number("season") if request.args.get("season") else None
    since = current.since()

    def job(db: Connection) -> T:
        number = seasons.running(db).number if wanted is None else wanted
        return read(db, Period(number, since))

    return _read_at_leisure(job)


def _first(found: list[T]) -> list[T]:
    """All, unless the request says how many at `most`."""
    return found[: current.number("most") or None]


def _holders(db: Connection, number: int) -> JsonObject:
    held = seasons.holders(db, number).items()
    return {cause: to_json(Person(player, players.label_of(db, player))) for cause, player in held}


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
    if kind == "night" and (night := _read_at_leisure(lambda db: history.night(db, number))):
        summary, tables = _read_at_leisure(
            lambda db: (of_night(db, night, words), history.tables_of(db, number))
        )
        return summary, _sees_account(visitor, night, tables)
    if kind == "season":
        period = Period(number, current.since())
        if season := _read_at_leisure(lambda db: of_season(db, period, words)):
            return season, visitor.reads_books
    if kind == "tournament" and (latest := app.tournaments.latest):
        return of_tournament(latest, words), True  # the hall shows its prizes
    raise NotFound("not-found")
