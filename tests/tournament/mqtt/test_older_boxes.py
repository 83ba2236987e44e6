"""No box plays a heat by other rules than the hub's."""

import json
import queue
from contextlib import closing

from paho.mqtt.client import CallbackAPIVersion, Client

from tests.support.hall import Hall, host_of
from tests.support.tournament import entrants, eventually


class OlderBox:
    """Says what a box of the first release says, and notes the seatings that it is sent."""

    ID, PASSWORD = "0123456789abcdef", "00112233445566778899aabbccddeeff"

    def __init__(self, hall):
        ask = {"box": self.ID, "name": "Bar Vecchio", "tables": 1, "password": self.PASSWORD}
        assert hall.hub.stranger.post("/api/v1/link/join", **ask).status == 200
        hall.organiser.do("venues/approve", code=hall.link()["asking"][0]["code"])
        self.sent = queue.Queue()
        self.client = client = Client(CallbackAPIVersion.VERSION2)
        client.username_pw_set(f"box-{self.ID}", self.PASSWORD)
        client.on_connect = lambda *_: client.subscribe(f"cuccu/hub/{self.ID}/seatings")
        client.on_message = lambda _, __, message: self.sent.put(json.loads(message.payload))
        client.connect("127.0.0.1", hall.port)
        client.loop_start()

    def say_status(self):
        status = {"tables": 1, "free": 1, "unsent": 0}
        self.client.publish(f"cuccu/boxes/{self.ID}/status", json.dumps(status))

    def close(self):
        self.client.disconnect()


def test_a_box_that_lists_no_variants_gets_basic_heats_only(tmp_path):
    with Hall(tmp_path, 1) as hall, closing(OlderBox(hall.open())) as older:
        organiser, (newer,) = hall.organiser, hall.venues
        organiser.open(entrants(9), 3, variant="lu-stu")
        organiser.draw(1, venues=())
        assert organiser.refuses("send", venues=[older.ID]) == "box-needs-update"
        assert [venue["needs_update"] for venue in hall.link()["venues"]] == [False, True]

        organiser.step("send", venues=[newer, older.ID], any_box=True)
        eventually(lambda: older.say_status() or "seconds" in hall.link()["venues"][1])
        eventually(lambda: hall.boxes[0].api.state()["variant"] == "lu-stu")
        hall.play(0)
        hall.confirm(1)
        assert {heat["venue"] for heat in organiser.heats()} == {newer}
        assert (
            organiser.refuses("plan", name="Montorio", table_size=3, variant="basic")
            == "rules-in-use"
        )
        assert older.sent.empty()

        organiser.step("call-off")
        organiser.step("plan", name="Montorio", table_size=3, variant="basic")
        organiser.step("send", venues=[older.ID])
        eventually(lambda: older.say_status() or not older.sent.empty())
        seatings = older.sent.get()["seatings"]
        assert [(one["format"], one["variant"]) for one in seatings] == [(1, "basic")] * 2


def test_a_towns_heats_and_their_results_have_a_format_that_the_first_release_refuses(daemon, host):
    hub = host_of(daemon)
    venue = hub.do("venues/add", name="Bar Centrale", tables=1)["id"]
    hub.open(entrants(3), 3, variant="campli")
    hub.draw(1, venues=[venue])
    hub.step("plan", name="Renamed", table_size=3)
    file = hub.host.get(f"/ui/host/venues/seatings?id={venue}")
    assert [(one["format"], one["variant"]) for one in file.json["seatings"]] == [(2, "campli")]

    later = file.text.replace('"variant_revision": 1', '"variant_revision": 2')
    assert host.send("POST", "/ui/host/files/heats", later).error == (422, "unknown-revision")
    assert host.send("POST", "/ui/host/files/heats", file.body).status == 200
    assert host.state()["variant"] == "campli"
    results = host.get("/ui/host/heats/results")
    assert [one["format"] for one in results.json["results"]] == [2]
    assert hub.host.send("POST", "/ui/host/files/heats", results.body).json == {"count": 1}
