"""Corrections of past games, and of the nights and seasons that hold them.

A game's moves stay as they were entered, and only its outcome changes. A correction's keyword-only
parameters are the fields of the request that asks for it.
"""

from dataclasses import replace
from sqlite3 import Connection
from typing import Annotated

from companion.club import history
from companion.club.history import Night
from companion.common.errors import Illegal
from companion.common.json_converter import between
from companion.common.money import read_money, read_unit
from companion.game.setup import check_stake
from companion.game.state import Game
from companion.store import players, seasons
from companion.store.database import rows
from companion.store.game_log import NO_TABLE, chance_of_winning
from companion.store.seasons import Season
from companion.store.stored_games import StoredGame, stored_game
from companion.store.trail import Correction, Edit, Subject, edit

Number = Annotated[int, between(1)]  # of a night, a season, an entrant or a correction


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
    edits = [
        edit(db, "games", {"id": game}, {"awarded": 1}),
        *_save_outcome(db, game, stored.replay().overruled(entrants).game),
    ]
    winners = tuple(stored.player_ids[entrant - 1] for entrant in sorted(entrants))
    return Correction("winner", Subject(winners, game, stored.night), edits)


def restake(
    db: Connection, *, game: str, stake: str, unit: Annotated[str, read_unit]
) -> Correction:
    """Plays the game through at another stake, so that fees and shares follow it to the cent."""
    cents = read_money(stake.strip() or "0", unit)
    stored = _finished(db, game)
    terms = replace(stored.setup.terms, unit=unit)
    setup = replace(stored.setup, stake=check_stake(cents), terms=terms)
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


def reopen(db: Connection, *, night: Number) -> Correction:
    """Opens its table's last closed night again. Games that were begun since become part of it."""
    found = _existing_night(db, night)
    if not found.closed:
        raise Illegal("nothing-changes")
    since = db.execute(
        "SELECT id, night, closed FROM games JOIN nights ON nights.number = night"
        " WHERE games.table_id = ?1 AND first_version >"
        " (SELECT max(first_version) FROM games WHERE night = ?2 AND table_id = ?1)",
        (found.table, night),
    ).fetchall()
    query = "SELECT 1 FROM games WHERE night = ? AND table_id != ?"
    was_played_here = db.execute(query, (night, NO_TABLE)).fetchone()
    if not was_played_here or any(closed for _, _, closed in since):
        raise Illegal("night-too-old")
    edits = [edit(db, "nights", {"number": night}, {"closed": 0})]
    edits += [edit(db, "games", {"id": game}, {"night": night}) for game, _, _ in since]
    subject = Subject(game=_last_game_of(db, night), night=night, count=len(since))
    return Correction("reopen", subject, edits)


def check_may_close_again(db: Connection, reopening: Subject) -> None:
    """A game that was begun or taken up again since the reopening must not be shut in."""
    (over,) = db.execute(
        "SELECT count(*) FROM games WHERE id = ? AND over", (reopening.game,)
    ).fetchone()
    if _last_game_of(db, reopening.night) != reopening.game or not (over or reopening.count):
        raise Illegal("played-since")


def clear_practice(db: Connection, *, night: Number, and_earlier: bool = False) -> Correction:
    """Hides the night's finished games everywhere, and with `and_earlier` all before them too."""
    _existing_night(db, night)
    found = db.execute(
        "SELECT id FROM games WHERE over AND NOT hidden"
        " AND (night = ?1 OR ?2 AND night < ?1 AND imported IS NULL)",
        (night, and_earlier),
    ).fetchall()
    if not found:
        raise Illegal("nothing-changes")
    edits = [edit(db, "games", {"id": game}, {"hidden": 1}) for (game,) in found]
    kind = "all-practice" if and_earlier else "practice"
    return Correction(kind, Subject(night=night, count=len(edits)), edits)


def move_night(db: Connection, *, night: Number, season: Number) -> Correction:
    _existing_night(db, night)
    _check_season_exists(db, season)
    games = db.execute("SELECT id FROM games WHERE night = ?", (night,)).fetchall()
    if not games:
        raise Illegal("nothing-changes")
    edits = [edit(db, "games", {"id": game}, {"season": season}) for (game,) in games]
    return Correction("move", Subject(night=night, season=season), edits)


def begin_season(db: Connection, name: str, today: str | None) -> Correction:
    """Ends the running season. A game that is under way counts for the new one."""
    running = seasons.running(db)
    number = seasons.begin(db, name, today)
    ends_now = today and (running.ends is None or today < running.ends)
    edits = [edit(db, "seasons", {"number": running.number}, {"ends": today})] if ends_now else []
    db.execute("UPDATE games SET season = ? WHERE NOT over", (number,))
    return Correction("season", Subject(season=number), edits)


def drop_season(db: Connection, number: int, by_a_last_day: bool) -> None:
    """Takes back the beginning of the running season. Its games go to the one before."""
    if seasons.running(db).number != number:
        raise Illegal("changed-since")
    db.execute("UPDATE games SET season = ?1 - 1 WHERE season = ?1", (number,))
    db.execute("DELETE FROM seasons WHERE number = ?", (number,))
    if by_a_last_day:  # which would begin it again with the next game
        db.execute("UPDATE seasons SET ends = NULL WHERE number = ?", (number - 1,))


def describe_season(db: Connection, season: Season, holders: dict[str, str | None]) -> Correction:
    """Sets its name, its last day, and the id of whoever holds each cause's share."""
    _check_season_exists(db, season.number)
    if any(one and players.name_of(db, one) is None for one in holders.values()):
        raise Illegal("no-such-player")
    seasons.store_the_first(db)
    cells = {"name": season.name, "ends": season.ends}
    cells |= {f"{cause}_holder": player for cause, player in holders.items()}
    edits = [edit(db, "seasons", {"number": season.number}, cells)]
    return Correction("season-details", Subject(season=season.number), edits)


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


def _existing_night(db: Connection, number: int) -> Night:
    night = history.night(db, number)
    if night is None:
        raise Illegal("no-such-night")
    return night


def _last_game_of(db: Connection, night: int) -> str:
    query = "SELECT id, max(number) FROM games WHERE night = ?"
    return str(db.execute(query, (night,)).fetchone()[0])


def _check_season_exists(db: Connection, number: int) -> None:
    if seasons.find(db, number) is None:
        raise Illegal("no-such-season")
