"""Putting a finished game right. Its moves stay as entered, and only its outcome changes."""

from collections.abc import Collection
from dataclasses import replace
from sqlite3 import Connection

from companion.common.errors import Illegal
from companion.game.pool import win
from companion.game.setup import check_stake
from companion.game.state import Game
from companion.game.undo import History
from companion.store import players
from companion.store.amendments import Amendment, Edit, Subject, edit
from companion.store.database import rows
from companion.store.game_log import chance_of_winning
from companion.store.stored_games import StoredGame, stored_game


def void(db: Connection, game_id: str) -> Amendment:
    """The game stays in its night, and counts for nothing."""
    stored = _finished(db, game_id)
    edits = [edit(db, "games", {"id": game_id}, {"void": 1})]
    return Amendment("void", Subject(game=game_id, night=stored.night), edits)


def award(db: Connection, game_id: str, entrants: Collection[int]) -> Amendment:
    """Gives the pool to other winners, also in a game that was abandoned."""
    stored = _finished(db, game_id)
    if stored.setup.qualifiers:
        raise Illegal("mend-in-the-tournament")
    if not entrants or not set(entrants) <= _entrants(db, game_id, "seat"):
        raise Illegal("needs-a-winner")
    if set(entrants) == _entrants(db, game_id, "won IS NOT NULL"):
        raise Illegal("nothing-changes")
    edits = [
        edit(db, "games", {"id": game_id}, {"awarded": 1}),
        *_save_outcome(db, game_id, _won_by(_replay(stored), entrants)),
    ]
    winners = tuple(stored.player_ids[entrant - 1] for entrant in sorted(set(entrants)))
    return Amendment("winner", Subject(winners, game_id, stored.night), edits)


def restake(db: Connection, game_id: str, stake: int, unit: str) -> Amendment:
    """Plays the game through at another stake, so that fees and shares follow it to the cent."""
    stored = _finished(db, game_id)
    terms = replace(stored.setup.terms, unit=unit)
    setup = replace(stored.setup, stake=check_stake(stake), terms=terms)
    history = _replay(replace(stored, setup=setup))
    winners = _entrants(db, game_id, "won IS NOT NULL")
    (game,) = rows(db, "SELECT awarded FROM games WHERE id = ?", game_id)
    edits = [
        edit(db, "games", {"id": game_id}, {"stake": stake, "unit": unit}),
        *_save_outcome(db, game_id, _won_by(history, winners) if game["awarded"] else history.game),
    ]
    subject = Subject(game=game_id, night=stored.night, stake=stake, unit=unit)
    return Amendment("stake", subject, edits)


def reseat(db: Connection, game_id: str, entrant: int, player: str) -> Amendment:
    """Says who really had a seat, in this game only. One who had another seat there swaps."""
    stored = _stored(db, game_id)
    if stored.setup.qualifiers:
        raise Illegal("mend-in-the-tournament")
    if entrant not in _entrants(db, game_id, "seat") or players.name_of(db, player) is None:
        raise Illegal("no-such-player")
    old = stored.player_ids[entrant - 1]
    sitters = {n: old for n, other in enumerate(stored.player_ids, 1) if other == player}
    edits = [
        edit(db, "seats", {"game_id": game_id, "entrant": number}, {"player_id": sitter})
        for number, sitter in (sitters | {entrant: player}).items()
    ]
    players.note_last_game(db, player)
    return Amendment("player", Subject((old, player), game_id, stored.night), edits)


def _stored(db: Connection, game_id: str) -> StoredGame:
    stored = stored_game(db, game_id)
    if stored is None:
        raise Illegal("no-such-game")
    return stored


def _finished(db: Connection, game_id: str) -> StoredGame:
    stored = _stored(db, game_id)
    if not db.execute("SELECT over FROM games WHERE id = ?", (game_id,)).fetchone()[0]:
        raise Illegal("not-finished")
    return stored


def _entrants(db: Connection, game_id: str, which: str) -> set[int]:
    query = f"SELECT entrant FROM seats WHERE game_id = ? AND {which}"
    return {entrant for (entrant,) in db.execute(query, (game_id,))}


def _replay(stored: StoredGame) -> History:
    history = History.begin(stored.setup)
    for logged in stored.follow()[0]:
        history = history.play(*logged.moves)
    return history


def _won_by(history: History, entrants: Collection[int]) -> Game:
    """An agreement holds if one of its two is the winner."""
    last = history.before_last_step
    assert last
    game = history.game if history.game.winnings else last  # abandoning returned the stakes
    seats = sorted(game.entrants.index(entrant) + 1 for entrant in set(entrants))
    agreed = len(seats) == 1 and seats[0] in dict(last.agreement)
    return win(replace(game, agreement=last.agreement if agreed else ()), seats)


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
