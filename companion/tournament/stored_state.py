"""A tournament to and from its rows. A played heat's result is kept by its game alone."""

import json
from dataclasses import replace
from sqlite3 import Connection

from companion.common.json_fields import Fields
from companion.game.setup import Setup
from companion.store import heat_games, tournaments
from companion.store.heat_games import Finisher
from companion.tournament.formats.stored import (
    heat_from_json,
    heat_to_json,
    plan_from_json,
    plan_to_json,
)
from companion.tournament.state import Entry, Heat, Progress, Tournament
from companion.tournament.taking_back import Patch


def load(db: Connection, number: int) -> Tournament | None:
    plan = tournaments.plans(db).get(number)
    if plan is None:
        return None
    heats = [heat_from_json(Fields(json.loads(text))) for text in tournaments.heats(db, number)]
    results = heat_games.results(db, number)
    return Tournament(
        number,
        plan_from_json(Fields(json.loads(plan))),
        {entry.number: entry for entry in load_entries(db, number)},
        {h.id: replace(h, result=_result(results[h.id])) if h.id in results else h for h in heats},
    )


def load_entries(db: Connection, number: int) -> list[Entry]:
    return [
        Entry(n, player, name, first, bool(absent), bool(removed), venue, bool(settled))
        for name, (n, player, first, absent, removed, venue, settled) in tournaments.entries(
            db, number
        )
    ]


def save(db: Connection, now: Tournament, patch: Patch, today: str | None) -> set[str]:
    """Within the caller's transaction. Returns the games that it may have changed."""
    entries = [
        (e.number, e.player, e.first_round, e.absent, e.removed, e.venue, e.settled)
        for _, e in patch.entries
    ]
    heats = [
        (heat.id, json.dumps(heat_to_json(replace(heat, result=None) if _is_won(heat) else heat)))
        for _, heat in patch.heats
    ]
    tournaments.save(db, now.number, json.dumps(plan_to_json(now.plan)), entries, heats)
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
    once = {heat.id: heat for heat in decided}.values()
    return {game for heat in once if (game := save_game(db, now, heat, today))}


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


def _is_won(heat: Heat) -> bool:
    """A heat with no more players than places has a result too, but no game."""
    return heat.result is not None and heat.result.begun and len(heat.seats) > heat.advance


def _result(finishers: list[Finisher]) -> Progress:
    places = {one.entry or 0: one.place or 0 for one in finishers}
    return Progress(True, places, frozenset(one.entry or 0 for one in finishers if one.through))
