"""The virtual box, when a page's messages come late."""

import pytest

from companion.box.box_view import ViewSource
from companion.box.profile import load_profile
from companion.box.virtual_box import VirtualBox
from companion.box.wiring import HOST_CHORD
from tests.support.box import ROUND_TABLE


@pytest.fixture
def chords():
    return []


@pytest.fixture
def send(club, chords):
    club.start(4, variant="campli")
    views = ViewSource(club.table, load_profile(ROUND_TABLE).wiring, club.clock)
    page = VirtualBox(views, {HOST_CHORD: lambda: chords.append(HOST_CHORD)})

    def send(button, down, held, then):
        page.set_button(button, down, held)
        for seconds in (0, then):
            club.wait(seconds)
            page.box.panel.work()

    return send


@pytest.mark.parametrize("late", [1.1, 9])
def test_a_tap_whose_release_comes_late_is_a_tap(club, send, late):
    send("seat-4", True, 0, then=late)
    send("seat-4", False, 0.1, then=2)
    assert (club.counters, club.state["hand"]) == ([3, 2, 3, 3], 2)


def test_a_hold_whose_messages_come_all_at_once_is_one_hold(club, send):
    for down, held in ((True, 0), (True, 1), (False, 1.4)):
        send("seat-4", down, held, then=0.06)
    assert (club.counters, club.state["hand"]) == ([3, 2, 3, 3], 1)


def test_a_page_that_is_closed_in_the_middle_of_a_press_does_nothing(club, send):
    send("seat-4", True, 0, then=60)
    assert club.counters == [3, 3, 3, 3]
    send("seat-4", True, 0, then=0.1)
    send("seat-4", False, 0.1, then=2)
    assert (club.counters, club.state["hand"]) == ([3, 2, 3, 3], 2)


def test_two_buttons_held_together_are_a_chord(club, send, chords):
    for button, held, then in (
        ("sto", 0, 0.1),
        ("passo", 0, 0.9),
        ("sto", 1, 0.1),
        ("passo", 1, 9),
    ):
        send(button, True, held, then)
    assert (chords, club.state["begun"]) == ([HOST_CHORD], False)
