"""Real games of Campli, reported through every input at once: late, twice and in any order."""

import random
from contextlib import suppress

import pytest

from companion.common.errors import Refusal
from tests.support.box import ROUND_TABLE, PlayedBox
from tests.support.card_table import played_hands
from tests.support.table import phone

INPUTS = ("button", "knob", "scorer", "own phone")
SCORER = phone("scorer")


class Reporters:
    """They know only what happened, and what their screens showed a moment ago."""

    def __init__(self, box, rng, size):
        self.box, self.club, self.rng = box, box.club, rng
        self.phones = {seat: box.club.seat(seat, f"phone {seat}") for seat in range(1, size + 1)}
        self.screens = [box.club.state]

    def report_hand(self, hand):
        for seat, _ in hand.fines:
            self.report_move(f"fine {seat}", seat)
        reports = [
            (seat, by)
            for seat in hand.losers
            for by in self.rng.choices(INPUTS, k=self.rng.randint(1, 3))
        ]
        self.rng.shuffle(reports)
        # All come within the shortest time that a showdown is open.
        for seat, by in reports:
            self.tap(seat, by)
            self.pause(self.rng.uniform(0, 5 / len(reports)))
        if not hand.losers:
            self.club.say(
                "showdown", "show " + " ".join(f"{s}=XV" for s in self.still_in), by=SCORER
            )
        assert self.club.counters == hand.counters
        for seat in hand.returning:
            self.report_move(f"buyback {seat}", seat)
        if self.rng.random() < 0.3:
            self.club.table.next_hand(self.club.state["game"], self.club.state["hand"] - 1, SCORER)
        else:
            self.pause(25)
        self.screens = [self.club.state]

    def report_move(self, move, seat):
        """Each input reports it once at most, since a second hold is a second fine."""
        for by in self.rng.sample(INPUTS, self.rng.randint(1, 3)):
            if by in ("button", "knob"):
                if control := self.control_for(seat, by):
                    self.box.hold(control)
            else:
                with suppress(Refusal):
                    self.club.say(move, by=SCORER if by == "scorer" else self.phones[seat])
            self.pause(self.rng.uniform(0, 0.4))
        self.pause(6)
        self.screens = [self.club.state]

    def tap(self, seat, by):
        if by in ("button", "knob"):
            self.box.press(self.control_for(seat, by))
        else:
            source = SCORER if by == "scorer" else self.phones[seat]
            self.club.tap(seat, source, self.rng.choice(self.screens))

    def control_for(self, seat, by):
        """None if the knob no longer stops at that seat."""
        if by == "button":
            return self.box.views.current().seat_buttons.homes[seat - 1] + 1
        for _ in range(len(self.phones) + 1):
            self.box.parts.panel.turn(+1)
            self.box.parts.panel.work()
            if self.box.views.current().mode.seat == seat:
                return "knob"
        return None

    def pause(self, seconds):
        self.box.wait(seconds)
        self.screens.append(self.club.state)

    @property
    def still_in(self):
        return [seat for seat, counters in enumerate(self.club.counters, 1) if counters]


@pytest.mark.parametrize("seed", range(12))
def test_the_table_reaches_the_game_that_was_really_played(club, seed):
    size = (2, 3, 4, 5, 8, 12)[seed % 6]
    with PlayedBox(club, ROUND_TABLE) as box:
        box.start(size, variant="campli")
        reporters = Reporters(box, random.Random(seed), size)
        for number, hand in enumerate(played_hands(size, seed), 1):
            reporters.report_hand(hand)
            assert club.state["result"]["hand"] == number
            assert club.state["dealer"] == (hand.next_dealer or None)
        (winner,) = [seat for seat, counters in enumerate(hand.counters, 1) if counters]
        if "sweep" in club.state["legal"]:
            reporters.report_move("sweep", winner)
    club.restart()
    assert (club.state["winners"], club.counters) == ([winner], hand.counters)
