"""The guided game of every variant, down every path that a learner can take."""

import pytest

from companion.words.lesson import lesson_to_json
from companion.words.wording import LANGUAGES
from tests.support.games import WITH_AN_EXCHANGE, rules_of


def paths(scene, chosen=(), beats=()):
    """Each way through a hand: the learner's choices, what was seen, and the ending."""
    beats = (*beats, *scene["beats"])
    if "ending" in scene:
        yield chosen, beats, scene["ending"]
    for choice in scene.get("choices", ()):
        yield from paths(choice["scene"], (*chosen, choice["verb"]), beats)


def taught(hand):
    return {entry["card"] for entry in hand["teaches"]}


def hand_about(variant, token, **options):
    hands = lesson_to_json(rules_of(variant, **options), "en")["hands"]
    return next(hand for hand in hands if token in taught(hand))


def story(hand, *choices):
    ((beats, ending),) = [rest for chosen, *rest in paths(hand["scene"]) if chosen == choices]
    return " ".join(line for beat in (*beats, ending["showdown"]) for line in beat["lines"])


def with_each_house_rule(variant):
    for option, values in rules_of(variant).variant.house_rules.items():
        for value in values[:2] if option == "counters" else values[1:]:
            yield rules_of(variant, **{option: value})


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("variant", WITH_AN_EXCHANGE)
def test_whoever_passes_meets_each_special_card_and_wins(variant, language):
    for rules in with_each_house_rule(variant):
        hands, met = lesson_to_json(rules, language)["hands"], set()
        for hand in hands:
            for chosen, beats, ending in paths(hand["scene"]):
                assert chosen, "a hand is played, not watched"
                assert ending["showdown"]["lines"]
                if "sto" not in chosen:
                    assert not ending["worth_replaying"]
                    seen = (*beats, ending["showdown"])
                    met |= {token for beat in seen for token in beat["cards"].values()}
        special = {
            card.token for card in rules.pack.cards if card.effect or card.wild or card.costs > 1
        }
        assert special <= met & set().union(*map(taught, hands))
        winners = {chosen: end["winners"] for chosen, _, end in paths(hands[-1]["scene"])}
        assert winners == {("sto",): (2,), ("passo",): (1,)}


@pytest.mark.parametrize("variant", WITH_AN_EXCHANGE)
def test_the_learner_sees_no_other_card_until_it_is_shown(variant):
    for hand in lesson_to_json(rules_of(variant), "en")["hands"]:
        assert list(hand["scene"]["beats"][0]["cards"]) == ["1"]
        for _, beats, _ in paths(hand["scene"]):
            others = {card for beat in beats for seat, card in beat["cards"].items() if seat != "1"}
            assert others <= taught(hand)


def test_each_towns_cat_is_its_own():
    campli, montorio = (story(hand_about(town, "XII"), "passo") for town in ("campli", "lu-stu"))
    assert "Bruno pays a counter. The card goes back to Anna" in campli
    assert "Anna pays with the lowest card" in campli
    assert "Dario takes it from Anna" in montorio
    assert "Dario pays with the lowest card" in montorio


@pytest.mark.parametrize(
    ("variant", "token", "choice", "told"),
    [
        ("kille", "Harlequin", "sto", "Anna: nöjd."),
        ("kille", "Harlequin", "passo", "Bruno pays: the Low Harlekin"),
        ("kille", "Pig", "passo", "Anna, who was dealt the card, pays a counter"),
        ("gnav", "Cat", "passo", "Every swap is undone"),
        ("hexenspiel", "Witch", "sto", "costs 2 counters"),
    ],
)
def test_a_relative_is_taught_by_its_own_rules_and_words(variant, token, choice, told):
    assert told in story(hand_about(variant, token), choice)


def test_a_house_rule_changes_the_lesson():
    usual, covering = (
        story(hand_about("basic", "XI", **{"tavern-pays-nulla": value}), "block", "refuse")
        for value in ("no", "yes")
    )
    assert "Dario pays with the lowest card" in usual
    assert "Anna pays in Dario's place" in covering


def test_keeping_a_low_card_misses_the_hunter_and_the_learner_is_told_so():
    endings = {chosen: end for chosen, _, end in paths(hand_about("campli", "XIIII")["scene"])}
    assert "Nobody asked for Bum" in endings["sto",]["remark"]
    assert endings["sto",]["worth_replaying"]
    assert endings["passo",]["showdown"]["counters"] == (1, 3, 3, 3)


@pytest.mark.parametrize("variant", WITH_AN_EXCHANGE)
def test_the_order_of_the_cards_is_shown_with_a_tie_for_the_lowest(variant):
    lesson = lesson_to_json(rules_of(variant), "en")
    _, tie = (hand for hand in lesson["hands"] if hand["shows_order"])
    for _, _, ending in paths(tie["scene"]):
        cards = list(ending["showdown"]["cards"].values())
        assert cards.count(min(cards, key=rules_of(variant).pack.card)) == 2
        assert "tie for" in ending["remark"]


def test_a_newcomer_to_campli_learns_that_a_lion_is_low_and_sees_a_buy_back():
    lesson = lesson_to_json(rules_of("campli"), "en")
    *_, tie, buy_back, _ = lesson["hands"]
    assert (lesson["order"][0], lesson["order"][-1]) == ("XV", "Lion")
    assert story(tie, "sto").endswith("Anna and Carla pay, tied for the lowest card: Leone.")
    assert story(buy_back, "sto").endswith("Anna buys back in for 1 stake. The pool is 5 stakes.")
    without = lesson_to_json(rules_of("campli", **{"buy-back": "no"}), "en")
    assert len(without["hands"]) == len(lesson["hands"]) - 1
