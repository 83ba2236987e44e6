"""The daemon's own log, for bug reports. It may not read the journal, so it keeps this too.

Nothing is filtered out of it: only our own sentences, numbers and places in the code ever go in.
So it holds no key or name, not even one that has since been renewed or erased.
"""

import errno
import logging
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from companion.common.errors import Refusal
from companion.store.data_folder import DataFolder
from companion.store.small_files import read_plain

LEFT_OUT = "…"
_FILE, _BYTES = "log.txt", 64_000


class _Handler(RotatingFileHandler):
    def format(self, record: logging.LogRecord) -> str:
        when = logging.Formatter().formatTime(record, "%Y-%m-%d %H:%M:%S")
        lines = [f"{when} {record.levelname} {_place(record.pathname, record.lineno)}"]
        # A library may have put anything into its sentence.
        if record.name.startswith("companion."):
            values = record.args if isinstance(record.args, tuple) else (record.args,)  # one dict
            lines[0] += " " + str(record.msg) % tuple(map(_harmless, values))
        if record.exc_info and record.exc_info[1]:
            lines += _trace(record.exc_info[1])
        return "\n".join(lines)

    def handleError(self, record: logging.LogRecord) -> None:
        """The card may be full, and the journal has the record anyway."""


@contextmanager
def keeping_a_log(folder: DataFolder) -> Iterator[None]:
    handler = _Handler(
        folder.path / _FILE, maxBytes=_BYTES, backupCount=1, encoding="utf-8", delay=True
    )
    logging.getLogger().addHandler(handler)
    try:
        yield
    except Exception as error:
        cause = (type(error), error, error.__traceback__)
        said = "The daemon has stopped"
        handler.handle(logging.LogRecord(__name__, logging.ERROR, __file__, 0, said, (), cause))
        raise
    finally:
        logging.getLogger().removeHandler(handler)
        with suppress(OSError):
            handler.close()


def read_log(folder: DataFolder) -> str:
    parts = (read_plain(folder.path / name) or b"" for name in (f"{_FILE}.1", _FILE))
    return b"".join(parts).decode(errors="replace")


def _harmless(value: object) -> object:
    if isinstance(value, BaseException):
        return _kind(value)
    return value if isinstance(value, int | float) else LEFT_OUT


def _kind(error: BaseException) -> str:
    """Its type and code, since its message may quote anything."""
    if isinstance(error, Refusal):
        code = error.code
    elif isinstance(error, OSError):
        code = errno.errorcode.get(error.errno or 0, "")
    else:
        code = getattr(error, "sqlite_errorname", "")
    return f"{type(error).__name__} {code}".strip()


def _trace(error: BaseException) -> list[str]:
    frames = traceback.extract_tb(error.__traceback__)
    lines = [f"    {_place(one.filename, one.lineno)} in {one.name}" for one in frames]
    return [*(_trace(error.__cause__) if error.__cause__ else []), *lines, f"  {_kind(error)}"]


def _place(file: str, line: int | None) -> str:
    """Without the folders above, which may have a user's name."""
    return f"{'/'.join(Path(file).parts[-2:])}:{line}"
