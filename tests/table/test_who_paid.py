"""One open showdown, whichever input reports it. On the box, seat N of four has button 3N - 2."""

import pytest

from tests.support.box import ROUND_TABLE, PlayedBox
from tests.support.client import UI
from tests.support.table import phone

ANNA, BRUNO, CARLA, DINO = 1, 2, 3, 4
SCORER = phone("scorer")


@pytest.fixture
def box(club):
    with PlayedBox(club, ROUND_TABLE) as box:
        box.start(4, variant="campli", stake=100)
        yield box


def button(seat):
    return 3 * seat - 2


def standing(club):
    return club.counters, club.state["hand"], club.state["dealer"]


def test_a_loser_who_is_reported_by_button_and_by_phone_pays_once(club, box):
    box.press(button(BRUNO))
    box.wait(1.3)
    assert club.tap(BRUNO, SCORER) == "has-paid"
    assert standing(club) == ([3, 2, 3, 3], 2, ANNA)


def test_a_button_and_a_phone_name_two_losers_of_one_showdown_and_one_undo_takes_both(club, box):
    before = club.state
    box.press(button(BRUNO))
    club.tap(CARLA, SCORER, before)
    assert standing(club) == ([3, 2, 2, 3], 2, ANNA)
    assert club.state["showdown"] == {"hand": 1, "open": True, "seconds": 11, "also": [ANNA, DINO]}
    assert [seat["tap"] for seat in club.state["seats"]] == ["lose", "paid", "paid", "lose"]
    club.say("undo")
    assert (standing(club), club.state["showdown"]) == (([3, 3, 3, 3], 1, DINO), None)


def test_the_last_two_tie_on_one_counter_each_and_both_return_free(club, box):
    club.say("adjust 1 -3", "adjust 4 -3", "adjust 2 -2", "adjust 3 -2")
    box.wait(6)
    box.press(button(BRUNO))
    assert club.state["winners"] == [CARLA]
    club.tap(CARLA, SCORER)
    assert (club.state["winners"], club.counters, club.state["pool"]) == ([], [3, 3, 3, 3], 400)
    assert club.sql("SELECT * FROM seats WHERE won IS NOT NULL") == []
    assert club.sql("SELECT * FROM trail") == []


@pytest.mark.parametrize("pause", [0.3, 1.2])
def test_the_scorer_taps_a_loser_twice(club, box, pause):
    club.tap(BRUNO, SCORER)
    club.wait(pause)
    assert club.tap(BRUNO, SCORER) == "has-paid"
    assert club.counters == [3, 2, 3, 3]


def test_tied_losers_are_tapped_six_seconds_apart(club, box):
    club.tap(BRUNO, SCORER)
    club.wait(6)
    club.tap(CARLA, SCORER)
    assert standing(club) == ([3, 2, 2, 3], 2, ANNA)


def test_both_losing_partners_are_tapped(club):
    club.start(4, variant="coch")
    club.tap(1, SCORER)
    once = standing(club)
    assert (club.tap(3, SCORER), club.tap(2, SCORER)) == ("has-paid", "one-side")
    assert (standing(club), club.state["hand"]) == (once, 2)


@pytest.mark.parametrize("move", ["fine 2", "adjust 2 -1"])
def test_a_fine_from_the_box_and_from_phones_counts_once_in_any_order(club, box, move):
    box.hold(button(BRUNO))
    box.wait(3)
    assert [club.refuses(move, by=by) for by in (SCORER, phone("other"))] == ["echo", "echo"]
    box.wait(6)
    club.say(move, by=SCORER)
    box.wait(3)
    box.hold(button(BRUNO))
    assert (club.counters, box.refusal) == ([3, 1, 3, 3], "echo")


def test_two_fines_count_from_one_input_or_after_five_seconds_or_an_undo(club, box):
    club.say("fine 2", "fine 2", by=SCORER)
    assert club.counters == [3, 1, 3, 3]
    club.say("undo", "undo")
    box.hold(button(BRUNO))
    box.wait(4)
    club.say("fine 2", by=SCORER)
    assert club.counters == [3, 1, 3, 3]


@pytest.mark.parametrize("holds_first", [True, False])
def test_a_card_that_fines_and_its_payers_hold_count_once(club, box, holds_first):
    club.say("passo", by=SCORER)
    steps = [lambda: box.hold(button(ANNA)), lambda: club.say("block XIIII", by=SCORER)]
    for step in steps if holds_first else reversed(steps):
        step()
    assert (club.counters, club.state["turn"]) == ([2, 3, 3, 3], CARLA)


def test_a_press_that_a_phone_has_just_answered_means_nothing_else(club, box):
    club.say("undo")
    club.say("dealer 4", by=SCORER)
    box.press(button(DINO))
    assert (club.counters, box.refusal) == ([3, 3, 3, 3], "echo")
    club.say("adjust 2 -2", "showdown", "lose 2")
    box.wait(6)
    club.say("buyback 2", by=SCORER)
    box.hold(button(BRUNO))
    assert (club.counters, box.refusal) == ([3, 3, 3, 3], "echo")


@pytest.mark.parametrize("closer", ["next hand", "time", "sto", "fine 1", "showdown"])
def test_once_it_has_closed_a_tap_is_for_the_next_hand(club, box, closer):
    club.tap(BRUNO, SCORER)
    if closer == "next hand":
        club.table.next_hand(club.state["game"], 1, SCORER)
    elif closer == "time":
        club.wait(11)
    else:
        club.say(closer)
    assert (club.state["showdown"]["open"], club.state["tap_hand"]) == (False, 2)
    box.press(button(BRUNO))
    assert (club.counters[1], club.state["hand"]) == (1, 3)
    assert club.tap(CARLA, SCORER, hand=1) == "stale"


def test_also_lost_that_hand_keeps_the_moves_since_even_after_a_restart(club, box):
    club.tap(BRUNO, SCORER)
    club.say("join 1 Zoe", "sto", "fine 5")
    zoe, turn = club.table.snapshot.seated[0], club.state["turn"]
    club.restart()
    assert club.counters == [2, 3, 2, 3, 2]
    assert club.state["showdown"]["also"] == [2, 4, 5]
    club.tap(4, SCORER, hand=1)
    assert (club.counters, club.state["turn"]) == ([2, 3, 2, 2, 2], turn)
    assert club.table.snapshot.seated[0] == zoe
    assert club.tap(1, SCORER, hand=1) == "seat-is-out"


def test_also_lost_that_hand_by_someone_who_is_then_out_keeps_what_the_words_cost(club, box):
    club.say("adjust 4 -2")
    club.tap(ANNA, SCORER)
    club.say("passo", "block XIIII")
    club.tap(DINO, SCORER, hand=1)
    assert (club.counters, club.state["turn"]) == ([2, 2, 3, 0], BRUNO)


def test_a_programs_lose_is_never_merged(club, box):
    box.press(button(BRUNO))
    club.say("showdown", "lose 2")
    box.press(button(CARLA))
    assert (club.counters, club.state["hand"]) == ([3, 1, 2, 3], 4)


def test_a_seated_phone_reports_only_its_own_loss(club, box):
    carla = club.seat(CARLA, "carla")
    box.press(button(BRUNO))
    assert (club.tap(ANNA, carla), club.tap(CARLA, carla)) == ("not-your-seat", None)
    assert club.counters == [3, 2, 2, 3]


def test_a_report_that_is_sent_again_is_answered_again_and_a_wrong_one_changes_nothing(api):
    api.start(variant="campli")
    game = api.play("dealer 4")["game"]
    for seat in (1, 1, 2, 2):
        assert api.post(f"{UI}/lost", game=game, hand=1, seat=seat, id=str(seat)).status == 200
    state = api.state()
    assert api.post(f"{UI}/lost", game=game, hand=1, seat=9).json["error"] == "no-such-seat"
    assert api.post(f"{UI}/lost", game="another", hand=1, seat=3).json["error"] == "stale"
    assert (api.state(), api.counters()) == (state, [2, 2, 3, 3])


def test_the_table_remembers_that_it_has_entered_words(club, box):
    club.tap(BRUNO, SCORER)
    assert club.state["table"]["way"] == "coins"
    box.press("sto")
    club.restart()
    assert club.state["table"]["way"] == "words"
