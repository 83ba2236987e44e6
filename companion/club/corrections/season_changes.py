"""Beginning a season, and changing its name, its last day or its league."""

from sqlite3 import Connection

from companion.common.errors import Illegal
from companion.game.setup import MAX_PLAYERS
from companion.store import players, seasons
from companion.store.seasons import League, Season
from companion.store.trail import Correction, Subject, edit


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
    check_season_exists(db, season.number)
    if any(one and players.name_of(db, one) is None for one in holders.values()):
        raise Illegal("no-such-player")
    seasons.store_the_first(db)
    cells = {"name": season.name, "ends": season.ends}
    cells |= {f"{cause}_holder": player for cause, player in holders.items()}
    edits = [edit(db, "seasons", {"number": season.number}, cells)]
    return Correction("season-details", Subject(season=season.number), edits)


def choose_league(db: Connection, season: int, league: League) -> Correction:
    check_season_exists(db, season)
    if league.ranked_by == "points" and not league.has_points:
        raise Illegal("needs-points")
    if len(league.for_places) > MAX_PLAYERS:
        raise Illegal("too-many-places", high=MAX_PLAYERS)
    seasons.store_the_first(db)
    edits = [edit(db, "seasons", {"number": season}, {"league": league.stored})]
    return Correction("league", Subject(season=season), edits)


def check_season_exists(db: Connection, number: int) -> None:
    if seasons.find(db, number) is None:
        raise Illegal("no-such-season")
