from dataclasses import replace

import pytest

from companion.tournament.draw import to_free_tables
from companion.tournament.messages import Progress, Report
from companion.tournament.organising import send_one
from companion.tournament.state import Heat, Plan, Tournament

WON = Progress(True, {1: 1, 2: 2}, frozenset({1}))


def heat(number, box, status, **changes):
    table, progress = {"queued": (None, Progress()), "playing": (1, Progress(True))}.get(
        status, (1, WON)
    )
    report = Report(str(number), box, 1, 1, table, (1, 2), progress, False)
    result = WON if status == "confirmed" else None
    sent = Heat(str(number), 1, number, 1, (1, 2), box, report=report, result=result, any_box=True)
    return replace(sent, **changes)


def hall(*changed):
    heats = [heat(1, "a", "confirmed"), heat(2, "b", "playing")]
    heats += [heat(3, "b", "queued"), heat(4, "b", "queued"), *changed]
    return Tournament(1, Plan("Campli", 2, 7), heats={one.id: one for one in heats})


def boxes(now):
    return "".join(one.venue for one in now.last_round)


@pytest.mark.parametrize(("tables", "expected"), [(0, "abbb"), (1, "abab"), (5, "abaa")])
def test_each_free_table_takes_the_next_waiting_heat(tables, expected):
    assert boxes(to_free_tables(hall(), {"a": tables, "b": 0})) == expected


def test_a_moved_heat_is_withdrawn_from_its_box_and_fills_its_table_once():
    moved = to_free_tables(hall(), {"a": 1, "b": 0})
    assert moved.heats["3"].withdrawn
    assert to_free_tables(moved, {"a": 1, "b": 0}) is moved


@pytest.mark.parametrize(
    ("now", "free"),
    [
        pytest.param(hall(), {"a": 1}, id="the busy box is silent"),
        pytest.param(hall(), {"b": 0}, id="the idle box is silent"),
        pytest.param(hall(), {"a": 1, "b": 1}, id="its own box has a table for it"),
        pytest.param(hall(), {"b": 0, "c": 1}, id="the idle box was left out of the round"),
        pytest.param(
            hall(heat(2, "b", "confirmed", revision=2)),
            {"a": 1, "b": 0},
            id="its own box is about to hear that a table is free",
        ),
        pytest.param(
            hall(heat(5, "a", "queued")), {"a": 1, "b": 0}, id="the idle box has a queue too"
        ),
    ],
)
def test_nothing_moves(now, free):
    assert to_free_tables(now, free) is now


def test_a_heat_that_was_placed_by_hand_stays():
    assert boxes(to_free_tables(send_one(hall(), "3", "b"), {"a": 2, "b": 0})) == "abba"
