"""Venues make their own heats from whoever walks in, and the hub gathers the qualifiers."""

import json

import pytest

from companion.common.names import alike
from tests.support.history import (
    CLUB,
    backup_of,
    balances,
    ids,
    import_offered,
    offer,
    ok,
    winners,
)
from tests.support.stored_files import files_with


@pytest.fixture
def venue(organiser, bar):
    organiser.open([], 4, fee="3", qualifiers=1, variant="lu-stu", rules={"counters": 1})
    venue = organiser.do("venues/add", name="Bar Centrale", tables=1)["id"]
    assert bar.open_file(organiser.file_for(venue)).json == {"count": 0, "invited": "Campli"}
    return venue


def test_a_venue_erases_with_its_next_file_whoever_the_hub_has(organiser, bar, venue, tmp_path):
    bar.hold_walk_in_heat("Zebedeo", "Bruno")
    results = bar.results_file()
    organiser.open_file(results)
    erase = f"{CLUB}/people/{ids(organiser.host)['Zebedeo']}/erase"
    assert organiser.host.get(erase).json["other_boxes"]
    ok(organiser.host.post(erase))
    ok(organiser.open_file(results))
    ok(bar.open_file(organiser.file_for(venue)))
    assert (files_with(tmp_path, b"Zebedeo"), list(ids(bar.host))) == (set(), ["Bruno"])


def test_fees_are_totalled_by_venue_and_a_file_opened_twice_counts_once(organiser, bar, venue):
    bar.hold_walk_in_heat("Anna", "Bruno", "Carla")
    early = bar.results_file()
    bar.hold_walk_in_heat("Bruno", "Dario")
    bar.do("heats/walk-in", heat="givenup", names="Elsa, Fabio")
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
    closed = bar.host.post("/ui/host/heats/walk-in", heat="late", names="Zeno, Ugo")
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
        bar.do("heats/walk-in", heat="once", names="Anna, Bruno")
    assert bar.host.get("/ui/host/heats").json["waiting"] == 0
    for names in ("Anna", "A, B, C, D, E"):
        answer = bar.host.post("/ui/host/heats/walk-in", heat="other", names=names)
        assert answer.error == (422, "walk-in-count")


def test_results_that_are_not_this_tournaments_or_not_whole_are_refused(organiser, bar, venue):
    bar.hold_walk_in_heat("Anna", "Bruno")
    file = json.loads(bar.results_file())
    short = {"results": [], "walk_ins": [file["walk_ins"][0] | {"names": ["A", "B", "C"]}]}
    assert organiser.open_file(json.dumps(short)).error == (422, "bad-document")
    organiser.open([], 4, qualifiers=1)
    assert organiser.open_file(json.dumps(file)).json == {"count": 0, "refused": 1}
    assert organiser.view()["refused"] == [{"venue": venue, "names": ["Anna", "Bruno"]}]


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


def standings(organiser):
    return [one["name"] for one in organiser.results()["standings"]]


def test_a_regular_who_walks_in_three_times_at_her_own_box_stays_one_person(
    served, organiser, host, venue
):
    host.game_won_by("Ugo", ["Zita Rossi", "Ugo"], stake=100)
    served.clock.now += 61
    for names in (["Ugo", "Zita Rossi"], ["Ivo", "zita rossi"], ["Zita Rossi", "Lia"]):
        organiser.hold_walk_in_heat(*names)
    host.game_won_by("Zita Rossi", ["Zita Rossi", "Ugo"], stake=300)
    assert list(ids(host)) == ["Ivo", "Lia", "Ugo", "Zita Rossi"]
    assert balances(host)["Zita Rossi"] == 200
    assert sorted(standings(organiser)) == list(ids(host))
    shared = host.get(f"{CLUB}/share/tournament").json["subtitle"]
    assert (organiser.view()["entrants"], organiser.view()["rounds"][0]["players"]) == (4, 4)
    assert (shared.startswith("4 entrants"), organiser.view()["fees"]) == (True, 18_00)

    ok(host.post(f"{CLUB}/people/{ids(host)['Zita Rossi']}/erase"))
    assert b"zita" not in (backup_of(host) + json.dumps(organiser.results()).encode()).lower()


def test_a_namesake_from_a_bar_is_told_apart_and_takes_nothing_of_the_regulars(
    organiser, host, bar, venue
):
    organiser.hold_walk_in_heat("Marco Rossi", "Ugo")
    bar.hold_walk_in_heat("Marco Rossi", "Ivo")
    organiser.open_file(bar.results_file())
    assert standings(organiser)[:2] == ["Marco Rossi", "Marco Rossi (Bar Centrale)"]
    host.game_won_by("Marco Rossi", ["Marco Rossi", "Ivo"], stake=100)
    assert balances(host) == {"Marco Rossi": 100, "Ivo #2": -100}


def test_someone_who_qualified_twice_has_one_seat_and_is_told_only_that(organiser, bar, venue):
    for winner in ("Lia Conti", "Ivo", "Ugo", "Nora"):
        bar.hold_walk_in_heat(winner, "Zeno")
    organiser.hold_walk_in_heat("Annalia", "Zeno")
    organiser.open_file(bar.results_file())
    organiser.step("qualifying", open=False)
    organiser.draw(1, venues=(), table_size=5)
    lia, annalia = (organiser.entry(name)["entry"] for name in ("Lia Conti", "Annalia"))
    assert organiser.step("entry", entry=lia, same_as=annalia) == [
        "Annalia keeps one seat in the final.",
    ]
    (found,) = organiser.view("name=lia")["found"]
    assert (found["heat"]["round"], found["standing"]["still_in"]) == (2, True)
    assert sorted(organiser.names()[0]) == ["Annalia", "Ivo", "Nora", "Ugo"]
    assert winners(organiser.host).count(["Annalia"]) == 2
    assert "Lia Conti takes a seat in the final." in organiser.take_back()


def test_two_qualifiers_who_typed_one_name_at_one_venue_are_asked_about(organiser, bar, venue):
    bar.hold_walk_in_heat("1. Anna Ricci", "2. Ugo")
    bar.hold_walk_in_heat("Anna Ricci", "Ugo")
    organiser.open_file(bar.results_file())
    organiser.step("qualifying", open=False)
    assert [one["name"] for one in organiser.view()["question"]] == ["Anna Ricci"] * 2
    organiser.step("entry", entry=3, same_as=1)
    assert (standings(organiser), organiser.view()["due"]) == (["Anna Ricci", "Ugo"], 1)
    organiser.take_back()
    organiser.step("entry", entry=3, same_as=3)
    assert standings(organiser) == ["Anna Ricci", "Anna Ricci #2", "Ugo"]
    assert winners(organiser.host) == [["Anna Ricci"], ["Anna Ricci #2"]]


def test_a_corrected_or_struck_heat_reaches_its_venue_and_is_not_imported_twice(
    organiser, bar, venue
):
    for winner in ("Anna", "Bruno"):
        bar.hold_walk_in_heat(winner, "Ugo")
    organiser.open_file(bar.results_file())
    first, second = organiser.heats()
    organiser.step("result", heat=first["id"], strike_out=True)
    organiser.step("result", heat=second["id"], order=[4])
    assert ok(offer(organiser.host, backup_of(bar.host)))["heats"] == 2
    assert ok(import_offered(organiser.host)) == {"count": 0}
    bar.open_file(organiser.file_for(venue))
    assert winners(bar.host) == winners(organiser.host) == [["Ugo"]]
    assert bar.host.state()["winners"] == [2]


def test_a_venue_refuses_last_tournaments_file(organiser, bar, venue):
    old = organiser.file_for(venue)
    bar.hold_walk_in_heat("Anna", "Bruno")
    organiser.open_file(bar.results_file())
    organiser.open([], 4, qualifiers=1, rules={"counters": 1})
    ok(bar.open_file(organiser.file_for(venue)))
    assert bar.open_file(old).error == (422, "old-file")
    bar.hold_walk_in_heat("Carla", "Dario")
    assert organiser.open_file(bar.results_file()).json == {"count": 1}
    organiser.open([], 4)
    ok(bar.open_file(organiser.file_for(venue)))
    assert bar.host.get("/ui/host/heats").json["qualifying"] is None


def test_the_final_stays_at_the_hub_unless_it_is_sent_elsewhere(organiser, bar, venue):
    for winner in ("Anna", "Bruno"):
        bar.hold_walk_in_heat(winner, "Ugo")
    organiser.open_file(bar.results_file())
    assert "Bar Centrale has no link" in organiser.step("qualifying", open=False)[0]
    organiser.draw(1, venues=[venue, "here"])
    (final,) = organiser.heats()
    assert final["venue"] == "here"
    organiser.step("send", heat=final["id"], venues=[venue])
    assert organiser.heats()[0]["venue"] == venue


def test_a_walk_in_whom_the_hub_renames_is_the_same_person_at_her_next_try(organiser, bar, venue):
    bar.hold_walk_in_heat("Ugo", "zitta")
    organiser.open_file(bar.results_file())
    organiser.step("entry", entry=2, name="Zita Rossi")
    bar.hold_walk_in_heat("zitta", "Ugo")
    organiser.open_file(bar.results_file())
    assert standings(organiser) == ["Ugo", "Zita Rossi"]


def test_namesakes_from_two_venues_stay_two_at_either_ones_table(organiser, bar, venue):
    for box in (organiser, bar):
        box.hold_walk_in_heat("Marco Rossi", "Ugo")
    organiser.open_file(bar.results_file())
    organiser.step("qualifying", open=False)
    organiser.step("entry", entry=3, same_as=3)
    organiser.draw(1, venues=[venue])
    bar.open_file(organiser.file_for(venue))
    assert {seat["name"] for seat in bar.host.state()["seats"]} == {"Marco Rossi", "Marco Rossi #2"}
