"""python -m companion.update ROOT: what systemd/take-update runs.

An earlier release also runs it, once it has switched to this one. That must keep working.
"""

import os
import sys
from pathlib import Path

from companion.update.places import Places
from companion.update.updater import update

if __name__ == "__main__":
    os.umask(0o022)
    places = Places(Path(sys.argv[1]))
    if update(places):
        python = str(places.current / "bin/python")
        os.execv(python, [python, "-I", "-m", "companion.update", sys.argv[1]])
