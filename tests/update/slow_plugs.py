"""A kill at each step of an update. Run by scripts/update-test."""

import shutil
import signal
from contextlib import suppress
from itertools import count

import pytest

from tests.update.box import NEW, OLD


def comes_back(box, held, before):
    """With the update file gone, so that what the kill left is all that there is."""
    assert box.files() == before
    for file in box.boot.glob("*.update"):
        file.unlink()
    status, journal = box.switch_on()
    assert status == 0, journal
    assert box.holdings() == held
    return box.version()


def test_a_kill_before_each_change(fresh_box, held, new_update):
    versions = []
    for step in count(1):
        box = fresh_box()
        before = box.files()
        shutil.copy(new_update, box.boot)
        status, journal = box.switch_on(plug_at_step=step)
        if status != -signal.SIGKILL:
            break
        versions.append(comes_back(box, held, before))
        print(step, versions[-1], journal.splitlines()[-1], flush=True)
        assert versions[-1] == OLD or "updated to" in box.note()
    assert (status, box.version()) == (0, NEW), journal
    assert versions == [OLD] * versions.count(OLD) + [NEW] * versions.count(NEW)
    assert {*versions} == {OLD, NEW}


@pytest.mark.parametrize(
    "sign",
    [
        "opt/cuccu/releases/*/lib/*/site-packages/companion/box",  # pip is at work
        "var/lib/cuccu/set-aside/before-update~/*",
        "var/lib/cuccu-update/work/data/draft-*",  # the new release is migrating its copy
    ],
)
def test_a_kill_inside_a_long_step_and_then_a_whole_update(box, held, new_update, sign):
    before, there = box.files(), set(box.root.glob(sign))
    shutil.copy(new_update, box.boot)

    def has_begun():
        with suppress(FileNotFoundError):
            return set(box.root.glob(sign)) - there

    assert box.switch_on(plug_when=has_begun)[0] == -signal.SIGKILL
    assert (box.files(), box.holdings()) == (before, held)
    assert box.switch_on()[0] == 0
    assert (box.version(), box.holdings()) == (NEW, held)
