"""Stores a hub's tournaments, and what it keeps about its venues.

A played heat's result is kept by its game alone.
"""

import json
from collections.abc import Iterable
from dataclasses import astuple, dataclass, replace
from sqlite3 import Connection
from typing import Annotated

from companion.common.errors import Illegal
from companion.common.json_converter import JsonObject, from_json, override, read_json, to_json
from companion.game.setup import Setup
from companion.store import players
from companion.store.database import load_setting, save_setting
from companion.store.players import LABEL
from companion.tournament import heat_games
from companion.tournament.finder import note_activity
from companion.tournament.heat_games import Finisher
from companion.tournament.messages import Progress, Seating
from companion.tournament.state import Entry, Heat, OtherVenue, Plan, Tournament
from companion.tournament.taking_back import Patch

MAX_VENUES = 200
MOST_REFUSED = 200


@dataclass(frozen=True)
class _StoredEntry:
    """An entry in a patch. It has no name or group, so that erasing one leaves none behind."""

    number: int
    player: str
    first_round: int
    absent: bool
    removed: bool
    venue: str | None
    settled: bool = False
    same_as: Annotated[int | None, override(omit_if_default=True)] = None  # as 0.2.0 said who it is


@dataclass(frozen=True)
class _StoredPatch:
    plans: tuple[Plan, Plan] | None
    entries: list[tuple[_StoredEntry | None, _StoredEntry]]
    heats: list[tuple[Heat | None, Heat]]
    rounds: int


@dataclass(frozen=True)
class _RefusedHeat:
    """It is stored as a list of these two."""

    box: str
    people: list[str]


def add(db: Connection, plan: Plan) -> int:
    return db.execute("INSERT INTO tournaments (plan) VALUES (?)", (_text(plan),)).lastrowid or 0


def load(db: Connection, number: int) -> Tournament | None:
    row = db.execute("SELECT plan FROM tournaments WHERE number = ?", (number,)).fetchone()
    if row is None:
        return None
    query = "SELECT heat FROM heats WHERE tournament = ? ORDER BY rowid"
    heats = [read_json(Heat, text) for (text,) in db.execute(query, (number,))]
    results = heat_games.results(db, number)
    return Tournament(
        number,
        read_json(Plan, row[0]),
        {entry.number: entry for entry in load_entries(db, number)},
        {h.id: replace(h, result=_result(results[h.id])) if h.id in results else h for h in heats},
    )


def load_entries(db: Connection, number: int) -> list[Entry]:
    found = db.execute(
        f"SELECT number, player_id, {LABEL}, first_round, absent, removed, entries.venue, settled,"
        " group_name FROM entries JOIN players ON id = player_id"
        " WHERE tournament = ? ORDER BY number",
        (number,),
    )
    return [
        Entry(n, player, name, first, bool(absent), bool(removed), venue, bool(settled), group)
        for n, player, name, first, absent, removed, venue, settled, group in found
    ]


def players_in(db: Connection, heat: str) -> list[str]:
    """Of a heat of any tournament. There are none if this box does not know it."""
    query = (
        "SELECT player_id FROM heats, json_each(heat, '$.seats') JOIN entries"
        " ON entries.tournament = heats.tournament AND number = value WHERE heats.id = ?"
    )
    return [player for (player,) in db.execute(query, (heat,))]


def save(db: Connection, now: Tournament, patch: Patch, today: str | None) -> set[str]:
    """Within the caller's transaction. Returns the games that it may have changed."""
    db.execute("UPDATE tournaments SET plan = ? WHERE number = ?", (_text(now.plan), now.number))
    db.executemany(
        "INSERT INTO entries VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9) ON CONFLICT DO UPDATE"
        " SET (player_id, first_round, absent, removed, settled) = (?3, ?4, ?5, ?6, ?8)",
        [(now.number, *_cells(entry), entry.group) for _, entry in patch.entries],
    )
    db.executemany(
        "INSERT INTO heats VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET heat = ?3",
        [
            (heat.id, now.number, _text(replace(heat, result=None) if _is_won(heat) else heat))
            for _, heat in patch.heats
        ],
    )
    games = {game for heat in _decided(now, patch) if (game := save_game(db, now, heat, today))}
    if patch.heats:
        note_activity(db, today)
    return games


def save_game(db: Connection, now: Tournament, heat: Heat, today: str | None) -> str | None:
    """Brings the heat's game into line with it, and adds one for a result that has none."""
    game, outcome = heat_games.game_of(db, heat.id), None if heat.withdrawn else heat.outcome
    if game and not heat_games.seat_count(db, game) == len(heat.seats) > heat.advance:
        outcome = None
    if game and not (outcome and outcome.begun):
        heat_games.clear_result(db, game)
        if not _is_won(heat):
            return game
        game, outcome = None, heat.result
    if not (outcome and outcome.places and (game or _is_won(heat))):
        return None
    order = heat.report.entries if heat.report and heat.as_seated else heat.seats
    people = [now.entries[entry].player for entry in order]
    setup = Setup(tuple(people), rules=now.plan.rules, qualifiers=heat.advance)
    game = game or heat_games.add(db, heat.id, setup, people, today)
    heat_games.save_players(db, game, people)
    places = outcome.places if heat.result else {}
    finishers = [
        Finisher(e in outcome.through, now.missed(e, heat), e, places.get(e)) for e in order
    ]
    heat_games.save_result(db, game, finishers)
    return game


def write_patch(patch: Patch) -> str:
    def stored(entry: Entry) -> _StoredEntry:
        return _StoredEntry(*_cells(entry))

    entries = [(stored(was) if was else None, stored(made)) for was, made in patch.entries]
    return _text(_StoredPatch(patch.plans, entries, patch.heats, patch.rounds))


def read_patch(db: Connection, now: Tournament, text: str) -> Patch:
    """With each player's present id, label and group."""

    def entry(e: _StoredEntry) -> Entry:
        player = now.entries[e.same_as].player if e.same_as else e.player
        player = players.present_id(db, player) or player
        name, settled = players.label_of(db, player), e.settled or bool(e.same_as)
        group = now.entries[e.number].group
        return Entry(
            e.number, player, name, e.first_round, e.absent, e.removed, e.venue, settled, group
        )

    patch = read_json(_StoredPatch, text)
    entries = [(entry(was) if was else None, entry(made)) for was, made in patch.entries]
    return Patch(patch.plans, entries, patch.heats, patch.rounds)


def venues(db: Connection) -> dict[str, OtherVenue]:
    return from_json(dict[str, OtherVenue], load_setting(db, "venues"))


def save_venue(db: Connection, box: str, venue: OtherVenue | None) -> None:
    """With no `venue`, removes it."""
    kept = {id: one for id, one in {**venues(db), box: venue}.items() if one}
    if len(kept) > MAX_VENUES:
        raise Illegal("too-many-venues", high=MAX_VENUES)
    save_setting(db, "venues", to_json(kept))


def leftovers(db: Connection) -> list[Seating]:
    """Heats of earlier tournaments that were closed while their box was out of touch.

    The hub keeps saying so until that box answers, or it would play them at the next tournament.
    """
    return list(from_json(dict[str, Seating], load_setting(db, "leftover-heats")).values())


def save_leftovers(db: Connection, seatings: Iterable[Seating]) -> None:
    save_setting(db, "leftover-heats", {one.heat: to_json(one.without_names()) for one in seatings})


def refused(db: Connection) -> dict[str, JsonObject]:
    """Finished heats that the hub could not take, each with its venue and any known players."""
    return {
        heat: {"venue": one.box, "names": [players.label_of(db, id) for id in one.people]}
        for heat, one in _refused_heats(db).items()
    }


def note_refused(db: Connection, heat: str, box: str, people: list[str]) -> None:
    if heat not in (noted := _refused_heats(db)):
        latest = [*noted.items(), (heat, _RefusedHeat(box, people))][-MOST_REFUSED:]
        save_setting(db, "refused-heats", {id: astuple(one) for id, one in latest})


def forget_refused(db: Connection) -> None:
    save_setting(db, "refused-heats", {})


def _refused_heats(db: Connection) -> dict[str, _RefusedHeat]:
    return {
        heat: from_json(_RefusedHeat, {"box": box, "people": people})
        for heat, (box, people) in load_setting(db, "refused-heats").items()
    }


def _cells(e: Entry) -> tuple[int, str, int, bool, bool, str | None, bool]:
    """What an entry's row and a patch both hold."""
    return e.number, e.player, e.first_round, e.absent, e.removed, e.venue, e.settled


def _decided(now: Tournament, patch: Patch) -> Iterable[Heat]:
    """The heats whose result has changed, or who is in a result."""
    decided = [
        heat
        for was, heat in patch.heats
        if (heat.result, heat.withdrawn) != (was and was.result, bool(was and was.withdrawn))
    ]
    decided += (
        heat
        for was, entry in patch.entries
        if was and (was.player, was.absent) != (entry.player, entry.absent)
        for heat in now.seats_of.get(entry.number, ())
        if _is_won(heat)
    )
    return {heat.id: heat for heat in decided}.values()


def _is_won(heat: Heat) -> bool:
    """A heat with no more players than places has a result too, but no game."""
    return heat.result is not None and heat.result.begun and len(heat.seats) > heat.advance


def _result(finishers: list[Finisher]) -> Progress:
    places = {one.entry or 0: one.place or 0 for one in finishers}
    return Progress(True, places, frozenset(one.entry or 0 for one in finishers if one.through))


def _text(value: object) -> str:
    return json.dumps(to_json(value))
