from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest

from companion.game.reports.guide import chance_of_lowest
from companion.words.guide import guide_to_json
from tests.support.games import WITH_AN_EXCHANGE, rules_of


def counted(pack, players):
    """Deals every hand that the pack can give, and sees whose card is the lowest."""
    cards = [
        card for card in pack.cards if card.token != "LowHarlequin" for _ in range(card.copies)
    ]
    held, lowest = Counter(), Counter()
    for deal in combinations(cards, players):
        ranks = [card.rank for card in deal if not card.wild]
        fools = players - len(ranks)
        for card in deal:
            held[card.token] += 1
            lowest[card.token] += fools == 1 if card.wild else card.rank == min(ranks)
    return {token: Fraction(lowest[token], held[token]) for token in held}


@pytest.mark.parametrize(
    ("variant", "options", "players"),
    [
        *((variant, {}, players) for variant in WITH_AN_EXCHANGE for players in (2, 3)),
        ("campli", {}, 4),
        ("campli", {"pack": "bologna"}, 3),
        ("lu-stu", {"fools": 1}, 3),
    ],
)
def test_the_chances_are_those_that_counting_every_deal_gives(variant, options, players):
    pack = rules_of(variant, **options).pack
    chances = {card.token: chance_of_lowest(card, pack, players) for card in pack.printed}
    assert chances == counted(pack, players)


@pytest.mark.parametrize(
    ("language", "players", "card", "written"),
    [
        ("en", 2, "V", "59.0%"),  # 23 of the other 39 cards are not lower
        ("it", 2, "V", "59,0%"),
        ("en", 20, "Lion", "100%"),
        ("en", 20, "XV", "0%"),
        ("en", 4, "XV", "<0.1%"),  # only with the other Cuckoo and both Fools
    ],
)
def test_the_guide_calls_nothing_impossible_that_is_only_rare(language, players, card, written):
    odds = guide_to_json(rules_of("campli"), language)["odds"]
    assert odds["by_players"][str(players)][odds["cards"].index(card)] == written
