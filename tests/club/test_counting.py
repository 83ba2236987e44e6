"""Nights and games have the same names and counts in a list, its heading and what is shared."""

import pytest

from companion.club import statistics
from tests.support.client import UI
from tests.support.history import CLUB, balances, correct, ids, night, ok, ranks, trail
from tests.support.tournament import Organiser, entrants


@pytest.fixture
def sql(served):
    return lambda *statement: served.app.writer.run(lambda db: db.execute(*statement).rowcount)


@pytest.fixture
def play_night(api, sql):
    def play(date, winner="Anna", table=1, **terms):
        number = api.game_won_by(winner, ["Anna", "Bruno"], **terms)["night"]
        ok(api.post(f"{UI}/close-night"))
        sql("UPDATE nights SET date = ?, table_id = ? WHERE number = ?", (date, table, number))
        sql("UPDATE games SET played_at = ? WHERE night = ?", (table, number))

    return play


def shared(api, kind, number=1, since="", money=0):
    return ok(api.get(f"{CLUB}/share/{kind}?number={number}&since={since}&money={money}"))


def listed(api, query=""):
    """The games of each night in the list, which must add up to the season's heading."""
    heading = ok(api.get(f"{CLUB}/season?{query}"))
    games = [one["games_in_season"] for one in ok(api.get(f"{CLUB}/nights?{query}"))["nights"]]
    assert (heading["nights"], heading["games"]) == (len(games), sum(games))
    return games


def test_every_night_has_a_name_of_its_own(api, host, play_night):
    nights = [
        ("2026-03-01", 1, "1 March 2026"),
        ("2026-03-01", 1, "1 March 2026 (2)"),
        ("2026-03-01", 0, "1 March 2026 · Tournament"),
        ("2026-03-01", 0, "1 March 2026 · Tournament (2)"),
        ("2026-03-02", 1, "2 March 2026 · Table 1"),
        ("2026-03-02", 2, "2 March 2026 · Table 2"),
        (None, 1, "Night 7"),
        (None, 1, "Night 8"),
        (None, 0, "Night 9 · Tournament"),
    ]
    for date, table, _ in nights:
        play_night(date, table=table)
    ok(correct(host, "practice", night=1, and_earlier=False))
    titles = [shared(api, "night", number)["title"] for number in range(1, 10)]
    assert titles == [f"Cuccù: {name}" for _, _, name in nights]


def test_a_night_that_was_left_empty_takes_no_name_from_a_real_one(api, host):
    api.game_won_by("Anna")
    api.post(f"{UI}/close-night")
    api.start()
    ok(correct(host, "reopen", night=1))
    api.post(f"{UI}/close-night")
    api.game_won_by("Anna")
    assert [night(api, number)["twin"] for number in (1, 3)] == [1, 2]


def test_voided_abandoned_and_unfinished_games_are_counted_wherever_they_are_listed(api, host):
    api.game_won_by("Anna")
    ok(correct(host, "void", game=api.game_won_by("Bruno")["game"]))
    api.start()
    api.play("dealer 1", "showdown", "lose 2", "abandon")
    api.post(f"{UI}/close-night")
    api.start()
    assert listed(api) == [1, 3]
    assert len(night(api)["games"]) == 3
    assert shared(api, "night")["subtitle"] == "3 games · 4 players"
    assert shared(api, "season")["subtitle"].startswith("2 nights · 4 games")


def test_a_heat_that_was_seated_and_withdrawn_is_no_game(api, host):
    organiser = Organiser(host)
    organiser.open(entrants(8), table_size=4)
    organiser.draw(advance=1)
    assert listed(api) == [1]
    organiser.step("undo-draw")
    assert listed(api) == []
    assert shared(api, "season")["subtitle"] == "0 nights · 0 games"

    game = api.game_won_by("Anna")["game"]
    ok(correct(host, "void", game=game))
    assert (listed(api), shared(api, "night")["subtitle"].split(" · ")[0]) == ([1], "1 game")
    assert ([one["id"] for one in night(host)["games"]], trail(host)[0]["game"]) == ([game], 1)


def test_a_night_in_two_seasons_gives_each_its_own_games(api, host):
    api.game_won_by("Anna")
    api.game_won_by("Anna")
    ok(correct(host, "season"))
    api.game_won_by("Anna")
    assert [listed(api, f"season={number}") for number in (0, 1, 2)] == [[3], [2], [1]]


def test_everything_about_a_season_follows_count_from(api, play_night, host):
    play_night("2026-03-01", "Anna", stake=1000, share=10)
    play_night(None, "Anna", stake=1000, share=10)
    play_night("2026-03-08", "Bruno", stake=100, share=10)
    query = "since=2026-03-05"
    assert (listed(api, query), ranks(api, query)) == ([1], [(1, "Bruno"), (2, "Anna")])
    assert [one["amount"] for one in host.get(f"{CLUB}/season?{query}").json["given"]] == [20]
    lines = [
        "Counted from 5 March 2026 · 1 night · 1 game · 8 March 2026",
        "7 (1 of 1)",
        "€0.20",
    ]
    text = shared(host, "season", since="2026-03-05", money=1)["text"]
    page = host.get(f"{CLUB}/share/season/page?number=1&money=1&{query}").text
    assert all(line in text and line in page for line in lines)


@pytest.mark.parametrize("path", ["season", "nights", "leaderboard", "share/season"])
def test_counting_from_what_is_no_date_is_refused(api, path):
    assert api.get(f"{CLUB}/{path}?since=2026-02-30").json["error"] == "bad-date"


def test_a_list_of_people_is_cut_only_when_asked_and_says_how_many_there_are(api, host):
    names = entrants(210)
    for first in range(0, 210, 15):
        api.game_won_by(names[first], names[first : first + 15])
    for path, key in (("people", "people"), ("leaderboard", "players")):
        cut, whole = (host.get(f"{CLUB}/{path}{query}").json for query in ("?most=200", ""))
        assert (cut[key], cut["count"], len(whole[key])) == (whole[key][:200], 210, 210)


def test_someone_who_left_and_came_back_played_one_game_for_two_stakes(served, api, sql, host):
    game = api.start(["Anna", "Bruno", "Carla"], stake=100, rules={"counters": 1}).json["game"]
    api.play("dealer 1", "leave 3", "join 4 Back", "showdown", "lose 1 2")
    carla = ids(host)["Carla"]
    sql("UPDATE seats SET player_id = ? WHERE entrant = 4", (carla,))

    leaders = host.get(f"{CLUB}/leaderboard").json["players"]
    career = host.get(f"{CLUB}/people/{carla}").json
    for tally in (leaders[0], career):
        assert (tally["name"], tally["games"], tally["wins"]) == ("Carla", 1, 1)
    assert sum(one["expected"] for one in leaders) == 1
    assert (career["balances"], balances(host)["Carla"]) == ({"euro": 200}, 200)
    with served.app.writer.reading() as db:
        assert statistics.takings_from(db, [game])[carla, "euro"] == (1, 1, 200)
