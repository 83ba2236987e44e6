"""What the ring should say about presses and the box, without waiting for the table or the disk."""

import threading
from collections.abc import Mapping
from dataclasses import dataclass, field

from companion.common.errors import Refusal

NEVER = float("-inf")


@dataclass
class Feedback:
    """Latest values only. Any thread may set one, and then sets `changed`."""

    heard_at: float = NEVER
    down: Mapping[str, float] = field(default_factory=dict)  # each button that is, and since when
    refused_at: float = NEVER
    refusal: Refusal | None = None
    agreed_at: float = NEVER  # the box became ready, or took a chord
    broken_since: float | None = None  # the buttons
    changed: threading.Event = field(default_factory=threading.Event)

    def pressed(self, button: str, at: float) -> None:
        self.heard_at = at
        self.down = {**self.down, button: at}
        self.changed.set()

    def released(self, button: str) -> None:
        self.down = {other: since for other, since in self.down.items() if other != button}
        self.changed.set()

    def refused(self, refusal: Refusal, at: float) -> None:
        self.refusal, self.refused_at = refusal, at
        self.changed.set()

    def agreed(self, at: float) -> None:
        self.agreed_at = at
        self.changed.set()
