"""The Pi's own buttons, with a stand-in for lgpio."""

import sys
from types import SimpleNamespace

import pytest

from companion.box.drivers import gpio_buttons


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
