"""A box of the first release gets here as docs/updating.md says, and then takes a real file.

Its venvs are real ones, which see nothing of the tests' own but what apt would give.
"""

import shutil
import subprocess
import sys

from tests.update.box import CHECKOUT, FIRST_RELEASE, NEW, OLD, Box, checkout_at, made_by_the_script

# The steps of either installer that make and switch a release, on the box's folders.
INSTALL = """
here=$1/systemd checkout=$1 root=$2 dry_run=false profile=""
for part in common release profile service; do
  source <(sed "s|/usr/bin/python3|$root&|" "$here/steps/$part.sh")
done
for place in releases current config unit polkit_rule wrapper; do
  declare "$place=$root${!place}"
done
systemctl() { :; }
build_release "$checkout"
stage_profile
go_live
discard_unused_releases
"""


def install(box, checkout):
    subprocess.run(["bash", "-euo", "pipefail", "-c", INSTALL, "-", checkout, box.root], check=True)


def the_evening(daemon):
    state = daemon.api.state()
    played = daemon.api.get("/api/v1/tables/1/record").text
    moves = [line for line in played.splitlines() if line and ":" not in line]
    return daemon.keys, state["game"], daemon.api.counters(), moves


def test_from_the_first_release_by_the_installer_and_then_by_a_file(tmp_path):
    first, apt, box = tmp_path / "first", tmp_path / "apt", Box(tmp_path / "box")
    first.mkdir()
    archive = subprocess.check_output(["git", "-C", CHECKOUT, "archive", FIRST_RELEASE])
    subprocess.run(["tar", "-x", "-C", first], input=archive, check=True)
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--target", apt]
    subprocess.run([*pip, "cbor2", "markupsafe", "pillow<14"], check=True)
    box.prepare({"python": sys.executable, "options": ""}, apt)

    box.profile.unlink()
    install(box, first)
    with box.daemon() as daemon:
        daemon.api.game_won_by("Carla", stake=100)
        daemon.api.start()
        daemon.api.play("dealer 4", "showdown", "lose 2", "passo")
        before = the_evening(daemon)
    assert not (box.data / "mirror.sqlite").exists()

    install(box, checkout_at(OLD, tmp_path / "today"))
    with box.daemon() as daemon:
        assert the_evening(daemon) == before
    held = box.holdings()

    shutil.copy(made_by_the_script(NEW, tmp_path / "next", migrates=True), box.boot)
    status, journal = box.switch_on()
    assert (status, box.version()) == (0, NEW), journal
    assert box.holdings() == held
