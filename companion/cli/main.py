"""The `cuccu` command. Only the one that was asked for is loaded, which a slow Pi notices."""

from importlib import import_module
from typing import Any

import click

from companion.operating_system import prepare_the_terminal

_MODULES = {
    "serve": "serve",
    "keys": "keys_and_sign",
    "sign": "keys_and_sign",
    "score": "score",
    "replay": "replay",
    "draw": "draw_and_broker",
    "broker": "draw_and_broker",
    "export": "export",
    "import": "import_results",
    "doctor": "doctor",
    "backup": "backup",
    "restore": "backup",
}


class _Commands(click.Group):
    def main(self, *arguments: Any, **options: Any) -> Any:
        prepare_the_terminal()  # before even --help is answered
        return super().main(*arguments, **options)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        defined = vars(import_module(f"companion.cli.{_MODULES[cmd_name]}")).values()
        commands = (one for one in defined if isinstance(one, click.Command))
        return next(command for command in commands if command.name == cmd_name)


@click.group(cls=_Commands)
@click.version_option(package_name="cuccu-companion", message="%(version)s")
def main() -> None:
    """A table companion for the card game Cuccù."""
