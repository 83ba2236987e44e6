"""The link between boxes outlives damage to the files that hold it."""

from tests.support.hall import Hall, host_of
from tests.support.stored_files import replace_in, told
from tests.support.tournament import eventually


def test_a_box_and_its_hub_find_each_other_again(tmp_path):
    with Hall(tmp_path, 1) as hall:
        hall.open()
        (box,), hub = hall.boxes, hall.hub
        box.stop()
        hall.kill_broker()
        (box.data / "hub.json").unlink()
        replace_in(hub.data / "broker/dynamic-security.json", b'"box-', b'"bax-')
        hall.start_broker()
        box.start()
        eventually(lambda: hall.hub_as_seen_by(box)["state"] == "up")
        assert "again: hub.json." in told(host_of(box).host)["mended"]
        assert "again: broker/dynamic-security.json." in told(host_of(hub).host)["mended"]
