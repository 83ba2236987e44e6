"""Importing a sheet of results: what it would bring, and then its games, a few at a time."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from sqlite3 import Connection

from companion.club.paper import stored
from companion.club.paper.known_games import compare
from companion.club.paper.results import PaperGame, Results
from companion.club.paper.who_is_who import Matches, Named, WhoIsWho, to_ask_about
from companion.common.json_converter import JsonObject
from companion.store import players, trail
from companion.store.database import rows, transaction
from companion.store.players import name_key
from companion.store.trail import Correction, Subject
from companion.store.writer import Writer

_SEATS_AT_A_TIME = 40  # so that a move never waits long
_GAMES_SHOWN = 3
_ROWS_SHOWN = 20
_DOUBTS_SHOWN = 100


@dataclass(frozen=True)
class Listed:
    """Rows of the sheet: how many, and the first few of their numbers."""

    count: int
    rows: str


@dataclass(frozen=True)
class SheetOffer:
    """What was understood, and what an import would do."""

    sheet: str
    columns: Mapping[str, str]
    assumes_unit: bool
    left_out: Listed
    new_games: int
    nights: int
    first_date: str | None
    last_date: str | None
    first_games: list[JsonObject]
    kept_back: Listed  # games that pay out less than was paid in
    known_games: int
    differing: Listed
    alike: Listed
    doubtful: list[JsonObject]  # the games of those two, which the host may add after all
    people: list[Named]


def offer(db: Connection, results: Results, matches: Matches, also: Collection[int]) -> SheetOffer:
    found = compare(db, results.games, WhoIsWho(db, results.games, matches).people, also)
    new, doubtful = list(found.new.values()), [*found.differing, *found.alike]
    dates = sorted({game.date for game in new if game.date})
    kept_back = (game for game in new if sum(seat.paid - seat.won for seat in game.seats))
    # An answer that has shown a game to be here already stays in view, so that it can be changed.
    answered = [one for one in doubtful if any(name_key(s.name) in matches for s in one.seats)]
    return SheetOffer(
        sheet=results.sheet,
        columns=results.columns,
        assumes_unit=results.assumes_unit,
        left_out=_listed(f"{row} ({text})" for row, text in results.left_out),
        new_games=len(new),
        nights=len({game.date or game.night for game in new}),
        first_date=min(dates, default=None),
        last_date=max(dates, default=None),
        first_games=list(map(_shown, new[:_GAMES_SHOWN])),
        kept_back=_listed(game.row for game in kept_back),
        known_games=len(found.known),
        differing=_listed(game.row for game in found.differing if game.row not in also),
        alike=_listed(game.row for game in found.alike if game.row not in also),
        doubtful=list(map(_shown, doubtful[:_DOUBTS_SHOWN])),
        people=to_ask_about(db, new + answered),
    )


def import_results(
    writer: Writer,
    results: Results,
    matches: Matches,
    also: Collection[int],
    today: str | None,
    changed: Callable[[Connection], None] = lambda _: None,
) -> int:
    """Returns how many games came. Each is stored whole, so one that is cut short can be repeated.

    A new person whom `matches` says nothing of is listed for the host to check. `changed` is
    called at the end, on the writer's thread.
    """
    with writer.reading() as db:
        who = WhoIsWho(db, results.games, matches)
        new = compare(db, results.games, who.people, also).new
        who.check_nobody_sits_twice(db, new.values())
    if not new:
        return 0
    people = dict(who.people)
    evenings: dict[str, stored.Evening] = {}

    def begin(db: Connection) -> int:
        return trail.save(db, Correction("results"), today, by_host=True)

    def person(db: Connection, name: str) -> str:
        if (key := who.main_spelling.get(name_key(name), "")) in people:
            return players.present_id(db, people[key]) or people[key]
        added = players.add(db, who.names.get(key, ""))
        query = "UPDATE players SET imported = ?, unchecked = ? WHERE id = ?"
        db.execute(query, (number, bool(name) and key not in matches, added))
        if name:
            people[key] = added
        return added

    def store(db: Connection, batch: Sequence[str], count: int) -> int:
        with transaction(db):
            for game_id in batch:
                if rows(db, "SELECT 1 FROM games WHERE id = ?", game_id):  # by another import
                    continue
                game, count = new[game_id], count + 1
                if (night := game.date or game.night) not in evenings:
                    evenings[night] = stored.evening_of(db, game.date)
                seated = [person(db, seat.name) for seat in game.seats]
                stored.save(db, game, seated, evenings[night], {"id": game_id, "imported": number})
            trail.rewrite(db, number, Correction("results", Subject(count=count)))
        return count

    number, count = writer.run(begin), 0
    try:
        for batch in _batches(new):
            count = writer.run(partial(store, batch=batch, count=count))
    finally:
        writer.run(changed)
    return count


def _batches(games: Mapping[str, PaperGame]) -> Iterable[list[str]]:
    """By date, and within a date as the sheet has them."""
    batch, seats = [], 0
    for game_id in sorted(games, key=lambda one: games[one].date or ""):
        batch.append(game_id)
        seats += len(games[game_id].seats)
        if seats >= _SEATS_AT_A_TIME:
            yield batch
            batch, seats = [], 0
    if batch:
        yield batch


def _shown(game: PaperGame) -> JsonObject:
    return game._asdict() | {"seats": [seat._asdict() for seat in game.seats]}


def _listed(numbers: Iterable[int | str]) -> Listed:
    every = list(map(str, numbers))
    return Listed(len(every), ", ".join(every[:_ROWS_SHOWN]) + "…" * (len(every) > _ROWS_SHOWN))
