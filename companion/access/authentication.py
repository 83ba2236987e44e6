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
        self._listeners: list[Callable[[], None]] = []
        self._roles: dict[str, str] = {}
        self._replace_keys(lambda: keys)
        self._devices = writer.run(load_devices, patient=True)

    def by_key(self, key: str) -> Visitor:
        if role := self._roles.get(fingerprint(key)):
            return Visitor(frozenset([role]))
        raise NoKey("no-key")

    def by_cookie(self, cookie: str) -> Visitor:
        device = fingerprint(cookie)
        if roles := self._roles_of(device):
            return Visitor(roles, device)
        raise NoKey("no-key")

    def own_cookie(self, cookies: list[str]) -> str | None:
        """Finds the cookie that this box gave, among those that a phone holds from any box."""
        known = [cookie for cookie in cookies if fingerprint(cookie) in self._devices]
        # A backup from another box brings that box's phones, with no roles here.
        return max(known, key=lambda one: len(self._roles_of(fingerprint(one))), default=None)

    def phones(self) -> dict[str, Visitor]:
        """The phones that have a role, the newest first."""
        every = ((device, self._roles_of(device)) for device in reversed(self._devices.copy()))
        return {device: Visitor(roles, device) for device, roles in every if roles}

    def listen(self, listener: Callable[[], None]) -> None:
        """`listener` is called after anyone has lost a role, and must return at once."""
        self._listeners.append(listener)

    def join(self, key: str, own_cookie: str | None) -> str:
        """Gives a phone the key's role on top of those it has. Returns its cookie."""
        self.by_key(key)
        cookie = own_cookie or new_cookie()
        device = fingerprint(cookie)
        if fingerprint(key) not in self._devices.get(device, ()):
            self._writer.run(lambda db: self._grant(db, device, key))
        return cookie

    def make_host(self, device: str) -> None:
        self._writer.run(lambda db: self._grant(db, device, self.keys.host))

    def remove(self, device: str) -> None:
        """Takes every role from a phone. It keeps its cookie, for when it is let in again."""
        self._writer.run(lambda db: self._save(db, device, frozenset()))
        self._announce()

    def renew(self, host: Visitor) -> None:
        """Replaces every key. Every phone must scan again, but for the host's that asked."""

        def job(db: Connection) -> None:
            self._replace_keys(lambda: renew_keys(self._keys_path, self.keys))
            if host.device:
                self._grant(db, host.device, self.keys.host)

        self._writer.run(job)
        self._announce()

    def add_tables(self, count: int) -> None:
        """Makes keys until there are `count` tables. The keys that exist stay as they are."""
        self._writer.run(
            lambda _: self._replace_keys(lambda: with_tables(self._keys_path, self.keys, count))
        )

    def _replace_keys(self, write: Callable[[], Keys]) -> None:
        try:
            keys = write()
        except OSError as error:
            raise NotSaved("disk-failed", text=error.strerror) from error
        named = {HOST: keys.host, WATCH: keys.watch, **keys.tables}
        self.keys, self._roles = keys, {fingerprint(key): role for role, key in named.items()}

    def _grant(self, db: Connection, device: str, key: str) -> None:
        self._save(db, device, self._devices.get(device, frozenset()) | {fingerprint(key)})

    def _save(self, db: Connection, device: str, shown: frozenset[str]) -> None:
        for forgotten in save_device(db, device, shown):
            del self._devices[forgotten]
        self._devices[device] = shown

    def _roles_of(self, device: str) -> frozenset[str]:
        known = self._roles
        return frozenset(known[key] for key in self._devices.get(device, ()) if key in known)

    def _announce(self) -> None:
        for listener in self._listeners:
            listener()


def new_cookie() -> str:
    return secrets.token_urlsafe(24)


def phone_label(device: str) -> str:
    """A few letters by which the host and a phone's owner can tell that they mean the same one."""
    return f"{device[:3]}-{device[3:6]}".upper()


def fingerprint(secret: str) -> str:
    """A digest of a key or a cookie, which is safe to store, to show and to compare."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()[:24]
