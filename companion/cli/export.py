"""cuccu export"""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import click

from companion.cli import options
from companion.cli.backup import recover_unless_running, refuse_own_file
from companion.cli.terminal import explained, fail, wording
from companion.documents import exports
from companion.store.data_folder import DataFolder, discard
from companion.store.database import random_id
from companion.store.small_files import put_in_place


@click.command()
@options.data_dir
@click.option(
    "--format",
    "form",
    type=click.Choice(["xlsx", "csv", "json", "records"], case_sensitive=False),
    required=True,
)
@click.option("--output", metavar="FILE", default="-", help="[default: standard output]")
def export(data_dir: Path | None, form: str, output: str) -> None:
    """Write out the history. xlsx is a workbook, and the CSV is for an Italian Excel."""
    with explained():
        folder = DataFolder.at(data_dir)
        recover_unless_running(folder)
        refuse_own_file(folder, output)
        with _opened(output) as target:
            if form == "xlsx" and target.isatty():
                fail(wording().say("workbook.not-to-a-terminal"))
            exports.write(target, folder.database, form, wording().language)


@contextmanager
def _opened(output: str) -> Iterator[BinaryIO]:
    """A file gets all that is written, or stays as it was."""
    path = Path(output)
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
