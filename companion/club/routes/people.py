"""/ui: whom a typed name could mean, erasing a person, and the files set aside that hold names."""

from pathlib import Path
from typing import Annotated

from flask import Blueprint, Response, request

from companion.club import history
from companion.club.corrections import names
from companion.club.corrections.names import Answer, Who
from companion.club.name_search import Person, candidate
from companion.club.routes.corrections import make
from companion.common.errors import NotFound
from companion.common.json_converter import INLINE, JsonObject, to_json
from companion.game.setup import read_name
from companion.server import current
from companion.server.current import app
from companion.server.file_transfers import download_made_by_worker
from companion.server.guard import Access, allow
from companion.store import players
from companion.store.set_aside import delete_folder, files_in, kept_folders
from companion.store.writer import disk_errors_explained

people = Blueprint("people", __name__, url_prefix="/ui")


@people.get("/club/people/<player>/erase")
def what_erasing_reaches(player: str) -> JsonObject:
    return {
        "set_aside": list(map(_described, app.people.set_aside_with([player]))),
        "other_boxes": app.tournaments.has_venues,
    }


@people.post("/club/people/<player>/erase")
def erase(player: str) -> JsonObject:
    app.people.erase(player)
    return {}


@people.get("/host/set-aside")
def list_set_aside() -> JsonObject:
    folders = kept_folders(app.folder)
    return {"set_aside": list(map(_described, folders))}


@people.get("/host/set-aside.zip")
def download_set_aside() -> Response:
    kept = _named(request.args.get("name", ""))
    name = f"cuccu-set-aside{f'-{kept.name}' if kept.name.isdecimal() else ''}.zip"
    return download_made_by_worker(name, "companion.store.set_aside:write_zip", kept)


@people.post("/host/set-aside/delete")
def delete_set_aside(*, name: str) -> JsonObject:
    with disk_errors_explained():
        delete_folder(_named(name))
    return {}


@people.get("/club/paper")
def for_a_game_on_paper() -> JsonObject:
    """What its form begins with."""
    with app.writer.reading() as db:
        regulars = [to_json(Person(*one)) for one in players.regulars(db)]
        return {"regulars": regulars, "unit": history.usual_unit(db)}


@people.get("/tables/<int:table>/who")
@allow(Access.PLAY)
def choices(table: int) -> JsonObject:
    """For a name typed over a `seat` or a `player`, or with neither for a newcomer's."""
    now, seat = app.table(table).snapshot, current.number("seat")
    typed = read_name(request.args.get("name", ""), seat or 1)
    old = names.sitter(now, seat) if seat else request.args.get("player")
    with app.writer.reading() as db:
        if old:
            found = names.choices_for_change(db, now, old, typed, current.source())
        else:
            found = names.choices_for_newcomer(db, now, typed)
        label = players.label_of(db, old or "")
    asked = {"typed": typed, "old": old, "old_name": label, "game": now.game_id}
    return asked | {"choices": to_json(found)}


@people.post("/tables/<int:table>/name")
@allow(Access.PLAY)
def type_over(
    table: int, *, chosen: Annotated[Answer, INLINE], agreed: str | None = None
) -> JsonObject:
    at, source = app.table(table), current.source()
    return make(lambda db: names.type_over(db, at.snapshot, chosen, source), agreed)


@people.post("/tables/<int:table>/newcomer")
@allow(Access.PLAY)
def add_newcomer(table: int, *, who: Annotated[Who, INLINE]) -> JsonObject:
    """Someone who is not any of those whom their name could mean."""
    return {**to_json(app.writer.run(lambda db: candidate(db, names.add(db, who.typed))))}


def _named(name: str) -> Path:
    for kept in kept_folders(app.folder):
        if kept.name == name:
            return kept
    raise NotFound("not-found")


@disk_errors_explained()
def _described(kept: Path) -> JsonObject:
    files = files_in(kept)
    return {
        "name": kept.name,
        "files": [file.name for file in files if ".sqlite-" not in file.name],
        "bytes": sum(file.stat().st_size for file in files),
    }
