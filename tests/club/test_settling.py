import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import product

import pytest

from companion.club import history
from companion.club.settling_up import accounts, transfers
from companion.common.errors import Illegal
from companion.common.json_converter import to_json
from companion.game.notation.record import replay
from companion.store.stored_games import stored_game
from companion.table.commands import Request
from tests.support.games import VARIANTS, random_move, random_setup, rules_of
from tests.support.table import PROGRAM

RULES = [
    (variant, option, value)
    for variant in VARIANTS
    for option, values in rules_of(variant).variant.house_rules.items()
    if variant == "basic"
    or (variant in ("campli", "lu-stu") and option in ("buy-back", "all-out"))
    or (option == "counters" and variant in ("kille", "coch"))
    for value in values[:3]
]


@pytest.mark.parametrize(("variant", "option", "value"), RULES)
def test_a_random_nights_balances_sum_to_zero_and_the_transfers_settle_them(
    club, variant, option, value
):
    rng, expected = random.Random(f"{option} {value}"), Counter()
    club.sql("PRAGMA synchronous = OFF")
    for _ in range(4):
        setup = random_setup(rng, variant)
        club.table.start(
            replace(setup, rules=rules_of(variant, **setup.rules.options | {option: value})),
            Request(PROGRAM),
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

    for account in to_json(accounts(club.writer.run(lambda db: history.games_of(db, 1)))):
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


def test_a_shared_fee_and_an_agreement_reach_the_account_and_the_exports_to_the_cent(api, host):
    api.start(variant="campli", stake=101, share=10, rules={"counters": 1})
    api.play("dealer 4", "showdown", "lose 1 2 3", "buyback 2 1=33 3=10", "agree 2=35 4=65")
    assert api.play("showdown", "lose 2", "sweep")["winners"] == [4]

    # The fee is 202: Anna pays 66 of it and Carla 20. Of the pool's 606 the club takes 60.
    # Bruno's 35% of the rest is 191, of which Anna takes 63 and Carla 19.
    (account,) = host.get("/ui/club/night?number=1").json["accounts"]
    balances = {party.get("name", "club"): party["amount"] for party in account["balances"]}
    assert balances == {"Anna": -104, "Bruno": -108, "Carla": -102, "Dino": 254, "club": 60}

    (game,) = host.get("/ui/club/export?format=json").json["games"]
    assert (game["variant"], game["status"]) == ("campli", "won")
    seats = [(seat["paid"], seat["won"], seat["winner"]) for seat in game["seats"]]
    assert seats == [(167, 63, False), (217, 109, False), (121, 19, False), (101, 355, True)]
    anna = host.get("/ui/club/export?format=csv").text.splitlines()[1]
    assert ";Anna;0;euro;1,67;0,63;-1,04;campli;" in anna
    person = host.get(f"/ui/club/people/{game['seats'][0]['player']}").json
    assert (person["wins"], person["balances"]) == (0, {"euro": -104})

    api.play("undo")
    assert [
        seat["won"] for seat in host.get("/ui/club/night?number=1").json["games"][0]["seats"]
    ] == [None] * 4
