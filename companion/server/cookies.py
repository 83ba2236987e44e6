"""The cookie by which a box knows a phone.

Every box's hotspot has the same address, so a browser keeps all their cookies together. Each
therefore has a name of its own, and a box looks through them for the one that it gave.
"""

from werkzeug.datastructures import Headers
from werkzeug.http import parse_cookie

from companion.access.authentication import fingerprint

_PREFIX = "cuccu-"
_SECONDS = 400 * 24 * 3600  # the longest that Chromium keeps one


def sent_cookies(headers: Headers) -> list[str]:
    """The values of the cookies that a phone holds from any box."""
    sent = parse_cookie(headers.get("Cookie")).items(multi=True)
    return [value for name, value in sent if name.startswith(_PREFIX)]


def cookie_line(cookie: str) -> str:
    """The value of a Set-Cookie header."""
    # Max-Age alone: a Pi's date may be years behind, and would expire the cookie at once.
    attributes = f"Max-Age={_SECONDS}; Path=/; HttpOnly; SameSite=Lax"
    return f"{_PREFIX}{fingerprint(cookie)[:8]}={cookie}; {attributes}"
