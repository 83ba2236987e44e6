"""The host puts the past right. Each change is previewed, is in the trail, and can be undone."""

import pytest

from tests.support.client import UI
from tests.support.history import (
    CLUB,
    balances,
    changes,
    correct,
    everything,
    ids,
    night,
    ok,
    ranks,
    seasons,
    take_back,
    trail,
)

THREE = ["Anna", "Bruno", "Carla"]


@pytest.fixture
def game(api):
    """Anna takes €2.70 of €3, and the club the rest."""
    return api.game_won_by("Anna", THREE, stake=100, share=10)["game"]


@pytest.mark.parametrize(
    ("kind", "fields", "after"),
    [
        ("void", {}, {}),
        ("practice", {"night": 1}, {}),
        ("winner", {"entrants": [2]}, {"Anna": -100, "Bruno": 170, "Carla": -100, "club": 30}),
        ("winner", {"entrants": [1, 3]}, {"Anna": 35, "Bruno": -100, "Carla": 35, "club": 30}),
        (
            "stake",
            {"stake": "0,35", "unit": "EUR"},
            {"Anna": 60, "Bruno": -35, "Carla": -35, "club": 10},
        ),
        (
            "player",
            {"entrant": 1, "name": "Ugo"},
            {"Ugo": 170, "Bruno": -100, "Carla": -100, "club": 30},
        ),
    ],
)
def test_a_change_does_what_its_preview_said_and_is_taken_back_whole(
    host, game, kind, fields, after
):
    whole, before = everything(host), balances(host)
    moved = {name: after.get(name, 0) - before.get(name, 0) for name in before | after}
    foreseen = changes(correct(host, kind, game=game, preview=True, **fields))
    assert (everything(host), trail(host)) == (whole, [])
    assert {name: n for name, n in foreseen.items() if n} == {k: n for k, n in moved.items() if n}
    ok(correct(host, kind, game=game, **fields))
    assert balances(host) == after
    assert changes(take_back(host, preview=True)) == {name: -n for name, n in foreseen.items()}
    ok(take_back(host))
    assert everything(host) == whole
    assert [(one["kind"], one["taken_back"]) for one in trail(host)] == [(kind, True)]
    assert take_back(host, 1).error == (422, "nothing-changes")


def test_a_corrected_stake_reprices_the_buy_backs_and_keeps_a_corrected_winner(api, host):
    game = api.start(THREE, rules={"counters": 1, "buy-back": "flat"}).json["game"]
    api.play("dealer 1", "showdown", "lose 2", "buyback 2", "showdown", "lose 2 3", "sweep")
    ok(correct(host, "winner", game=game, entrants=[3]))
    ok(correct(host, "stake", game=game, stake="20 kr", unit="NOK"))
    assert balances(api) == {"Carla": 6000, "Anna": -2000, "Bruno": -4000}
    assert night(api)["accounts"][0]["unit"] == "NOK"
    assert take_back(host, 1).error == (422, "changed-since")


def test_a_game_that_was_abandoned_by_closing_the_night_can_be_given_its_winner(api, host):
    game = api.start(THREE, stake=100).json["game"]
    assert correct(host, "void", game=game).error == (422, "not-finished")
    api.post(f"{UI}/close-night")
    assert correct(host, "winner", game=game, entrants=[4]).error == (422, "needs-a-winner")
    ok(correct(host, "winner", game=game, entrants=[2]))
    assert balances(host) == {"Bruno": 200, "Anna": -100, "Carla": -100}


def test_undo_at_the_table_cannot_overwrite_the_hosts_ruling(api, host, game):
    ok(correct(host, "void", game=game))
    assert api.move("undo").error == (422, "game-amended")
    assert (ranks(api), host.get(f"{CLUB}/export?format=json").json["games"][0]["status"]) == (
        [],
        "abandoned",
    )
    ok(take_back(host))
    assert api.move("undo").status == 200


def test_a_night_is_reopened_with_the_game_that_was_begun_since(api, host, game):
    api.post(f"{UI}/close-night")
    api.start(THREE, stake=100, rules={"counters": 1})
    ok(correct(host, "reopen", night=1))
    assert api.play("dealer 1", "showdown", "lose 2 3")["night"] == 1
    assert balances(api)["Anna"] == 370
    assert [one["number"] for one in api.get(f"{CLUB}/nights").json["nights"]] == [1]
    api.post(f"{UI}/rematch")
    assert take_back(host).error == (422, "played-since")


def test_only_the_last_closed_night_is_reopened(api, host, game):
    api.post(f"{UI}/close-night")
    api.game_won_by("Anna")
    api.post(f"{UI}/close-night")
    assert correct(host, "reopen", night=1).error == (422, "night-too-old")
    ok(correct(host, "reopen", night=2))
    assert api.state()["phase"] == "over"
    ok(take_back(host))
    assert api.state()["phase"] == "idle"


def test_clearing_practice_takes_its_made_up_players_off_the_lists(api, host):
    for players in (["Test", "Anna"], ["Prova", "Anna"], THREE):
        api.game_won_by("Anna", players)
        api.post(f"{UI}/close-night")
    ok(correct(host, "practice", night=2, and_earlier=True))
    assert [one["name"] for one in api.get(f"{UI}/evening").json["regulars"]] == THREE
    assert (list(ids(host)), len(host.get(f"{CLUB}/export?format=json").json["games"])) == (
        THREE,
        1,
    )


def test_a_new_season_starts_afresh_and_equal_scores_share_a_rank(api, host, game):
    ok(correct(host, "season-details", season=1, name="Winter", club=ids(host)["Carla"]))
    ok(correct(host, "season", name="Spring"))
    assert ranks(api) == []
    api.game_won_by("Bruno", THREE, stake=1000, share=10, unit="NOK")
    assert ranks(api) == [(1, "Bruno"), (2, "Anna"), (2, "Carla")]
    assert ranks(api, "season=0") == [(1, "Anna"), (1, "Bruno"), (3, "Carla")]
    given = host.get(f"{CLUB}/season?season=0").json["given"]
    assert {one["unit"]: one["amount"] for one in given} == {"euro": 30, "NOK": 300}
    spring = host.get(f"{CLUB}/season").json
    assert (spring["number"], spring["holders"]["club"]["name"]) == (2, "Carla")
    assert spring["seasons"][0]["ends"]
    ok(take_back(host))
    assert (ranks(api)[-1], seasons(host)) == ((3, "Carla"), [(1, "Winter", None)])


def test_the_first_night_past_a_seasons_last_day_begins_the_next(api, host, game):
    assert correct(host, "season-details", season=1, ends="31/12").error == (422, "bad-date")
    ok(correct(host, "season-details", season=1, ends="2020-12-31"))
    api.post(f"{UI}/close-night")
    api.game_won_by("Ugo", ["Ugo", "Zoe"])
    assert ranks(api) == [(1, "Ugo"), (2, "Zoe")]
    ok(correct(host, "move", night=1, season=2))
    assert (len(ranks(api)), ranks(api, "season=1")) == (5, [])


def test_a_season_that_a_mistyped_last_day_began_is_in_the_trail_and_is_taken_back(api, host, game):
    ok(correct(host, "season-details", season=1, ends="2016-12-31"))
    api.game_won_by("Anna", THREE)
    assert [one["kind"] for one in trail(host)] == ["season-ended", "season-details"]
    ok(take_back(host))
    api.game_won_by("Anna", THREE)
    assert (api.get(f"{CLUB}/season").json["games"], seasons(api)) == (3, [(1, "", None)])


def test_the_table_shows_the_corrected_result_of_its_game(api, host, game):
    def shown():
        state = api.state()
        return state["winners"], [seat["won"] for seat in state["seats"]], bool(state["legal"])

    ok(correct(host, "winner", game=game, entrants=[2]))
    assert shown() == ([2], [0, 270, 0], False)
    ok(correct(host, "void", game=game))
    assert shown() == ([], [0, 0, 0], False)
    for _ in range(2):
        ok(take_back(host))
    assert shown() == ([1], [270, 0, 0], True)


def test_an_agreement_does_not_hold_once_the_money_has_changed(host, game):
    seen = ok(correct(host, "void", game=game, preview=True))
    ok(correct(host, "winner", game=game, entrants=[2]))
    again = host.post(f"{CLUB}/correct/void", game=game, agreed=seen["digest"])
    assert (changes(again)["Bruno"], balances(host)["Bruno"]) == (-170, 170)
