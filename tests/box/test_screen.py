"""The colour screen: what it says, and the picture that reaches the panel over SPI."""

import random
from contextlib import closing

import pytest
from gpiozero.pins.mock import MockFactory

from companion.box.captions import captions
from companion.box.colour_screen import ColourScreen, picture_of
from companion.box.drivers.st7789 import St7789
from companion.game.setup import Setup
from companion.table.commands import Request
from companion.words.wording import LANGUAGES, catalogue
from tests.support.browser import read_code
from tests.support.games import rules_of
from tests.support.join_codes import BOTH, CODES
from tests.support.st7789 import Panel
from tests.support.table import PROGRAM


@pytest.fixture
def screen(table):
    pins = MockFactory()
    panel = Panel(pins)
    with closing(St7789(table.wiring.screen, pins, lambda: panel, lambda _: None)) as driver:
        table.views.set_codes(CODES)
        yield ColourScreen(table.views, driver), panel


def seen(screen):
    colour_screen, panel = screen
    colour_screen.draw()
    return panel.picture


def buttons(table):
    return {row.label: (row.tap, row.hold) for row in table.says.buttons}


def test_it_says_the_phase_the_pool_whose_turn_it_is_and_what_each_button_does(table):
    table.start(4, variant="campli")
    table.press("sto")
    said = table.says
    assert (said.title, said.pool, said.headline) == ("Hand 1", "Pool €8.00", "Bruno to speak")
    assert buttons(table) == {
        "Seat": ("I lost", "Fine"),
        "Knob": ("Turn it first", ""),
        "Sto": ("Sto", "Cards down"),
        "Passo": ("Passo", "Menu"),
        "Undo": ("Undo", "Undo"),
    }


def test_it_gives_the_verdicts_reason_the_offer_and_a_refusals_cause(table):
    table.start(3, variant="campli", counters=1)
    table.club.say("showdown", "show 1=III 2=V 3=X")
    table.wait(6)
    assert table.says.details[:3] == (
        "Anna pays with the lowest card: III.",
        "Anna is out.",
        "Does Anna buy back for €2.00?",
    )
    assert buttons(table)["Seat"] == ("I lost", "Buy back / Fine")
    table.press(1)
    assert table.says.warning == "Anna is out."
    table.wait(4)
    assert table.says.warning == ""


def test_a_long_mash_of_every_control_never_faults_and_always_has_words(table, caplog):
    rng = random.Random(1)
    controls = ["sto", "passo", "undo", "knob", "knob", 1, 4, 7]
    for _ in range(400):
        if rng.random() < 0.3:
            table.turn(rng.choice([-2, -1, 1, 3]))
        else:
            table.press(rng.choice(controls), seconds=rng.choice([0.08, 0.08, 1.1]))
        table.wait(rng.choice([0, 0, 6]))
        assert captions(table.views.current(), rng.choice(LANGUAGES)).headline
    assert not caplog.records
    stored = table.club.state
    table.club.restart()
    assert table.club.state == stored


def test_before_a_game_the_codes_take_turns_and_can_be_scanned(table, screen):
    codes = set()
    for _ in range(2):
        table.wait(6)
        codes.add(read_code(seen(screen)))
    assert codes == BOTH


def test_in_a_game_the_menu_has_the_codes_whichever_way_the_screen_is_turned(table, screen):
    table.start()
    pictures = set()
    for _ in range(4):
        table.pick(26)
        table.press("sto", "undo", "sto")
        assert read_code(seen(screen)) in BOTH
        pictures.add(seen(screen).tobytes())
        table.press("sto")
    assert len(pictures) == 4


def test_half_a_turn_is_the_same_picture_upside_down(table, screen):
    table.start()
    upright = seen(screen)
    table.club.prefer(screen_turns=2)
    assert seen(screen).rotate(180).tobytes() == upright.tobytes()


def test_the_longest_names_stay_clear_of_the_buttons_captions(table):
    def captions_of_the_buttons(names):
        table.club.table.start(Setup(names, 0, rules_of()), Request(PROGRAM))
        table.club.say("dealer 1", "showdown", "lose 1 2 3")
        picture = picture_of(table.views.current(), "it")
        table.club.say("abandon")
        return picture.crop((0, 138, 320, 240)).tobytes()

    long_names = tuple(letter * 80 for letter in "WЖカ")
    assert captions_of_the_buttons(long_names) == captions_of_the_buttons(("A", "B", "C"))


def test_a_screen_that_fails_stops_nothing_and_comes_back(table, screen, caplog):
    colour_screen, panel = screen
    table.start()
    panel.broken = True
    for _ in range(2):
        table.press("sto")
        table.wait(5)
        colour_screen.draw()
    assert (colour_screen.finding().level, len(caplog.records)) == ("warning", 1)
    panel.broken = False
    table.wait(5)
    mended = seen(screen).tobytes()
    panel.power_cycle()
    table.wait(12)
    assert (seen(screen).tobytes(), table.ring.turn()) == (mended, 3)


@pytest.mark.parametrize("language", LANGUAGES)
def test_any_alert_is_shown_at_once_and_then_leaves_the_screen_to_the_game(table, language):
    alerts = [key.removeprefix("fact.alert-") for key in catalogue(language) if ".alert-" in key]
    for alert in alerts:
        table.club.table.alert((alert,))
        assert captions(table.views.current(), language).warning
        table.wait(10)
        assert not captions(table.views.current(), language).warning
    assert "knob" in alerts
