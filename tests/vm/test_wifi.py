"""A phone, the box and the venue's router, each with a simulated radio."""

import pytest

from tests.vm.machine import eventually
from tests.vm.pi import PASSO, STO, TABLE, UNDO, VENUE


@pytest.fixture
def on_hotspot(pi):
    """The box's address, with the phone on its hotspot."""
    pi.switch_the_router_on()
    if pi.wifi() == "cuccu-venue":
        pi.request("/ui/host/hotspot", {})
    pi.wait_for_wifi("cuccu-hotspot")
    eventually(lambda: not network(pi)["switching"])
    pi.join_phone_to(pi.hotspot)
    pi.run("rm -f /bench/cookies")
    return pi.hotspot["address"]


def network(pi):
    return pi.request("/ui/host/status").json["network"]


def choose(pi, address, wifi):
    assert pi.browse(address, f"/join/{pi.keys['host']}").status == 200
    assert pi.browse(address, "/ui/host/wifi", wifi).status == 200


def wait_for_the_venue(pi):
    pi.wait_for_wifi("cuccu-venue")
    eventually(lambda: (now := network(pi))["mode"] == "venue" and not now["switching"])


def test_a_phone_joins_the_hotspot_and_plays(pi, on_hotspot):
    pi.new_game()
    assert pi.browse(on_hotspot, TABLE).status == 401
    page = pi.browse(on_hotspot, f"/join/{pi.keys['tables']['1']}")
    assert page.status == 200
    assert "/static/" in page.text
    assert pi.browse(on_hotspot, TABLE).json["turn"] == 1
    eventually(lambda: network(pi)["phones"] == 1, 60)
    air = pi.run("ip netns exec phone iw dev wlan1 scan dump")
    assert "CCMP" in air
    assert "TKIP" not in air


def test_its_code_on_the_buttons_makes_a_phone_the_host(pi, on_hotspot):
    def own_request():
        return pi.browse(on_hotspot, "/ui/host/ask").json

    assert pi.browse(on_hotspot, "/ui/host/ask", {}).status == 200
    assert pi.browse(on_hotspot, "/ui/host/status").status in (401, 403)
    pins = {"passo": PASSO, "undo": UNDO}
    holds = [f"/kit/guest/press 2 {STO} {pins[button]}" for button in own_request()["code"]]
    pi.run("; sleep 0.5; ".join(holds))
    eventually(lambda: own_request()["host"], 20)
    assert pi.browse(on_hotspot, "/ui/host/status").json["network"]["mode"] == "hotspot"


def test_a_wrong_password_brings_the_hotspot_back(pi, on_hotspot):
    choose(pi, on_hotspot, VENUE | {"password": "not the password"})
    eventually(lambda: (now := network(pi))["failed"] and now["mode"] == "hotspot", 240)
    pi.join_phone_to(pi.hotspot)
    assert pi.browse(on_hotspot, TABLE).status == 200


def test_the_venue_lasts_until_a_chord_at_power_on(pi, on_hotspot):
    choose(pi, on_hotspot, VENUE)
    wait_for_the_venue(pi)
    pi.join_phone_to(VENUE)
    address = network(pi)["address"]
    assert address.startswith("192.168.7.")
    assert pi.browse(address, f"/join/{pi.keys['host']}").status == 200

    pi.pull_the_plug()
    pi.switch_on()
    wait_for_the_venue(pi)

    pi.run(f"echo {1 << STO | 1 << PASSO} >/bench/held-pins")
    pi.reboot()
    pi.run("rm /bench/held-pins")
    pi.wait_for_wifi("cuccu-hotspot")
    pi.press(STO, PASSO)
    pi.join_phone_to(pi.hotspot)
    assert pi.browse(on_hotspot, "/healthz").status == 200


def test_the_hotspot_returns_where_the_venue_is_out_of_reach(pi, on_hotspot):
    choose(pi, on_hotspot, VENUE)
    wait_for_the_venue(pi)
    pi.run("rm /bench/router-on; systemctl stop router-wifi router-dhcp")
    pi.wait_for_wifi("cuccu-hotspot")
    pi.join_phone_to(pi.hotspot)
    assert pi.browse(on_hotspot, "/healthz").status == 200


def test_the_host_powers_off_from_a_phone(pi, on_hotspot):
    assert pi.browse(on_hotspot, f"/join/{pi.keys['host']}").status == 200
    assert pi.browse(on_hotspot, "/ui/host/power-off", {}).status == 200
    pi.wait_until_off()
