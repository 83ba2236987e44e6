"""What the worked records leave out of Montorio's rules, and our own rulings."""

import pytest

from tests.support.games import Evening


def lu_stu(players=5, **options):
    return Evening(players, variant="lu-stu", **options)


def running_back(**options):
    """Carla has paid Dino's Cat, and offers her card to Bruno."""
    return lu_stu(**options).say("sto", "sto", "passo", "block La Gnaf")


def test_the_run_is_told_step_by_step():
    evening = running_back()
    assert evening.told().endswith("The card runs back: Carla offers it to Bruno.")
    assert evening.game.turn == 2
    assert evening.say("sto").told() == (
        "Bruno takes it from Carla. The card runs back: Bruno offers it to Anna."
    )
    assert evening.say("passo").told() == (
        "Anna takes it from Bruno. There is nobody earlier to take the card: it stays with Anna."
    )
    assert evening.game.turn == 5


@pytest.mark.parametrize(
    ("card", "name", "left"),
    [("XV", "Lu Cill", 2), ("XIIII", "Lu BBum", 1), ("XII", "La Gnaf", 1), ("XI", "La Tavern", 2)],
)
def test_what_stops_the_card(card, name, left):
    evening = running_back().say(f"block {card}")
    assert evening.told().endswith(f"Bruno stops the card with {name}: it stays with Carla.")
    assert (evening.counters, evening.game.turn) == ([3, 3, left, 3, 3], 5)


def test_a_tavern_that_stops_the_card_neither_bargains_nor_covers():
    evening = running_back().say("block XI")
    assert evening.refuses("give") == "no-tavern"
    assert evening.say("sto", "show 1=V 3=0 5=V").counters == [3, 3, 1, 3, 3]


def test_the_card_jumps_a_horse_and_stays_if_there_is_nobody_before():
    evening = running_back().say("block XIII")
    assert evening.told().endswith("jumps past. The card runs back: Carla offers it to Anna.")
    assert evening.say("block XIII").told().endswith("it stays with Carla.")


def test_the_swaps_are_undone_before_the_card_runs_on():
    evening = lu_stu().say("sto", "passo", "passo", "block XII")
    assert evening.told().endswith("Carla → Bruno. The card runs back: Bruno offers it to Anna.")


def test_a_known_card_answers_by_itself():
    evening = lu_stu().say("passo", "block XIIII", "passo", "block XII")
    assert (evening.counters, evening.game.turn) == ([2, 3, 1, 3, 3], 5)


def test_a_bought_tavern_must_swap():
    evening = lu_stu().say("passo", "block XI", "give", "sto", "passo", "block XII", "passo")
    assert "Anna bought La Tavern, which cannot stop the card." in evening.told()
    assert evening.seats_that("card") == {2: "XI", 4: "XII"}


def test_nothing_moves_if_the_cat_puts_the_asker_out():
    evening = lu_stu(counters=1).say("passo", "block XI", "give", "passo", "block XII")
    assert (evening.seats_that("card"), evening.game.turn) == ({1: "XI", 3: "XII"}, 4)


@pytest.mark.parametrize(
    ("move", "turn", "asker"),
    [("turn 5", 5, None), ("showdown", None, None), ("leave 2", 1, 3), ("leave 3", 5, None)],
)
def test_a_run_that_is_interrupted(move, turn, asker):
    game = running_back().say(move).game
    assert (game.turn, game.hand.ask and game.hand.ask.asker) == (turn, asker)


def test_with_no_bargain_the_tavern_always_covers():
    assert lu_stu(3).say("passo", "block XI", "sto", "show 1=0 3=0").verdict == (
        "Bruno pays in Anna's place: La Tavern covers La Null, the lowest card. "
        "Carla has the same card, but plays later."
    )


def test_a_tavern_that_was_sold_covers_nobody():
    evening = lu_stu(3).say("passo", "block XI", "give", "sto", "sto", "show 2=0 3=V")
    assert evening.counters == [3, 2, 3]


def test_a_tie_goes_by_the_order_of_play_and_not_by_the_seats():
    evening = lu_stu(3, dealer=False).say("dealer 1", "showdown", "show 1=V 2=X 3=V")
    assert evening.counters == [3, 3, 2]


def test_gaining_a_counter_neither_ends_nor_restores_virginity():
    evening = lu_stu(4).say("showdown", "lose 1", "showdown", "show 1=Fool 2=Fool 3=V 4=X")
    assert (evening.counters, list(evening.seats_that("virgin"))) == ([3, 4, 2, 3], [2, 4])


def test_the_price_doubles_only_when_someone_returns():
    evening = lu_stu(counters=1).say("showdown", "lose 1 2 3")
    assert evening.seats_that("price") == {1: 200, 2: 200, 3: 200}
    assert evening.say("buyback 3").seats_that("price") == {1: 400, 2: 400}


def test_two_fools_who_are_named_fare_as_if_their_cards_were_entered():
    def outcome(*moves):
        game = lu_stu(3).say("showdown", "lose 1", "showdown", *moves).game
        return game.counters, game.losses, game.virgins_in

    entered = outcome("show 1=Fool 2=Fool 3=V")
    assert outcome("lose 3", "gain 1", "gain 2") == outcome("gain 1", "gain 2", "lose 3") == entered
    assert entered[0] == (3, 4, 2)
