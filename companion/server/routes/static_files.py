"""Scripts, styles and pictures."""

import gzip
from functools import cache

from flask import Blueprint, Response

from companion.common.errors import NotFound
from companion.server.guard import Access, allow
from companion.server.rendering import packed, release, static_files

_KINDS = {"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}

assets = Blueprint("assets", __name__)


@assets.get("/static/<of_release>/<path:name>")
@allow(Access.ANYONE)
def static_file(of_release: str, name: str) -> Response:
    if name not in static_files():
        raise NotFound("not-found")
    response = packed(*_contents(name), _KINDS.get(name.rpartition(".")[2], "text/plain"))
    if of_release == release():
        response.headers["Cache-Control"] = "max-age=31536000, immutable"
    return response


@assets.get("/ui/release")
@allow(Access.ANYONE)
def current_release() -> dict[str, str]:
    """For a page that was open while the box was upgraded."""
    return {"release": release()}


@cache
def _contents(name: str) -> tuple[bytes, bytes]:
    plain = static_files()[name].read_bytes()
    return plain, gzip.compress(plain, mtime=0)
