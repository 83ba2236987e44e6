import pytest

from companion.common.errors import Unreadable
from companion.game.variants.loader import find_variant, read_rules
from tests.support.games import Evening, rules_of


def test_each_variant_has_its_own_house_rules_and_defaults():
    towns = {"counters": 3, "pack": "masenghini", "buy-back": "yes", "all-out": "free-return"}
    assert rules_of("campli").options == towns
    assert rules_of("lu-stu").options == towns | {"fools": 2}


def test_rules_read_however_they_are_typed():
    rules = rules_of(**{"Two Fools": "GAIN", "tavern_pays_nulla": True, "counters": "5"})
    assert rules == rules_of(counters=5, two_fools="gain", tavern_pays_nulla="yes")


@pytest.mark.parametrize(
    "options", [{"counters": 0}, {"counters": 10}, {"cat": "purr"}, {"dog": "stay"}, {"cat": None}]
)
def test_an_unknown_rule_or_value_is_refused(options):
    with pytest.raises(Unreadable):
        read_rules(find_variant(), options)


def test_a_tie_in_the_draw_is_drawn_again_and_the_fool_is_lowest():
    evening = Evening(3, dealer=False).say("draw 1=X 2=Fool 3=X")
    assert evening.refuses("draw 1=V 2=VI 3=I") == "draw-seats"
    assert evening.say("draw 1=Fool 3=Lion").game.hand.dealer == 3


def test_two_fools_gain_with_no_ceiling():
    evening = Evening(3, two_fools="gain").say("showdown", "show 1=Fool 2=XV 3=Fool")
    assert evening.counters == [4, 2, 4]


@pytest.mark.parametrize(
    ("rule", "others", "counters"),
    [
        ("yes", "3=V 4=X", [3, 2, 3, 3]),
        ("yes", "3=0 4=Fool", [3, 2, 2, 2]),
        ("yes", "3=Pail 4=X", [3, 3, 2, 3]),
        ("no", "3=V 4=X", [2, 3, 3, 3]),
    ],
)
def test_a_tavern_that_refused_the_losing_nulla_can_pay_in_its_place(rule, others, counters):
    evening = Evening(tavern_pays_nulla=rule).say("passo", "block XI", "showdown")
    assert evening.say(f"show 1=0 {others}").counters == counters


def test_the_reason_for_the_lowest_card_names_its_holders_alone():
    evening = Evening(tavern_pays_nulla="yes").say("passo", "block XI", "showdown")
    reasons = evening.say("show 1=0 3=0 4=Fool").game.result.reasons
    assert [reason.as_data() for reason in reasons] == [
        {"kind": "lowest", "seats": [3], "card": "0", "count": 1},
        {"kind": "tavern-pays", "seat": 2, "other": 1, "card": "0", "by": "XI"},
        {"kind": "fool-as-lowest", "seat": 4, "other": 1, "card": "0", "by": "Fool"},
    ]


def test_a_tavern_that_agreed_pays_nothing():
    evening = Evening(3, tavern_pays_nulla="yes").say("passo", "block XI", "give", "showdown")
    assert evening.say("show 2=0 3=V").counters == [3, 2, 3]


def test_odd_cents_of_a_split_go_first_to_the_seats_after_the_dealer():
    evening = Evening(4, dealer=False, stake=35, counters=1, all_out="split")
    evening.say("dealer 1", "showdown", "lose 4", "showdown", "lose 1 2 3")
    assert evening.game.winnings == {3: 47, 1: 47, 2: 46}


def test_all_return_brings_back_everybody_who_began_for_another_stake():
    evening = Evening(3, counters=1, all_out="all-return")
    evening.say("showdown", "lose 1", "showdown", "show 2=V 3=V")
    assert (evening.counters, evening.game.pool) == ([1, 1, 1], 1200)


@pytest.mark.parametrize(("rule", "pools"), [("doubling", [1200, 2000]), ("flat", [1000, 1200])])
def test_the_price_of_buying_back(rule, pools):
    evening = Evening(counters=1, buy_back=rule).say("showdown", "lose 1 2")
    assert [evening.say(f"buyback {seat}").game.pool for seat in (1, 2)] == pools


def test_buying_back_closes_when_everyone_still_in_has_done_it():
    evening = Evening(3, counters=1, buy_back="flat").say("showdown", "lose 1 2")
    evening.say("buyback 1", "buyback 2", "showdown", "lose 3")
    assert evening.refuses("buyback 3") == "buy-back-closed"
    assert evening.say("showdown", "lose 1").game.winnings == {2: 1000}


def test_a_lone_survivor_waits_for_the_sweep_while_anyone_may_buy_back():
    evening = Evening(2, counters=1, buy_back="flat").say("showdown", "lose 1")
    assert (evening.game.phase, evening.game.turn) == ("exchange", None)
    assert evening.refuses("sto") == "awaiting-sweep"
    assert evening.say("sweep").game.winnings == {2: 400}
