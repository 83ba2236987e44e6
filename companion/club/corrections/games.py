"""Corrections of past games.

A game's moves stay as they were entered, and only its outcome changes. A correction's keyword-only
parameters are the fields of the request that asks for it.
"""

from collections.abc import Collection
from dataclasses import replace
from sqlite3 import Connection
from typing import Annotated

from companion.club import history
from companion.club.history import read_day
from companion.common.errors import Illegal, Unreadable
from companion.common.json_converter import between
from companion.common.money import read_money, read_unit, share
from companion.common.text import excerpt
from companion.game.setup import MAX_PLAYERS, check_stake
from companion.game.state import Game
from companion.store import players
from companion.store.database import rows
from companion.store.game_log import chance_of_winning
from companion.store.stored_games import StoredGame, stored_game
from companion.store.trail import Cells, Correction, Edit, Subject, edit

Number = Annotated[int, between(1)]  # of a night, a season, an entrant or a correction
Place = Annotated[int, between(1, MAX_PLAYERS)]
Places = list[Place | None]  # by seat
Day = Annotated[str, read_day]


def void(db: Connection, *, game: str) -> Correction:
    """The game stays in its night, and counts for nothing."""
    stored = _finished(db, game)
    edits = [edit(db, "games", {"id": game}, {"void": 1})]
    return Correction("void", Subject(game=game, night=stored.night), edits)


def award(db: Connection, *, game: str, entrants: frozenset[int]) -> Correction:
    """Gives the pool to other winners, also in a game that was abandoned."""
    stored = _finished(db, game)
    if not entrants or not entrants <= _entrants(db, game, "seat"):
        raise Illegal("needs-a-winner")
    if entrants == _entrants(db, game, "won IS NOT NULL"):
        raise Illegal("nothing-changes")
    if _is_on_paper(db, game):
        edits = _place_on_paper(db, game, _places_with_winners(db, game, entrants))
    else:
        edits = [
            edit(db, "games", {"id": game}, {"awarded": 1}),
            *_save_outcome(db, game, stored.replay().overruled(entrants).game),
        ]
    return Correction("winner", _won_by(stored, entrants), edits)


def reorder(db: Connection, *, game: str, places: Places) -> Correction:
    """Gives a game on paper another finishing order."""
    stored = _finished(db, game)
    if not _is_on_paper(db, game) or len(places) != len(stored.player_ids):
        raise Illegal("no-such-game")
    check_places(places)
    winners = [entrant for entrant, place in enumerate(places, 1) if place == 1]
    return Correction("order", _won_by(stored, winners), _place_on_paper(db, game, places))


def check_places(places: Places) -> None:
    if 1 not in places:
        raise Illegal("needs-a-first")
    if (last := max(filter(None, places))) > len(places):
        raise Unreadable("bad-number", rule="place", text=excerpt(last), low=1, high=len(places))


def restake(
    db: Connection, *, game: str, stake: str, unit: Annotated[str, read_unit]
) -> Correction:
    """Plays the game through at another stake, so that fees and shares follow it to the cent."""
    cents = read_money(stake.strip() or "0", unit)
    stored = _finished(db, game)
    terms = replace(stored.setup.terms, unit=unit)
    setup = replace(stored.setup, stake=check_stake(cents, unit), terms=terms)
    replayed = replace(stored, setup=setup).replay()
    if rows(db, "SELECT 1 FROM games WHERE id = ? AND awarded", game):
        replayed = replayed.overruled(_entrants(db, game, "won IS NOT NULL"))
    edits = [
        edit(db, "games", {"id": game}, {"stake": cents, "unit": unit}),
        *_save_outcome(db, game, replayed.game),
    ]
    return Correction(
        "stake", Subject(game=game, night=stored.night, stake=cents, unit=unit), edits
    )


def reseat(db: Connection, game: str, entrant: int, player: str) -> Correction:
    """Says who really had a seat, in this game only. One who had another seat there swaps."""
    stored = _stored(db, game)
    if entrant not in _entrants(db, game, "seat") or players.name_of(db, player) is None:
        raise Illegal("no-such-player")
    old = stored.player_ids[entrant - 1]
    sitters = {n: old for n, other in enumerate(stored.player_ids, 1) if other == player}
    edits = [
        edit(db, "seats", {"game_id": game, "entrant": number}, {"player_id": sitter})
        for number, sitter in (sitters | {entrant: player}).items()
    ]
    players.note_last_game(db, player)
    return Correction("player", Subject((old, player), game, stored.night), edits)


def _stored(db: Connection, game_id: str) -> StoredGame:
    stored = stored_game(db, game_id)
    if stored is None:
        raise Illegal("no-such-game")
    if stored.setup.qualifiers:
        raise Illegal("correct-in-the-tournament")
    return stored


def _finished(db: Connection, game_id: str) -> StoredGame:
    stored = _stored(db, game_id)
    if not db.execute("SELECT over FROM games WHERE id = ?", (game_id,)).fetchone()[0]:
        raise Illegal("not-finished")
    return stored


def _entrants(db: Connection, game_id: str, which: str) -> set[int]:
    query = f"SELECT entrant FROM seats WHERE game_id = ? AND {which}"
    return {entrant for (entrant,) in db.execute(query, (game_id,))}


def _is_on_paper(db: Connection, game_id: str) -> bool:
    return bool(rows(db, "SELECT 1 FROM games WHERE id = ? AND on_paper", game_id))


def _won_by(stored: StoredGame, entrants: Collection[int]) -> Subject:
    winners = tuple(stored.player_ids[entrant - 1] for entrant in sorted(entrants))
    return Subject(winners, stored.id, stored.night)


def _places_with_winners(db: Connection, game_id: str, winners: Collection[int]) -> Places:
    """Whoever had finished ahead of them moves down, if more than the winner was written down."""
    old = [seat.place for seat in history.seats_of(db, game_id)]
    has_order = any(place and place > 1 for place in old)

    def moved_down(place: int | None) -> int | None:
        if not (place and has_order):
            return None
        return place + sum((old[winner - 1] or place) >= place for winner in winners)

    return [1 if n in winners else moved_down(place) for n, place in enumerate(old, 1)]


def _place_on_paper(db: Connection, game_id: str, places: Places) -> list[Edit]:
    """It has no moves to play through, so what each seat paid stays as it was written."""
    seats: list[Cells] = [{"game_id": game_id, "entrant": n + 1} for n in range(len(places))]
    edits = [edit(db, "seats", seat, {"place": at}) for seat, at in zip(seats, places, strict=True)]
    winners = [entrant for entrant, place in enumerate(places, 1) if place == 1]
    if set(winners) == _entrants(db, game_id, "won IS NOT NULL"):
        return edits
    query = "SELECT sum(coalesce(won, portion)) FROM seats WHERE game_id = ?"
    (pool,) = db.execute(query, (game_id,)).fetchone()
    won = dict(zip(winners, share(pool, len(winners)), strict=True))
    edits.append(edit(db, "games", {"id": game_id}, {"chance": len(winners) / len(places)}))
    return edits + [
        edit(db, "seats", seat, {"won": won.get(entrant), "portion": 0})
        for entrant, seat in enumerate(seats, 1)
    ]


def _save_outcome(db: Connection, game_id: str, game: Game) -> list[Edit]:
    edits = [edit(db, "games", {"id": game_id}, {"chance": chance_of_winning(game)})]
    for seat, entrant, paid in zip(game.seats, game.entrants, game.paid, strict=True):
        money = {
            "paid": paid,
            "won": game.winnings.get(seat),
            "portion": game.portions.get(seat, 0),
        }
        edits.append(edit(db, "seats", {"game_id": game_id, "entrant": entrant}, money))
    return edits
