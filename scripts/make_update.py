"""scripts/make-update: packs this checkout, and all that it needs from PyPI, into one file."""

import re
import subprocess
import sys
import tempfile
import tomllib
import zipfile
from email import message_from_bytes
from pathlib import Path

import click
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name, parse_wheel_filename

from companion.update.update_file import PassedOver, read_update, write_update

CHECKOUT = Path(__file__).resolve().parents[1]
# What systemd/apt-packages gives every box. All the rest is pure Python, and so fits any Pi.
FROM_APT = {"cbor2", "lgpio", "markupsafe", "pillow", "spidev"}
BOXES = [
    {"python_version": python, "python_full_version": f"{python}.2", "platform_machine": machine}
    | {"sys_platform": "linux", "platform_system": "Linux", "extra": ""}
    for python in ("3.11", "3.13")
    for machine in ("aarch64", "armv7l")
]


def pip(*arguments: str | Path) -> None:
    if subprocess.run([sys.executable, "-m", "pip", "--quiet", *arguments]).returncode:
        raise click.ClickException("pip could not get what the update needs. It says why above.")


def maker_key() -> Path:
    """Before the wheel is built, since the wheel carries the public half."""
    done = subprocess.run([CHECKOUT / "scripts/maker-key"], stdout=subprocess.PIPE, text=True)
    if done.returncode:
        raise click.ClickException("There is no key to sign with. The reason is above.")
    return Path(done.stdout.removesuffix("\n"))


def download(folder: Path, *arguments: str | Path) -> dict[str, Path]:
    pip("download", "--only-binary=:all:", "--python-version=3.11", "--dest", folder, *arguments)
    return {parse_wheel_filename(wheel.name)[0]: wheel for wheel in folder.iterdir()}


def needed_on_a_box(wheel: Path) -> list[Requirement]:
    with zipfile.ZipFile(wheel) as archive:
        name = next(name for name in archive.namelist() if name.endswith(".dist-info/METADATA"))
        lines = message_from_bytes(archive.read(name)).get_all("Requires-Dist", [])
    needs = map(Requirement, lines)
    return [need for need in needs if not need.marker or any(map(need.marker.evaluate, BOXES))]


def dependencies(ours: Path, scratch: Path) -> list[Path]:
    # pip reads markers for this computer, so what only a Pi needs is asked for by name.
    wanted: list[str | Path] = [ours]
    while True:
        found = download(Path(tempfile.mkdtemp(dir=scratch)), *wanted)
        missing = [
            f"{need.name}{need.specifier}"
            for wheel in found.values()
            for need in needed_on_a_box(wheel)
            if canonicalize_name(need.name) not in {*found, *FROM_APT}
        ]
        if not missing:
            break
        wanted += missing
    pins = [
        f"{name}=={parse_wheel_filename(wheel.name)[1]}"
        for name, wheel in found.items()
        if name not in FROM_APT and wheel.name != ours.name
    ]
    return list(download(scratch / "pure", "--no-deps", "--platform=any", *pins).values())


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    default="dist",
    show_default=True,
    help="The folder to write it in, such as a USB stick.",
)
def make_update(output: Path) -> None:
    """Make cuccu-VERSION.update, which updates a box with no network or terminal.

    Copy it to the card's boot partition or to a USB stick, and switch the box on. A box takes it
    only if it has the public half of your key: see scripts/maker-key --help. Making the file needs
    the internet.
    """
    version = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]["version"]
    if not re.fullmatch(r"\d+\.\d+\.\d+", version):
        raise click.ClickException(f"The version must be three numbers, and is {version}.")
    file, key = output / f"cuccu-{version}.update", maker_key()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        pip("wheel", "--no-deps", "--no-build-isolation", "--wheel-dir", scratch, CHECKOUT)
        (ours,) = scratch.glob("*.whl")
        wheels = [ours, *dependencies(ours, scratch)]
        try:
            output.mkdir(parents=True, exist_ok=True)
            write_update(file, wheels, key)
            read_update(file, CHECKOUT / "systemd/cuccu-maker.pub")
        except subprocess.CalledProcessError as error:
            raise click.ClickException(f"ssh-keygen could not sign with {key}.") from error
        except PassedOver as error:
            raise click.ClickException(f"A box would refuse {file}: {error}.") from error
        except OSError as error:
            raise click.ClickException(f"{file} cannot be written: {error.strerror}") from error
    click.echo(file)


if __name__ == "__main__":
    make_update(prog_name="scripts/make-update")
