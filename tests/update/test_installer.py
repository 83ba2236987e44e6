"""The installer's step that installs a release. The box's first one has come the same way."""

from companion.box.profile import load_profile
from tests.update.box import CHECKOUT, NEW, OLD, checkout_at

THREE_BUTTONS = CHECKOUT / "hardware/three-buttons.toml"


def test_an_upgrade_keeps_the_game_and_sets_a_copy_aside(box, held, tmp_path):
    assert not (box.data / "set-aside").exists()
    before = box.files()
    box.trial_data.mkdir(parents=True)  # as a pulled plug leaves it

    status, errors = box.install(checkout_at(NEW, tmp_path, migrates=True), THREE_BUTTONS)
    assert (status, box.version()) == (0, NEW), errors
    assert box.files() == box.files(box.data / "set-aside/before-update") == before
    assert box.holdings() == held
    profile = load_profile(box.profile)
    assert (profile.wiring, profile.port) == (load_profile(THREE_BUTTONS).wiring, 80)


def test_a_release_that_fails_its_trial_never_touches_the_data(box, tmp_path):
    before = box.files(), box.profile.read_text()
    broken = checkout_at(NEW, tmp_path, migrates=True, starts=False)
    status, errors = box.install(broken, THREE_BUTTONS)
    assert (status, box.version()) == (1, OLD)
    assert "broken" in errors and "failed its trial" in errors
    assert (box.files(), box.profile.read_text()) == before
