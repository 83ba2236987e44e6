"""Presses, taken in order, become moves at the table."""

import logging
import math
import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from companion.box.inputs.button_actions import Prefer, Wish, respond
from companion.box.inputs.card_buttons import token_on
from companion.box.inputs.gestures import Gesture, Gestures
from companion.box.self_test import SelfTest
from companion.box.view.choices import Choice, moment, resting_choice
from companion.box.view.press_feedback import Feedback
from companion.box.wiring import ADDRESS_CHORD, CARD_BUTTONS, HOST_CHORD, OFF_CHORD
from companion.common.errors import Illegal, Refusal
from companion.game.cards import TAVERNS
from companion.game.moves import Move
from companion.game.setup import Setup
from companion.table.commands import Change, Conflict, Request
from companion.table.permissions import Source
from companion.table.snapshot import Snapshot
from companion.table.table import Table

MENU_SECONDS = 20  # a menu left open must not swallow the next word
MAX_WAITING_EDGES = 512

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Choosing:
    choice: Choice
    moment: object
    touched_at: float


class PressHandler:
    def __init__(self, table: Table, feedback: Feedback, clock: Callable[[], float]) -> None:
        self.chords: dict[str, Callable[[], None]] = {}
        self.trial = SelfTest(clock, feedback.changed.set)
        self.wake = threading.Event()
        self._table = table
        self._feedback = feedback
        self._clock = clock
        self._edges: deque[tuple[str, bool, float]] = deque()
        self._gestures = Gestures()
        self._choosing: _Choosing | None = None

    def edge(self, button: str, down: bool) -> None:
        """The pins' callback. It only enqueues: an exception here would kill every button."""
        now = self._clock()
        if not down:
            self._feedback.released(button)
        elif len(self._edges) >= MAX_WAITING_EDGES:
            self._feedback.refused(Refusal("disk-busy"), now)
            return
        else:
            self._feedback.pressed(button, now)
            if self.trial.step:
                self.trial.pressed |= {button}
                return
        self._edges.append((button, down, now))
        self.wake.set()

    def choice(self, snapshot: Snapshot, now: float) -> Choice | None:
        choosing = self._choosing
        if choosing is None or choosing.moment != moment(snapshot):
            return resting_choice(snapshot)
        lapsed = choosing.choice.opened and now - choosing.touched_at > MENU_SECONDS
        return resting_choice(snapshot) if lapsed else choosing.choice

    def work(self) -> float:
        """Act on everything pressed so far. Returns the seconds until a hold is due."""
        while True:
            now = self._clock()
            if not self._edges:
                break
            self._act_on(self._gestures.edge(*self._edges.popleft()))
        # Only with the queue empty, or a tap made during a stall would pass for a hold.
        self._act_on(self._gestures.until(now))
        deadline = self._gestures.deadline
        return math.inf if deadline is None else deadline - self._clock()

    def _act_on(self, gestures: list[Gesture]) -> None:
        for gesture in gestures:
            try:
                if gesture.button in (ADDRESS_CHORD, HOST_CHORD, OFF_CHORD):
                    self._take_chord(gesture.button)
                else:
                    while not self._attempt(gesture):
                        pass
            except Refusal as refusal:
                self._feedback.refused(refusal, self._clock())
            except Exception:
                _log.exception("A press of %s failed", gesture.button)
                self._feedback.refused(Refusal("internal"), self._clock())
            self._feedback.changed.set()

    def _take_chord(self, chord: str) -> None:
        # The lock is against children, and must not keep the host out.
        if chord == OFF_CHORD and self._table.snapshot.preferences.locked:
            raise Illegal("buttons-locked")
        if chord not in self.chords:  # as in the demonstration
            raise Illegal("one-button")
        self.chords[chord]()
        self._feedback.agreed(self._clock())

    def _attempt(self, gesture: Gesture) -> bool:
        """False if a phone moved first, so that the press must be read against the new state."""
        snapshot = self._table.snapshot
        choice = self.choice(snapshot, gesture.at)
        if not (choice and choice.opened) and self._echoes_a_phone(gesture):
            raise Conflict("echo")
        source = Source("button", gesture.button)
        request = Request(source, seen=snapshot.version, at=gesture.at)
        response = respond(snapshot, choice, gesture)
        try:
            match response:
                case Move():
                    self._table.play(response, request)
                case Setup():
                    self._table.start(response, request, chosen=True)
                case Prefer(changes):
                    self._table.prefer(lambda now: now.preferences.changed(changes), source)
                case Wish.REMATCH:
                    self._table.start(None, request)
                case Wish.NEW_NIGHT:
                    self._table.change(request, Change.close_night)
                case Wish.SHOW_POOL:
                    self._table.show_pool(source)
        except Conflict as conflict:
            if conflict.code == "stale":
                return False
            raise
        if isinstance(response, Prefer) and choice:  # set-up goes on
            response = choice if choice.what == "seats" else choice.back
        if isinstance(response, Choice):
            self._choosing = _Choosing(response, moment(snapshot), self._clock())
        else:
            self._choosing = None
        return True

    def _echoes_a_phone(self, gesture: Gesture) -> bool:
        """Asked before the press is read, since the phone's word may have changed its meaning."""
        button = gesture.button
        if button in CARD_BUTTONS:
            pack = self._table.snapshot.rules.pack
            token = token_on(pack, button)
            words = [
                f"block {token}",
                *["give"] * (token is not None and pack.card(token).effect in TAVERNS),
            ]
        else:
            words = [] if gesture.held else [button]
        return any(self._table.duplicates.claim(w, by_button=True, at=gesture.at) for w in words)
