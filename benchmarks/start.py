"""From starting the process to its first accepted move."""

import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from itertools import cycle
from pathlib import Path

from benchmarks.figures import Figure, in_turns, ratio
from benchmarks.wire import TABLE, Scorer, answer, connect, request
from tests.support.daemon import CUCCU, Daemon


def measure(folder: Path) -> Iterator[Figure]:
    bare = starter([sys.executable, Path(__file__).with_name("bare_flask.py")], "")
    yield ratio("Start to the first accepted move", *in_turns(21, daemon_starter(folder), bare), 3)


def daemon_starter(folder: Path) -> Callable[[], float]:
    """Of a daemon that was stopped some hands into a game."""
    with Daemon(folder) as daemon:
        scorer = Scorer(daemon.port, daemon.keys["host"])
        scorer.begin()
        for _ in range(44):
            scorer.move()
        daemon.stop()
    return starter(
        [CUCCU, "serve", "--bind", "127.0.0.1", "--data-dir", folder, "--port"], daemon.keys["host"]
    )


def starter(command: list[object], key: str) -> Callable[[], float]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    moves = cycle(["sto", "undo"])

    def start() -> float:
        began = time.perf_counter()
        with subprocess.Popen([*command, str(port)], stdout=subprocess.DEVNULL) as process:
            while True:
                try:
                    line = connect(port)
                    break
                except ConnectionRefusedError:
                    time.sleep(0.002)
            with line:
                line.sendall(request("POST", f"{TABLE}/moves", key, {"move": next(moves)}))
                answer(line)
            seconds = time.perf_counter() - began
            process.kill()
        return seconds

    return start
