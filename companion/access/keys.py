"""The installation's keys, kept outside the database so that a printed code outlives it."""

import json
import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from companion.common.errors import Refusal
from companion.store.atomic_files import write_whole

# Easy to read out and to type, and never mistaken for a command-line option.
_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"
_KEY_LENGTH = 22  # 108 bits


@dataclass(frozen=True, repr=False)
class Keys:
    host: str
    watch: str
    tables: Mapping[str, str]


def load_keys(path: Path) -> Keys:
    """The keys in `path`, made on first use."""
    if not path.exists():
        # The daemon and `cuccu keys` may both get here.
        _write(path, Keys(_new_key(), _new_key(), {"1": _new_key()}), overwrite=False)
    try:
        stored = json.loads(path.read_bytes())
        keys = Keys(stored["host"], stored["watch"], dict(stored["tables"]))
        every = (keys.host, keys.watch, keys.tables["1"], *keys.tables.values())
    except (ValueError, KeyError, TypeError):
        raise Refusal("bad-keys", path=str(path)) from None
    if not all(isinstance(key, str) and key for key in every):
        raise Refusal("bad-keys", path=str(path))
    return keys


def renew_keys(path: Path, old: Keys) -> Keys:
    keys = Keys(_new_key(), _new_key(), {table: _new_key() for table in old.tables})
    _write(path, keys, overwrite=True)
    return keys


def with_tables(path: Path, old: Keys, count: int) -> Keys:
    more = {str(table): _new_key() for table in range(len(old.tables) + 1, count + 1)}
    keys = Keys(old.host, old.watch, {**old.tables, **more})
    _write(path, keys, overwrite=True)
    return keys


def _new_key() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(_KEY_LENGTH))


def _write(path: Path, keys: Keys, *, overwrite: bool) -> None:
    write_whole(path, json.dumps(vars(keys)).encode(), overwrite=overwrite)
