"""A real table forgets to press, misdeals and taps the wrong card."""

from companion.game.state import Ask
from tests.support.games import Evening


def test_a_later_card_for_a_seat_replaces_the_earlier():
    evening = Evening(3).say("showdown", "show 1=I 2=I", "show 1=X", "show 3=I")
    assert evening.counters == [3, 2, 2]


def test_one_card_of_the_last_showdown_is_corrected_without_the_others():
    evening = Evening().say("showdown", "show 1=I 2=V 3=VI 4=X", "correct 1=VIII")
    assert evening.counters == [3, 2, 3, 3]
    assert evening.game.result.cards[1].token == "VIII"


def test_a_correction_keeps_the_next_hands_words():
    evening = Evening().say("showdown", "show 1=II", "rest", "passo", "block Hunter")
    evening.say("correct 4=I")
    assert (evening.counters, evening.game.turn) == ([3, 2, 3, 2], 4)


def test_a_correction_that_changes_who_is_in_starts_the_next_hand_again():
    evening = Evening(counters=1).say("showdown", "show 1=II", "rest", "sto", "correct 3=I")
    assert evening.counters == [1, 1, 0, 1]
    assert [fact.kind for fact in evening.game.news] == ["corrected", "deal-again"]
    assert (evening.game.hand.dealer, evening.game.turn) == (1, 2)


def test_a_correction_can_change_the_winner():
    evening = Evening(2, counters=1).say("showdown", "show 1=II 2=V", "correct 1=X")
    assert evening.game.winnings == {1: 400}


def test_a_correction_cannot_make_a_third_of_a_kind():
    evening = Evening().say("showdown", "show 1=II 2=V 3=V 4=X")
    assert evening.refuses("correct 1=V") == "card-exhausted"


def test_a_hand_scored_without_cards_has_none_to_correct():
    evening = Evening().say("showdown", "show 1=II", "rest", "showdown", "lose 2")
    assert evening.refuses("correct 1=V") == "nothing-to-correct"


def test_a_misdeal_brings_back_a_player_fined_out_and_frees_the_cards():
    evening = Evening(5, counters=1).say("passo", "block Cat", "passo", "block Cat", "redeal")
    assert (evening.counters, evening.game.turn) == ([1, 1, 1, 1, 1], 1)
    assert evening.say("passo", "block Cat").counters == [0, 1, 1, 1, 1]


def test_the_hand_goes_on_without_a_holder_who_is_fined_out():
    assert Evening(counters=1).say("passo", "adjust 2 -1").game.hand.ask == Ask(1, 3)


def test_fining_out_the_last_card_awaited_scores_the_hand():
    evening = Evening(3, counters=2).say("showdown", "show 1=V 2=X", "adjust 3 -2")
    assert (evening.counters, evening.game.hand.number) == ([1, 2, 0], 2)


def test_counters_stay_at_zero_or_more_and_somebody_stays_in():
    evening = Evening(2, counters=1, buy_back="flat")
    assert evening.refuses("adjust 1 -2") == "too-few-counters"
    assert evening.say("adjust 1 -1").refuses("adjust 2 -1") == "nobody-left"


def test_an_abandoned_game_has_no_pool_and_no_winner_and_can_be_undone():
    evening = Evening().say("sto", "abandon")
    assert (evening.game.phase, evening.game.pool, evening.game.winnings) == ("over", 0, {})
    assert (evening.say("undo").game.pool, evening.game.turn) == (800, 2)


def test_another_move_ends_the_chance_to_redo():
    assert Evening().say("sto", "undo", "passo").refuses("redo") == "nothing-to-redo"
