"""Files that are downloaded, and those that are uploaded in parts."""

from collections.abc import Iterable
from pathlib import Path

from flask import Response, request

from companion.common.errors import Unreadable
from companion.documents.worker_process import in_worker_process
from companion.operating_system import open_and_delete, patiently
from companion.server import current
from companion.server.current import app
from companion.store.data_folder import discard
from companion.store.database import random_id
from companion.store.writer import disk_errors_explained

_KINDS = {
    "csv": "text/csv",
    "cuccu": "text/plain",
    "html": "text/html",
    "json": "application/json",
    "pdf": "application/pdf",
    "sqlite": "application/vnd.sqlite3",
    "txt": "text/plain",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "zip": "application/zip",
}

MAX_BACKUP_BYTES = 2_000_000_000


def download(content: str | bytes | Iterable[bytes], name: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, mimetype=_KINDS[name.rpartition(".")[2]], headers=headers)


def download_scratch(path: Path, name: str) -> Response:
    """Takes the file out of its draft's folder, which may then go. It need not fit in memory."""
    size, taken = path.stat().st_size, app.folder.path / f"draft-{random_id()}"
    file = open_and_delete(patiently(path.rename, taken))
    response = download(iter(lambda: file.read(65_536), b""), name)
    response.content_length = size
    response.call_on_close(file.close)
    return response


def download_made_by_worker(name: str, function: str, *arguments: object) -> Response:
    """`function` gets the path to write to, and then the `arguments`."""
    with disk_errors_explained(), app.folder.draft(name) as draft:
        in_worker_process(function, draft, *arguments)
        return download_scratch(draft, name)


def receive_part(file: Path, most: int = MAX_BACKUP_BYTES) -> bool:
    """Adds the request's part, and says if it was the last. The first empties the file's folder."""
    part, offset, size = request.get_data(), current.number("offset"), current.number("size")
    if size > most:
        raise Unreadable("too-large", high=most)
    if not offset:
        discard(file.parent)
    file.parent.mkdir(parents=True, exist_ok=True)
    with file.open("ab") as arriving:
        if arriving.tell() != offset or offset + len(part) > size:
            raise Unreadable("part-missing")
        arriving.write(part)
    return offset + len(part) == size
