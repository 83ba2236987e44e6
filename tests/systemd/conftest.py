import subprocess
from pathlib import Path

import pytest

SYSTEMD = Path(__file__).resolve().parents[2] / "systemd"


@pytest.fixture
def systemd():
    return SYSTEMD


@pytest.fixture
def boot(tmp_path):
    folder = tmp_path / "boot"
    folder.mkdir()
    return folder


@pytest.fixture
def steps(boot):
    """Runs shell among the installer's functions, with a folder for the boot partition."""

    def run(script):
        preamble = """
            for part in common options boot country hotspot services card image; do
              source "$1/steps/$part.sh"
            done
            here=$1 boot=$2 keyfile=$2/keyfile maker_key=$2/cuccu-maker.pub
            nmcli() { echo "nmcli $*" >>"$boot/calls"; [ "$*" != "radio wifi" ] || echo enabled; }
            raspi-config() { echo "raspi-config $*" >>"$boot/calls"; }
            touch "$boot/calls"
        """
        whole = f"{preamble}\n{script}\nprint_notes"
        command = ["bash", "-euo", "pipefail", "-c", whole, "-", SYSTEMD, boot]
        return subprocess.run(command, capture_output=True, text=True, cwd=boot)

    return run
