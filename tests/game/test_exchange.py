import pytest

from companion.game.state import PACK, Ask
from tests.support.games import Evening


def test_the_seat_after_the_dealer_speaks_first_and_the_dealer_last():
    evening = Evening(3, dealer=False).say("dealer 2")
    turns = [evening.game.turn, *(evening.say("sto").game.turn for _ in range(3))]
    assert turns == [3, 1, 2, None]
    assert evening.game.phase == "showdown"


@pytest.mark.parametrize(
    ("card", "counters"), [("XV", 3), ("XIIII", 2), ("XII", 2), ("XI", 3)], ids=str
)
def test_a_player_who_shows_a_card_has_spoken(card, counters):
    evening = Evening().say("passo", f"block {card}")
    assert evening.counters == [counters, 3, 3, 3]
    assert evening.game.turn == 3


def test_the_horse_sends_the_asker_on_and_past_the_dealer_to_the_pack():
    evening = Evening(3).say("passo", "block Horse")
    assert evening.game.hand.ask == Ask(1, 3)
    assert evening.say("block Horse").game.hand.ask == Ask(1, PACK)
    assert evening.game.turn == 3


def test_the_cat_sends_the_card_back_through_every_swap_but_not_the_horse():
    evening = Evening(6).say("passo", "passo", "block Horse", "passo", "block Cat")
    assert evening.counters == [3, 3, 3, 2, 3, 3]
    assert evening.news("card-returns") == {"seat": 4, "other": 1, "chain": [4, 2, 1]}


@pytest.mark.parametrize(
    "moves",
    [
        ["passo", "block Cat"],
        ["passo", "sto", "passo", "block Cat"],
        ["passo", "passo", "turn 3", "passo", "block Cat"],
        ["passo", "block XI", "give", "passo", "block Cat"],
    ],
    ids=["no swap yet", "a sto", "a forgotten press", "the Tavern agreed"],
)
def test_the_cat_sends_nothing_back_across_a_break(moves):
    assert [fact.kind for fact in Evening(6).say(*moves).game.news] == ["fine"]


def test_a_cat_that_stays_costs_the_same_and_sends_nothing_back():
    evening = Evening(cat="stay").say("passo", "passo", "block Cat")
    assert evening.counters == [3, 2, 3, 3]
    assert [fact.kind for fact in evening.game.news] == ["fine"]


def test_when_the_tavern_agrees_the_asker_holds_it_and_the_holder_speaks():
    evening = Evening().say("passo", "block XI", "give")
    assert evening.seats_that("card") == {1: "XI"}
    assert evening.game.turn == 2


def test_the_dealers_tavern_can_still_agree_though_the_showdown_had_begun():
    evening = Evening(2).say("passo", "block XI")
    assert evening.game.phase == "showdown"
    assert (evening.say("give").game.phase, evening.game.turn) == ("exchange", 2)


@pytest.mark.parametrize(
    "moves", [["passo", "block XV"], ["passo", "block XI", "sto"], ["turn 4", "passo", "block XI"]]
)
def test_only_a_player_who_just_showed_the_tavern_can_agree(moves):
    assert Evening().say(*moves).refuses("give") == "no-tavern"


def test_the_pack_answers_as_a_neighbour_would():
    evening = Evening(2).say("sto", "passo", "block Horse")
    assert evening.game.asking_the_pack
    assert evening.refuses("passo") == "pack-cannot-pass"
    evening.say("block Hunter")
    assert (evening.counters, evening.game.phase) == ([3, 2], "showdown")


def test_cards_from_the_pack_count_towards_the_two_of_a_kind():
    evening = Evening(2).say("sto", "passo", "block Horse", "block Horse", "sto")
    assert evening.refuses("show 1=Horse") == "card-exhausted"


def test_a_fine_that_leaves_one_player_ends_the_game():
    evening = Evening(2, counters=1).say("passo", "block Hunter")
    assert evening.game.winnings == {2: 400}


def test_a_dealer_who_is_fined_out_is_followed_by_the_next_player():
    evening = Evening(3, counters=1).say("sto", "sto", "passo", "block Cat", "show 1=V 2=X")
    assert evening.game.winnings == {2: 600}
