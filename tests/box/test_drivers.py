"""The Pi's own drivers, with stand-ins for the two modules that need a Pi."""

import sys
from types import SimpleNamespace

import pytest

from companion.box.drivers import gpio_buttons
from companion.box.drivers.spi_leds import SpiStrip, encode, max_leds
from tests.support.leds import Bus, decode

ZERO, ONE = b"\xc0", b"\xf0"


def test_one_led_byte_for_byte():
    green, red, blue = ONE + ZERO * 7, ZERO * 7 + ONE, ONE * 8
    assert encode(((1, 128, 255),)) == bytes(240) + green + red + blue + bytes(240)


@pytest.mark.parametrize(("kind", "channels", "most"), [("ws2812b", 3, 150), ("sk6812", 4, 113)])
def test_the_longest_ring_goes_out_in_one_write_and_every_value_arrives(kind, channels, most):
    assert max_leds(kind) == most
    bus = Bus(channels)
    frame = [tuple((led * channels + c) % 256 for c in range(channels)) for led in range(most)]
    SpiStrip(6_400_000, lambda: bus).show(frame)
    assert bus.leds == frame


def test_the_decoder_would_notice_a_clock_that_moved():
    with pytest.raises(AssertionError, match="a pulse of"):
        decode(encode(((1, 2, 3),)), 3_900_000, 3)


def test_buttons_are_pulled_up_and_debounced(box):
    for button in box.wiring.buttons:
        pin = box.pin(button)
        assert (pin.function, pin.pull, pin.bounce) == ("input", "up", 0.02)


@pytest.fixture
def chips(tmp_path, monkeypatch):
    def with_labels(labels):
        for number in labels:
            (tmp_path / f"gpiochip{number}").touch()
        lgpio = SimpleNamespace(
            error=OSError,
            gpiochip_open=lambda number: number,
            gpio_get_chip_info=lambda number: [0, 54, f"gpiochip{number}", labels[number]],
            gpiochip_close=lambda number: None,
        )
        monkeypatch.setitem(sys.modules, "lgpio", lgpio)
        monkeypatch.setitem(sys.modules, "gpiozero.pins.lgpio", SimpleNamespace(LGPIOFactory=dict))
        return tmp_path

    return with_labels


@pytest.mark.parametrize("label", ["pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835"])
def test_the_gpio_chip_is_found_by_its_label(chips, label):
    assert gpio_buttons.pi_factory(chips({0: "gpio-brcmstb", 11: label})) == {"chip": 11}


def test_no_other_chip_passes_for_the_pis(chips):
    with pytest.raises(OSError, match="gpiochip0: ftdi-cbus"):
        gpio_buttons.pi_factory(chips({0: "ftdi-cbus"}))
