"""Two boxes' histories become one."""

from pathlib import Path

import pytest

from tests.support.client import UI
from tests.support.daemon import cuccu
from tests.support.history import (
    CLUB,
    backup_of,
    balances,
    correct,
    everything,
    ids,
    import_offered,
    offer,
    ok,
    ranks,
    take_back,
    trail,
    winners,
)
from tests.support.server import serving

RELEASED = Path(__file__).parents[1] / "released" / "1"


@pytest.fixture
def other(tmp_path_factory):
    """The host of another box."""
    with serving(tmp_path_factory.mktemp("other")) as served:
        yield served.stranger.with_key(served.keys["host"])


def import_from(host, backup, matches=()):
    """`matches` are names there with their names here."""
    there = {one["name"]: one["player"] for one in ok(offer(host, backup))["people"]}
    matched = {there[theirs]: ids(host)[ours] for theirs, ours in dict(matches).items()}
    return import_offered(host, matched)


def test_only_those_whom_the_host_matches_are_one_and_importing_twice_changes_nothing(host, other):
    host.game_won_by("Anna", ["Anna", "Marco"], stake=100)
    other.game_won_by("Annina", ["Annina", "Marco"], stake=500)
    other.start()
    table, alone = host.state()["version"], everything(host)
    assert ok(import_from(host, backup_of(other), {"Annina": "Anna"})) == {"count": 1}
    assert (balances(host, 2), host.state()["version"]) == ({"Anna": 500, "Marco #2": -500}, table)
    joined = everything(host)
    again = ok(offer(host, backup_of(other)))
    assert (again["new_games"], again["known_games"], again["people"]) == (0, 1, [])
    assert ok(import_offered(host, {})) == {"count": 0}
    assert (everything(host), len(trail(host))) == (joined, 1)

    other.play("abandon")
    other.game_won_by("Annina", ["Annina", "Marco"], stake=500)
    ok(import_from(host, backup_of(other), {}))
    assert balances(host, 2) == {"Anna": 1000, "Marco #2": -1000}
    assert take_back(host, 1).error == (422, "changed-since")
    for _ in range(2):
        ok(take_back(host))
    assert everything(host) == alone
    assert ok(import_from(host, backup_of(other), {"Marco": "Marco"})) == {"count": 3}


def test_an_import_that_cannot_be_right_is_refused_whole(host, other):
    host.game_won_by("Anna")
    other.game_won_by("Ugo", ["Ugo", "Zoe"])
    before, backup = everything(host), backup_of(other)
    assert import_from(host, backup, {"Ugo": "Anna", "Zoe": "Anna"}).error == (422, "matched-twice")
    for junk in (b"", b"name;name\n" * 100, backup[: len(backup) // 2]):
        assert offer(host, junk).error == (422, "not-a-backup")
    assert import_offered(host, {}).error == (422, "no-history")
    assert everything(host) == before


def test_the_first_releases_history_is_imported_and_outlives_a_restart(daemon):
    host = daemon.stranger.with_key(daemon.keys["host"])
    ok(import_from(host, (RELEASED / "games.sqlite").read_bytes()))
    daemon.stop()
    daemon.start()
    assert list(balances(host).values()) == [650, 100, -250, -250, -250]
    assert host.state()["phase"] == "idle"
    assert (
        cuccu("replay", "-", input=host.get(f"{CLUB}/export?format=records").text).returncode == 0
    )
    assert ok(offer(host, backup_of(host)))["new_games"] == 0


@pytest.fixture
def copy(host, tmp_path_factory):
    """Starts a game here, and restores that backup on another box. Gives that box's host."""
    host.start(["Anna", "Bruno"], stake=100, rules={"counters": 1})
    host.play("dealer 1")
    folder = tmp_path_factory.mktemp("copy")
    (folder / "backup").write_bytes(backup_of(host))
    assert cuccu("restore", "--data-dir", folder / "data", folder / "backup").returncode == 0
    with serving(folder / "data") as served:
        yield served.stranger.with_key(served.keys["host"])


@pytest.mark.parametrize("meanwhile", [[], ["abandon"]])
def test_a_game_finished_elsewhere_replaces_the_unfinished_or_abandoned_copy(host, copy, meanwhile):
    game = copy.play("showdown", "lose 1")["game"]
    before = host.play("sto", *meanwhile)
    assert ok(offer(host, backup_of(copy)))["finished_games"] == 1
    assert ok(import_offered(host)) == {"count": 1}
    assert (balances(host), host.state()["winners"]) == ({"Bruno": 100, "Anna": -100}, [2])
    assert [one["id"] for one in host.get(f"{CLUB}/export?format=json").json["games"]] == [game]
    for one, other in ((host, copy), (copy, host)):
        offered = ok(offer(one, backup_of(other)))
        assert (offered["known_games"], offered["new_games"], offered["differing"]) == (1, 0, [])

    replaced = host.state()
    ok(take_back(host))
    after = host.state()
    assert (after["game"], after["phase"], balances(host)) == (game, before["phase"], {})
    assert before["version"] < replaced["version"] < after["version"]


def test_two_results_of_one_game_are_both_shown_and_the_host_says_which_counts(host, copy):
    for box in (host, copy):
        game = box.play("showdown", "lose 1")["game"]
    ok(correct(copy, "winner", game=game, entrants=[1]))
    (asked,) = ok(offer(host, backup_of(copy)))["differing"]
    shown = [
        [s["name"] for s in asked[side]["seats"] if s["winner"]] for side in ("ours", "theirs")
    ]
    assert shown == [["Bruno"], ["Anna"]]
    assert import_offered(host).error == (422, "results-differ")
    for takes, winner in ((False, "Bruno"), (True, "Anna")):
        ok(offer(host, backup_of(copy)))
        ok(import_offered(host, takes_theirs={game: takes}))
        assert (winners(host), balances(host)[winner]) == ([[winner]], 100)
    assert host.state()["winners"] == [1]


def test_games_of_a_new_seasons_first_day_are_imported_into_it(host, other):
    host.game_won_by("Anna", ["Anna", "Bruno"])
    ok(correct(host, "season", name="Spring"))
    for _ in range(2):
        other.game_won_by("Ugo", ["Ugo", "Zoe"])
    ok(import_from(host, backup_of(other)))
    assert (ranks(host, "season=1")[0], ranks(host)[0]) == ((1, "Anna"), (1, "Ugo"))


def test_games_from_after_a_seasons_last_day_do_not_count_for_it(host, other):
    ok(correct(host, "season-details", season=1, ends="2020-12-31"))
    other.game_won_by("Ugo", ["Ugo", "Zoe"])
    ok(import_from(host, backup_of(other)))
    assert (ranks(host, "season=1"), ranks(host, "season=2")[0]) == ([], (1, "Ugo"))


def test_a_night_that_is_reopened_shows_the_copy_that_counts(host, copy):
    game = copy.play("showdown", "lose 2")["game"]
    host.play("showdown", "lose 1")
    host.post(f"{UI}/close-night")
    ok(offer(host, backup_of(copy)))
    ok(import_offered(host, takes_theirs={game: True}))
    ok(correct(host, "reopen", night=1))
    assert (host.state()["winners"], winners(host)) == ([1], [["Anna"]])


def test_an_import_that_the_table_has_played_on_from_is_not_taken_back(host, copy):
    copy.play("showdown", "lose 2")
    ok(import_from(host, backup_of(copy)))
    host.game_won_by("Anna")
    assert take_back(host).error == (422, "changed-since")
