"""The box calls the game. It is told of each move and waits for nobody, nor anybody for it."""

import logging
import math
import threading
from collections.abc import Sequence
from typing import Protocol

from companion.box.view.view_source import ViewSource
from companion.box.voice.speech import to_say
from companion.game.facts import Fact, fact
from companion.game.reports.calls import SOUND
from companion.system.doctor import WARNING, Finding, check
from companion.words.sounds import card_sound
from companion.words.wording import Wording

_log = logging.getLogger(__name__)


class AudioOutput(Protocol):
    def device(self) -> str | None: ...

    def render(self, text: str, language: str, volume: int) -> bytes: ...

    def play(self, sound: bytes, dropped: threading.Event) -> None: ...


class Voice:
    def __init__(self, views: ViewSource, speaker: AudioOutput) -> None:
        self.wake = threading.Event()
        self._views = views
        self._speaker = speaker
        self._heard = views.current()
        self._hearing = threading.Lock()  # moves and presses are told on different threads
        self._lock = threading.Lock()
        self._waiting: list[Fact] = []
        self._dropped = threading.Event()  # ends what is being said
        self._works = True
        views.listen(self._hear)
        snapshot = self._heard.snapshot
        if snapshot.undecided and not snapshot.preferences.muted:
            self.announce([fact("night-open")])

    def announce(self, facts: Sequence[Fact]) -> None:
        """In place of whatever was being said."""
        with self._lock:
            self._dropped.set()
            self._dropped, self._waiting = threading.Event(), list(facts)
        self.wake.set()

    def speak(self) -> float:
        """Says one thing, and returns the seconds until the next."""
        with self._lock:
            if not self._waiting:
                return math.inf
            told, dropped = self._waiting.pop(0), self._dropped
        try:
            if self._speaker.device():
                sound = self._sound_of(told)
                if not dropped.is_set():
                    self._speaker.play(sound, dropped)
                self._works = True
        except Exception as error:
            if self._works:
                _log.error("The voice is not working, and play goes on without it: %r", error)
            self._works = False
        return 0

    def finding(self) -> Finding:
        return check("speaker", self._works and self._speaker.device(), WARNING)

    def _hear(self) -> None:
        with self._hearing:
            before, self._heard = self._heard, self._views.current()
            if (facts := to_say(before, self._heard)) is not None:
                self.announce(facts)
            elif self._heard.snapshot.version != before.snapshot.version:
                with self._lock:  # the hand has begun, so the table knows who dealt
                    self._waiting = [told for told in self._waiting if told.kind != "deals"]

    def _sound_of(self, told: Fact) -> bytes:
        snapshot = self._heard.snapshot
        language, volume = snapshot.preferences.language, snapshot.preferences.volume
        if told.kind == SOUND:
            return card_sound(told.details["sound"], volume)
        text = Wording.of(language, snapshot.game, aloud=True).fact(told)
        return self._speaker.render(text, language, volume)
