"""One night and one account for all of an evening's tables, and the debts that outlast it."""

from contextlib import contextmanager

import pytest

from tests.support.client import UI
from tests.support.history import CLUB, balances, correct, ids, night, ok, take_back, type_in
from tests.support.server import serving
from tests.support.tournament import Organiser

SECOND = "/api/v1/tables/2"


def start_at_the_second(host, players=("Bruno", "Anna"), stake=300):
    terms = {"variant": "basic", "rules": {"counters": 1}, "stake": stake}
    return ok(host.post(f"{SECOND}/games", players=players, **terms))


def finish_at_the_second(host):
    """Its first seat wins."""
    for move in ("dealer 1", "showdown", "lose 2"):
        ok(host.post(f"{SECOND}/moves", move=move))


@contextmanager
def two_tables(folder):
    with serving(folder) as served:
        host = served.stranger.with_key(served.keys["host"])
        ok(host.post("/ui/host/tables", count=2))
        yield served, host


def test_two_tables_share_a_night_and_it_closes_for_both(tmp_path):
    with two_tables(tmp_path) as (served, host):
        start_at_the_second(host)
        host.game_won_by("Anna", ["Anna", "Bruno"], stake=100)
        assert host.post(f"{UI}/close-night").json["error"] == "table-still-playing"
        books = host.state()["books"]
        finish_at_the_second(host)
        assert host.state()["books"] > books  # so that its phones load the account again
        second = served.stranger.with_key(served.app.authenticator.keys.tables["2"])
        assert balances(served.api) == balances(second) == {"Bruno": 200, "Anna": -200}
        assert (night(host)["names_table"], night(host)["tables"]) == (False, [1, 2])
        assert [one["table"] for one in night(host)["games"]] == [2, 1]

        ok(host.post(f"{UI}/close-night"))
        assert (host.get(SECOND).json["phase"], night(second)["accounts"]) == ("idle", None)
        assert start_at_the_second(host)["night"] == host.start().json["night"] == 2
        ok(correct(host, "reopen", night=1))
        assert host.get(SECOND).json["night"] == host.state()["night"] == 1
        ok(take_back(host))
        assert host.get(SECOND).json["night"] == host.state()["night"] == 2


def test_after_the_plug_a_new_night_ends_the_old_one_at_every_table(tmp_path):
    with two_tables(tmp_path) as (_, host):
        host.game_won_by("Anna")
        start_at_the_second(host)
    with two_tables(tmp_path) as (_, host):
        ok(host.post(f"{UI}/close-night"))
        assert [game["over"] for game in night(host)["games"]] == [True, True]
        assert (host.get(SECOND).json["night"], balances(host)) == (None, {})


@pytest.mark.parametrize(("is_of_today", "joins"), [(True, 1), (False, 2)])
def test_a_night_that_the_plug_left_open_is_joined_only_on_its_day(tmp_path, is_of_today, joins):
    with two_tables(tmp_path) as (_, host):
        host.game_won_by("Anna")
        if not is_of_today:
            ok(correct(host, "date", night=1, date="2026-01-01"))
    with two_tables(tmp_path) as (_, host):
        assert start_at_the_second(host)["night"] == joins


def test_the_heats_that_begin_together_share_a_night(tmp_path):
    with two_tables(tmp_path) as (_, host):
        organiser = Organiser(host)
        organiser.open(["Anna", "Bruno", "Carla", "Dino"], 2)
        organiser.draw(1)
        assert host.state()["night"] == host.get(SECOND).json["night"] == 1


@pytest.fixture
def owed(host):
    """Bruno owes Anna 2, and the night is closed. Gives the fields that name the debt."""
    host.game_won_by("Anna", ["Anna", "Bruno"], stake=200)
    debt = {"night": 1, "payer": ids(host)["Bruno"], "payee": ids(host)["Anna"], "unit": "euro"}
    assert correct(host, "unpaid", **debt).json["error"] == "night-still-open"
    ok(host.post(f"{UI}/close-night"))
    return debt


def test_a_closed_night_is_settled_unless_a_debt_is_marked(host, api, owed):
    api.game_won_by("Bruno", ["Anna", "Bruno"], stake=50)
    assert balances(api, 2) == {"Bruno": 50, "Anna": -50}
    ok(correct(host, "unpaid", **owed))
    assert balances(api, 2) == {"Anna": 150, "Bruno": -150}
    assert correct(host, "unpaid", **owed).json["error"] == "no-such-debt"
    assert host.get(f"{CLUB}/people/{owed['payee']}").json["balances"] == {"euro": 150}
    ok(correct(host, "paid", debt=night(host)["unpaid"][0]["number"]))
    assert balances(api, 2) == {"Bruno": 50, "Anna": -50}


def test_a_debt_waits_for_the_next_night_and_goes_no_further_unless_marked_again(host, owed):
    ok(correct(host, "unpaid", **owed))
    for number in (2, 3):
        host.game_won_by("Ugo", ["Ugo", "Zoe"])
        assert balances(host, number) == {"Anna": 200, "Bruno": -200}
        ok(host.post(f"{UI}/close-night"))
        if number == 2:
            ok(correct(host, "unpaid", **owed | {"night": 2}))
            assert take_back(host, 1).json["error"] == "debt-rests-on-it"
    host.game_won_by("Ugo", ["Ugo", "Zoe"])
    assert balances(host, 4) == {}


def test_a_debt_outlives_a_practice_night_and_follows_a_merged_person(host, owed):
    ok(correct(host, "unpaid", **owed))
    host.game_won_by("Ugo", ["Ugo", "Zoe"])
    ok(host.post(f"{UI}/close-night"))
    ok(correct(host, "practice", night=2))
    host.game_won_by("Brunello", ["Brunello", "Carla"], stake=50)
    ok(correct(host, "merge", player=owed["payer"], into=ids(host)["Brunello"]))
    assert balances(host, 3) == {"Anna": 200, "Carla": -50, "Brunello": -150}


def test_no_correction_takes_the_ground_from_under_a_debt(host, owed):
    ok(correct(host, "unpaid", **owed))
    game = night(host)["games"][0]["id"]
    for kind, fields in (("void", {"game": game}), ("reopen", {"night": 1})):
        assert correct(host, kind, **fields).json["error"] == "debt-rests-on-it"
    ok(take_back(host))
    ok(correct(host, "void", game=game))


def test_a_debt_that_the_next_night_has_settled_holds_up_no_correction(host, owed):
    ok(correct(host, "unpaid", **owed))
    host.game_won_by("Ugo", ["Ugo", "Zoe"])
    ok(host.post(f"{UI}/close-night"))
    ok(correct(host, "void", game=night(host)["games"][0]["id"]))
    assert balances(host, 2) == {"Anna": 200, "Bruno": -200}


def test_a_night_of_heats_takes_no_debt(host, owed):
    organiser = Organiser(host)
    organiser.open(["Ugo", "Zoe"], 2)
    organiser.draw(1)
    ok(correct(host, "unpaid", **owed))
    assert (host.state()["night"], night(host, 2)["carried"]) == (2, [])


def test_an_evening_that_began_on_paper_has_one_account(served, host):
    ok(type_in(host, served.app.tables.today(), "Bruno", "Anna", stake="3"))
    assert host.game_won_by("Anna", ["Anna", "Bruno"], stake=100)["night"] == 1
    assert (night(host)["closed"], night(host)["names_table"]) == (False, False)
    assert balances(served.api) == {"Bruno": 200, "Anna": -200}


def test_the_clubs_share_can_be_owed_but_nobody_nameless_can_owe(host):
    host.game_won_by("Anna", ["Anna", "Bruno", "3"], stake=300, share=33)
    ok(host.post(f"{UI}/close-night"))
    errors = [
        correct(host, "unpaid", night=1, unit="euro", payer=payer["id"], payee=payee).json
        for one in night(host)["accounts"][0]["transfers"]
        for payer, payee in [(one["from"], one["to"].get("id", "club"))]
        if not payer["name"]
    ]
    assert {one["error"] for one in errors} == {"debt-needs-names"}
    host.game_won_by("Anna", ["Anna", "Bruno"], stake=100, share=50)
    ok(host.post(f"{UI}/close-night"))
    debt = {"night": 2, "payer": ids(host)["Bruno"], "payee": "club", "unit": "euro"}
    assert ok(correct(host, "unpaid", **debt, preview=True))["kind"] == "unpaid-club"
    ok(correct(host, "unpaid", **debt))
    host.start()
    assert balances(host, 3) == {"club": 100, "Bruno": -100}
