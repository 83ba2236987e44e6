"""A daemon whose syncs can be made to fail."""

import subprocess
from pathlib import Path

from tests.support.daemon import ENGLISH, Daemon


class OnAFailingCard(Daemon):
    def __init__(self, folder):
        library, self._order = folder / "failing_sync.so", folder / "fail"
        source = Path(__file__).with_name("failing_sync.c")
        subprocess.run(["cc", "-shared", "-fPIC", "-w", "-o", library, source], check=True)
        preloaded = {"LD_PRELOAD": str(library), "FAIL_SYNC": str(self._order)}
        super().__init__(folder / "data", env=ENGLISH | preloaded)

    def fail(self, name=""):
        """By default for every file."""
        self._order.write_text(name)

    def work_again(self):
        self._order.unlink()
