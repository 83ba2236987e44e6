"""scripts/bench [NAME…]: each figure against its baseline, measured turn and turn about."""

import os
import platform
import subprocess
import sys
import tempfile
from importlib import import_module
from pathlib import Path

NAMES = (
    "fanout",
    "press",
    "start",
    "history",
    "wear",
    "erasure",
    "long_game",
    "standings",
    "qualifying",
    "memory",
    "idle",
    "crowd",
    "visit",
    "scorer",
    "taps",
    "gestures",
    "screen",
)

sys.setswitchinterval(0.001)  # as the daemon does, for the parts that are run in this process
with tempfile.TemporaryDirectory() as scratch:
    system = subprocess.run(
        ["df", "--output=fstype", scratch], capture_output=True, text=True
    ).stdout
    print(
        f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()},",
        system.split()[-1],
    )
    missed = False
    for name in sys.argv[1:] or NAMES:
        folder = Path(scratch) / name
        folder.mkdir()
        for figure in import_module(f"benchmarks.{name}").measure(folder):
            print(figure, flush=True)
            missed |= figure.missed
sys.exit(missed)
