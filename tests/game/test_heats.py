import random
from contextlib import suppress
from dataclasses import replace

import pytest

from companion.common.errors import Illegal
from companion.game.notation.record import replay
from companion.game.places import places
from companion.game.state import Phase
from companion.game.undo import History
from tests.support.games import (
    WITH_AN_EXCHANGE,
    Evening,
    random_move,
    random_setup,
    record_of,
    setup_for,
)


def heat(players, qualifiers, **rules):
    evening = Evening()
    evening.history = History.begin(replace(setup_for(players, 0, **rules), qualifiers=qualifiers))
    return evening.say("dealer 1")


def test_a_heat_stops_at_its_qualifiers_and_places_follow_the_order_of_going_out():
    evening = heat(6, 2, counters=1).say(
        "adjust 6 +1", "showdown", "lose 1", "showdown", "lose 2 4"
    )
    assert evening.game.phase is Phase.EXCHANGE
    game = evening.say("adjust 5 -1").game
    assert (sorted(game.winnings), places(game)) == ([3, 6], {6: 1, 3: 2, 5: 3, 2: 4, 4: 4, 1: 6})


def test_those_who_go_out_together_across_the_line_play_off_with_one_counter_each():
    evening = heat(5, 3, counters=1).say("showdown", "lose 2 3 4 5")
    assert (evening.counters, evening.game.through) == ([0, 1, 1, 1, 1], ((1,),))
    assert evening.refuses("adjust 1 +1") == "seat-is-through"
    assert evening.say("showdown", "lose 3 4 5").counters == [0, 0, 1, 1, 1]
    game = evening.say("showdown", "lose 3", "showdown", "lose 5").game
    assert (sorted(game.winnings), places(game)) == ([1, 2, 4], {1: 1, 2: 2, 4: 3, 5: 4, 3: 5})


@pytest.mark.parametrize("variant", WITH_AN_EXCHANGE)
def test_any_heat_ends_with_exactly_its_qualifiers_placed_first(variant):
    finished = 0
    for seed in range(40):
        rng = random.Random(seed)
        setup = random_setup(rng, variant)
        history = History.begin(replace(setup, qualifiers=rng.randrange(1, len(setup.players))))
        for _ in range(300):
            with suppress(Illegal):
                history = history.play(random_move(rng, history))
            if (game := history.game).winnings:
                placed = places(game)
                assert sorted(placed) == list(game.seats)
                assert {s for s in placed if placed[s] <= game.setup.qualifiers} == set(
                    game.winnings
                )
                assert len(game.winnings) == game.setup.qualifiers
                assert replay(record_of(history)).game == game
                finished += 1
                break
    assert finished > 28


def test_a_campli_heat_has_no_buy_back_and_ends_as_soon_as_its_qualifiers_are_left():
    evening = heat(3, 1, variant="campli", counters=1).say("showdown", "lose 1")
    assert (evening.refuses("buyback 1"), evening.seats_that("virgin")) == ("not-in-a-heat", {})
    assert evening.refuses("agree 2=50 3=50") == "not-in-a-heat"
    assert list(evening.say("passo", "block Bum").game.winnings) == [2]
