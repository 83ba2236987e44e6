"""boot_overlays.py FILE: prints the lines of config.txt that a profile's parts need."""

import sys
from pathlib import Path

from companion.box.profile import load_profile

if __name__ == "__main__":
    for line in load_profile(Path(sys.argv[1])).wiring.overlays():
        print(line)
