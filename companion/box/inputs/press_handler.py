"""Presses, taken in order, become moves at the table."""

import logging
import math
import threading
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from companion.box.inputs.actions import respond
from companion.box.inputs.card_buttons import token_on
from companion.box.inputs.controls import TURN, place_of
from companion.box.inputs.gestures import Gesture, Gestures
from companion.box.inputs.responses import AddLoser, Prefer, Response, Wish
from companion.box.inputs.table_requests import carry_out
from companion.box.view.box_view import BoxView
from companion.box.view.choices import Choice
from companion.box.view.view_source import ViewSource
from companion.box.wiring import CARD_BUTTONS, MAIN_BUTTONS, OFF_CHORD
from companion.common.errors import Illegal, Refusal
from companion.game.cards import TAVERNS
from companion.game.moves import Move
from companion.table.commands import Conflict, Request
from companion.table.permissions import Source

MAX_WAITING_EDGES = 512

Chords = Mapping[str, Callable[[], None]]  # what each chord does, by its name

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Edge:
    button: str
    at: float
    down: bool = False
    steps: int = 0


class PressHandler:
    def __init__(self, views: ViewSource, chords: Chords) -> None:
        self.wake = threading.Event()
        self._views = views
        self._chords = chords
        self._table = views.table
        self._feedback = views.feedback
        self._clock = views.clock
        self._edges: deque[_Edge] = deque()
        self._gestures = Gestures()
        self._seen_going_down: dict[str, BoxView] = {}  # by each seat button

    def edge(self, button: str, down: bool) -> None:
        """The drivers' callback. It only enqueues: an exception here would kill every button."""
        now = self._clock()
        if not down:
            self._feedback.released(button)
        elif not self._has_room(now):
            return
        else:
            self._feedback.pressed(button, now)
            if self._views.self_test.step:
                self._views.self_test.press(button)
                return
        self._edges.append(_Edge(button, now, down=down))
        self.wake.set()

    def turn(self, steps: int) -> None:
        """The knob's callback."""
        now = self._clock()
        if self._views.self_test.step:
            self._views.self_test.turn(steps)
        elif self._has_room(now):
            self._edges.append(_Edge(TURN, now, steps=steps))
            self.wake.set()

    def work(self) -> float:
        """Acts on everything pressed so far. Returns the seconds until a hold is due."""
        while True:
            now = self._clock()
            if not self._edges:
                break
            self._take(self._edges.popleft())
        # Only with the queue empty, or a tap made during a stall would pass for a hold.
        self._act_on(self._gestures.until(now))
        deadline = self._gestures.deadline
        return math.inf if deadline is None else deadline - self._clock()

    def _has_room(self, now: float) -> bool:
        if is_full := len(self._edges) >= MAX_WAITING_EDGES:
            self._feedback.refused(Refusal("disk-busy"), now)
        return not is_full

    def _take(self, edge: _Edge) -> None:
        self._act_on(self._gestures.until(edge.at))
        if edge.button == TURN:
            self._act_on(self._gestures.turn(edge.steps, edge.at))
            return
        if edge.down and place_of(edge.button) is not None:
            self._seen_going_down[edge.button] = self._views.current(edge.at)
        self._act_on(self._gestures.edge(edge.button, edge.down, edge.at))

    def _act_on(self, gestures: list[Gesture]) -> None:
        for gesture in gestures:
            try:
                if gesture.button in self._chords:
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
            self._views.announce()

    def _take_chord(self, chord: str) -> None:
        # The lock is against children, and must not keep the host out.
        if chord == OFF_CHORD and self._table.snapshot.preferences.locked:
            raise Illegal("buttons-locked")
        self._chords[chord]()
        self._feedback.agreed(self._clock())

    def _attempt(self, gesture: Gesture) -> bool:
        """False if a phone moved first, so that the press must be read against the new state."""
        view = self._views.current(gesture.at)
        if not (view.choice and view.choice.opened) and self._echoes_a_phone(gesture):
            raise Conflict("echo")
        response = respond(view, gesture)
        if response is Wish.NOTHING:
            return True
        self._check_not_overtaken(gesture, response)
        request = Request(
            Source("button", gesture.button), seen=view.snapshot.version, at=gesture.at
        )
        try:
            after = carry_out(self._table, response, request)
        except Conflict as conflict:
            if conflict.code == "stale":
                return False
            raise
        if after and not gesture.held and _meaning(response) == "lose":
            self._views.note_tap(after, gesture.at)
        then = response.then if isinstance(response, Prefer) else response
        self._views.choose(then if isinstance(then, Choice) else None, view.snapshot)
        return True

    def _check_not_overtaken(self, gesture: Gesture, response: Response) -> None:
        """Two people press at once. The second one's hold to start must not become a fine."""
        seen = self._seen_going_down.get(gesture.button)
        meant = respond(seen, gesture) if seen else response
        if _meaning(meant) != _meaning(response):
            raise Conflict("overtaken")

    def _echoes_a_phone(self, gesture: Gesture) -> bool:
        """Asked before the press is read, since the phone's word may have changed its meaning."""
        button, words = gesture.button, []
        if button in CARD_BUTTONS:
            pack = self._table.snapshot.rules.pack
            token = token_on(pack, button)
            is_a_tavern = token is not None and pack.card(token).effect in TAVERNS
            words = [f"block {token}", *["give"] * is_a_tavern]
        elif button in MAIN_BUTTONS and not gesture.held:
            words = [button]
        return any(self._table.duplicates.claim(w, by_button=True, at=gesture.at) for w in words)


def _meaning(response: Response) -> object:
    if isinstance(response, AddLoser):
        return "lose"
    return response.verb if isinstance(response, Move) else type(response)
