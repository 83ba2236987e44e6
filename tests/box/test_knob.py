"""A small box, played with its knob and nothing else."""

import pytest

from tests.support.box import PlayedBox


@pytest.fixture
def box(club):
    profile = club.path.with_name("knob.toml")
    profile.write_text("[buttons]\nsto = 17\npasso = 27\nundo = 22\n[knob]\n")
    with PlayedBox(club, profile) as box:
        yield box


def push(box, *stops):
    for stop in stops:
        box.turn_to(stop)
        box.press("knob")


def hold(box, stop):
    box.turn_to(stop)
    box.hold("knob")


def test_a_whole_game_from_choosing_it_to_the_rematch(box):
    box.turn(-4)
    box.press("knob")
    push(box, "Choose the game", "Masenghini", "Lu Stù")
    hold(box, "Lu Stù, 2 seats")
    box.turn(+1)
    box.press("knob")
    assert (box.club.state["variant"], box.ring.dealer()) == ("lu-stu", 2)
    hold(box, "Seat 1")
    assert (box.club.counters, box.club.state["hand"]) == ([2, 3], 1)
    for _ in range(2):
        push(box, "Seat 1")
        box.wait(9)
    hold(box, "Seat 1")
    assert box.club.counters == [3, 3]
    for _ in range(3):
        push(box, "Seat 1")
        box.wait(9)
    hold(box, "Seat 2")
    assert box.club.state["winners"] == [2]
    box.hold("knob")
    assert box.club.counters == [3, 3]


def test_the_menu_is_the_stop_after_the_last_seat(box):
    box.start(3)
    stops = []
    for _ in range(5):
        box.turn(+1)
        stops.append(box.says.headline)
    assert stops == ["Anna", "Bruno", "Carla", "Menu", "Anna"]


def test_a_second_push_ties_even_after_the_game_has_ended(box):
    box.start(2, variant="campli", counters=1, buy_back="no")
    push(box, "Anna")
    assert box.club.state["winners"] == [2]
    push(box, "Bruno")
    assert (box.club.state["phase"], box.club.counters) == ("exchange", [1, 1])


def test_the_knob_undoes_gives_a_counter_closes_the_menu_and_finishes(box):
    box.start(3)
    push(box, "Anna", "Menu", "Undo", "Menu", "Give a counter", "A counter for Carla?")
    assert box.club.counters == [3, 3, 4]
    push(box, "Menu", "Fine a seat", "Menu", "Close the menu")
    assert box.says.title == "Hand 1"
    push(box, "Menu")
    hold(box, "Finish the game (hold Sto)")
    assert box.club.state["phase"] == "over"


def test_a_push_with_no_seat_pointed_at_and_a_slip_during_a_push_cost_nobody_else(box):
    box.start(3)
    box.press("knob")
    assert box.refusal == "turn-first"
    box.turn(+1)
    box.set_button("knob", True)
    box.turn(+1)
    box.set_button("knob", False)
    box.wait(0)
    assert box.club.counters == [2, 3, 3]


def test_the_knobs_pointer_does_not_keep_the_buttons_from_the_words(box):
    box.start(3)
    box.turn(+2)
    box.press("sto")
    assert (box.ring.turn(), box.club.counters) == (2, [3, 3, 3])
