"""What scripts/drawings runs."""

from pathlib import Path

import click

from companion.box.profile import ProfileError, load_profile
from companion.common.shipped_files import shipped
from companion.words.wording import LANGUAGES, Wording
from hardware.drawings.diagram import wiring_diagram
from hardware.drawings.lists import lists_page
from hardware.drawings.panel import panel_template


def drawings(profile: Path) -> dict[str, str]:
    """Each file's text, by its name."""
    wiring = load_profile(profile).wiring
    return {
        "README.md": lists_page(profile.name, wiring),
        "wiring.svg": wiring_diagram(profile.name, wiring),
        **{f"panel-{each}.svg": panel_template(wiring, Wording(each)) for each in LANGUAGES},
    }


@click.command()
@click.argument("profiles", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
def main(profiles: tuple[Path, ...]) -> None:
    """Draws each profile into a folder beside it: club.toml into club/.

    With no profile, draws those in hardware/ again.
    """
    for profile in profiles or sorted(shipped("hardware").glob("*.toml")):
        folder = profile.with_suffix("")
        try:
            files = drawings(profile)
            _refuse_a_strangers_folder(folder)
            folder.mkdir(exist_ok=True)
            for name, text in files.items():
                (folder / name).write_text(text, encoding="utf-8")
        except ProfileError as error:
            raise click.ClickException(f"{profile}: {Wording().refusal(error.refusal)}") from None
        except OSError as error:
            raise click.ClickException(str(error)) from None
        click.echo(folder)


def _refuse_a_strangers_folder(folder: Path) -> None:
    if (folder / "README.md").exists() and not (folder / "wiring.svg").exists():
        raise click.ClickException(f"{folder} has a README.md of its own. Rename the profile.")


if __name__ == "__main__":
    main(prog_name="scripts/drawings")
