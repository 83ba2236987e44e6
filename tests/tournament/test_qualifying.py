"""Venues make their own heats from whoever walks in, and the hub gathers the qualifiers."""

import json

import pytest

from companion.common.likeness import alike


@pytest.fixture
def venue(organiser, bar):
    organiser.open([], 4, fee="3", qualifiers=1, variant="lu-stu", rules={"counters": 1})
    venue = organiser.do("venues/add", name="Bar Centrale", tables=1)["id"]
    assert bar.open_file(organiser.file_for(venue)).json == {"count": 0, "invited": "Campli"}
    return venue


def test_fees_are_totalled_by_venue_and_a_file_opened_twice_counts_once(organiser, bar, venue):
    bar.hold_walk_in_heat("Anna", "Bruno", "Carla")
    early = bar.results_file()
    bar.hold_walk_in_heat("Bruno", "Dario")
    bar.do("heats/walk-in", heat="givenup", names=["Elsa", "Fabio"])
    bar.do("heats/confirm", table=1)
    organiser.hold_walk_in_heat("Ivo", "Lia")
    for file in (bar.results_file(), early, bar.results_file()):
        assert organiser.open_file(file).status == 200
    view = organiser.view()
    assert view["takings"] == [
        {"venue": "here", "heats": 1, "entries": 2, "qualifiers": 1, "fees": 6_00},
        {"venue": venue, "heats": 2, "entries": 5, "qualifiers": 2, "fees": 15_00},
    ]
    assert (view["fees"], view["champion"], view["doubts"]) == (21_00, None, 0)
    assert bar.host.get("/ui/host/heats").json["qualifying"]["fees"] == 15_00

    organiser.step("result", heat=organiser.heats()[0]["id"], strike_out=True)
    assert organiser.view()["fees"] == 15_00
    organiser.take_back()
    assert organiser.view()["takings"] == view["takings"]


def test_namesakes_are_asked_about_and_a_late_file_seats_nobody_twice(organiser, bar, venue):
    for winner in ("Mario Rossi", "Rossi Mario", "Lia Conti"):
        bar.hold_walk_in_heat(winner, "Ugo")
    organiser.open_file(bar.results_file())
    assert organiser.refuses("draw", advance=1, table_size=4) == "qualifying-open"
    stale = organiser.file_for(venue)
    organiser.step("qualifying", open=False)
    assert organiser.refuses("draw", advance=1, table_size=4) == "doubts-first"
    organiser.step("entry", entry=3, same_as=3)
    organiser.draw(1, venues=())
    finalists = organiser.names()
    assert sorted(finalists[0]) == ["Lia Conti", "Mario Rossi", "Rossi Mario"]

    bar.hold_walk_in_heat("L. Conti", "Ugo")
    organiser.open_file(bar.results_file())
    assert [one["name"] for one in organiser.view()["question"]] == ["L. Conti", "Lia Conti"]
    assert organiser.names() == finalists
    organiser.step("entry", entry=7, same_as=5)
    assert (organiser.names(), organiser.view()["fees"]) == (finalists, 24_00)

    for file in (organiser.file_for(venue), stale):
        bar.open_file(file)
    closed = bar.host.post("/ui/host/heats/walk-in", heat="late", names=["Zeno", "Ugo"])
    assert closed.error == (422, "qualifying-closed")


def test_a_title_holder_who_also_qualifies_has_one_seat(organiser, bar, venue):
    organiser.enter("Anna Ricci", round=99)
    for winner in ("anna ricci", "Bruno", "Carla", "Dario", "Elsa"):
        bar.hold_walk_in_heat(winner, "Ugo")
    organiser.open_file(bar.results_file())
    organiser.step("qualifying", open=False)
    organiser.step("entry", entry=2, same_as=1)
    organiser.draw(1, venues=(), table_size=2)
    assert sorted(name for heat in organiser.names() for name in heat) == [
        "Bruno",
        "Carla",
        "Dario",
        "Elsa",
    ]


def test_a_heat_is_made_once_and_only_of_a_table_that_can_play(bar, venue):
    for _ in range(2):
        bar.do("heats/walk-in", heat="once", names=["Anna", "Bruno"])
    assert bar.host.get("/ui/host/heats").json["waiting"] == 0
    for names in (["Anna"], list("ABCDE")):
        answer = bar.host.post("/ui/host/heats/walk-in", heat="other", names=names)
        assert answer.error == (422, "walk-in-count")


def test_results_that_are_not_this_tournaments_or_not_whole_are_refused(organiser, bar, venue):
    bar.hold_walk_in_heat("Anna", "Bruno")
    file = json.loads(bar.results_file())
    short = {"results": [], "walk_ins": [file["walk_ins"][0] | {"names": ["A", "B", "C"]}]}
    assert organiser.open_file(json.dumps(short)).error == (422, "bad-document")
    organiser.open([], 4, qualifiers=1)
    assert organiser.open_file(json.dumps(file)).error == (422, "other-tournament")


@pytest.mark.parametrize(
    ("other", "asked"),
    [
        ("D’ALO NICCOLO", True),
        ("Niccolo Dalò", True),
        ("Nicolò D'Alò", True),
        ("N. D'Alò", True),
        ("Niccolò D.", True),
        ("Nadia D'Alò", False),
        ("Niccolò Ferri", False),
    ],
)
def test_names_that_may_be_one_persons(other, asked):
    assert alike({1: "Niccolò D'Alò", 2: other})[1] == ({2} if asked else set())
