"""The `cuccu` command. Only the one that was asked for is loaded, which a slow Pi notices."""

from importlib import import_module

import click

_MODULES = {
    "serve": "serve",
    "keys": "keys_and_sign",
    "sign": "keys_and_sign",
    "score": "score",
    "replay": "replay",
    "draw": "draw_and_broker",
    "broker": "draw_and_broker",
    "export": "export",
    "doctor": "doctor",
    "backup": "backup",
    "restore": "backup",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        command: click.Command = getattr(
            import_module(f"companion.cli.{_MODULES[cmd_name]}"), cmd_name
        )
        return command


@click.group(cls=_Commands)
def main() -> None:
    """A table companion for the card game Cuccù."""
