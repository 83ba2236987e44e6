"""cuccu import"""

import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from companion.cli import options
from companion.cli.running_daemon import RunningDaemon
from companion.cli.terminal import explained, fail, print_lines, wording
from companion.club import history
from companion.club.paper.results import MAX_RESULTS_BYTES
from companion.club.paper.sheet_import import import_results, offer
from companion.common.errors import Unreadable
from companion.common.json_converter import JsonObject, to_json
from companion.common.money import read_unit
from companion.documents.results.reader import read_results
from companion.store.data_folder import DataFolder
from companion.store.storage import Storage
from companion.system.machine import Machine
from companion.system.trial_load import trial_load
from companion.system.wall_clock import WallClock

_PART_BYTES = 1_000_000
_PATIENCE_SECONDS = 600  # for a long import on a Pi


@click.command("import")
@options.data_dir
@click.option("--sheet", metavar="NAME", help="Which sheet, if several hold results.")
@click.option(
    "--dates",
    type=click.Choice(["day-first", "month-first"], case_sensitive=False),
    help="How to read 03/04/2026, if the file does not settle it.",
)
@click.option(
    "--unit", metavar="CODE", help="If the file does not say.  [default: the last game's]"
)
@click.argument("file")
def import_(data_dir: Path | None, file: str, **choices: Any) -> None:
    """Add the results in FILE, which has a row for each player in each game."""
    with explained():
        with click.open_file(file, "rb") as source:
            data = source.read(MAX_RESULTS_BYTES + 1)
        if len(data) > MAX_RESULTS_BYTES:
            raise Unreadable("results-too-large", high=MAX_RESULTS_BYTES // 2**20)
        folder = DataFolder.at(data_dir)
        bring = _through_the_daemon if folder.is_locked() else _directly
        print_lines(list(_told(*bring(folder, data, choices))))


def _directly(folder: DataFolder, data: bytes, choices: JsonObject) -> tuple[JsonObject, int]:
    with folder.locked(), closing(Storage(folder, trial_load, lambda: None)) as storage:
        with storage.writer.reading() as db:
            unit = read_unit(choices["unit"] or history.usual_unit(db))
            read = read_results(data, sheet=choices["sheet"], dates=choices["dates"], unit=unit)
            offered = to_json(offer(db, read, {}, ())) | {"unit": unit}
        today = WallClock(folder, Machine(), time.monotonic).today()
        return offered, import_results(storage.writer, read, {}, (), today)


def _through_the_daemon(
    folder: DataFolder, data: bytes, choices: JsonObject
) -> tuple[JsonObject, int]:
    """It alone writes to the database, and its pages then show the games at once."""
    daemon = replace(RunningDaemon.of(folder, None), patience=_PATIENCE_SECONDS)
    route = "/ui/host/files"
    for at in range(0, len(data) or 1, _PART_BYTES):
        part = data[at : at + _PART_BYTES]
        daemon.send(f"{route}/sheet?offset={at}&size={len(data)}", part)
    offered = daemon.ask(f"{route}/read-sheet", **choices)
    if "question" in offered:
        fail(offered["question"]["message"])
    return offered, daemon.ask(f"{route}/import-sheet", reading=offered["reading"])["count"]


def _told(offered: JsonObject, count: int) -> Iterator[str]:
    say = wording().say
    columns = (f"{of} = {say(f'results.column.{what}')}" for what, of in offered["columns"].items())
    yield say("results.columns", text=", ".join(columns))
    if offered["assumes_unit"]:
        yield say("results.unit-taken", text=offered["unit"])
    for kind in ("left_out", "kept_back", "differing", "alike"):
        if (listed := offered[kind])["count"]:
            yield say(f"results.{kind}", count=listed["count"], text=listed["rows"])
    if offered["known_games"]:
        yield say("results.known", count=offered["known_games"])
    if new := sum(one["match"] is None for one in offered["people"]):
        yield say("results.new-people", count=new)
    yield say("import.done", count=count)
