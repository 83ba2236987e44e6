"""A club with corrections, a cup and an open qualifying, as release 0.2.0 stored them."""

import json
from pathlib import Path

import pytest

from tests.support.daemon import cuccu
from tests.support.history import (
    CLUB,
    balances,
    ids,
    import_offered,
    offer,
    ok,
    seasons,
    take_back,
    trail,
    winners,
)
from tests.support.server import serving
from tests.support.tournament import Organiser

FILES = Path(__file__).with_name("2") / "books"
SHOWN = json.loads((FILES / "shown.json").read_text())


def restored(name, folder):
    assert cuccu("restore", "--data-dir", folder, FILES / name).returncode == 0
    return serving(folder)


@pytest.fixture
def hub(tmp_path):
    with restored("hub.sqlite", tmp_path / "hub") as served:
        yield Organiser(served.stranger.with_key(served.keys["host"]))


def whole_trail(host):
    first = trail(host)
    return first + host.get(f"{CLUB}/trail?before={first[-1]['number']}").json["entries"]


def numbered(host, kind):
    return next(one["number"] for one in whole_trail(host) if one["kind"] == kind)


def test_both_trails_are_one_and_say_what_they_said(hub):
    entries = whole_trail(hub.host)
    said = ("number", "names", "game", "count", "stake", "unit", "date", "by_host", "taken_back")
    club = SHOWN["club_trail"]
    assert [[one[key] for key in said] for one in entries[-len(club) :]] == [
        [one[key] for key in said] for one in club
    ]
    assert [one["tournament"] for one in entries].count("Campli") == 10
    assert [(len(one["facts"]), one["taken_back"]) for one in hub.trail()] == [
        (len(one["changes"]), one["taken_back"]) for one in SHOWN["tournament_trail"]
    ]
    assert hub.trail()[-1]["facts"] == SHOWN["tournament_trail"][-1]["changes"]


def test_the_clubs_games_and_the_cup_are_as_they_were(hub):
    games = hub.host.get(f"{CLUB}/export?format=json").json["games"]
    for game in games:  # the fields that have been added
        del game["on_paper"]
        for seat in game["seats"]:
            del seat["place"]
    assert games[:6] == SHOWN["games"][:6]
    assert hub.host.get("/ui/hall/results?format=json&tournament=1").json == SHOWN["cup"]


def test_the_season_gains_the_corrected_heat_and_those_that_were_entered_by_hand(hub):
    assert SHOWN["games"][6]["seats"][0]["name"] == "Olga"
    assert winners(hub.host)[5:] == [
        *(["Renata"], ["Pia"], ["Rita"], ["Zita Rossi"]),
        *(["Nora"], ["Nora"]),
        *(["Marco Rossi"], ["Marco Rossi #2"], ["Lia Conti"], ["Lia Conti"], ["Vito"]),
    ]
    records = hub.host.get(f"{CLUB}/export?format=records").text
    assert cuccu("replay", "-", input=records).returncode == 0


def test_the_walk_ins_are_one_person_each(hub):
    assert [name for name in ids(hub.host) if name.startswith("Zita")] == ["Zita Rossi"]
    assert hub.host.get(f"{CLUB}/people/{ids(hub.host)['Zita Rossi']}").json["games"] == 6
    assert [(one["place"], one["name"]) for one in hub.results()["standings"]] == [
        *((1, name) for name in ("Pia", "Rita", "Zita Rossi", "Marco Rossi", "Marco Rossi #2")),
        *((1, "Lia Conti"), (1, "Vito"), (8, "Sara"), (8, "Tino"), (8, "Vito #2")),
    ]
    assert (hub.view()["fees"], hub.view()["step"]) == (48_00, "draw")


def test_each_of_the_clubs_corrections_can_be_taken_back(hub):
    host = hub.host
    for kind in (
        "season-ended",
        "import",
        "rename",
        "merge",
        "stake",
        "winner",
        "void",
        "practice",
    ):
        ok(take_back(host, numbered(host, kind)))
    assert balances(host, 1) == {"Test": 100, "Prova": -100}
    assert balances(host, 2) == {"Anna": 700, "Brunno": -100, "Bruno": -300, "Zita Rossi": -300}
    assert seasons(host) == [(1, "Winter", None)]


def test_the_qualifyings_corrections_can_be_taken_back(hub):
    assert "Lia Conti becomes L. Conti." in hub.take_back()
    assert "Marco Rossi #2 becomes Marco Rossi." in hub.take_back()
    assert hub.take_back() == ["The qualifying opens again."]
    assert hub.view()["doubts"] == 2
    assert "Pia is removed." in hub.take_back()
    assert ["Pia"] not in winners(hub.host)


def test_the_venues_file_of_results_adds_only_what_is_new(hub):
    assert hub.open_file((FILES / "results.json").read_bytes()).json == {"count": 6}
    assert [one["name"] for one in hub.view()["question"]] == ["Lia Conti", "Lia Conti"]
    assert (winners(hub.host).count(["Lia Conti"]), hub.view()["entrants"]) == (3, 11)


def test_the_venues_backup_brings_no_heat_twice(hub):
    before = winners(hub.host)
    ok(offer(hub.host, (FILES / "bar.sqlite").read_bytes()))
    assert ok(import_offered(hub.host)) == {"count": 1}
    hub.open_file((FILES / "results.json").read_bytes())
    assert sorted(winners(hub.host)) == sorted([*before, ["Lia Conti"]])


def test_the_venue_takes_the_next_tournaments_file_and_then_refuses_its_old_one(hub, tmp_path):
    old = (FILES / "invitation.json").read_bytes()
    with restored("bar.sqlite", tmp_path / "bar") as served:
        bar = Organiser(served.stranger.with_key(served.keys["host"]))
        assert ok(bar.open_file(old))["invited"] == "Campli"
        hub.open([], 4, qualifiers=1)
        ok(bar.open_file(hub.file_for(json.loads(old)["venue"]["id"])))
        assert bar.open_file(old).error == (422, "old-file")
