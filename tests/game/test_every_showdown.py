"""The showdown, against a second statement of the rule that shares no code with the first."""

import random
from itertools import combinations_with_replacement, product

import pytest

from companion.game.exchange.verdict import judge
from tests.support.games import Evening, rules_of

LADDER = "Lion Mask Pail 0 I II III IIII V VI VII VIII VIIII X XI XII XIII XIIII XV"
RANK = {name: rank for rank, name in enumerate(LADDER.split())}
CARDS = (*RANK, "Fool")


def in_basic(hand, two_fools="second-highest"):
    """What each seat gains or loses: give the Fool a rank, and then the lowest rank pays."""
    others = [RANK[name] for name in hand if name != "Fool"]
    fools = len(hand) - len(others)
    if fools == 2 and two_fools == "gain":
        return [1 if name == "Fool" else -(RANK[name] == min(others)) for name in hand]
    below_the_cuckoo = RANK["XV"] - 0.5
    fool = min([below_the_cuckoo, *others]) if fools == 1 else below_the_cuckoo
    ranks = [RANK.get(name, fool) for name in hand]
    return [-(rank == min(ranks)) for rank in ranks]


def in_campli(hand):
    others = [RANK[name] for name in hand if name != "Fool"]
    fool = min(others) if hand.count("Fool") == 1 else RANK["XV"] - 0.5
    ranks = [RANK.get(name, fool) for name in hand]
    return [-(rank == min(ranks) and name != "XV") for name, rank in zip(hand, ranks, strict=True)]


def in_montorio(hand):
    changes = [{1: -1, 2: +1}[hand.count(name)] if name == "Fool" else 0 for name in hand]
    changes[min(range(len(hand)), key=lambda place: RANK.get(hand[place], 99))] -= 1
    return changes


def possible(hands):
    return [hand for hand in hands if max(map(hand.count, hand)) <= 2]


@pytest.mark.parametrize(
    ("rules", "changes"),
    [
        (rules_of("basic"), in_basic),
        (rules_of("basic", two_fools="gain"), lambda hand: in_basic(hand, "gain")),
        (rules_of("campli"), in_campli),
        (rules_of("lu-stu"), in_montorio),
    ],
    ids=["basic", "basic with gaining Fools", "campli", "lu-stu"],
)
@pytest.mark.parametrize(("players", "count"), [(2, 400), (3, 7980), (4, 158_460)])
def test_every_showdown(players, count, rules, changes):
    hands = possible(product(CARDS, repeat=players))
    assert len(hands) == count
    for hand in hands:
        verdict = judge({seat: rules.pack.card(name) for seat, name in enumerate(hand, 1)}, rules)
        seats = range(1, players + 1)
        judged = [(seat in verdict.gainers) - (seat in verdict.losers) for seat in seats]
        assert judged == changes(hand), hand


@pytest.mark.parametrize("players", [2, 3, 4])
def test_every_set_of_cards_moves_the_counters_and_gives_one_reason_for_each_loser(players):
    rng = random.Random(players)
    cards_down = Evening(players).say("showdown").history
    evening = Evening(players)
    for cards in possible(combinations_with_replacement(CARDS, players)):
        hand = rng.sample(cards, players)
        evening.history = cards_down
        evening.say("show " + " ".join(f"{seat}={name}" for seat, name in enumerate(hand, 1)))
        assert [left - 3 for left in evening.counters] == in_basic(hand), hand
        result = evening.game.result
        blamed = [
            seat
            for reason in result.reasons
            if reason.kind != "fools-safe"
            for seat in reason.details.get("seats") or [reason.details["seat"]]
        ]
        assert sorted(blamed) == list(result.losers), hand
