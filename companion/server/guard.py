"""Who has sent a request, by key or by cookie, and who may use each route."""

from collections.abc import Callable
from contextlib import suppress
from enum import Enum
from typing import TypeVar

from werkzeug.datastructures import Headers, LanguageAccept
from werkzeug.http import parse_accept_header, parse_cookie

from companion.access.authentication import Authenticator, NoKey, Visitor, WrongKey, fingerprint
from companion.words.wording import LANGUAGES

View = TypeVar("View", bound=Callable[..., object])

_PREFIX = "cuccu-"
_SECONDS = 400 * 24 * 3600  # the longest that Chromium keeps one


class Access(Enum):
    ANYONE = "anyone"
    MEMBER = "member"  # any key of this box
    HALL = "hall"  # may watch every table
    WATCH = "watch"
    PLAY = "play"
    BOOKS = "books"  # the host, and every table if the host has opened them
    HOST = "host"


def allow(access: Access) -> Callable[[View], View]:
    """Every view states its rule. One that does not is for the host alone."""

    def mark(view: View) -> View:
        view.access = access  # type: ignore[attr-defined]
        return view

    return mark


def admit(
    authenticator: Authenticator, method: str, headers: Headers, access: Access, table: int
) -> Visitor:
    """Returns the sender of a request, or refuses one who lacks that `access` to `table`."""
    visitor = identify(authenticator, headers)
    if not visitor.roles:
        raise NoKey("no-key")
    if visitor.device and method not in ("GET", "HEAD", "OPTIONS"):
        check_origin(headers)
    allowed = {
        Access.MEMBER: True,
        Access.HALL: visitor.watches_all,
        Access.WATCH: visitor.watches(table),
        Access.PLAY: visitor.plays_at(table),
        Access.BOOKS: visitor.reads_books,
        Access.HOST: visitor.is_host,
    }
    if not allowed[access]:
        raise WrongKey("books-private" if access is Access.BOOKS else "wrong-key")
    return visitor


def check_origin(headers: Headers) -> None:
    """Refuses a write that another site's page sent with a phone's cookie."""
    host = headers.get("Host", "").lower()
    if headers.get("Origin", "").lower() not in (f"http://{host}", f"https://{host}"):
        raise WrongKey("other-site")


def language_of(headers: Headers) -> str:
    """The phone's first language that we speak, in whatever regional form."""
    accepted = parse_accept_header(headers.get("Accept-Language"), LanguageAccept)
    spoken = (tag.lower().replace("_", "-").partition("-")[0] for tag, weight in accepted if weight)
    return next((language for language in spoken if language in LANGUAGES), LANGUAGES[0])


def identify(authenticator: Authenticator, headers: Headers) -> Visitor:
    """Finds the sender by its key or its cookie. A stranger has no roles."""
    scheme, _, key = headers.get("Authorization", "").partition(" ")
    with suppress(NoKey):
        if scheme.lower() == "bearer":
            return authenticator.by_key(key.strip())
        if cookie := authenticator.own_cookie(sent_cookies(headers)):
            return authenticator.by_cookie(cookie)
    return Visitor(frozenset())


def sent_cookies(headers: Headers) -> list[str]:
    """The values of the cookies that a phone holds from any box."""
    sent = parse_cookie(headers.get("Cookie")).items(multi=True)
    return [value for name, value in sent if name.startswith(_PREFIX)]


def cookie_line(cookie: str) -> str:
    """The value of a Set-Cookie header.

    Every box's hotspot has the same address, so a browser keeps all their cookies together. Each
    therefore has a name of its own, and a box looks through them for the one that it gave.
    """
    # Max-Age alone: a Pi's date may be years behind, and would expire the cookie at once.
    attributes = f"Max-Age={_SECONDS}; Path=/; HttpOnly; SameSite=Lax"
    return f"{_PREFIX}{fingerprint(cookie)[:8]}={cookie}; {attributes}"
