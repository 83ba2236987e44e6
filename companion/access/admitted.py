"""The phones that have joined, and whether they may read the books.

It is a file beside the keys, so that no backup can let anybody in.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from sqlite3 import Connection

from companion.common.errors import Refusal
from companion.common.json_fields import Fields
from companion.store.copies import small_files
from companion.store.data_folder import DataFolder
from companion.store.settings import forget_setting, load_setting

MAX_PHONES = 10_000


@dataclass(frozen=True)
class Admitted:
    # The fingerprints of the keys that each has shown, the oldest phone first.
    phones: Mapping[str, frozenset[str]] = field(default_factory=dict)
    open_books: bool = False

    def with_phone(self, device: str, shown: frozenset[str]) -> "Admitted":
        others = [phone for phone in self.phones.items() if phone[0] != device]
        return replace(self, phones=dict([*others, (device, shown)][-MAX_PHONES:]))


def load_admitted(folder: DataFolder) -> Admitted:
    """Nobody, if the file cannot be understood."""
    stored = Fields(folder.noted("admitted"))
    try:
        return Admitted(
            _phones(stored.required("phones", dict)), stored.required("open_books", bool)
        )
    except Refusal:
        return Admitted()


def save_admitted(folder: DataFolder, admitted: Admitted) -> None:
    phones = {device: " ".join(sorted(shown)) for device, shown in admitted.phones.items()}
    stored = {"phones": phones, "open_books": admitted.open_books}
    small_files.write(folder.admitted, json.dumps(stored).encode())


def take_phones_from_database(db: Connection, folder: DataFolder) -> None:
    """Finishes the upgrade from 0.2.0, which kept them there."""
    if phones := load_setting(db, "phones"):
        if not small_files.exists(folder.admitted):
            save_admitted(folder, Admitted(_phones(phones)))
        forget_setting(db, "phones")


def _phones(stored: dict[str, object]) -> dict[str, frozenset[str]]:
    return {device: frozenset(Fields(stored).required(device, str).split()) for device in stored}
