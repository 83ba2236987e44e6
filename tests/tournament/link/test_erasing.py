"""A hub tells its linked boxes whom it has erased."""

from tests.support.hall import Hall, host_of
from tests.support.history import CLUB, ids, ok
from tests.support.stored_files import files_with
from tests.support.tournament import eventually, win_heat


def test_a_box_that_was_switched_off_erases_the_name_when_it_is_back(tmp_path):
    with Hall(tmp_path, 1) as hall:
        hall.open()
        (box,), hub = hall.boxes, hall.organiser.host
        box.api.game_won_by("Zebedeo", ["Zebedeo", "Ugo"])  # so he has a second id there
        box.api.post("/ui/tables/1/close-night")
        hall.organiser.open(["Zebedeo", "Zenobia", "Anna", "Bruno"], 2, rules={"counters": 1})
        hall.organiser.draw(1, venues=hall.venues)
        for number in (1, 2):
            hall.wait_for_heat(0, number)
            win_heat(host_of(box).host, 1)
            hall.confirm(1)
        box.stop()
        for name in ("Zebedeo", "Zenobia"):
            assert files_with(box.data, name.encode())
            ok(hub.post(f"{CLUB}/people/{ids(hub)[name]}/erase"))
        box.start()
        eventually(lambda: set(ids(host_of(box).host)) == {"Anna", "Bruno", "Ugo"})
        eventually(lambda: not files_with(tmp_path, b"Zebedeo") | files_with(tmp_path, b"Zenobia"))
