import pytest

from companion.game.notation.record import replay
from tests.support.games import Evening, record_of


def test_a_latecomer_pays_the_stake_and_gets_the_poorest_players_counters():
    evening = Evening().say("showdown", "lose 3", "join 2 Zoè Rossi")
    game = evening.game
    assert game.setup.players == ("Anna", "Zoè Rossi", "Bruno", "Carla", "Dino")
    assert (evening.counters, game.pool, game.hand.dealer, game.turn) == (
        [3, 2, 3, 2, 3],
        1000,
        1,
        2,
    )
    assert game.result.reasons[0].details["seats"] == [4]
    assert evening.say("sto").refuses("join 1 Ugo") == "join-mid-hand"
    assert Evening(20).refuses("join 1 Ugo") == "table-full"


def test_a_leavers_stake_stays_and_nothing_brings_them_back():
    evening = Evening(3, **{"buy-back": "flat"}).say("passo", "leave 2")
    assert (evening.counters, evening.game.pool, evening.game.turn) == ([3, 0, 3], 600, 3)
    assert evening.say("redeal").counters == [3, 0, 3]
    assert {evening.refuses(move) for move in ("buyback 2", "adjust 2 +1")} == {"seat-has-left"}
    assert evening.say("leave 1").game.winnings == {3: 600}


def test_all_return_calls_back_nobody_who_has_left():
    evening = Evening(3, counters=1, **{"all-out": "all-return"}).say(
        "leave 1", "showdown", "lose 2 3"
    )
    assert (evening.counters, evening.game.pool) == ([0, 1, 1], 1000)


def test_seats_put_right_keep_each_players_counters_and_the_dealer():
    evening = Evening().say("passo", "block Hunter", "seats 4 1 3 2")
    game = evening.game
    assert game.setup.players == ("Dino", "Anna", "Carla", "Bruno")
    assert (evening.counters, game.hand.dealer, game.turn) == ([3, 2, 3, 3], 1, 2)
    assert list(game.hand.cards) == [4]
    assert evening.refuses("seats 1 1 2 3") == "every-seat-once"


@pytest.mark.parametrize("name", ["No. 1: #2", "D'Angelo, jr", "Ünal"])
def test_a_latecomers_name_survives_the_record(name):
    history = Evening().say(f"JOIN 5 {name}").history
    assert replay(record_of(history)).game.setup.players[4] == name


def test_a_share_of_the_pool_goes_to_charity_and_the_odd_cent_to_the_winner():
    record = (
        "players: A, B, C\nstake: 0,35\nShare: 10 %\ncause: Charity\ndealer 1\nleave 2\nleave 3"
    )
    game = replay(record).game
    assert (game.pool, game.winnings, game.news[-1].as_data()) == (
        105,
        {1: 95},
        {"kind": "share-charity", "money": 10},
    )


@pytest.mark.parametrize("before", [(), ("dealer 2",)])
def test_before_the_first_word_a_player_takes_the_stake_back(before):
    moves = "\n".join([*before, "withdraw 2", "seats 2 1 3 4", "leave 2", "leave 3"])
    game = replay(f"players: A, B, C, D\nstake: 2\n{moves}").game
    assert (game.paid, game.winnings, game.withdrawn) == ((0, 200, 200, 200), {4: 600}, (1,))


def test_a_stake_cannot_be_taken_back_from_a_game_that_has_begun_or_needs_it():
    assert Evening().say("sto").refuses("withdraw 2") == "withdraw-too-late"
    assert Evening().say("showdown", "lose 1").refuses("withdraw 2") == "withdraw-too-late"
    assert Evening().say("leave 2").refuses("withdraw 2") == "seat-has-left"
    assert Evening(3).say("withdraw 1").refuses("withdraw 2") == "withdraw-too-few"
