"""The host's ways to be rid of something: erasing a name, and deleting what was set aside."""

from pathlib import Path

from flask import Blueprint, Response, request

from companion.common.errors import NotFound
from companion.common.json_converter import JsonObject
from companion.server.current import app
from companion.server.downloads import download_made_by_worker
from companion.store.set_aside import delete_folder, files_in, kept_folders
from companion.store.writer import disk_errors_explained

erasing = Blueprint("erasing", __name__, url_prefix="/ui")


@erasing.get("/club/people/<player>/erase")
def what_erasing_reaches(player: str) -> JsonObject:
    return {
        "set_aside": list(map(_described, app.people.set_aside_with([player]))),
        "other_boxes": app.tournaments.has_venues,
    }


@erasing.post("/club/people/<player>/erase")
def erase(player: str) -> JsonObject:
    app.people.erase(player)
    return {}


@erasing.get("/host/set-aside")
def list_set_aside() -> JsonObject:
    folders = kept_folders(app.folder)
    return {"set_aside": list(map(_described, folders))}


@erasing.get("/host/set-aside.zip")
def download_set_aside() -> Response:
    kept = _named(request.args.get("name", ""))
    name = f"cuccu-set-aside{f'-{kept.name}' if kept.name.isdecimal() else ''}.zip"
    return download_made_by_worker(name, "companion.store.set_aside:write_zip", kept)


@erasing.post("/host/set-aside/delete")
def delete_set_aside(*, name: str) -> JsonObject:
    with disk_errors_explained():
        delete_folder(_named(name))
    return {}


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
