"""Importing another box's history: its backup is uploaded, and the host matches its people."""

import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from sqlite3 import Connection

from flask import Blueprint

from companion.club import importing as history
from companion.club.history_json import candidate_to_json, night_to_json, past_seat_to_json
from companion.common.errors import Illegal, Unreadable
from companion.common.json_fields import Fields, JsonObject
from companion.server import current
from companion.server.current import app
from companion.server.uploads import receive_part
from companion.store import players, statistics
from companion.store.copies.erasure import erase_again
from companion.store.copies.examination import AT_REST, examine
from companion.store.copies.mirror import Mirrored
from companion.store.database import open_database, rows
from companion.store.writer import disk_errors_explained
from companion.system.trial_load import trial_load

importing = Blueprint("importing", __name__, url_prefix="/ui")


@importing.post("/host/files/history")
def upload_history() -> JsonObject:
    """It arrives in parts, as a backup does. The last is answered with what it would bring."""
    arriving = _upload().with_name("arriving.sqlite")
    with disk_errors_explained():
        if not receive_part(arriving):
            return {}
        if not _brought_up_to_date(arriving):
            _forget_upload()
            raise Unreadable("not-a-backup")
        arriving.rename(_upload())
    with _other_history() as other, app.writer.reading() as db:
        offer = history.offer(db, other)
        return {
            "new_games": len(offer.new),
            "finished_games": len(offer.finished_there),
            "known_games": offer.known,
            "heats": offer.heats,
            "differing": [
                {"game": game, **_where(db, copy)}
                | {"ours": _result(db, copy), "theirs": _result(other, game)}
                for game, copy in offer.differing.items()
            ],
            "people": [
                {
                    "player": one.id,
                    "name": one.name,
                    "games": one.games,
                    "candidates": list(map(candidate_to_json, one.candidates)),
                }
                for one in history.strangers(db, other, offer)
            ],
        }


@importing.post("/host/files/import")
def import_history() -> JsonObject:
    """`matches` gives the id here of each person there who is not new. Without it, it cancels."""
    given, added = current.optional("matches", dict), 0
    if given is not None:
        matches = {theirs: Fields(given).required(theirs, str) for theirs in given}
        chosen = Fields(current.optional("takes_theirs", dict) or {})
        takes_theirs = {game: chosen.required(game, bool) for game in chosen.values}
        with _other_history() as other:
            added = history.import_history(app.writer, app.tables, other, matches, takes_theirs)
    _forget_upload()
    return {"count": added}


def _forget_upload() -> None:
    shutil.rmtree(_upload().parent, ignore_errors=True)


def _where(db: Connection, game: str) -> JsonObject:
    night = statistics.night(db, rows(db, "SELECT night FROM games WHERE id = ?", game)[0]["night"])
    assert night
    return {"night": night_to_json(night), "number": statistics.place_in_its_night(db, game)}


def _result(db: Connection, game: str) -> JsonObject:
    seats = list(map(past_seat_to_json, statistics.seats_of(db, game)))
    return rows(db, "SELECT unit FROM games WHERE id = ?", game)[0] | {"seats": seats}


def _upload() -> Path:
    return app.folder.uploads / "import" / "history.sqlite"


def _brought_up_to_date(backup: Path) -> bool:
    """False unless it is a sound database of ours, whose games can all be read.

    Whoever has been erased here is erased in it too.
    """
    if not examine(backup, AT_REST, whole=True).is_sound:
        return False
    with app.writer.reading() as here:
        erased = players.erased_ids(here)
    with closing(open_database(backup)) as db:
        if trial_load(db, every_game=True):
            return False
        erase_again(db, {*erased, *players.as_known_here(db, erased)})
    return True


@contextmanager
def _other_history() -> Iterator[Connection]:
    if not _upload().exists():
        raise Illegal("no-history")
    with closing(Mirrored(_upload(), AT_REST)) as other:
        yield other
