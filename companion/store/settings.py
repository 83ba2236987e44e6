"""What a page can change, as named JSON objects."""

import json
from collections.abc import Mapping
from sqlite3 import Connection
from typing import Any


def load_setting(db: Connection, name: str) -> dict[str, Any]:
    row = db.execute("SELECT value FROM settings WHERE name = ?", (name,)).fetchone()
    return dict(json.loads(row[0])) if row else {}


def save_setting(db: Connection, name: str, value: Mapping[str, Any]) -> None:
    db.execute("REPLACE INTO settings VALUES (?, ?)", (name, json.dumps(value)))


def forget_setting(db: Connection, name: str) -> None:
    db.execute("DELETE FROM settings WHERE name = ?", (name,))
