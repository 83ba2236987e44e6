"""The image that scripts/make-image makes, and cards flashed with it."""

import os
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from tests.vm.disks import NOT_SOURCE, ROOT
from tests.vm.machine import overlay
from tests.vm.pi import Pi


def make_image(lite, key, output):
    # From a copy, so that the tests' key does not replace the maker's own in the checkout.
    checkout = shutil.copytree(ROOT, output.with_name("checkout"), ignore=NOT_SOURCE)
    # The stand-in image has its own packages. Compiling is quick here, and saves each boot's time.
    environment = {"PATH": os.environ["PATH"], "PIP_COMPILE": "true", "CUCCU_MAKER_KEY": key}
    subprocess.run([checkout / "scripts/make-image", lite, output], check=True, env=environment)
    return output


@dataclass
class Card:
    debian: Path
    kit: Path
    image: Path

    def flash(self, folder, settings=None):
        """A Pi, not yet on, with a new card of 6 GB. `settings` replaces its cuccu.txt."""
        flashed = folder / "flashed.raw"
        subprocess.run(["cp", "--sparse=always", self.image, flashed], check=True)
        if settings is not None:
            subprocess.run(
                ["mcopy", "-o", "-i", f"{flashed}@@4M", "-", "::cuccu.txt"],
                input=settings.encode() if isinstance(settings, str) else settings,
                check=True,
            )
        return Pi(self.debian, self.kit, overlay(flashed, folder / "card.qcow2", "6G"))
