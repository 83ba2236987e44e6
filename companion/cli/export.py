"""cuccu export"""

from pathlib import Path

import click

from companion.cli import options
from companion.cli.backup import recover_unless_running
from companion.cli.output_file import output_file
from companion.cli.terminal import explained, fail, wording
from companion.documents import exports
from companion.store.data_folder import DataFolder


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
        with output_file(folder, output) as target:
            if form == "xlsx" and target.isatty():
                fail(wording().say("workbook.not-to-a-terminal"))
            exports.write(target, folder.database, form, wording().language)
