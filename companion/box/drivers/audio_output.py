"""Sound, through espeak-ng and ALSA's aplay."""

import re
import subprocess
import threading
from contextlib import suppress

from companion.system.machine import Machine

_LONGEST_SECONDS = 60
_OUTPUTS = ("Master", "PCM", "Speaker", "Headphone")
_PI_SOCKET = "Headphones"  # its 100% is +4 dB, which clips


class EspeakOutput:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine

    def device(self) -> str | None:
        card = self._card()
        return card and f"plughw:CARD={card}"

    def _card(self) -> str | None:
        """By name, since cards are renumbered between boots. A screen's HDMI is no speaker."""
        cards = re.findall(
            r"(?m)^ *\d+ \[(\w+) *\]: (.*)", self._machine.read("/proc/asound/cards")
        )
        ranked = [
            ("USB" not in driver, "bcm2835" in driver, name)
            for name, driver in cards
            if "hdmi" not in (name + driver).lower()
        ]
        return min(ranked)[-1] if ranked else None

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
        self._turn_up()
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

    def _turn_up(self) -> None:
        """The mixer starts at about -20 dB, and again whenever a speaker is plugged in.

        So it is set before each sound, and the table's volume is applied to the sound itself.
        """
        if card := self._card():
            level = "0dB" if card == _PI_SOCKET else "100%"
            # From standard input, amixer passes over the controls that this card lacks.
            lines = "".join(f"sset {name} playback {level} unmute\n" for name in _OUTPUTS)
            with suppress(OSError, subprocess.TimeoutExpired):
                command = ["amixer", "--card", card, "--stdin"]
                subprocess.run(command, input=lines.encode(), capture_output=True, timeout=5)


def _feed(player: "subprocess.Popen[bytes]", sound: bytes) -> None:
    assert player.stdin
    with suppress(OSError, ValueError), player.stdin:
        player.stdin.write(sound)
