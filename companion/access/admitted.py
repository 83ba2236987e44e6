"""The phones that have joined, and whether they may read the books.

It is a file beside the keys, so that no backup can let anybody in.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from sqlite3 import Connection

from companion.common.errors import Refusal
from companion.common.json_converter import from_json, to_json
from companion.store import small_files
from companion.store.data_folder import DataFolder
from companion.store.settings import forget_setting, load_setting

MAX_PHONES = 10_000


@dataclass(frozen=True)
class Admitted:
    # The fingerprints of the keys that each has shown, between spaces. The oldest phone is first.
    phones: Mapping[str, str] = field(default_factory=dict)
    open_books: bool = False

    def shown_by(self, device: str) -> frozenset[str]:
        return frozenset(self.phones.get(device, "").split())

    def with_phone(self, device: str, shown: frozenset[str]) -> "Admitted":
        others = [phone for phone in self.phones.items() if phone[0] != device]
        return replace(
            self, phones=dict([*others, (device, " ".join(sorted(shown)))][-MAX_PHONES:])
        )


def load_admitted(folder: DataFolder) -> Admitted:
    """Nobody, if the file cannot be understood."""
    try:
        return from_json(Admitted, folder.noted("admitted"))
    except Refusal:
        return Admitted()


def save_admitted(folder: DataFolder, admitted: Admitted) -> None:
    small_files.write(folder.admitted, json.dumps(to_json(admitted)).encode())


def take_phones_from_database(db: Connection, folder: DataFolder) -> None:
    """Finishes the upgrade from 0.2.0, which kept them there."""
    if phones := load_setting(db, "phones"):
        if not small_files.exists(folder.admitted):
            save_admitted(folder, Admitted(phones))
        forget_setting(db, "phones")
