"""The seat buttons and the knob, with a pipe for each device."""

from contextlib import ExitStack, closing

import pytest

from companion.box.drivers.input_devices import Knob, UsbButtons
from companion.box.wiring import KnobWiring, SeatButtonsWiring
from companion.words.wording import LANGUAGES, Wording
from tests.support.input_pipe import ABSOLUTE_AXIS, KEY, InputPipe


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def pipe(tmp_path, stack):
    def plugged_in(name):
        pipe = InputPipe(tmp_path / name).plug_in()
        stack.callback(pipe.unplug)
        return pipe

    return plugged_in


@pytest.fixture
def heard():
    return []


@pytest.fixture
def buttons(tmp_path, stack, heard):
    def on(*names):
        wiring = SeatButtonsWiring(tuple(str(tmp_path / name) for name in names), 12)
        return stack.enter_context(closing(UsbButtons(wiring, lambda *edge: heard.append(edge))))

    return on


def test_each_socket_of_two_encoders_has_its_index(pipe, buttons, heard):
    encoders, driver = (pipe("a"), pipe("b")), buttons("a", "b")
    for encoder in encoders:
        for socket in range(12):
            encoder.tap(socket)
            assert driver.work() == 0
    assert heard == [(index, down) for index in range(24) for down in (True, False)]


def test_the_joystick_other_keys_and_repeats_are_no_presses(pipe, buttons, heard):
    encoder, driver = pipe("a"), buttons("a")
    encoder.send((ABSOLUTE_AXIS, 288, 1), (KEY, 287, 1), (KEY, 300, 1))
    encoder.button(5, False)  # it was down before the start
    encoder.send((KEY, 290, 1), (KEY, 290, 2), (KEY, 290, 1))
    driver.work()
    assert heard == [(2, True)]


def test_a_missing_encoder_is_named_and_works_once_it_is_plugged_in(pipe, buttons, heard):
    driver = buttons("*-event-joystick")
    assert driver.work() > 0
    assert not driver.works
    for language in LANGUAGES:
        assert "*-event-joystick" in driver.finding().worded(Wording(language))["text"]
    pipe("usb-0:1.2-event-joystick").tap(3)
    driver.work()
    assert (driver.works, driver.finding().level) == (True, "fine")
    assert heard == [(3, True), (3, False)]


def test_unplugging_one_encoder_releases_its_buttons_and_spares_the_other(pipe, buttons, heard):
    first, second, driver = pipe("a"), pipe("b"), buttons("a", "b")
    first.button(0, True)
    second.button(0, True)
    driver.work()
    second.unplug()
    driver.work()
    assert (heard, driver.works) == ([(0, True), (12, True), (12, False)], False)
    first.button(0, False)
    second.plug_in().button(1, True)
    driver.work()
    assert (heard[3:], driver.works) == ([(0, False), (13, True)], True)


def test_events_that_the_kernel_dropped_leave_no_button_down(pipe, buttons, heard):
    encoder, driver = pipe("a"), buttons("a")
    encoder.button(4, True)
    encoder.send((0, 3, 0))
    driver.work()
    assert heard == [(4, True), (4, False)]


def test_a_name_that_fits_two_encoders_chooses_neither(pipe, buttons, tmp_path):
    (tmp_path / "usbv2-1").symlink_to(pipe("usb-1").path)
    assert buttons("usb*").works
    pipe("usb-2")
    assert "2 devices" in buttons("usb*").finding().details["text"]


def test_what_is_no_input_device_presses_nothing(pipe, buttons, heard, tmp_path):
    (tmp_path / "file").write_bytes(bytes(48))
    assert "not a device" in buttons("file").finding().details["text"]
    mouse, driver = pipe("mouse"), buttons("mouse")
    mouse.write(b"\x08\x01\x01")
    driver.work()
    assert (heard, driver.works) == ([], False)


def test_the_knob_reports_its_steps_and_survives_being_unplugged(pipe, stack, heard):
    encoder = pipe("platform-rotary@4-event")
    knob = stack.enter_context(
        closing(Knob(KnobWiring(str(encoder.path), 4, 12, 23, 1), heard.append))
    )
    for steps in (1, 1, -1):
        encoder.turn(steps)
    knob.work()
    encoder.unplug()
    knob.work()
    assert (knob.works, knob.finding().level) == (False, "fault")
    encoder.plug_in().turn(-1)
    knob.work()
    assert (heard, knob.works) == ([1, 1, -1, -1], True)
