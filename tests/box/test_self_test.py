"""The guided test on the round table, and what it learns of the seat buttons."""

import json
import subprocess

import pytest

from companion.box.self_test import SeatPlaces
from companion.box.wiring import SeatButtonsWiring
from companion.common.errors import Refusal
from companion.store.data_folder import DataFolder
from tests.support.box import ROUND_TABLE, PlayedBox
from tests.support.daemon import CUCCU, ENGLISH, Daemon
from tests.support.input_pipe import InputPipe

# The socket of each button, anticlockwise from the front.
JUMBLED = [7, 3, 11, 0, 5, 9, 1, 10, 2, 6, 8, 4]


@pytest.fixture
def box(club):
    with PlayedBox(club, ROUND_TABLE) as box:
        yield box


def tap(box, step, *sockets):
    """While a guide keeps the box at that step. Returns what is still awaited."""
    for socket in sockets:
        box.views.self_test.guide(step)
        box.press(socket + 1)
    return [name for name, done in box.views.self_test.guide(step).checks.items() if not done]


def lost_a_counter(box, socket):
    """The seats that pay when that button is tapped, in a game of twelve."""
    box.views.self_test.guide(None)
    box.start(12)
    box.press(socket + 1)
    return [seat for seat, counters in enumerate(box.ring.counters(), 1) if counters < 3]


def test_the_ring_points_at_each_button_in_turn_and_the_box_learns_their_order(box):
    for place, socket in enumerate(JUMBLED):
        box.views.self_test.guide("seat-buttons")
        box.wait(1)
        bright = {led for led, level in enumerate(box.ring.brightness()) if level > 0.5}
        assert bright == {(5 * place + beside) % 60 for beside in (-1, 0, 1)}
        missing = tap(box, "seat-buttons", socket, socket)
    assert missing == []
    assert lost_a_counter(box, socket=11) == [3]


def test_an_unfinished_round_changes_nothing(box):
    assert tap(box, "seat-buttons", *JUMBLED[:10]) == ["11", "12"]
    assert lost_a_counter(box, socket=11) == [12]


def test_a_wrong_press_is_mended_by_starting_the_step_again(box):
    tap(box, "seat-buttons", 5, 6)
    box.views.self_test.guide(None)
    assert tap(box, "seat-buttons", *JUMBLED) == []
    assert lost_a_counter(box, socket=7) == [1]


def test_a_button_that_is_down_as_it_is_learnt_is_not_left_stuck(box):
    tap(box, "seat-buttons", *JUMBLED[:-1])
    box.set_button(JUMBLED[-1] + 1, True)
    assert tap(box, "seat-buttons") == []
    box.set_button(JUMBLED[-1] + 1, False)
    box.wait(60)
    assert {finding.level for finding in box.parts.findings()} == {"fine"}


@pytest.mark.parametrize(
    ("turns", "missing"), [((), ["turned", "clockwise"]), ((-1, 3), ["clockwise"]), ((2,), [])]
)
def test_the_knobs_first_turn_tells_whether_it_is_wired_the_right_way_round(box, turns, missing):
    box.views.self_test.guide("knob")
    for steps in turns:
        box.turn(steps)
    assert tap(box, "knob") == missing


def test_an_order_that_cannot_be_saved_is_refused(tmp_path):
    places = SeatPlaces(SeatButtonsWiring(("/a",), 2), DataFolder(tmp_path / "gone"))
    with pytest.raises(Refusal, match="disk-failed"):
        places.learn([1, 0])
    assert places.place_of(0) == 0


@pytest.mark.parametrize("sockets", [[1, 0], [2, 2, 0], [2, 1, 12], [2, [1], 0], "210", None])
def test_an_order_that_does_not_suit_the_profile_gives_way_to_the_wiring(tmp_path, sockets):
    (tmp_path / "seat-buttons.json").write_text(json.dumps({"sockets": sockets}))
    places = SeatPlaces(SeatButtonsWiring(("/a",), 3), DataFolder(tmp_path))
    assert [places.place_of(socket) for socket in range(4)] == [0, 1, 2, None]


def test_the_doctor_learns_an_encoders_order_and_it_outlasts_a_killed_daemon(tmp_path):
    encoder, profile = InputPipe(tmp_path / "encoder").plug_in(), tmp_path / "box.toml"
    profile.write_text(f"[seat-buttons]\ndevices = '{encoder.path}'\ncount = 3")
    with Daemon(tmp_path / "data", "--config", profile) as daemon:
        host = daemon.stranger.with_key(daemon.keys["host"])
        command = [CUCCU, "doctor", "--test", "--data-dir", daemon.data]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen(command, env=ENGLISH, **pipes) as doctor:
            print("\ny\ny\ny\ny", file=doctor.stdin, flush=True)
            assert any("Press the seat button" in line for line in doctor.stdout)
            assert "Then press Enter" in doctor.stdout.readline()
            for socket in (9, 4, 6):
                encoder.tap(socket)
            answers = (host.post("/ui/host/trial", step="seat-buttons") for _ in range(2000))
            assert any(answer.json["checks"][2]["done"] for answer in answers)
            assert "FAIL" not in doctor.communicate("\n\n")[0]
    places = SeatPlaces(SeatButtonsWiring(("/a",), 3), DataFolder(daemon.data))
    assert [places.place_of(socket) for socket in (9, 4, 6, 0)] == [0, 1, 2, None]
    encoder.unplug()
