"""The VM's disks: a Debian that is kept between runs, and a kit with this checkout on it."""

import hashlib
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

from tests.update.box import FIRST_RELEASE, SECOND_RELEASE, public_half

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
SUITE = os.environ.get("DEBIAN_SUITE", "bookworm")
PYTHON_VERSION = {"bookworm": "3.11", "trixie": "3.13"}[SUITE]
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "cuccu-system-test"
NOT_SOURCE = shutil.ignore_patterns(".*", "__pycache__", "node_modules", "tests")


def debian_image():
    def build(folder):
        environment = os.environ | {"PYTHON": sys.executable}
        subprocess.run([HERE / "build-image", SUITE, folder], check=True, env=environment)

    recipe = [HERE / "build-image", HERE / "debian.sh", ROOT / "systemd/apt-packages"]
    return _kept(CACHE / SUITE, recipe, build)


def lite_image(image, scratch):
    """Stands in for the official Raspberry Pi OS Lite image."""
    lite = scratch / "lite.raw"
    subprocess.run([HERE / "shape-as-lite", image, _wheels(), lite], check=True)
    return lite


def kit_disk(image, key, scratch):
    """Mounted at /kit: the checkout, and all that the installer would fetch from the internet."""
    tree, disk = scratch / "kit", scratch / "kit.raw"
    shutil.copytree(image / "kit", tree)
    shutil.copytree(_wheels(), tree / "wheels")
    shutil.copytree(HERE / "guest", tree / "guest")
    shutil.copytree(ROOT, tree / "checkout", ignore=NOT_SOURCE)
    shutil.copy(public_half(key), tree / "checkout/systemd/cuccu-maker.pub")
    subprocess.run(["mke2fs", "-q", "-t", "ext4", "-d", tree, disk, "512M"], check=True)
    shutil.rmtree(tree)
    return disk


def _wheels():
    """What this checkout needs from PyPI, and what the earlier releases' installers do."""

    def download(folder):
        show = ["git", "-C", ROOT, "show"]
        projects = [(ROOT / "pyproject.toml").read_text()] + [
            subprocess.check_output([*show, f"{commit}:pyproject.toml"], text=True)
            for commit in (FIRST_RELEASE, SECOND_RELEASE)
        ]
        pip = [sys.executable, "-m", "pip", "download", "--quiet", "--only-binary", ":all:"]
        target = ["--python-version", PYTHON_VERSION, "--ignore-requires-python"]
        for glibc in ("2014", "_2_28"):
            target += ["--platform", f"manylinux{glibc}_x86_64"]
        for project in map(tomllib.loads, projects):
            wanted = project["project"]["dependencies"] + project["build-system"]["requires"]
            subprocess.run([*pip, *target, "--dest", folder, *wanted], check=True)

    return _kept(CACHE / f"{SUITE}-wheels", [ROOT / "pyproject.toml"], download)


def _kept(folder, recipe, make):
    """Made again only when a file of the recipe has changed."""
    stamp = folder / "recipe.sha256"
    digest = hashlib.sha256(b"".join(file.read_bytes() for file in recipe)).hexdigest()
    if not stamp.exists() or stamp.read_text() != digest:
        make(folder)
        stamp.write_text(digest)
    return folder
