import pytest

from tests.support.history import CLUB, correct, ids, ok, places, ranks, take_back, type_in


def board(client, *fields):
    players = ok(client.get(f"{CLUB}/leaderboard"))["players"]
    return [(one["name"], *(one[field] for field in fields)) for one in players]


def choose(host, **rules):
    return correct(host, "league", season=1, **rules)


@pytest.fixture
def autumn(host):
    """Ugo comes once and wins. Dino comes every night and never does. It is typed out of order."""
    ok(type_in(host, "2026-11-20", "Bruno", "Carla", "Anna", "Dino"))
    ok(type_in(host, "2026-11-06", "Anna", "Bruno", "Carla", "Dino"))
    ok(type_in(host, "2026-11-13", "Ugo", "Anna", "Dino", "Carla", "Bruno"))


def test_a_new_club_is_ranked_by_points_which_reward_turning_up(host, autumn):
    assert board(host, "rank", "score", "nights", "moved") == [
        ("Anna", 1, 16, 3, 0),
        ("Bruno", 2, 14, 3, 0),
        ("Carla", 3, 12, 3, -1),
        ("Dino", 4, 10, 3, -2),
        ("Ugo", 5, 7, 1, -3),
    ]
    assert host.get(f"{CLUB}/leaderboard").json["method"] == (
        "Points in each game: 5 for place 1, 3 for place 2, 2 for place 3, 1 for place 4."
        " Those who tie each get that place's points. Turning up gives 2 points a night."
    )


def test_the_last_night_shows_who_rose_who_fell_and_who_is_new(host):
    ok(type_in(host, "2026-11-06", "Anna", "Bruno", "Carla"))
    assert board(host, "moved") == [("Anna", 0), ("Bruno", 0), ("Carla", 0)]
    ok(type_in(host, "2026-11-13", "Carla", "Ugo"))
    assert board(host, "moved") == [("Carla", 2), ("Anna", -1), ("Bruno", -1), ("Ugo", None)]


def test_a_season_is_ranked_by_wins_or_chance_and_that_can_be_taken_back(host, autumn):
    ok(choose(host, ranked_by="wins"))
    assert ranks(host) == [(1, "Ugo"), (1, "Anna"), (1, "Bruno"), (4, "Carla"), (4, "Dino")]
    ok(choose(host, ranked_by="chance"))
    assert board(host, "score")[:2] == [("Ugo", 0.8), ("Anna", 0.3)]
    for _ in range(2):
        ok(take_back(host))
    assert board(host, "score")[0] == ("Anna", 16)


def test_only_the_best_nights_count_and_too_few_games_give_no_rank(host, autumn):
    ok(choose(host, for_places=[10, 1], for_turning_up=0, best_nights=1, least_games=2))
    assert board(host, "rank", "score") == [
        *(("Anna", 1, 10), ("Bruno", 1, 10), ("Carla", 3, 1), ("Dino", 4, 0)),
        ("Ugo", None, 10),
    ]
    assert (
        host.get(f"{CLUB}/leaderboard")
        .json["method"]
        .endswith("Only each player's best night counts. A rank takes at least 2 games.")
    )
    (season,) = host.get(f"{CLUB}/people/{ids(host)['Anna']}").json["seasons"]
    assert season["score"] == 10
    assert [(one["date"], one["score"], one["counts"]) for one in season["nights"]] == [
        ("2026-11-20", 0, False),
        ("2026-11-13", 1, False),
        ("2026-11-06", 10, True),
    ]


def test_the_next_season_is_by_points_and_keeps_the_clubs_other_rules(host):
    ok(choose(host, ranked_by="wins", for_places=[9], best_nights=8))
    ok(correct(host, "season"))
    old, new = (one["league"] for one in host.get(f"{CLUB}/season").json["seasons"])
    assert (old["ranked_by"], new) == ("wins", old | {"ranked_by": "points"})


def test_rules_that_cannot_rank_are_refused(host):
    assert choose(host, for_places=[0], for_turning_up=0).json["error"] == "needs-points"
    assert choose(host, for_places=[-1]).json["error"] == "bad-number"
    assert choose(host, for_places=[1] * 21).json["error"] == "too-many-places"
    assert choose(host, ranked_by="luck").json["error"] == "bad-rule"


def test_a_played_game_is_placed_by_the_order_of_going_out(host):
    game = host.start(["Anna", "Bruno", "Carla", "Dino"], rules={"counters": 1}).json["game"]
    host.play("dealer 1", "showdown", "lose 1 2", "showdown", "lose 3")
    assert places(host) == [{"Dino": 1, "Carla": 2, "Anna": 3, "Bruno": 3}]
    host.play("undo", "lose 4")
    assert places(host) == [{"Carla": 1, "Dino": 2, "Anna": 3, "Bruno": 3}]
    ok(correct(host, "winner", game=game, entrants=[1]))
    assert places(host) == [{"Anna": 1, "Carla": 2, "Dino": 3, "Bruno": 4}]
    assert board(host, "score") == [("Anna", 7), ("Carla", 5), ("Dino", 4), ("Bruno", 3)]


def test_leaving_and_coming_back_earns_one_place_and_two_nights_of_a_date_count_once(host):
    host.start(["Anna", "Bruno", "Carla"], rules={"counters": 1})
    host.play("dealer 1", "leave 3", "join 4 Carla", "showdown", "lose 1 2")
    ok(host.post("/ui/tables/1/close-night"))
    host.game_won_by("Carla", ["Carla", "Anna"])
    assert board(host, "score", "nights", "games")[0] == ("Carla", 12, 1, 2)


def test_a_new_season_has_points_even_if_the_last_had_none(host):
    ok(correct(host, "league", season=1, ranked_by="wins", for_places=[], for_turning_up=0))
    ok(correct(host, "season"))
    host.game_won_by("Anna", ["Anna", "Bruno"])
    assert [one["score"] for one in host.get(f"{CLUB}/leaderboard").json["players"]] == [7, 5]
