"""A night's winners, feats and standings, as its text tells them."""

from companion.common.money import EURO
from tests.support.client import UI
from tests.support.history import CLUB, correct, ids, ok, type_in

FEATS, SEASON = "Feats of the night", "The season so far, in points"
FOUR = ("Anna", "Bruno", "Carla", "Dino")


def told(client, number=1, kind="night", money=0):
    """The lines of the text, by heading."""
    text = ok(client.get(f"{CLUB}/share/{kind}?number={number}&money={money}"))["text"]
    parts = (part.split("\n") for part in text.strip().split("\n\n")[1:])
    return {heading: lines for heading, *lines in parts}


def play(api, *steps, players=("Anna", "Bruno", "Carla"), counters=3):
    """A number is the seat that loses a hand, and a text is a move."""
    ok(api.start(players, rules={"counters": counters}))
    hands = ([one] if isinstance(one, str) else ["showdown", f"lose {one}"] for one in steps)
    return api.play("dealer 1", *(move for moves in hands for move in moves))["game"]


def test_feats_follow_a_person_to_another_seat_and_through_corrections(api, host):
    game = play(api, 1, 1, 2, "seats 3 1 2", 3, 3, 1, 1, 1)
    by_a_thread = "By a thread: {}, a win after 6 hands on the last counter"
    tight_purse = "Tight purse: {}, 6 hands in a row without paying"
    assert told(api)[FEATS] == [by_a_thread.format("Anna"), tight_purse.format("Anna")]
    ok(correct(host, "player", game=game, entrant=1, player=ids(host)["Bruno"]))
    assert told(api)[FEATS] == [by_a_thread.format("Bruno"), tight_purse.format("Bruno")]
    ok(correct(host, "winner", game=game, entrants=[3]))
    assert told(api)["Who won"] == ["1 win: Carla"]
    assert told(api)[FEATS] == [tight_purse.format("Bruno")]
    ok(correct(host, "void", game=game))
    assert told(api) == {}


def test_a_winners_run_goes_on_into_the_next_game(api):
    play(api, 1, 2, 2, 2, 3, 3, 3)
    play(api, 1, 1, 2, 2, 1, players=("Bruno", "Anna"))
    assert "Tight purse: Anna, 8 hands in a row without paying" in told(api)[FEATS]


def test_a_fine_is_paying_too(api):
    def feats(*third_hand):
        play(api, 2, 2, *third_hand, 2, 3, 3, 3)
        night = api.state()["night"]
        ok(api.post(f"{UI}/close-night"))
        return told(api, night).get(FEATS)

    assert feats() == ["Not a scratch: Anna, a win in 6 hands without paying once"]
    assert feats("fine 1") is None
    # Bruno's Hunter fines her, and she is given a counter before the hand ends.
    assert feats("passo", "block XIIII", "adjust 1 +1") is None


def test_no_feat_comes_of_having_one_counter_or_of_the_others_going_home(api):
    play(api, *range(2, 8), players=[*FOUR, "Elio", "Fabio", "Gina"], counters=1)
    play(api, 2, 1, 3, "leave 1", "leave 3", counters=2)
    assert FEATS not in told(api)


def test_a_feat_that_three_share_is_left_out(api):
    play(api, 1, 1, 1, 2, 2, 3, 3, "abandon", players=[*FOUR, "Elio", "Fabio"])
    api.game_won_by("Anna")
    assert list(told(api)) == ["Who won", SEASON]


def test_a_night_on_paper_has_winners_feats_and_the_standings_as_they_then_stood(host):
    eight = [*FOUR, "Elio", "Fabio", "Gina", "Ugo"]
    ok(correct(host, "league", season=1, for_places=[9, 8, 7, 6, 5, 4, 3], for_turning_up=0))
    ok(type_in(host, "2026-03-01", *eight))
    for _ in range(3):
        ok(type_in(host, "2026-03-08", "Bruno", "Zoe", "Carla", "Anna", "Dino", "Ugo"))
    ok(type_in(host, "2026-03-15", "Dino", "Anna"))
    assert told(host, 2) == {
        "Who won": ["3 wins: Bruno"],
        FEATS: [
            "On a roll: Bruno, 3 wins in a row",
            "So close: Zoe, second 3 times and never first",
        ],
        SEASON: [
            *("1. Bruno: 35 ▲1", "2. Carla: 28 ▲1", "3. Anna: 27 ▼2", "4. Zoe: 24 (new)"),
            *("5. Dino: 21 ▼1", "Biggest climb: Ugo, up 2 places"),
        ],
    }


def test_the_season_says_who_has_no_rank_yet(host):
    ok(correct(host, "league", season=1, ranked_by="wins", least_games=2))
    ok(type_in(host, "2026-03-01", "Zoe", "Anna"))
    ok(type_in(host, "2026-03-01", "Anna", "Bruno"))
    assert told(host, kind="season") == {
        "Leaderboard, by wins": ["1. Anna: 1 (1 of 2)"],
        "No rank yet, which takes 2 games": ["Zoe: 1 (1 of 1)", "Bruno: 0 (0 of 1)"],
    }


def test_a_carried_debt_is_named_in_both_nights_only_with_the_money(api, host):
    api.game_won_by("Anna", ["Anna", "Bruno"], stake=100)
    ok(api.post(f"{UI}/close-night"))
    who = ids(host)
    ok(correct(host, "unpaid", night=1, payer=who["Bruno"], payee=who["Anna"], unit=EURO))
    api.game_won_by("Anna", ["Anna", "Bruno"], stake=200)
    debt, second = ["Bruno gives Anna: €1.00"], told(host, 2, money=1)
    assert told(host, 1, money=1)["Unpaid, and carried into the next night"] == debt
    assert second["Unpaid from earlier nights, and counted here"] == debt
    assert second["To settle up"] == ["Bruno gives Anna: €3.00"]
    assert list(told(host, 1)) == list(told(host, 2)) == ["Who won", SEASON]
