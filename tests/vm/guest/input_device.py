"""input_device.py NAME: a kernel input device, as /dev/input/by-path/NAME.

Each line that is written to the pipe /run/NAME, as "KIND CODE VALUE", is one of its events.
"""

import fcntl
import os
import struct
import subprocess
import sys
from pathlib import Path

SET_KIND, SET_KEY, SET_AXIS, CREATE = 0x40045564, 0x40045565, 0x40045566, 0x5501
GET_NAME = 0x8040552C
KEY, AXIS = 1, 2

name = sys.argv[1]
subprocess.run(["modprobe", "--all", "uinput", "evdev"], check=True)
device = os.open("/dev/uinput", os.O_WRONLY)
for request, codes in (SET_KIND, (KEY, AXIS)), (SET_KEY, range(288, 300)), (SET_AXIS, (0,)):
    for code in codes:
        fcntl.ioctl(device, request, code)
os.write(device, struct.pack("80s1036x", name.encode()))
fcntl.ioctl(device, CREATE)
subprocess.run(["udevadm", "settle"], check=True)

in_sysfs = fcntl.ioctl(device, GET_NAME, bytes(64)).rstrip(b"\0").decode()
(node,) = Path("/sys/devices/virtual/input", in_sysfs).glob("event*")
link = Path("/dev/input/by-path", name)
link.parent.mkdir(exist_ok=True)
os.mkfifo(f"/run/{name}")
link.symlink_to(f"../{node.name}")
with os.fdopen(os.open(f"/run/{name}", os.O_RDWR)) as events:
    for line in events:
        os.write(device, struct.pack("llHHi", 0, 0, *map(int, line.split())))
        os.write(device, struct.pack("llHHi", 0, 0, 0, 0, 0))
