"""What the box knows of presses at once, without waiting for the table or the disk."""

import threading
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace

from companion.common.errors import Refusal

NEVER = float("-inf")


@dataclass(frozen=True)
class Presses:
    heard: str = ""  # the last button to go down
    heard_at: float = NEVER
    down: Mapping[str, float] = field(default_factory=dict)  # each button that is, and since when
    refusal: Refusal | None = None
    refused_at: float = NEVER
    agreed_at: float = NEVER  # the box became ready, or took a chord
    broken_since: float | None = None  # the buttons on the pins


class Feedback:
    """Keeps the latest `Presses`. Any thread may report, and each report sets `changed`."""

    def __init__(self) -> None:
        self.latest = Presses()
        self.changed = threading.Event()
        self._lock = threading.Lock()

    def pressed(self, button: str, at: float) -> None:
        self._note(
            lambda was: replace(was, heard=button, heard_at=at, down={**was.down, button: at})
        )

    def found_down(self, buttons: Iterable[str], at: float) -> None:
        """As the box starts. These are not presses."""
        self._note(lambda was: replace(was, down=dict.fromkeys(buttons, at)))

    def released(self, button: str) -> None:
        self._note(
            lambda was: replace(was, down={b: t for b, t in was.down.items() if b != button})
        )

    def refused(self, refusal: Refusal, at: float) -> None:
        self._note(lambda was: replace(was, refusal=refusal, refused_at=at))

    def agreed(self, at: float) -> None:
        self._note(lambda was: replace(was, agreed_at=at))

    def broke(self, at: float) -> None:
        self._note(lambda was: replace(was, broken_since=at))

    def _note(self, change: Callable[[Presses], Presses]) -> None:
        with self._lock:
            self.latest = change(self.latest)
        self.changed.set()
