"""Putting a finished game right. Its moves stay as entered, and only its outcome changes."""

from collections.abc import Collection
from dataclasses import replace
from sqlite3 import Connection

from companion.common.errors import Illegal
from companion.game.setup import check_stake
from companion.game.state import Game
from companion.store import players
from companion.store.database import rows
from companion.store.game_log import chance_of_winning
from companion.store.stored_games import StoredGame, stored_game
from companion.store.trail import Correction, Edit, Subject, edit


def void(db: Connection, game_id: str) -> Correction:
    """The game stays in its night, and counts for nothing."""
    stored = _finished(db, game_id)
    edits = [edit(db, "games", {"id": game_id}, {"void": 1})]
    return Correction("void", Subject(game=game_id, night=stored.night), edits)


def award(db: Connection, game_id: str, entrants: Collection[int]) -> Correction:
    """Gives the pool to other winners, also in a game that was abandoned."""
    stored = _finished(db, game_id)
    if not entrants or not set(entrants) <= _entrants(db, game_id, "seat"):
        raise Illegal("needs-a-winner")
    if set(entrants) == _entrants(db, game_id, "won IS NOT NULL"):
        raise Illegal("nothing-changes")
    edits = [
        edit(db, "games", {"id": game_id}, {"awarded": 1}),
        *_save_outcome(db, game_id, stored.replay().overruled(set(entrants)).game),
    ]
    winners = tuple(stored.player_ids[entrant - 1] for entrant in sorted(set(entrants)))
    return Correction("winner", Subject(winners, game_id, stored.night), edits)


def restake(db: Connection, game_id: str, stake: int, unit: str) -> Correction:
    """Plays the game through at another stake, so that fees and shares follow it to the cent."""
    stored = _finished(db, game_id)
    terms = replace(stored.setup.terms, unit=unit)
    setup = replace(stored.setup, stake=check_stake(stake), terms=terms)
    history = replace(stored, setup=setup).replay()
    if rows(db, "SELECT 1 FROM games WHERE id = ? AND awarded", game_id):
        history = history.overruled(_entrants(db, game_id, "won IS NOT NULL"))
    edits = [
        edit(db, "games", {"id": game_id}, {"stake": stake, "unit": unit}),
        *_save_outcome(db, game_id, history.game),
    ]
    subject = Subject(game=game_id, night=stored.night, stake=stake, unit=unit)
    return Correction("stake", subject, edits)


def reseat(db: Connection, game_id: str, entrant: int, player: str) -> Correction:
    """Says who really had a seat, in this game only. One who had another seat there swaps."""
    stored = _stored(db, game_id)
    if entrant not in _entrants(db, game_id, "seat") or players.name_of(db, player) is None:
        raise Illegal("no-such-player")
    old = stored.player_ids[entrant - 1]
    sitters = {n: old for n, other in enumerate(stored.player_ids, 1) if other == player}
    edits = [
        edit(db, "seats", {"game_id": game_id, "entrant": number}, {"player_id": sitter})
        for number, sitter in (sitters | {entrant: player}).items()
    ]
    players.note_last_game(db, player)
    return Correction("player", Subject((old, player), game_id, stored.night), edits)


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
