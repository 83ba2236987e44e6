"""A whole game of Campli, reported on two phones and the seat buttons at once."""

import pytest

from tests.support.box import ROUND_TABLE
from tests.support.browser import LAPTOP
from tests.support.daemon import Daemon

ANNA, BRUNO, CARLA = 1, 2, 3
BUTTONS = {ANNA: "seat-1", BRUNO: "seat-5", CARLA: "seat-9"}


@pytest.fixture
def daemon(tmp_path):
    with Daemon(tmp_path, "--config", ROUND_TABLE) as daemon:
        yield daemon


def test_every_input_scores_the_same_game(daemon, new_phone):
    anna, bruno, box = new_phone(), new_phone(), new_phone(daemon.link() + "?box", **LAPTOP)

    def button(seat):
        return box.page.locator(f'[data-button="{BUTTONS[seat]}"]')

    def hold(seat, until):
        button(seat).hover()
        box.page.mouse.down()
        box.sees(until)
        box.page.mouse.up()

    def all_see(text, counters):
        for screen in (anna, bruno, box):
            screen.sees(text)
        assert daemon.api.counters() == counters

    def next_hand():
        anna.tap("Next hand")
        anna.sees("Also lost that hand")

    for seat in BUTTONS:
        button(seat).tap()
        box.sees(f"{seat} player")
    for seat, name, phone in ((ANNA, "Anna", anna), (BRUNO, "Bruno", bruno)):
        phone.sit_down(name)
        phone.tap(f"Yes, I took seat {seat} with its button")
    anna.tap(anna.guest(CARLA))
    anna.page.keyboard.type("Carla\n")
    bruno.sees_guests("Anna", "Bruno", "Carla")
    bruno.page.get_by_label("Stake for each").fill("2")
    bruno.page.get_by_text("House rules").tap()
    bruno.page.get_by_label("Counters each").select_option("2")
    anna.sees("1 change")
    anna.tap("Start with 3 players")
    box.sees("The draw")
    button(CARLA).tap()
    all_see("Carla deals", [2, 2, 2])

    # One loser, reported by his button, his phone and the scorer.
    button(BRUNO).tap()
    all_see("Bruno pays", [2, 1, 2])
    for phone in (bruno, anna):
        phone.tap(phone.seat(BRUNO))
        phone.sees("Bruno has already paid")
    next_hand()

    # A tie, with a loser on each input. Bruno is out, and buys back.
    bruno.tap(bruno.seat(BRUNO))
    box.sees("Bruno is out")
    button(ANNA).tap()
    all_see("Anna and Bruno pay", [1, 0, 2])
    hold(BRUNO, until="Bruno buys back in")
    all_see("€8.00", [1, 2, 2])
    next_hand()

    anna.tap(anna.seat(ANNA))
    box.sees("Anna is out")
    button(BRUNO).tap()
    all_see("Anna and Bruno pay", [0, 1, 2])
    next_hand()

    button(BRUNO).tap()
    all_see("Bruno is out", [0, 0, 2])
    hold(CARLA, until="Carla wins")
    all_see("Carla wins the pool of €8.00", [0, 0, 2])
    assert (daemon.api.state()["winners"], daemon.api.state()["result"]["hand"]) == ([CARLA], 4)
