"""cuccu backup, and cuccu restore"""

import shutil
from pathlib import Path

import click

from companion.cli import options
from companion.cli.output_file import output_file
from companion.cli.terminal import explained, fail, wording
from companion.store.backups import fresh_backup
from companion.store.data_folder import DataFolder
from companion.store.recovery import is_new, recover
from companion.store.restoring import finish_restoring, stage_restore
from companion.system.appliance import recovery_findings
from companion.system.trial_load import trial_load


@click.command()
@options.data_dir
@click.argument("file")
def backup(data_dir: Path | None, file: str) -> None:
    """Copy all games and settings to FILE, or with - to standard output. Play can go on."""
    with explained():
        folder = DataFolder.at(data_dir)
        if is_new(folder):
            fail(wording().say("cli.no-database", path=folder.path))
        recover_unless_running(folder)
        with (
            output_file(folder, file) as target,
            fresh_backup(folder) as copy,
            copy.open("rb") as source,
        ):
            shutil.copyfileobj(source, target)


@click.command()
@options.data_dir
@click.argument("file")
def restore(data_dir: Path | None, file: str) -> None:
    """Replace the games with the backup in FILE. The present ones are set aside."""
    with explained():
        folder = DataFolder.at(data_dir)
        with folder.locked():
            with folder.draft() as copy:
                with click.open_file(file, "rb") as source, copy.open("wb") as target:
                    shutil.copyfileobj(source, target)
                stage_restore(folder, copy, trial_load)
            aside = finish_restoring(folder)
            recover(folder, trial_load).close()
        click.echo(wording().say("cli.restored", path=aside or folder.set_aside))


def recover_unless_running(folder: DataFolder) -> None:
    """Recovers and upgrades the stored files, and says what a host has not yet seen of that."""
    if not folder.is_locked():
        with folder.locked():
            recover(folder, trial_load).close()
    for finding in recovery_findings(folder):
        click.echo(finding.worded(wording())["text"], err=True)
