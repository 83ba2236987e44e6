"""cuccu serve"""

import os
import sys
from dataclasses import replace
from pathlib import Path

import click

from companion.access.links import is_loopback, join_link, page_link, phone_address
from companion.app import lifecycle
from companion.box.profile import load_profile
from companion.cli import options
from companion.cli.terminal import explained, print_lines, terminal_qr, wording
from companion.store.data_folder import DataFolder
from companion.system.appliance import Site
from companion.system.machine import Machine

# The unit does not restart after this one, which would only loop.
UNMENDABLE = 78


@click.command()
@click.option("--bind", help="The address to listen on.  [default: 0.0.0.0]")
@click.option("--port", type=click.IntRange(0, 65535), help="[default: 8080]")
@options.data_dir
@options.config_file
@click.option("--virtual", is_flag=True, help="Draw the box on a page, even on a Pi.")
def serve(
    bind: str | None,
    port: int | None,
    data_dir: Path | None,
    config_file: Path | None,
    virtual: bool,
) -> None:
    """Run the table: buttons, ring and phone page."""
    with explained(UNMENDABLE if "NOTIFY_SOCKET" in os.environ else 1):
        config = load_profile(config_file)
        config = replace(
            config, bind=bind or config.bind, port=config.port if port is None else port
        )
        lifecycle.serve(
            DataFolder.at(data_dir), config, _welcome, virtual=virtual or not Machine().model
        )


def _welcome(site: Site, key: str) -> None:
    say, host = wording().say, phone_address(site.bind)
    link = join_link(host, site.port, key)
    lines = [] if _writes_to_the_journal() else [say("cli.scan"), *terminal_qr(link)]
    # A pipe or a file may be somebody's log, so only a terminal gets the key as text.
    if sys.stdout.isatty():
        lines.append(say("cli.phone-link", text=link))
        if site.virtual:
            lines.append(say("cli.box-link", text=f"{link}?box"))
        lines.append(say("cli.stop"))
    else:
        lines.append(say("cli.listening", text=page_link(host, site.port)))
    if is_loopback(host):
        lines.append(say("cli.no-network"))
    print_lines(lines)


def _writes_to_the_journal() -> bool:
    output = os.fstat(sys.stdout.fileno())
    return os.environ.get("JOURNAL_STREAM") == f"{output.st_dev}:{output.st_ino}"
