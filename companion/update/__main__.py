"""python -m companion.update ROOT [FILE...]: what systemd/take-update runs.

With no FILE it only finishes an update. Earlier releases call it so, and that must keep working.
"""

import os
import sys
from pathlib import Path

from companion.update.places import Places
from companion.update.updater import finish, update

if __name__ == "__main__":
    os.umask(0o022)
    places = Places(Path(sys.argv[1]))
    finish(places)
    if update(places, [Path(name) for name in sys.argv[2:]]):
        python = str(places.current / "bin/python")
        os.execv(python, [python, "-I", "-m", "companion.update", sys.argv[1]])
