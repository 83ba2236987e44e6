import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import product

import pytest

from companion.club.settling import accounts, transfers
from companion.common.errors import Illegal
from companion.game.record import replay
from companion.game.rules import OPTIONS
from companion.store import past
from companion.store.stored import stored_game
from companion.table.changes import Request
from tests.support.games import random_move, random_setup
from tests.support.table import PROGRAM

RULES = [(option, value) for option, values in OPTIONS.items() for value in values[:3]]


@pytest.mark.parametrize(("option", "value"), RULES)
def test_a_random_nights_balances_sum_to_zero_and_the_transfers_settle_them(club, option, value):
    rng, expected = random.Random(f"{option} {value}"), Counter()
    club.sql("PRAGMA synchronous = OFF")
    for _ in range(4):
        setup = random_setup(rng)
        club.table.start(
            replace(setup, rules=setup.rules.with_option(option, value)), Request(PROGRAM)
        )
        for _ in range(250):
            with suppress(Illegal):
                club.table.play(random_move(rng, club.table.snapshot.history), Request(PROGRAM))
            if not club.table.snapshot.under_way:
                break
        else:
            club.say("abandon")
        game, game_id = club.table.snapshot.game, club.table.snapshot.game_id
        assert replay(club.writer.run(partial(stored_game, game_id=game_id)).record()).game == game
        for seat in club.state["seats"]:
            expected[setup.terms.unit] += seat["won"] - seat["paid"]

    for account in accounts(club.writer.run(lambda db: past.games_of(db, 1))):
        balances = account["balances"]
        assert sum(party["amount"] for party in balances) == 0
        assert (
            sum(party["amount"] for party in balances if "name" in party)
            == expected[account["unit"]]
        )
        assert sum(one["amount"] for one in account["transfers"]) == sum(
            max(0, party["amount"]) for party in balances
        )


def test_transfers_clear_every_balance_in_fewer_steps_than_there_are_people():
    for amounts in product((-300, -125, 0, 125, 200), repeat=4):
        balances = Counter(dict(zip("abcde", (*amounts, -sum(amounts)), strict=True)))
        made = transfers(balances)
        assert len(made) <= max(0, sum(map(bool, balances.values())) - 1)
        for payer, payee, amount in made:
            assert amount > 0
            balances[payer] += amount
            balances[payee] -= amount
        assert not any(balances.values())


def test_a_debt_that_matches_a_credit_is_settled_in_one():
    assert len(transfers({"a": -500, "b": -300, "c": -200, "d": 700, "e": 300})) == 3
