"""Runs in the VM, which has no network card: shell commands in, results out, over virtio."""

import json
import subprocess
from pathlib import Path

PORT = Path("/dev/virtio-ports/commands")


def answer(**fields):
    line = memoryview(json.dumps(fields).encode() + b"\n")
    while line:
        line = line[port.write(line) :]


with PORT.open("r+b", buffering=0) as port:
    answer(ready=True)
    for request in open(port.fileno(), "rb", closefd=False):  # noqa: SIM115
        done = subprocess.run(
            ["bash", "-eo", "pipefail", "-c", json.loads(request)],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        answer(status=done.returncode, output=done.stdout.decode(errors="replace"))
