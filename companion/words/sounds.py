"""The short sounds that a pack can give its cards, made of gliding tones."""

import io
import math
import wave
from array import array
from functools import lru_cache

RATE = 16_000

# Each note: seconds, its pitch at the start and at the end (0 is a rest), and how reedy it is.
Notes = list[tuple[float, float, float, float]]
_HOOF: Notes = [(0.04, 950, 600, 0.2), (0.05, 0, 0, 0), (0.04, 700, 450, 0.2), (0.11, 0, 0, 0)]
NOTES: dict[str, Notes] = {
    "cuckoo": [(0.2, 740, 740, 0), (0.06, 0, 0, 0), (0.34, 587, 580, 0)],
    "shot": [(0.03, 1400, 300, 1), (0.42, 220, 45, 1)],
    "hooves": _HOOF * 3,
    "miaow": [(0.16, 520, 860, 0.7), (0.38, 860, 430, 0.7)],
    "glasses": [(0.12, 2093, 2093, 0.1), (0.04, 0, 0, 0), (0.4, 2637, 2637, 0.1)],
}


@lru_cache(maxsize=len(NOTES))
def card_sound(name: str, volume: int = 100) -> bytes:
    """As a WAV file."""
    samples, phase = array("h"), 0.0
    for seconds, first, last, reed in NOTES[name]:
        length = int(seconds * RATE)
        for index in range(length):
            done = index / length
            phase += math.tau * (first + (last - first) * done) / RATE
            tone = math.sin(phase) + reed * (math.sin(2 * phase) / 2 + math.sin(3 * phase) / 3)
            level = min(1, index / 80) * math.sqrt(1 - done) if first else 0
            samples.append(int(tone * level * 200 * volume))
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 2, RATE, len(samples), "NONE", ""))
        sound.writeframes(samples)
    return file.getvalue()
