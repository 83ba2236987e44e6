"""Boxes with eight buttons or three, at a table that enters no words."""

import pytest

from tests.support.box import THREE_BUTTONS, PlayedBox
from tests.support.ear import Ear


def test_holding_passo_sweeps_the_pointer_and_ends_at_the_menu(box):
    box.start(4)
    box.hold("sto")
    box.sweep(3)
    assert box.says.headline == "Does Carla pay?"
    box.sweep(10)
    assert box.says.headline == "Menu"
    box.press("undo")
    box.hold("sto")
    assert box.club.counters == [3, 3, 3, 2]


@pytest.mark.parametrize("tracking", [True, False])
def test_a_card_button_fines_whoever_is_pointed_at_if_that_card_has_a_fine(box, tracking):
    box.start(4, variant="campli")
    box.club.prefer(tracking=tracking)
    if tracking:
        box.hold("sto")
    box.press("XIIII")
    assert box.refusal == "point-first"
    box.sweep(2)
    box.press("XV")
    assert box.refusal == "costs-nothing"
    box.press("XIIII")
    assert (box.club.counters, box.club.state["hand"]) == ([3, 2, 3, 3], 1)


def test_a_card_that_costs_two_takes_both_in_one_step(box):
    box.start(4, variant="hexenspiel")
    box.hold("sto")
    box.press("passo", "XV")
    assert box.club.counters == [1, 3, 3, 3]
    box.press("undo")
    assert box.club.counters == [3, 3, 3, 3]


def test_three_buttons_sweep_to_the_seat_that_is_fined(club):
    with PlayedBox(club, THREE_BUTTONS) as box:
        box.start(8)
        box.hold("passo")
        box.press("sto")
        box.sweep(5)
        box.press("sto")
        assert club.counters == [3, 3, 3, 3, 3, 2, 3, 3]


def test_a_hand_that_nobody_lost_needs_no_words_either(table):
    table.start(2, variant="campli")
    table.pick(9)
    table.press("sto")
    assert (table.club.counters, table.club.state["hand"]) == ([3, 3], 2)


def test_a_box_with_only_a_speaker_speaks_its_menu_and_its_refusals(box):
    box.club.prefer(language="en")
    box.start()
    ear = Ear(box.club, box)
    box.hold("passo")
    assert ear.listen() == ["Menu", "Fine a seat", "Passo for the next, and Sto to pick."]
    box.press("passo")
    assert ear.listen() == ["Show the pool"]
    box.press("passo", "sto")
    assert ear.listen() == ["Nobody is out."]
    box.views.set_codes(())  # a display has been found
    box.press("passo")
    assert ear.listen() == []
