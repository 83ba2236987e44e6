"""Importing a sheet of results: what it would bring, and then its games, a few at a time."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from sqlite3 import Connection

from companion.club.importing import Stranger
from companion.club.name_search import NameIndex
from companion.club.paper import stored
from companion.club.paper.known_games import compare
from companion.club.paper.results import PaperGame, Results
from companion.common.errors import Illegal
from companion.common.json_converter import JsonObject
from companion.common.names import alike
from companion.store import players, trail
from companion.store.database import rows, transaction
from companion.store.players import name_key
from companion.store.trail import Correction, Subject
from companion.store.writer import Writer

Matches = Mapping[str, str]  # by `name_key`: the id of whom that name means, or "" for somebody new

_SEATS_AT_A_TIME = 40  # so that a move never waits long
_GAMES_SHOWN = 3
_ROWS_SHOWN = 20


@dataclass(frozen=True)
class Listed:
    """Rows of the sheet: how many, and the first few of their numbers."""

    count: int
    rows: str


@dataclass(frozen=True)
class Named(Stranger):
    """A name in the sheet. Its `name_key` stands for an id."""

    match: str | None  # whoever alone has exactly that name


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
    people: list[Named]


def offer(db: Connection, results: Results) -> SheetOffer:
    known = _who_is_who(db, results.games, {})
    found = compare(db, results.games, known)
    new, index = list(found.new.values()), NameIndex(db)
    dates = sorted({game.date for game in new if game.date})
    counts = Counter(name_key(seat.name) for game in new for seat in game.seats)
    people = [
        Named(key, name, counts[key], index.candidates(name), known.get(key))
        for key, name in sorted(_names(new).items())
    ]
    kept_back = (game for game in new if sum(seat.paid - seat.won for seat in game.seats))
    return SheetOffer(
        sheet=results.sheet,
        columns=results.columns,
        assumes_unit=results.assumes_unit,
        left_out=_listed(f"{row} ({text})" for row, text in results.left_out),
        new_games=len(new),
        nights=len({game.date or game.night for game in new}),
        first_date=min(dates, default=None),
        last_date=max(dates, default=None),
        first_games=[
            game._asdict() | {"seats": [seat._asdict() for seat in game.seats]}
            for game in new[:_GAMES_SHOWN]
        ],
        kept_back=_listed(game.row for game in kept_back),
        known_games=len(found.known),
        differing=_listed(game.row for game in found.differing),
        alike=_listed(game.row for game in found.alike),
        people=people,
    )


def import_results(
    writer: Writer,
    results: Results,
    matches: Matches,
    today: str | None,
    changed: Callable[[Connection], None] = lambda _: None,
) -> int:
    """Returns how many games came. Each is stored whole, so one that is cut short can be repeated.

    A name that `matches` lacks is whoever alone has exactly that name, or else a new person whom
    the host has yet to check. `changed` is called at the end, on the writer's thread.
    """
    with writer.reading() as db:
        people = _who_is_who(db, results.games, matches)
        new = compare(db, results.games, people).new
        _check_matches(db, new.values(), people)
    if not new:
        return 0
    unknown = {key: name for key, name in _names(new.values()).items() if key not in people}
    # Two spellings within the sheet are for the host to look at, whatever was said of each.
    resembles = alike(dict(enumerate(unknown.values())))
    to_check = {key for n, key in enumerate(unknown) if resembles[n] or key not in matches}
    evenings: dict[str, stored.Evening] = {}

    def begin(db: Connection) -> int:
        return trail.save(db, Correction("results"), today, by_host=True)

    def person(db: Connection, name: str) -> str:
        if (key := name_key(name)) in people:
            return players.present_id(db, people[key]) or people[key]
        added = players.add(db, unknown.get(key, ""))
        query = "UPDATE players SET imported = ?, unchecked = ? WHERE id = ?"
        db.execute(query, (number, key in to_check, added))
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


def _names(games: Iterable[PaperGame]) -> dict[str, str]:
    """As each is first spelt, by its `name_key`."""
    spellings = dict.fromkeys(seat.name for game in games for seat in game.seats if seat.name)
    return {name_key(name): name for name in reversed(spellings)}


def _who_is_who(db: Connection, games: Iterable[PaperGame], matches: Matches) -> dict[str, str]:
    """The id of each name that means somebody here."""
    people = {}
    for key, name in _names(games).items():
        if key not in matches:
            if len(exact := players.exact_matches(db, name)) == 1:
                people[key] = exact[0]
        elif matches[key]:
            if not players.name_of(db, matches[key]):
                raise Illegal("no-such-player")
            people[key] = matches[key]
    return people


def _check_matches(db: Connection, games: Iterable[PaperGame], people: Mapping[str, str]) -> None:
    for game in games:
        known = [player for seat in game.seats if (player := people.get(name_key(seat.name)))]
        if len(set(known)) < len(known):
            twice = players.label_of(db, max(known, key=known.count))
            raise Illegal("results-matched-twice", row=game.row, text=twice)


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


def _listed(numbers: Iterable[int | str]) -> Listed:
    every = list(map(str, numbers))
    return Listed(len(every), ", ".join(every[:_ROWS_SHOWN]) + "…" * (len(every) > _ROWS_SHOWN))
