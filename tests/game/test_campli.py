"""What the worked records leave out of Campli's rules, and our own rulings."""

import pytest

from companion.game.reports.advice import advice, notices
from tests.support.games import Evening


def campli(players=4, **options):
    return Evening(players, variant="campli", **options)


def test_the_verdict_says_who_paid_in_whose_place():
    evening = campli(3).say("passo", "block Taverna", "cover")
    assert evening.told(*notices(evening.game)) == "Bruno pays if Anna loses with the Nulla."
    assert evening.say("sto", "show 1=0 3=V").verdict == (
        "Bruno pays in Anna's place: the Taverna covers the Nulla, the lowest card."
    )


@pytest.mark.parametrize(
    ("cards", "counters"),
    [("1=I 3=V", [2, 3, 3]), ("1=0 3=Pail", [3, 3, 2]), ("1=0 3=0", [3, 2, 2])],
)
def test_a_promise_covers_only_the_askers_losing_nulla(cards, counters):
    assert campli(3).say("passo", "block XI", "cover", "sto", f"show {cards}").counters == counters


def test_the_dealers_tavern_can_promise_though_the_cards_are_down():
    assert campli(2).say("passo", "block XI", "cover", "show 1=0").counters == [3, 2]


def test_the_table_is_told_to_wait_for_a_tavern_before_the_next_player_speaks():
    evening = campli().say("passo", "block XI")
    assert evening.told(advice(evening.game)) == "Bruno may still swap. If not, Carla speaks next."


@pytest.mark.parametrize("between", ["cover", "give", "sto"])
def test_the_taverns_second_step_is_taken_once_and_at_once(between):
    evening = campli().say("passo", "block XI", between)
    assert (evening.refuses("cover"), evening.refuses("give")) == ("no-tavern", "no-tavern")


def test_a_cat_undoes_a_run_that_went_through_a_tavern_from_its_start():
    evening = campli(5).say("passo", "passo", "block XI", "give", "passo", "block XII")
    assert evening.news("card-returns")["chain"] == [3, 2, 1]
    assert evening.seats_that("card") == {3: "XI", 4: "XII"}


def test_an_ask_past_the_dealers_horse_takes_the_top_card():
    evening = campli(2).say("passo", "block Salta")
    assert evening.told() == "Salta! Bruno shows Salta. Anna takes the top card of the pack."


def test_a_player_left_alone_by_a_fine_still_faces_the_showdown():
    evening = campli(2, counters=1, buy_back="no").say("fine 1")
    assert evening.game.phase == "showdown"
    assert list(evening.say("show 2=Cucù").game.winnings) == [2]
    assert evening.say("undo", "show 2=Matto").verdict == (
        "Only Bruno is left, and still faces the showdown. Bruno pays with the lowest card: Matto. "
        "Nobody is left in, so everyone returns free with full counters. The pool stays."
    )


def test_a_player_left_alone_because_the_other_went_home_wins():
    assert list(campli(2).say("sto", "leave 1").game.winnings) == [2]


def test_a_free_return_brings_back_all_but_those_who_went_home_and_leaves_no_virgin():
    evening = campli(counters=1).say("leave 1", "showdown", "lose 2", "showdown", "lose 3 4")
    assert (evening.counters, evening.game.pool) == ([0, 1, 1, 1], 800)
    assert evening.say("showdown", "lose 2").refuses("buyback 2") == "no-virgin"


def test_who_is_a_virgin():
    evening = campli(5).say("showdown", "lose 1", "adjust 2 -2", "adjust 3 -2", "join 6 Zoe")
    assert list(evening.seats_that("virgin")) == [4, 5]
    assert list(evening.say("adjust 2 +1", "adjust 3 +2").seats_that("virgin")) == [3, 4, 5]
    assert list(evening.say("fine 4").seats_that("virgin")) == [3, 5]
    assert list(evening.say("redeal").seats_that("virgin")) == [3, 4, 5]


def test_those_who_go_out_together_are_priced_in_the_order_of_play():
    evening = campli(5, counters=1, dealer=False).say("dealer 3", "fine 2", "showdown", "lose 1 5")
    assert evening.seats_that("price") == {5: 200, 1: 400, 2: 800}
    assert evening.say("buyback 2").seats_that("price") == {5: 200, 1: 400}
    assert evening.told(*notices(evening.game)) == (
        "Does Elena buy back for €2.00? Does Anna buy back for €4.00?"
    )
    assert evening.say("sto").seats_that("price") == {}


def test_going_home_is_no_elimination_and_takes_no_offer_away():
    evening = campli(counters=2).say("leave 1", "showdown", "lose 2 3", "showdown", "lose 2")
    assert evening.say("leave 4").seats_that("price") == {2: 200}


def test_an_elimination_that_is_mended_is_not_counted_and_one_by_a_correction_is():
    evening = campli(counters=1).say("showdown", "lose 1", "adjust 1 +1", "adjust 2 -1")
    assert evening.seats_that("price") == {2: 200}


def test_a_misdeal_returns_a_fine_keeps_a_correction_and_opens_the_offers_again():
    evening = campli(counters=2).say("showdown", "lose 1", "showdown", "lose 1")
    evening.say("fine 2", "fine 2", "adjust 3 +1", "redeal")
    assert (evening.counters, evening.seats_that("price")) == ([0, 2, 3, 2], {1: 200})


def test_in_basic_a_misdeal_takes_back_both_a_fine_and_a_correction():
    assert Evening().say("fine 2", "adjust 3 +1", "redeal").counters == [3, 3, 3, 3]


def test_the_price_follows_a_change_of_seats_and_so_do_backers():
    evening = campli(counters=1).say("showdown", "lose 1 2", "seats 4 3 2 1", "buyback 3 4=25")
    evening.say("seats 3 4 1 2", "showdown", "lose 3 4")
    assert (evening.seats_that("paid"), evening.seats_that("won")) == (
        {1: 500, 2: 300, 3: 200, 4: 200},
        {1: 900, 2: 300},
    )
    assert evening.told() == (
        "Bruno wins the pool of €12.00! Anna takes €3.00, for sharing Bruno's fee. "
        "Bruno keeps €9.00."
    )


def test_a_second_return_ends_the_shares_in_the_first():
    evening = campli(counters=1).say("showdown", "lose 1 2", "buyback 2 1=50")
    evening.say("showdown", "lose 2", "buyback 2", "showdown", "lose 3 4")
    assert evening.seats_that("won") == {2: evening.game.pool}


@pytest.mark.parametrize(
    ("move", "code"),
    [
        ("buyback 2 3=10", "backer-is-in"),
        ("buyback 2 2=10", "backer-repeated"),
        ("buyback 2 1=10 1=10", "backer-repeated"),
        ("buyback 2 9=10", "no-such-seat"),
        ("agree 1=50 3=50", "agree-seats"),
        ("agree 3=100", "agree-seats"),
    ],
)
def test_shares_that_cannot_be(move, code):
    assert campli(counters=1).say("showdown", "lose 1 2").refuses(move) == code


def test_only_the_last_two_agree_and_only_between_hands():
    assert campli(3).refuses("agree 1=50 2=50") == "agree-needs-two"
    assert campli(2).say("sto").refuses("agree 1=50 2=50") == "agree-mid-hand"


def test_while_they_have_agreed_the_non_dealer_must_pass_a_low_card():
    evening = campli(2).say("agree 2=60 1=40")
    assert evening.told(*notices(evening.game)) == (
        "Agreed: Anna 40%, Bruno 60%. Anna must pass anything below V."
    )


@pytest.mark.parametrize(
    "back", [["buyback 3"], ["adjust 3 +1"], ["join 4 Zoe"], ["showdown", "lose 1 2"]], ids=str
)
def test_any_return_ends_the_agreement(back):
    evening = campli(3, counters=1).say("showdown", "lose 3", "agree 1=50 2=50")
    assert evening.game.agreement
    assert not evening.say(*back).game.agreement


def test_basic_has_no_promise_agreement_or_shared_fee():
    evening = Evening(3, counters=1, buy_back="flat").say("showdown", "lose 1 2")
    assert evening.refuses("buyback 1 2=50") == "no-shared-fee"
    assert evening.say("buyback 1").refuses("agree 1=50 3=50") == "not-in-variant"
    assert evening.say("passo", "block XI").refuses("cover") == "not-in-variant"


def test_someone_who_is_out_and_goes_home_does_not_call_off_the_lone_showdown():
    evening = campli(3, counters=1).say("showdown", "lose 3", "fine 1", "leave 3")
    assert evening.say("show 2=V").counters == [1, 1, 0]


@pytest.mark.parametrize("later", [["adjust 2 +1", "adjust 2 -1"], ["sto", "redeal"]], ids=str)
def test_an_offer_outlives_its_virgins_going_home_but_the_next_does_not(later):
    evening = campli(counters=2).say("showdown", "lose 1 2 3", "showdown", "lose 1", "leave 4")
    assert evening.say(*later).seats_that("price") == {1: 200}
    assert list(evening.say("showdown", "lose 2").game.winnings) == [3]
