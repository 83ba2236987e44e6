"""Where an installed box keeps things, as in systemd/steps/common.sh. Tests hand in a root."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Places:
    root: Path

    @property
    def releases(self) -> Path:
        return self.root / "opt/cuccu/releases"

    @property
    def current(self) -> Path:
        return self.root / "opt/cuccu/current"

    @property
    def data(self) -> Path:
        return self.root / "var/lib/cuccu"

    @property
    def profile(self) -> Path:
        return self.root / "etc/cuccu/box.toml"

    @property
    def boot(self) -> Path:
        return self.root / "boot/firmware"

    @property
    def sticks(self) -> Path:
        """Each is mounted on a folder in here."""
        return self.root / "run/cuccu-update/sticks"

    @property
    def maker_key(self) -> Path:
        """On the boot partition, where whoever holds the card can replace it."""
        return self.boot / "cuccu-maker.pub"

    @property
    def state(self) -> Path:
        return self.root / "var/lib/cuccu-update"

    @property
    def remembered(self) -> Path:
        return self.state / "remembered.json"

    @property
    def work(self) -> Path:
        """It exists only while a release is being installed, so it tells of a pulled plug."""
        return self.state / "work"

    @property
    def unpacked(self) -> Path:
        """The update file's contents. The updater of 0.2.0 leaves them here too."""
        return self.work / "wheels"

    @property
    def trial_data(self) -> Path:
        return self.work / "data"
