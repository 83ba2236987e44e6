import pytest

from tests.support.history import (
    CLUB,
    backup_of,
    balances,
    changes,
    correct,
    everything,
    ids,
    import_offered,
    night,
    offer,
    ok,
    places,
    ranks,
    take_back,
    type_in,
)
from tests.support.server import serving

DAY = "2026-11-13"


def test_a_game_on_paper_counts_like_any_other_and_can_be_taken_back(host):
    before = everything(host)
    seen = type_in(host, DAY, "Anna", "Bruno", "Carla", stake="2,50", preview=True)
    assert (changes(seen), everything(host)) == (
        {"Anna": 500, "Bruno": -250, "Carla": -250},
        before,
    )
    ok(type_in(host, DAY, "Anna", "Bruno", "Carla", stake="2,50"))
    shown = night(host)
    assert (shown["date"], shown["closed"], shown["names_table"]) == (DAY, True, False)
    assert balances(host) == changes(seen)
    assert ranks(host) == [(1, "Anna"), (2, "Bruno"), (3, "Carla")]
    assert len(host.get("/ui/tables/1/evening").json["regulars"]) == 3
    ok(take_back(host))
    assert everything(host) == before


def test_it_joins_the_night_of_its_date_and_leaves_the_table_alone(host):
    host.game_won_by("Anna", ["Anna", "Bruno"], stake=100)
    version = host.start(["Anna", "Bruno"]).json["version"]
    ok(type_in(host, night(host)["date"], "Bruno", "Anna", stake="3"))
    assert (balances(host), host.state()["version"]) == ({"Bruno": 200, "Anna": -200}, version)
    assert ok(host.post("/ui/tables/1/last-game"))["winners"] == [1]


def test_with_only_a_winner_the_others_get_no_place(host):
    ok(type_in(host, DAY, ("Anna", None), ("Bruno", 1), ("Carla", 1), stake="101", unit="JPY"))
    assert places(host) == [{"Anna": None, "Bruno": 1, "Carla": 1}]
    assert balances(host) == {"Bruno": 51, "Carla": 50, "Anna": -101}


def test_its_order_winner_player_and_stake_are_corrected(host):
    ok(type_in(host, DAY, "Anna", "Bruno", "Carla", stake="1"))
    before, game = everything(host), night(host)["games"][0]["id"]
    ok(correct(host, "order", game=game, places=[3, 1, 2]))
    assert (places(host), balances(host)["Bruno"]) == ([{"Anna": 3, "Bruno": 1, "Carla": 2}], 200)
    ok(correct(host, "winner", game=game, entrants=[1]))
    ok(correct(host, "stake", game=game, stake="2", unit="euro"))
    ok(correct(host, "player", game=game, entrant=3, name="Ugo"))
    assert places(host) == [{"Anna": 1, "Bruno": 2, "Ugo": 3}]
    assert balances(host) == {"Anna": 400, "Bruno": -200, "Ugo": -200}
    for _ in range(4):
        ok(take_back(host))
    assert everything(host) == before


@pytest.mark.parametrize(
    ("date", "order", "error"),
    [
        ("", ["Anna", "Bruno"], "bad-date"),
        (DAY, ["Anna"], "player-count"),
        (DAY, [("Anna", 2), ("Bruno", None)], "needs-a-first"),
        (DAY, [("Anna", 1), ("Bruno", 3)], "bad-number"),
        (DAY, ["Anna", "Anna"], "needs-a-note"),
    ],
)
def test_a_game_that_cannot_have_been_is_refused(host, date, order, error):
    assert type_in(host, date, *order).json["error"] == error
    assert host.get(f"{CLUB}/people?name=a").json["people"] == []


def test_a_nights_date_is_changed_and_its_season_follows(host):
    ok(correct(host, "season-details", season=1, ends="2026-06-30"))
    ok(type_in(host, DAY, "Anna", "Bruno"))
    assert night(host)["season"] == 2
    ok(correct(host, "date", night=1, date="2026-03-13"))
    assert (night(host)["date"], night(host)["season"]) == ("2026-03-13", 1)
    ok(take_back(host))
    assert (night(host)["date"], night(host)["season"]) == (DAY, 2)


def test_it_travels_to_another_box_with_its_places(host, tmp_path):
    ok(type_in(host, DAY, "Anna", "Bruno", stake="1"))
    with serving(tmp_path / "other") as other:
        there = other.stranger.with_key(other.keys["host"])
        ok(offer(there, backup_of(host)))
        ok(import_offered(there))
        assert (night(there)["games"], ids(there)) == (night(host)["games"], ids(host))
