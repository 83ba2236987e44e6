"""Measures what a person at the table would feel, each figure against a baseline of the same run.

It exits with 1 if a target is missed. docs/speed.md has the method and the latest figures.
"""

import argparse
import os
import platform
import sys
import tempfile
from importlib import import_module
from pathlib import Path

BENCHMARKS = {
    "fanout": "a move reaching 20 phones",
    "press": "a press lighting the ring",
    "wled": "a press reaching a WLED ring, by Wi-Fi and by USB",
    "screen": "a press lighting the ring while the colour screen redraws",
    "start": "starting, up to the first move",
    "history": "starting and playing with 10,000 stored games",
    "season": "importing and ranking 5,000 games of 400 people, and playing meanwhile",
    "qualifying": "playing while the hub takes in a month of heats",
    "erasure": "playing while a name is erased",
    "wear": "what each move writes to the card",
    "memory": "the daemon's memory with 20 phones",
    "visit": "a phone's first visit",
    "scorer": "a scorer's taps, and how soon each is answered",
    "gestures": "the box's gestures for each counter lost",
}

parser = argparse.ArgumentParser(
    "scripts/bench",
    description=__doc__,
    epilog="names:\n" + "\n".join(f"  {name:12}{what}" for name, what in BENCHMARKS.items()),
    formatter_class=argparse.RawDescriptionHelpFormatter,
)
parser.add_argument("names", nargs="*", metavar="NAME", help="which to run (default: all)")
names = parser.parse_args().names or BENCHMARKS
if unknown := [name for name in names if name not in BENCHMARKS]:
    parser.error(f"there is no benchmark called {unknown[0]}; --help lists them")

sys.setswitchinterval(0.001)  # as the daemon does, for the parts that are run in this process
print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
missed = False
for name in names:
    with tempfile.TemporaryDirectory() as folder:
        for figure in import_module(f"benchmarks.{name}").measure(Path(folder)):
            print(figure, flush=True)
            missed |= figure.missed
sys.exit(missed)
