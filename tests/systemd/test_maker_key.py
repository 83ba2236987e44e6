"""The maker's key: the script that makes it, and the installer's step that puts it on a card."""

import os
import shutil
import subprocess

import pytest


@pytest.fixture
def checkout(systemd, tmp_path):
    for folder in ("scripts", "systemd"):
        (tmp_path / "checkout" / folder).mkdir(parents=True)
    shutil.copy(systemd.parent / "scripts/maker-key", tmp_path / "checkout/scripts")
    return tmp_path / "checkout"


@pytest.fixture
def maker_key(checkout, tmp_path):
    def run(**settings):
        settings |= {"PATH": os.environ["PATH"], "HOME": tmp_path}
        script = checkout / "scripts/maker-key"
        return subprocess.run([script], env=settings, capture_output=True, text=True)

    return run


def test_it_is_made_once_and_only_its_public_half_enters_the_checkout(
    maker_key, checkout, tmp_path
):
    first, key = maker_key(), tmp_path / ".config/cuccu/maker-key"
    assert (first.stdout, key.stat().st_mode & 0o777) == (f"{key}\n", 0o600)
    assert "Keep a copy" in first.stderr
    made = key.read_bytes()
    assert "new key" not in maker_key().stderr
    assert key.read_bytes() == made
    carried = [file.read_text() for file in (checkout / "systemd").iterdir()]
    assert carried == [key.with_suffix(".pub").read_text()]


def test_a_key_in_the_checkout_or_one_that_is_no_key_is_refused(maker_key, checkout, tmp_path):
    assert "is in the repository" in maker_key(CUCCU_MAKER_KEY=checkout / "systemd/key").stderr
    (tmp_path / "notes").write_text("no key")
    assert "cannot be read as a private key" in maker_key(CUCCU_MAKER_KEY=tmp_path / "notes").stderr
    assert list((checkout / "systemd").iterdir()) == []


def test_the_installer_leaves_the_key_on_a_card_that_has_none(steps, boot, checkout):
    install, carried = f"here={checkout}/systemd; install_maker_key", checkout / "systemd"
    assert "takes no update file until" in steps(install).stdout

    (carried / "cuccu-maker.pub").write_text("the maker's")
    assert steps(install).stdout == ""
    (carried / "cuccu-maker.pub").write_text("another")
    assert "keeps the key" in steps(install).stdout
    assert (boot / "cuccu-maker.pub").read_text() == "the maker's"
