"""Importing a sheet of results: it is uploaded, the host sees what was understood, and agrees."""

import pickle
import re
from pathlib import Path
from typing import Annotated, Literal

from flask import Blueprint

from companion.club import history
from companion.club.paper.results import MAX_RESULTS_BYTES, Results
from companion.club.paper.sheet_import import import_results, offer
from companion.common.errors import Illegal, Unreadable
from companion.common.json_converter import JsonObject, to_json
from companion.common.money import read_unit
from companion.documents.worker_process import in_worker_process
from companion.server import current
from companion.server.current import app
from companion.server.file_transfers import receive_part
from companion.store.data_folder import discard
from companion.store.database import random_id
from companion.store.writer import disk_errors_explained
from companion.words.wording import Wording

_READER = "companion.documents.results.reader:read_results"
# The refusals that the host can answer, with `dates`, `sheet` or `unit`.
_QUESTIONS = (
    "results-date-order",
    "results-several-sheets",
    "results-which-currency",
    "results-no-cents",
)

results = Blueprint("results", __name__, url_prefix="/ui/host/files")


@results.post("/sheet")
def upload_sheet() -> JsonObject:
    """It arrives in parts."""
    with disk_errors_explained():
        receive_part(_folder() / "sheet", MAX_RESULTS_BYTES)
    return {}


@results.post("/read-sheet")
def read_sheet(
    *,
    sheet: str | None = None,
    dates: Literal["day-first", "month-first"] | None = None,
    unit: Annotated[str, read_unit] | None = None,
) -> JsonObject:
    """Says what it would bring, or asks a question. The `reading` is kept until it is agreed to."""
    with app.writer.reading() as db:
        choices = {"sheet": sheet, "dates": dates, "unit": unit or history.usual_unit(db)}
    try:
        read = in_worker_process(_READER, _kept("sheet"), **choices)
    except Unreadable as refusal:
        if refusal.code not in _QUESTIONS:
            raise
        message = Wording(current.language()).refusal(refusal)
        return {"question": {"code": refusal.code, "message": message, **refusal.details}}
    with disk_errors_explained():
        (_folder() / (reading := random_id())).write_bytes(pickle.dumps(read))
    with app.writer.reading() as db:
        return {**to_json(offer(db, read, {}, ())), "unit": choices["unit"], "reading": reading}


@results.post("/offer-sheet")
def offer_sheet(
    *, reading: str, matches: dict[str, str] | None = None, also: frozenset[int] = frozenset()
) -> JsonObject:
    """What it would bring, now that the host has said who is who, or which games to add."""
    with app.writer.reading() as db:
        offered: JsonObject = to_json(offer(db, _reading(reading), matches or {}, also))
    return offered


@results.post("/import-sheet")
def import_sheet(
    *, reading: str = "", matches: dict[str, str] | None = None, also: frozenset[int] = frozenset()
) -> JsonObject:
    """With no `reading`, it cancels."""
    count, tables = 0, app.tables
    if reading:
        read = _reading(reading)
        count = import_results(
            app.writer, read, matches or {}, also, tables.today(), tables.refresh
        )
    discard(_folder())
    return {"count": count}


def _reading(name: str) -> Results:
    if not re.fullmatch("[0-9a-f]{16}", name):  # so that only our own file is unpickled
        raise Illegal("no-results")
    read: Results = pickle.loads(_kept(name))
    return read


def _folder() -> Path:
    """The next upload empties it."""
    return app.folder.uploads / "results"


def _kept(name: str) -> bytes:
    if not (file := _folder() / name).exists():
        raise Illegal("no-results")
    with disk_errors_explained():
        return file.read_bytes()
