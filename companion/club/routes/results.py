"""Importing a sheet of results: it is uploaded, the host sees what was understood, and agrees."""

import hashlib
from pathlib import Path
from typing import Annotated, Literal

from flask import Blueprint

from companion.club import history
from companion.club.paper.results import MAX_RESULTS_BYTES
from companion.club.paper.sheet_import import import_results, offer
from companion.common.errors import Illegal, Unreadable
from companion.common.json_converter import JsonObject, to_json
from companion.common.money import read_unit
from companion.documents.worker_process import in_worker_process
from companion.server import current
from companion.server.current import app
from companion.server.file_transfers import receive_part
from companion.store.data_folder import discard
from companion.store.writer import disk_errors_explained
from companion.words.wording import Wording

# The refusals that the host can answer, with `dates` or `sheet`.
_QUESTIONS = ("results-date-order", "results-several-sheets")

results = Blueprint("results", __name__, url_prefix="/ui/host/files")


@results.post("/sheet")
def upload_sheet() -> JsonObject:
    """It arrives in parts. The last is answered with a digest, by which `/results` names it."""
    with disk_errors_explained():
        is_whole = receive_part(_upload(), MAX_RESULTS_BYTES)
        return {"file": _digest(_upload().read_bytes())} if is_whole else {}


@results.post("/results")
def read_or_import(
    *,
    file: str = "",
    sheet: str | None = None,
    dates: Literal["day-first", "month-first"] | None = None,
    unit: Annotated[str, read_unit] | None = None,
    matches: dict[str, str] | None = None,
) -> JsonObject:
    """Says what the sheet would bring, or with `matches` brings it. With no `file`, it cancels."""
    if not file:
        discard(_upload().parent)
        return {}
    with disk_errors_explained():
        if not _upload().exists() or _digest(data := _upload().read_bytes()) != file:
            raise Illegal("no-results")
    with app.writer.reading() as db:
        unit = unit or history.usual_unit(db)
    try:
        read = in_worker_process(
            "companion.documents.results_sheet:read_results",
            data,
            sheet=sheet,
            dates=dates,
            unit=unit,
        )
    except Unreadable as refusal:
        if refusal.code not in _QUESTIONS:
            raise
        message = Wording(current.language()).refusal(refusal)
        return {"question": {"code": refusal.code, "message": message, **refusal.details}}
    if matches is None:
        with app.writer.reading() as db:
            return {**to_json(offer(db, read)), "unit": unit}
    count = import_results(app.writer, read, matches, app.tables.today(), app.tables.refresh)
    discard(_upload().parent)
    return {"count": count}


def _upload() -> Path:
    return app.folder.uploads / "results" / "sheet"


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
