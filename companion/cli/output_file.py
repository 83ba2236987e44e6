"""The file that a command writes, or with - its standard output."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from companion.cli.terminal import fail, wording
from companion.store.data_folder import DataFolder, discard
from companion.store.database import random_id
from companion.store.small_files import put_in_place


@contextmanager
def output_file(folder: DataFolder, output: str) -> Iterator[BinaryIO]:
    """A file gets all that is written, or stays as it was."""
    path = Path(output)
    if path.resolve().is_relative_to(folder.path) and path.exists():
        fail(wording().say("cli.own-file", path=output))
    if output == "-":
        yield sys.stdout.buffer
    elif path.exists() and not path.is_file():  # a pipe or a device, which must not be replaced
        with path.open("wb") as target:
            yield target
    else:
        # click's atomic files take the old one's place even when the writing has failed.
        path = path.resolve()
        draft = path.with_name(f".draft-{random_id()}")
        try:
            with draft.open("xb") as target:
                if path.exists():
                    shutil.copymode(path, draft)
                yield target
            put_in_place(draft, path)
        except OSError as error:
            if error.filename in (None, str(draft)):
                error.filename = output
            raise
        finally:
            discard(draft)
