import pytest

from companion.common.errors import Refusal
from companion.system.appliance import Appliance, Site
from companion.system.phone_access import note_sign_printed
from tests.support.pi import BAR, HOTSPOT
from tests.support.table import Clock


class Hosted:
    def __init__(self, folder, pi, *, chord=False):
        self.clock = Clock()
        self.appliance = Appliance(Site(folder, pi, "0.0.0.0", 80, virtual=False), self.clock)
        self.network = self.appliance.network
        self.network.at_start(hotspot_wanted=chord)
        self.wait(0)

    def wait(self, seconds):
        self.clock.now += seconds
        self.network.tend()

    def join(self, **wifi):
        self.network.join(**wifi)
        self.wait(2)

    @property
    def troubles(self):
        return [found.code for found in self.appliance.network_findings() if found.level != "fine"]


@pytest.fixture
def box(folder, pi):
    return Hosted(folder, pi)


def test_the_way_in_is_the_hotspot(box):
    way = box.appliance.phone_access()
    assert (way.page, way.wifi_name, way.wifi_password) == (
        "http://10.42.0.1",
        "Cuccu-TEST",
        "abcdefgh23",
    )


def test_the_host_is_answered_before_the_box_leaves_for_the_venue(box, pi):
    box.network.join(**BAR)
    box.wait(1)
    assert pi.air.active == "cuccu-hotspot"
    with pytest.raises(Refusal, match="wifi-switching"):
        box.network.use_hotspot()
    box.wait(1)
    way = box.appliance.phone_access_for_print()
    assert (way.page, way.wifi_name) == ("http://192.168.7.50", "Bar dello Sport")
    assert pi.air.venue["connection.autoconnect"] == "yes"


def test_a_wrong_password_brings_the_hotspot_back_and_is_reported(box, pi):
    box.join(ssid=BAR["ssid"], password="not the one")
    assert (pi.air.active, pi.air.venue) == ("cuccu-hotspot", None)
    assert box.troubles == ["wifi-failed"]


def test_a_network_that_mixes_wpa2_and_wpa3_is_explained(box, pi):
    pi.air.security = "WPA2 WPA3"
    box.join(ssid=BAR["ssid"], password="never accepted")
    assert box.troubles == ["wifi-wpa3"]


@pytest.mark.parametrize(
    ("ssid", "password", "code"),
    [
        ("", "12345678", "bad-ssid"),
        ("è" * 17, "12345678", "bad-ssid"),
        ("Bar\n", "12345678", "bad-ssid"),
        ("Bar", "short", "bad-wifi-password"),
        ("Bar", "un caffè, grazie", "bad-wifi-password"),
    ],
)
def test_what_no_network_could_have_is_refused_before_the_hotspot_drops(box, ssid, password, code):
    with pytest.raises(Refusal, match=code):
        box.network.join(ssid, password)
    assert not box.network.switching


def test_the_chord_at_power_on_brings_the_hotspot_back_for_good(box, folder, pi):
    box.join(**BAR)
    Hosted(folder, pi, chord=True)
    assert (pi.air.active, pi.air.venue) == ("cuccu-hotspot", None)


def test_the_venue_is_tried_once_at_each_boot_and_not_when_the_daemon_restarts(box, folder, pi):
    box.join(**BAR)
    pi.air.active = "cuccu-hotspot"
    assert Hosted(folder, pi).network.wifi.mode == "hotspot"
    pi.write("/proc/sys/kernel/random/boot_id", "second")
    assert Hosted(folder, pi).network.wifi.mode == "venue"


def test_a_venue_that_vanishes_gives_way_to_the_hotspot(box, pi):
    box.join(**BAR)
    pi.air.active = None
    box.wait(60)
    assert pi.air.active is None
    box.wait(30)
    assert pi.air.active == "cuccu-hotspot"


def test_the_host_is_warned_of_a_hotspot_that_is_nearly_full(box, pi):
    for phones, troubles in ((5, []), (6, ["hotspot"])):
        pi.air.phones = phones
        box.wait(30)
        assert box.troubles == troubles
    pi.write("/lib/cyfmac43455-sdio-minimal.bin", "")
    pi.path("/etc/alternatives").mkdir(parents=True)
    pi.path("/etc/alternatives/cyfmac43455-sdio.bin").symlink_to(
        pi.path("/lib/cyfmac43455-sdio-minimal.bin")
    )
    assert box.troubles == []


def test_the_host_is_warned_when_the_address_is_no_longer_the_printed_one(box):
    note_sign_printed(box.appliance.site.folder, box.appliance.phone_access_for_print(), 1)
    box.join(**BAR)
    assert box.troubles == ["sign"]
    note_sign_printed(box.appliance.site.folder, box.appliance.phone_access_for_print(), 1)
    assert box.troubles == []


def test_a_sign_made_while_installing_over_the_home_network_is_the_hotspots(folder, pi):
    pi.air.active = "preconfigured"
    assert Hosted(folder, pi).appliance.phone_access_for_print().address == HOTSPOT["address"]


def test_a_laptops_network_is_left_alone(box, folder):
    folder.forget("hotspot")
    with pytest.raises(Refusal, match="not-a-box"):
        box.network.join(**BAR)
