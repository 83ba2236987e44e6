"""Whole games, dealt from a real pack, against players who keep their own score."""

import random

import pytest

from companion.game.state import Phase
from tests.support.card_table import CardTable
from tests.support.games import Evening

EVERYWHERE = """stop fine skip card-returns give took lowest fool-as-lowest out wins-pool"""
BY_THE_TOWNS = """took-top tavern-pays all-out-free bought-back backs agreed takes-as-agreed
takes-as-backer keeps"""
REACHED = {
    "basic": f"{EVERYWHERE} persuade fool-alone fools-safe fools-lowest all-out-play-on",
    "campli": f"""{EVERYWHERE} {BY_THE_TOWNS} cover-or-give covers fool-alone fools-safe
        fools-lowest never-pays lone-showdown""",
    "lu-stu": f"""{EVERYWHERE} {BY_THE_TOWNS} bargain run-offer run-swap run-bought run-jumps
        run-stopped run-ends run-dead later-spared fools-gain earlier-fool-pays""",
}
ENDINGS = {
    "basic": {"at a showdown", "in mid-hand"},
    "campli": {"at a showdown", "by a sweep"},
    "lu-stu": {"at a showdown", "in mid-hand", "by a sweep"},
}


def between_hands(table, rng):
    """Returns the money that went into the pool."""
    evening, paid = table.evening, 0
    for seat in rng.sample(evening.game.seats, len(evening.game.seats)):
        price = evening.state["seats"][seat - 1]["price"]
        if price and rng.random() < 0.4:
            backers = [
                other for other, left in table.counters.items() if not left and other != seat
            ]
            evening.say(f"buyback {seat} " + " ".join(f"{other}=17" for other in backers[:2]))
            table.counters[seat] = evening.game.rules.counters
            paid += price
    if "agree" in evening.state["legal"] and rng.random() < 0.2:
        evening.say("agree {}=33 {}=67".format(*evening.game.still_in))
    if evening.game.awaits_sweep:
        evening.say("sweep")
    return paid


@pytest.mark.parametrize("variant", REACHED)
def test_counters_and_money_are_conserved_and_every_effect_and_ending_is_reached(variant):
    told, endings = set(), set()
    for seed in range(500):
        rng = random.Random(seed)
        players = rng.choice([2, 2, 2, 3, 4, 10])
        evening = Evening(players, stake=101, variant=variant, counters=rng.choice([1, 2, 3]))
        table, pool = CardTable(evening, rng), players * 101
        while evening.game.phase is not Phase.OVER:
            table.play_a_hand()
            assert evening.counters == list(table.counters.values()), seed
            pool += between_hands(table, rng)
        assert evening.game.still_in == list(evening.game.winnings)
        assert sum(evening.seats_that("paid").values()) == pool
        assert sum(evening.seats_that("won").values()) == pool

        steps = evening.history.steps()
        for game in (step.game for step in steps):
            told |= {
                one.kind for one in (*game.news, *(game.result.reasons if game.result else ()))
            }
        scored = "at a showdown" if evening.game.result.players else "in mid-hand"
        endings.add("by a sweep" if steps[-1].moves[0].verb == "sweep" else scored)
    assert set(REACHED[variant].split()) - told == set()
    assert endings == ENDINGS[variant]
