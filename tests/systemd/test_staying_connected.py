"""The installer may be run over the Wi-Fi, and must not drop it."""

import pytest

CMDLINE = "console=tty1 rootwait cfg80211.ieee80211_regdom={}\n"


@pytest.fixture
def calls(steps, boot):
    def run(in_use, script):
        done = steps(f"wifi_in_use() {{ echo {in_use}; }}; {script}")
        assert done.returncode == 0, done.stderr
        return (boot / "calls").read_text()

    return run


@pytest.mark.parametrize("in_use", ["", "home", "cuccu-hotspot", "cuccu-venue"])
def test_the_hotspot_is_raised_only_on_an_idle_radio(calls, in_use):
    assert ("connection up" in calls(in_use, "start_hotspot")) == (in_use == "")


@pytest.mark.parametrize(("in_use", "idle"), [("hotspot", "venue"), ("venue", "hotspot")])
def test_uninstalling_deletes_only_the_connection_that_is_idle(calls, in_use, idle):
    made = calls(f"cuccu-{in_use}", "remove_hotspot")
    assert f"delete cuccu-{idle}" in made
    assert f"delete cuccu-{in_use}" not in made


def test_a_new_country_waits_for_the_next_boot_while_the_wifi_is_in_use(calls, boot):
    (boot / "cmdline.txt").write_text(CMDLINE.format("GB"))
    assert calls("home", "country=IT; set_country") == ""
    assert (boot / "cmdline.txt").read_text() == CMDLINE.format("IT")


def test_an_idle_radio_is_switched_on_in_the_country_already_set(calls, boot):
    (boot / "cmdline.txt").write_text(CMDLINE.format("GB"))
    assert "raspi-config nonint do_wifi_country GB\n" in calls("", "set_country")


def test_raspi_config_is_not_taken_at_its_word(steps, boot):
    (boot / "cmdline.txt").write_text(CMDLINE.format("GB"))
    done = steps("country=IT; set_country")
    assert (done.returncode, "did not set the country to IT" in done.stderr) == (1, True)
    assert "still switched off" in steps("nmcli() { echo disabled; }; set_country").stdout


@pytest.mark.parametrize(("status", "is_dropped"), [(0, False), (10, True)])
def test_the_hotspot_is_made_again_only_if_it_was_dropped(steps, status, is_dropped):
    nmcli = f'nmcli() {{ [ "$2" != show ] || return {status}; echo "$2"; }}'
    done = steps(f"{nmcli}; write_hotspot() {{ echo write; }}; restore_hotspot")
    assert done.stdout.split() == ["write", "load"] * is_dropped


def test_no_country_is_guessed(steps):
    assert "--country IT" in steps("require_a_country").stderr
