"""cuccu draw, and cuccu broker"""

import json
import secrets
from pathlib import Path

import click

from companion.cli import options
from companion.cli.terminal import explained, fail, wording
from companion.common.errors import Refusal
from companion.common.text import excerpt
from companion.game.setup import MAX_PLAYERS, MIN_PLAYERS
from companion.operating_system import become
from companion.store.data_folder import DataFolder


@click.command()
@click.argument("roster")
@click.option("--table-size", type=click.IntRange(MIN_PLAYERS, MAX_PLAYERS), required=True)
@click.option("--seed", type=int, help="The same seed gives the same tables.  [default: a new one]")
@click.option("--sheet", help="The workbook's sheet that lists the entrants.")
@click.option(
    "--column",
    "columns",
    multiple=True,
    help="A column of names, by its heading or its number from 1. Repeat it to join several.",
)
@click.option(
    "--apart",
    metavar="COLUMN",
    help="The column whose people are kept apart, by its heading or its number, or `none`."
    "  [default: one headed as a family, a club or a town]",
)
@click.option("--json", "as_json", is_flag=True, help="Print the tables in JSON.")
def draw(
    roster: str,
    table_size: int,
    seed: int | None,
    sheet: str | None,
    columns: tuple[str, ...],
    apart: str | None,
    as_json: bool,
) -> None:
    """Seat the names in ROSTER, a text file or a spreadsheet, on as few tables as hold them."""
    from companion.documents.roster import MAX_ROSTER_BYTES, read_roster
    from companion.tournament.draw import draw_tables
    from companion.tournament.groups import sharing

    words = wording()
    with explained(), click.open_file(roster, "rb") as file:
        data = file.read(MAX_ROSTER_BYTES + 1)
    try:
        read = read_roster(data, sheet, columns, apart)
    except Refusal as refusal:
        said = [words.refusal(refusal)]
        if refusal.code == "roster-several-sheets":
            said.append(words.say("roster-page.use-sheet"))
        elif "choices" in refusal.details and not (columns or "no-such" in refusal.code):
            said.append(words.say("roster-page.use-column", choices=refusal.details["choices"]))
        fail(f"{roster}: {' '.join(said)}")
    for row, text in read.skipped:
        click.echo(words.say("roster-page.skipped", row=row, text=text), err=True)
    for row, text in read.hidden:
        click.echo(words.say("roster-page.hidden", row=row, text=text), err=True)
    for names in read.duplicates:
        click.echo(words.say("roster-page.duplicate", text=", ".join(names)), err=True)
    heading, others, groups = read.groups
    if heading:
        click.echo(words.say("roster-page.apart-by", text=heading), err=True)
    if others:
        click.echo(words.say("roster-page.apart-not-by", text=", ".join(others)), err=True)
    if heading and not apart:
        click.echo(words.say("roster-page.use-apart"), err=True)
    if seed is None:
        seed = secrets.randbelow(1_000_000)
        click.echo(words.say("cli.seed", number=seed), err=True)
    drawn = draw_tables(range(len(read.names)), table_size, seed, groups=groups)
    for number, seats in enumerate(drawn, 1):
        for places in sharing([groups[entrant] for entrant in seats]):
            met = [seats[place] for place in places]
            group, text = excerpt(groups[met[0]]), ", ".join(read.names[one] for one in met)
            line = words.say("roster-page.together", number=number, group=group, text=text)
            click.echo(line, err=True)
    tables = [[read.names[entrant] for entrant in seats] for seats in drawn]
    if as_json:
        click.echo(json.dumps({"tables": tables}))
        return
    for number, names in enumerate(tables, 1):
        click.echo(words.say("page.table", number=number))
        click.echo("".join(f"{seat:4}  {name}\n" for seat, name in enumerate(names, 1)))


@click.command()
@options.data_dir
@click.option("--bind", default="0.0.0.0", show_default=True, help="The address to listen on.")
@click.option("--port", type=click.IntRange(1, 65535), default=1883, show_default=True)
def broker(data_dir: Path | None, bind: str, port: int) -> None:
    """Run Mosquitto for a hub, beside `cuccu serve`. A single box needs none."""
    from companion.tournament.link.broker import prepare

    with explained():
        become(*prepare(DataFolder.at(data_dir), bind, port))
