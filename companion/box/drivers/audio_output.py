"""Sound, through espeak-ng and ALSA's aplay."""

import re
import subprocess
import threading
from contextlib import suppress

from companion.system.machine import Machine

_LONGEST_SECONDS = 60


class EspeakOutput:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine

    def device(self) -> str | None:
        """By name, since cards are renumbered between boots. A screen's HDMI is no speaker."""
        cards = re.findall(
            r"(?m)^ *\d+ \[(\w+) *\]: (.*)", self._machine.read("/proc/asound/cards")
        )
        ranked = [
            ("USB" not in driver, "bcm2835" in driver, name)
            for name, driver in cards
            if "hdmi" not in (name + driver).lower()
        ]
        return f"plughw:CARD={min(ranked)[-1]}" if ranked else None

    def render(self, text: str, language: str, volume: int) -> bytes:
        """As a WAV file. espeak-ng would read what stands in [[ ]] as phonemes."""
        command = ["espeak-ng", "-v", language, "-a", str(2 * volume), "-s", "155", "-b", "1"]
        return subprocess.run(
            [*command, "--stdin", "--stdout"],
            input=re.sub(r"[\[\]\x00-\x1f]", " ", text).encode(),
            capture_output=True,
            timeout=_LONGEST_SECONDS,
            check=True,
        ).stdout

    def play(self, sound: bytes, dropped: threading.Event) -> None:
        """Returns when it is over, or soon after `dropped` is set."""
        command = ["aplay", "--quiet", "--device", self.device() or "default"]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL) as player:
            threading.Thread(target=_feed, args=[player, sound], daemon=True).start()
            for _ in range(_LONGEST_SECONDS * 20):
                if player.poll() is not None or dropped.wait(0.05):
                    break
            failed = player.poll()
            player.kill()
        if failed:
            raise OSError(f"aplay ended with {failed}")


def _feed(player: "subprocess.Popen[bytes]", sound: bytes) -> None:
    assert player.stdin
    with suppress(OSError, ValueError), player.stdin:
        player.stdin.write(sound)
