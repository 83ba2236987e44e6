"""cuccu backup, and cuccu restore"""

import shutil
import tempfile
from pathlib import Path

import click

from companion.cli import options
from companion.cli.output import explained, fail, wording
from companion.store.backups import fresh_copy
from companion.store.data_folder import DataFolder
from companion.store.recovery import finish_restoring, stage_restore


@click.command()
@options.data_dir
@click.argument("file")
def backup(data_dir: Path | None, file: str) -> None:
    """Copy all games and settings to FILE, or with - to standard output. Play can go on."""
    with explained():
        folder = DataFolder.at(data_dir)
        if not folder.database.exists():
            fail(wording().say("cli.no-database", path=folder.path))
        if Path(file).resolve().is_relative_to(folder.path) and Path(file).exists():
            fail(wording().say("cli.own-file", path=file))
        with (
            fresh_copy(folder.database, folder.path) as copy,
            copy.open("rb") as source,
            click.open_file(file, "wb", atomic=Path(file).is_file()) as target,
        ):
            shutil.copyfileobj(source, target)


@click.command()
@options.data_dir
@click.argument("file")
def restore(data_dir: Path | None, file: str) -> None:
    """Replace the games with the backup in FILE. The present ones are set aside."""
    with explained():
        folder = DataFolder.at(data_dir)
        with (
            folder.locked(),
            tempfile.TemporaryDirectory(dir=folder.path, prefix="draft-") as draft,
        ):
            copy = Path(draft) / "backup.sqlite"
            with click.open_file(file, "rb") as source, copy.open("wb") as target:
                shutil.copyfileobj(source, target)
            stage_restore(folder, copy)
            click.echo(wording().say("cli.restored", path=finish_restoring(folder)))
