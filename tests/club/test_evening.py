"""A night at one table, through the routes that its page uses."""

from companion.box.drivers.spi_leds import SpiStrip
from tests.support.client import UI
from tests.support.history import balances
from tests.support.leds import Bus
from tests.support.pi import Pi
from tests.support.server import serving


def names(api):
    return [seat["name"] for seat in api.state()["seats"]]


def test_a_new_night_keeps_the_old_ones_account_and_returns_unfinished_stakes(api, host):
    api.game_won_by("Anna", stake=200, share=25)
    version = api.start(stake=500).json["version"]
    state = api.post(f"{UI}/close-night").json
    assert (state["phase"], state["version"]) == ("idle", version + 1)
    api.game_won_by("Bruno", ["anna", "Bruno"], stake=100)
    assert balances(host) == {"Anna": 400, "club": 200, "Bruno": -200, "Carla": -200, "Dino": -200}
    assert balances(host, 2) == {"Bruno": 100, "Anna": -100}


def test_a_rematch_keeps_seats_rules_and_accounts_without_whoever_left(api):
    api.start(["1", "2", "3"], stake=100, unit="points", rules={"cat": "stay"})
    api.play("dealer 1", "join 1 Zoe", "leave 3", "adjust 1 -3", "adjust 2 -3")
    state = api.post(f"{UI}/rematch").json
    assert (names(api), state["rules"]["cat"], state["unit"]) == (
        ["Zoe", "2", "3"],
        "stay",
        "points",
    )
    api.play("leave 1", "leave 2")
    (account,) = api.get("/ui/club/night?number=1").json["accounts"]
    assert sorted(party["amount"] for party in account["balances"]) == [-200, -200, -100, 500]


def test_two_marcos_are_told_apart_and_picked_again(api):
    api.start(["Marco", "Marco", "Anna"], stake=100)
    api.play("leave 1", "leave 3")
    assert [one["name"] for one in api.get(f"{UI}/evening").json["regulars"]] == [
        "Anna",
        "Marco",
        "Marco #2",
    ]
    api.game_won_by("Marco #2", ["Anna", "Marco #2"], stake=100)
    assert (names(api), balances(api)) == (
        ["Anna", "Marco"],
        {"Marco #2": 300, "Marco": -100, "Anna": -200},
    )


def test_the_story_says_who_entered_what_and_rewinds_to_any_point(served, api):
    game = api.start().json["game"]
    anna = served.phone()
    anna.post(f"{UI}/seat", seat=1, game=game)
    api.play("dealer 4")
    anna.play("passo")
    before = api.play("sto", "undo")
    api.play("block Cat", "showdown", "lose 2", "showdown", "lose 3")
    steps = api.get(f"{UI}/story").json["hands"][1]["steps"]
    undone = steps.pop(1)
    assert (undone["undone_by"], undone["undos"]) == ("a program", None)
    assert [(step["by"], step["text"][:20]) for step in steps[:2]] == [
        ("Anna's phone", "Anna asks Bruno to s"),
        ("a program", "Bruno shows the Cat:"),
    ]
    assert api.post(f"{UI}/rewind", undos=steps[1]["undos"], seen=0).status == 409
    state = api.post(f"{UI}/rewind", undos=steps[1]["undos"]).json
    assert (state["seats"], state["ask"], state["result"]) == (before["seats"], before["ask"], None)
    assert api.get("/ui/club/night?number=1").json["games"][0]["hands"] == 0
    assert api.play("redo")["seats"][0]["counters"] == 2


def test_the_host_limits_a_table_to_one_scorer(served, api, host):
    scorer, other = served.phone(), served.phone()
    scorer.start()
    assert other.post(f"{UI}/preferences", one_scorer=True).status == 403
    host.post(f"{UI}/preferences", one_scorer=True)
    refused = [
        other.move("dealer 1"),
        api.move("dealer 1"),
        other.post(f"{UI}/scorer", scorer=True),
        other.post(f"{UI}/close-night"),
        other.post("/ui/box/buttons/sto", down=True),
    ]
    assert {answer.status for answer in refused} == {403}
    scorer.play("dealer 1")
    scorer.post(f"{UI}/scorer", scorer=False)
    other.post(f"{UI}/scorer", scorer=True)
    assert other.move("sto").status == 200


def test_house_rules_are_saved_under_a_name(api):
    api.post(f"{UI}/rule-sets", name="Nonna's", variant="basic", rules={"Two Fools": "gain"})
    api.post(f"{UI}/rule-sets", name="Short", variant="lu-stu", rules={"fools": 1})
    nonna, short = api.get(f"{UI}/evening").json["rule_sets"]
    assert (nonna["name"], nonna["variant"], nonna["rules"]["two-fools"]) == (
        "Nonna's",
        "basic",
        "gain",
    )
    assert (short["variant"], short["rules"]["fools"]) == ("lu-stu", 1)
    for name in ("Nonna's", "Short"):
        api.post(f"{UI}/rule-sets", name=name)
    assert api.get(f"{UI}/evening").json["rule_sets"] == []


def test_a_pi_takes_the_date_from_the_hosts_phone_and_midnight_closes_nothing(tmp_path):
    with serving(tmp_path / "data", machine=Pi.at(tmp_path), strip=SpiStrip(6_400_000, Bus)) as box:
        api, host = box.api, box.phone("host")

        def dates():
            return [night["date"] for night in api.get("/ui/club/nights").json["nights"]]

        api.game_won_by("Anna")
        assert dates() == [None]
        host.post("/ui/host/clock", time="2026-12-24T23:30:00")
        box.clock.now += 3600
        api.game_won_by("Anna")
        assert dates() == ["2026-12-24"]
        api.post(f"{UI}/close-night")
        api.start()
        assert dates() == ["2026-12-25", "2026-12-24"]


def test_a_name_that_two_people_have_is_neither_of_them(api):
    api.game_won_by("Anna", ["Marco", "Marco", "Anna"])
    api.game_won_by("Anna", ["Marco #1", "Marco #2", "Anna"], stake=100)
    api.game_won_by("Anna", ["Marco", "Anna"], stake=1000)
    assert balances(api) == {"Anna": 1200, "Marco": -100, "Marco #2": -100, "Marco #3": -1000}


def test_accents_make_another_person_and_capitals_respell_nobody(api):
    api.game_won_by("Åsa", ["Niccolò", "Åsa", "ガク"], stake=100)
    api.game_won_by("Asa", ["NICCOLO", "Asa", "カク", "NICCOLÒ"], stake=1000)
    assert balances(api) == {
        **{"Niccolò": -1100, "Åsa": 200, "ガク": -100},
        **{"NICCOLO": -1000, "Asa": 3000, "カク": -1000},
    }
