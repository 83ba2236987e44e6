import threading

import pytest

from companion.box.drivers.audio_output import EspeakOutput
from tests.support.pi import Pi


@pytest.mark.parametrize(
    ("card", "driver", "level"), [("Headphones", "bcm2835", "0dB"), ("Device", "USB-Audio", "100%")]
)
def test_the_mixer_is_turned_up_before_a_sound(tmp_path, monkeypatch, card, driver, level):
    pi, calls = Pi.at(tmp_path), tmp_path / "calls"
    pi.write("/proc/asound/cards", f" 0 [{card} ]: {driver}\n")
    for name in ("amixer", "aplay"):
        pi.write(name, f'#!/bin/sh\n{{ echo {name} "$@"; /bin/cat; }} >>{calls}')
        pi.path(name).chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path))
    EspeakOutput(pi).play(b"", threading.Event())
    before_the_sound = calls.read_text().partition("aplay")[0]
    assert f"--card {card}" in before_the_sound
    assert f"sset PCM playback {level} unmute" in before_the_sound
