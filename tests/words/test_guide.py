import pytest

from companion.words.guide import guide_to_json, variant_to_json
from tests.support.games import rules_of


@pytest.mark.parametrize(
    ("variant", "ranks"),
    [
        ("campli", {"XV": "XV", "0": "0", "Pail": "−1", "Fool": None}),
        ("cucu-40", {"King": "10", "Jack": "8", "Ace": "1"}),
        ("gnav", {"Cuckoo": "17", "House": "13", "Pot": "−1"}),
        ("coch", {"XI": "XI", "Lion": None}),
    ],
)
def test_a_picture_cards_rank_counts_on_from_the_numerals(variant, ranks):
    cards = variant_to_json(rules_of(variant).variant, "en")["cards"]
    assert {token: cards[token].get("rank") for token in ranks} == ranks


def test_a_trick_games_guide_has_its_own_order_and_no_lesson():
    guide = guide_to_json(rules_of("coch"), "en")
    order = " ".join(entry["card"] for entry in guide["cards"])
    assert order.startswith("Lion XV XIIII XIII XII XI 0 Pail Mask Fool X VIIII")
    assert (guide["lesson"], guide["odds"]) == (None, None)


def test_the_guided_game_of_a_trick_game_leads_back_to_the_guide(api):
    assert api.get("/learn?variant=coch").status == 303
    assert api.get("/learn?variant=gnav").status == 200
