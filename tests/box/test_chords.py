"""The box as its host meets it: chords, faults and the guided test."""

import pytest

from companion.access.authentication import Authenticator, fingerprint
from companion.access.host_pairing import CODES, HostPairing
from companion.box.chords import HostChords
from companion.box.drivers.spi_leds import SpiStrip
from companion.box.ring import signals
from companion.box.ring.renderer import signal
from companion.box.running import BoxHealth
from companion.store.data_folder import DataFolder
from companion.system.appliance import Appliance, Site
from tests.support.box import PlayedBox
from tests.support.ear import Ear
from tests.support.pi import HOTSPOT, Pi


class Attended:
    def __init__(self, club, tmp_path):
        folder = DataFolder.at(tmp_path)
        folder.note("hotspot", **HOTSPOT)
        self.pi, self.ear = Pi.at(tmp_path / "pi"), Ear(club)
        self.authenticator = Authenticator(folder)
        self.host_pairing = HostPairing(self.authenticator, club.clock)
        appliance = Appliance(Site(folder, self.pi, "0.0.0.0", 80, virtual=False), club.clock)
        appliance.network.look()
        chords = HostChords(club.table, appliance, self.host_pairing, self.ear.voice)
        self.box = PlayedBox(club, chords=chords.by_name)
        self.health = BoxHealth([club.table], self.box.parts, appliance, chords, self.ear.voice)
        self.box.start()
        self.ear.listen()


@pytest.fixture
def host(club, tmp_path):
    attended = Attended(club, tmp_path)
    with attended.box:
        yield attended


@pytest.fixture
def box(host):
    return host.box


def ask(host, address="10.42.0.2"):
    """A new phone's code."""
    device = fingerprint(host.host_pairing.ask([], address))
    return device, host.host_pairing.asking()[device].code


def enter(box, code):
    for button in code:
        box.chord("sto", button, seconds=1.1)


def hosts(host):
    return [device for device, phone in host.authenticator.phones().items() if phone.is_host]


def test_only_the_phone_whose_code_is_entered_becomes_the_hosts(box, host):
    before = box.club.state
    box.club.prefer(locked=True)
    _, (mine, code), _ = (ask(host) for _ in range(3))
    enter(box, code[:-1])
    assert hosts(host) == []
    enter(box, code[-1:])
    box.club.prefer(locked=False)
    assert (hosts(host), box.club.state, host.ear.listen()) == ([mine], before, [])


def test_hearing_the_address_lets_no_phone_in(box, host):
    ask(host)
    box.club.prefer(language="en")
    enter(box, ["undo"] * 5)
    assert hosts(host) == []
    assert "The address is" in host.ear.listen()[-1]


@pytest.mark.parametrize("slip", range(1, 5))
def test_one_slip_lets_nobody_in_even_when_every_code_is_taken(box, host, slip):
    codes = [ask(host, f"10.42.0.{n}")[1] for n in range(len(CODES))]
    code = list(codes[0])
    code[slip] = {"passo": "undo", "undo": "passo"}[code[slip]]
    enter(box, code)
    assert (hosts(host), box.refusal) == ([], "wrong-host-code")


def test_a_code_is_begun_again_after_a_pause_and_is_void_after_two_minutes(box, host):
    _, code = ask(host)
    enter(box, code[:2])
    box.club.clock.now += 11
    enter(box, code[2:])
    box.club.clock.now += 120
    enter(box, code[:1])
    assert (hosts(host), box.refusal) == ([], "nobody-asking")


def test_with_nobody_asking_even_a_muted_box_says_the_way_in(box, host):
    box.club.prefer(muted=True, language="en")
    box.chord("sto", "undo", seconds=1.1)
    assert host.ear.listen() == [
        "The Wi-Fi is called Cuccu-TEST.",
        "Its password, all in small letters, is: A. B. C. D. E. F. G. H. 2. 3.",
        "The address is: 10, dot, 42, dot, 0, dot, 1.",
    ]


def test_switching_off_takes_three_seconds_and_letting_go_sooner_does_nothing(box, host):
    before = box.club.state
    box.chord("passo", "undo", seconds=2.5)
    box.wait(5)
    assert (host.pi.air.powered, box.club.state) == (True, before)
    box.club.prefer(locked=True)
    box.chord("passo", "undo", seconds=3.1)
    assert host.pi.air.powered
    box.club.prefer(locked=False)
    box.chord("passo", "undo", seconds=3.1)
    assert not host.pi.air.powered


def test_a_stuck_button_is_named_and_the_others_go_on(box, host):
    box.pin("XV").drive_low()
    box.wait(20)
    box.press("sto")
    (stuck,) = (found for found in box.parts.findings() if found.level != "fine")
    assert (stuck.code, stuck.details, box.ring.turn()) == ("stuck", {"text": "XV"}, 2)


def test_failed_gpio_is_said_by_ring_voice_and_page(box, host):
    with box.parts.connected(lambda: 1 / 0):
        host.health.check_health()
        box.wait(1)
        assert box.ring.marks() == [10, 10, 10]
        assert box.club.state["alerts"] == ("buttons",)
        assert host.ear.listen() == [
            "I pulsanti della scatola non funzionano. Continuate dal telefono."
        ]
        assert box.ring.counters() == [3, 3, 3, 3]


def test_a_full_disk_refuses_the_press_visibly(box):
    box.club.sql(f"PRAGMA max_page_count = {box.club.sql('PRAGMA page_count')[0][0]}")
    while box.refusal is None:
        before = box.club.state
        box.press("undo" if before["turn"] == 2 else "sto")
    assert (box.refusal, box.club.state) == ("disk-full", before)
    assert box.ring.marks() == [10, 10, 10]


@pytest.mark.parametrize(
    ("picture", "marks"), [(signals.starting, [7]), (signals.safe_to_unplug, [1] * 4)]
)
def test_starting_and_safe_to_unplug_have_shapes_of_their_own(box, picture, marks):
    signal(SpiStrip(6_400_000, lambda: box.bus), box.wiring.ring, picture)
    assert box.ring.marks() == marks


def test_during_the_guided_test_a_press_is_no_move_and_a_lost_guide_gives_the_game_back(box):
    box.views.self_test.guide("buttons")
    box.press("sto", "XII")
    pressed = box.views.self_test.guide("buttons").checks
    box.views.self_test.guide("green")
    assert [button for button in pressed if pressed[button]] == ["sto", "XII"]
    box.wait(1)
    assert set(box.bus.leds) == {(0, 64, 0)}
    box.wait(10)
    box.press("sto")
    assert box.ring.turn() == 2
