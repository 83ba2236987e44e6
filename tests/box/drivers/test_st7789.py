import random

import pytest
from gpiozero.pins.mock import MockFactory
from PIL import Image

from companion.box.drivers.st7789 import St7789, rgb565
from companion.box.wiring import ScreenWiring
from tests.support.st7789 import Panel

RED = Image.new("RGB", (320, 240), (248, 0, 0))


def wired(quarter_turns=0):
    pins, wiring = MockFactory(), ScreenWiring(quarter_turns, 24, 25, 32_000_000)
    panel = Panel(pins)
    return St7789(wiring, pins, lambda: panel, sleep=lambda seconds: None), panel


def test_four_pixels_byte_for_byte():
    colours = bytes.fromhex("ff0000 00ff00 0000ff 123456")
    assert rgb565(Image.frombytes("RGB", (4, 1), colours)).hex(" ", 2) == "f800 07e0 001f 11aa"


def test_every_pixel_arrives():
    screen, panel = wired()
    noise = random.Random(1).randbytes(320 * 240 * 3)
    screen.display(Image.frombytes("RGB", (320, 240), noise))
    kept = bytes(value & (0xF8, 0xFC, 0xF8)[at % 3] for at, value in enumerate(noise))
    assert panel.picture.tobytes() == kept
    assert panel.max_speed_hz == 32_000_000


@pytest.mark.parametrize(
    ("turns", "corner"), [(0, (0, 0)), (1, (319, 0)), (2, (319, 239)), (3, (0, 239))]
)
def test_the_top_left_corner_goes_round_clockwise(turns, corner):
    screen, panel = wired(turns)
    picture = Image.new("RGB", (240, 320) if turns % 2 else (320, 240))
    picture.putpixel((0, 0), (255, 255, 255))
    screen.display(picture)
    assert panel.picture.getbbox()[:2] == corner


def test_a_picture_of_the_wrong_size_is_refused():
    with pytest.raises(ValueError, match="240, 320"):
        wired(1)[0].display(RED)


def test_a_failing_bus_is_reported_and_the_screen_works_when_it_is_back():
    screen, panel = wired()
    for cause in ("No such file", "Input/output error"):
        panel.broken = True
        with pytest.raises(OSError, match=cause):
            screen.display(RED)
        panel.broken = False
        screen.display(RED)
        assert panel.picture == RED


def test_a_box_whose_gpio_has_failed_says_so_of_its_screen():
    with pytest.raises(OSError, match="no GPIO"):
        St7789(ScreenWiring(0, 24, 25, 32_000_000), None).display(RED)


def test_a_screen_that_lost_power_unnoticed_shows_the_next_picture():
    screen, panel = wired()
    screen.display(RED)
    panel.power_cycle()
    screen.display(RED)
    assert panel.picture == RED


def test_a_stopped_box_leaves_the_screen_blank():
    screen, panel = wired()
    screen.display(RED)
    screen.close()
    assert (panel.picture, panel.opened) == (None, None)
