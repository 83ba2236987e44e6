"""Who is asking, and what they may do. Answered from memory, so the event loop may ask."""

import hashlib
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from sqlite3 import Connection

from companion.access.keys import Keys, load_keys, renew_keys, with_tables
from companion.common.errors import Refusal
from companion.store.devices import load_devices, save_device
from companion.store.writer import NotSaved, Writer

HOST = "host"
WATCH = "watch"


class NoKey(Refusal):
    """Nothing that this box knows was shown."""


class WrongKey(Refusal):
    """The key is known, but not for this."""


@dataclass(frozen=True)
class Visitor:
    roles: frozenset[str]  # HOST, WATCH, or the number of a table
    device: str | None = None  # None for a program that sent a key

    @property
    def is_host(self) -> bool:
        return HOST in self.roles

    def plays_at(self, table: int) -> bool:
        return self.is_host or str(table) in self.roles

    @property
    def tables(self) -> list[int]:
        return sorted(int(role) for role in self.roles if role.isdigit())

    @property
    def watches_all(self) -> bool:
        return self.is_host or WATCH in self.roles

    def watches(self, table: int) -> bool:
        return self.watches_all or self.plays_at(table)


class Authenticator:
    def __init__(self, keys_path: Path, writer: Writer) -> None:
        self._keys_path = keys_path
        self._writer = writer
        self.keys = keys = load_keys(keys_path)
        self._roles: dict[str, str] = {}
        self._replace_keys(lambda: keys)
        self._devices = writer.run(load_devices, patient=True)

    def by_key(self, key: str) -> Visitor:
        return self._visitor(frozenset([_fingerprint(key)]), None)

    def by_cookie(self, cookie: str) -> Visitor:
        device = _fingerprint(cookie)
        return self._visitor(self._devices.get(device, frozenset()), device)

    def join(self, key: str, cookie: str | None) -> str:
        """Give a device the key's role on top of those it has. Returns its cookie."""
        self.by_key(key)
        if cookie is None or not self.knows(cookie):
            cookie = secrets.token_urlsafe(24)
        device = _fingerprint(cookie)
        if _fingerprint(key) not in self._devices.get(device, ()):
            self._writer.run(lambda db: self._grant(db, device, key))
        return cookie

    def knows(self, cookie: str) -> bool:
        return _fingerprint(cookie) in self._devices

    def make_host(self, cookie: str) -> None:
        self._writer.run(lambda db: self._grant(db, _fingerprint(cookie), self.keys.host))

    def renew(self, host: Visitor) -> None:
        """New keys for all. Every phone must scan again, but for the host's that asked."""

        def job(db: Connection) -> None:
            self._replace_keys(lambda: renew_keys(self._keys_path, self.keys))
            if host.device:
                self._grant(db, host.device, self.keys.host)

        self._writer.run(job)

    def add_tables(self, count: int) -> None:
        """Until there are that many. The keys that exist stay as they are."""
        self._writer.run(
            lambda _: self._replace_keys(lambda: with_tables(self._keys_path, self.keys, count))
        )

    def _replace_keys(self, write: Callable[[], Keys]) -> None:
        try:
            keys = write()
        except OSError as error:
            raise NotSaved("disk-failed", text=error.strerror) from error
        named = {HOST: keys.host, WATCH: keys.watch, **keys.tables}
        self.keys, self._roles = keys, {_fingerprint(key): role for role, key in named.items()}

    def _grant(self, db: Connection, device: str, key: str) -> None:
        shown = self._devices.get(device, frozenset()) | {_fingerprint(key)}
        for forgotten in save_device(db, device, shown):
            del self._devices[forgotten]
        self._devices[device] = shown

    def _visitor(self, shown: frozenset[str], device: str | None) -> Visitor:
        known = self._roles
        roles = frozenset(known[key] for key in shown if key in known)
        if not roles:
            raise NoKey("no-key")
        return Visitor(roles, device)


def _fingerprint(secret: str) -> str:
    """Safe to store and to show, and comparing two leaks nothing about the secret."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()[:24]
