"""Running a new release on a copy of the data, so that its failure leaves nothing to undo."""

from pathlib import Path

from companion.update.places import Places
from companion.update.release import run

_UNIT = "cuccu-trial.service"
# Added to the release's own unit, whose sandbox it keeps. No phone or hub can reach the copy, the
# trial cannot change the Wi-Fi or the real data, and nobody hears its hand. systemd runs
# ExecStartPost= in the same sandbox and network once the daemon is ready, and fails with it.
_OVERRIDES = """
[Service]
Restart=no
StateDirectory=
StateDirectory={state}
Environment=CUCCU_DATA_DIR={data}
PrivateNetwork=yes
InaccessiblePaths=-/run/dbus -/dev/snd
ExecStart=
ExecStart={release}/bin/cuccu serve --bind 127.0.0.1 --port 80
ExecStartPost={current}/bin/python -I -m companion.update.trial_hand {release}/bin/cuccu --port 80
"""


def try_release(places: Places, release: Path) -> None:
    """Raises unless it migrates the trial's copy, serves every page and plays a hand."""
    text = (release / "share/systemd/cuccu.service").read_text(encoding="utf-8")
    # Without [Unit], whose ordering could have the trial wait for the update that waits for it.
    text = text[text.index("[Service]") :].replace("/opt/cuccu/current", str(release))
    text += _OVERRIDES.format(
        state=places.trial_data.relative_to(places.state.parent),
        data=places.trial_data,
        release=release,
        current=places.current,
    )
    unit = places.root / "run/systemd/system" / _UNIT
    unit.parent.mkdir(parents=True, exist_ok=True)
    unit.write_text(text, encoding="utf-8")
    try:
        run("systemctl", "daemon-reload")
        run("systemctl", "start", _UNIT)
    finally:
        run("systemctl", "stop", _UNIT)
        unit.unlink()
