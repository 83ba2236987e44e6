"""cuccu export"""

import sys
from pathlib import Path

import click

from companion.cli import options
from companion.cli.backup import recover_unless_running
from companion.cli.terminal import explained
from companion.documents import exports
from companion.store.data_folder import DataFolder


@click.command()
@options.data_dir
@click.option(
    "--format",
    "form",
    type=click.Choice(["csv", "json", "records"], case_sensitive=False),
    required=True,
)
def export(data_dir: Path | None, form: str) -> None:
    """Print the history. The CSV is for an Italian Excel."""
    with explained():
        folder = DataFolder.at(data_dir)
        recover_unless_running(folder)
        sys.stdout.buffer.writelines(exports.export(folder.database, form))
