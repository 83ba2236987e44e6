"""cuccu serve"""

import os
from dataclasses import replace
from pathlib import Path

import click

from companion.app import lifecycle
from companion.box.profile import load_profile
from companion.cli import options
from companion.cli.terminal import explained, welcome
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
    welcome(site.bind, site.port, key, virtual=site.virtual)
