import pytest

from companion.box.drivers.spi_leds import SpiStrip, encode, max_leds
from tests.support.leds import Bus, decode

ZERO = b"\xc0"


@pytest.mark.parametrize(("one", "white"), [(b"\xf8", ()), (b"\xf0", (0,))], ids=["rgb", "rgbw"])
def test_one_led_byte_for_byte(one, white):
    green, red, blue = one + ZERO * 7, ZERO * 7 + one, one * 8
    led = green + red + blue + ZERO * 8 * len(white)
    assert encode(((1, 128, 255, *white),)) == bytes(240) + led + bytes(240)


def test_the_decoder_would_notice_a_one_that_is_too_short_for_a_ws2812b():
    with pytest.raises(AssertionError, match="a pulse of 640"):
        decode(encode(((1, 2, 3),)).replace(b"\xf8", b"\xf0"), 6_250_000, 3)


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
