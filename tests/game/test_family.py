"""What the worked records leave out of the relatives' rules, and whole games from real packs."""

import random
from collections import Counter

import pytest

from companion.common.errors import Unreadable
from companion.game.notation.record import RecordError, replay
from companion.game.state import PACK, Phase
from scripts import card_tables
from tests.support.games import Evening, rules_of

SIZES = {"cucu-40": 40, "coucou": 52, "gnav": 42, "kille": 42, "slabberjan": 42, "hexenspiel": 32}
REACHED = {
    "cucu-40": "stop skip all-out-play-on",
    "coucou": "stop all-equal",
    "ranter-go-round": "stop all-out-play-on",
    "gnav": "fine skip hand-ends swaps-undone fool-as-lowest fools-pay-alone",
    "kille": "fine skip hand-ends bites card-returns fool-as-lowest fools-pay-too",
    "slabberjan": "stop fine skip hand-ends swaps-undone",
    "hexenspiel": "fine fine-many costs-more took",
}


def printed_cards(rules):
    return [c for c in rules.pack.cards if c.copy_of == c.token for _ in range(c.copies)]


@pytest.mark.parametrize(("variant", "size"), SIZES.items())
def test_the_size_of_each_pack(variant, size):
    assert len(printed_cards(rules_of(variant))) == size


def deal_a_hand(evening, rng):
    """The players move their cards as the table is told to. Returns what each seat must pay."""
    game, owed = evening.game, Counter()
    pack = rng.sample(printed := printed_cards(game.rules), len(printed))
    held = {seat: pack.pop() for seat in game.still_in}
    dealt, number = dict(held), game.hand.number
    swapped = {card.copy_of: card for card in game.pack.cards if card.copy_of != card.token}
    while evening.game.phase is Phase.EXCHANGE and evening.game.hand.number == number:
        ask = evening.game.hand.ask
        card = ask and (pack.pop() if ask.holder == PACK else held[ask.holder])
        if card and card.effect:
            owed[ask.asker] += card.fine
            evening.say(f"block {card.token}")
        elif ask and ask.holder == PACK:
            held[ask.asker] = card
            evening.say("sto")
        else:
            if ask:
                held[ask.holder], held[ask.asker] = (
                    swapped.get(c.token, c) for c in (held[ask.asker], card)
                )
            evening.say(rng.choice(["sto", "passo", "passo"]))
        for told in evening.game.news:
            owed[told.details.get("other")] += told.kind == "bites"
            if told.kind == "swaps-undone":
                held = dict(dealt)
            elif told.kind == "card-returns":
                chain = told.details["chain"]
                held |= {s: swapped.get(dealt[s].token, dealt[s]) for s in chain}
            elif told.kind == "took" and game.rules.pack_card == "taken":
                held[told.details["seat"]] = pack.pop()
    if evening.game.phase is Phase.SHOWDOWN:
        evening.say("show " + " ".join(f"{s}={held[s].token}" for s in evening.game.still_in))
    result = evening.game.result
    for seat in result.losers:
        owed[seat] += result.cards[seat].costs
    return owed


@pytest.mark.parametrize("variant", REACHED)
def test_dealt_games_conserve_counters_and_money_and_reach_every_effect(variant):
    told, shown = set(), set()
    options = {"knight": "skip"} if variant == "cucu-40" else {}
    for seed in range(150):
        rng = random.Random(seed)
        players = rng.choice([2, 2, 3, 5, 12])
        evening = Evening(
            players, stake=101, variant=variant, counters=rng.choice([1, 2]), **options
        )
        while evening.game.phase is not Phase.OVER:
            before, owed = evening.counters, deal_a_hand(evening, rng)
            assert evening.counters == [max(0, n - owed[seat]) for seat, n in enumerate(before, 1)]
            if offered := rng.random() < 0.3 and evening.seats_that("price"):
                evening.say(f"buyback {min(offered)}")
            if evening.game.awaits_sweep:
                evening.say("sweep")
        assert sum(evening.seats_that("won").values()) == sum(evening.seats_that("paid").values())
        for step in evening.history.steps():
            told |= {
                one.kind
                for one in (
                    *step.game.news,
                    *(step.game.result.reasons if step.game.result else ()),
                )
            }
            shown |= {move.card for move in step.moves if move.card}
    assert set(REACHED[variant].split()) - told == set()
    assert shown == {card.token for card in evening.game.pack.blockers}


@pytest.mark.parametrize(
    ("variant", "options", "cards", "counters"),
    [
        ("gnav", {}, "Narr Nar 1", [2, 2, 3]),
        ("gnav", {}, "Narr Gjøk Gøg", [2, 2, 2]),
        ("kille", {"counters": 3}, "LowHarlequin Harlekin 12", [2, 3, 2]),
        ("kille", {"counters": 3}, "LowHarlequin Harlekin", [2, 3]),
        ("kille", {"counters": 3}, "Harlekin Kille", [3, 3]),
        ("kille", {"counters": 3}, "LowHarlequin LowHarlequin Kuku", [2, 2, 2]),
        ("slabberjan", {}, "Nar Smoel 0", [3, 4, 4]),
        ("hexenspiel", {}, "Hex Hex Narr", [1, 1, 3]),
        ("hexenspiel", {"counters": 1}, "Hex X Narr", [0, 1, 1]),
        ("coucou", {}, "7 7 K", [2, 2, 3]),
        ("coucou", {"ties": "earliest"}, "As 1 A", [2, 3, 3]),
        ("ranter-go-round", {}, "K K", [2, 2]),
        ("cucu-40", {}, "Re Donna Fante", [3, 3, 2]),
    ],
)
def test_a_showdown(variant, options, cards, counters):
    shown = " ".join(f"{seat}={card}" for seat, card in enumerate(cards.split(), 1))
    assert (
        Evening(len(counters), variant=variant, **options).say("showdown", f"show {shown}").counters
        == counters
    )


def test_in_coucou_one_low_card_among_higher_ones_is_not_all_equal():
    assert Evening(3, variant="coucou").say("showdown", "show 1=7", "rest").counters == [2, 3, 3]


def test_a_swapped_harlequin_has_no_rank_for_the_rest_to_be_above():
    evening = Evening(variant="kille").say("showdown", "show 1=LowHarlequin")
    assert evening.refuses("rest") == "rest-needs-a-card"


def test_the_cat_tells_who_takes_their_card_back():
    evening = Evening(6, variant="gnav").say("passo", "sto", "passo", "passo", "block Katt")
    assert evening.told() == (
        "Kiss, bytt om! Elena shows Katt: Dino pays a counter. "
        "Every swap is undone: Anna, Bruno, Carla and Dino take back what they were dealt."
    )


def test_the_pig_bites_from_the_pack_too():
    evening = Evening(3, variant="kille").say("sto", "passo", "passo", "block Svin")
    assert (evening.counters, evening.game.phase) == ([1, 0, 1], "showdown")


def test_kille_has_three_returns_each_and_twelve_seats():
    evening, prices = Evening(3, variant="kille", stake=101), []
    for _ in range(3):
        prices.append(evening.say("showdown", "lose 1").seats_that("price")[1])
        evening.say("buyback 1")
    assert prices == [101, 202, 606]
    assert evening.say("showdown", "lose 1").refuses("buyback 1") == "no-more-returns"
    assert Evening(12, variant="kille").refuses("join 1") == "table-full"


@pytest.mark.parametrize(
    ("typed", "counters"),
    [
        ("10", [3, 2, 3, 2]),
        ("0", [2, 3, 2, 3]),
        ("9½ 42", [3, 2, 3, 2]),
        ("9,5 40", [2, 3, 2, 3]),
        ("10 ½", [3, 2, 3, 2]),
    ],
)
def test_points_are_read_as_they_are_typed(typed, counters):
    assert Evening(variant="coch").say(f"points {typed}").counters == counters


@pytest.mark.parametrize(
    ("move", "code"),
    [
        *[("points 19.5", "points-range"), ("points 9.5 83", "points-range")],
        *[("points 9.3", "bad-move"), ("lose 1 2", "one-side"), ("seats 2 1 3 4", "seats-fixed")],
        *[(move, "not-in-variant") for move in ("sto", "show 1=V", "leave 1", "join 1")],
    ],
)
def test_what_a_trick_game_refuses(move, code):
    assert Evening(variant="coch").refuses(move) == code


def test_partners_lose_and_are_corrected_together_and_share_the_pool():
    evening = Evening(variant="coch", stake=101).say("lose 3", "adjust 2 -1", "points 9.5 36")
    assert (
        evening.verdict
        == "Bruno and Dino win the recount, 46 to 36. Anna and Carla each pay a counter."
    )
    assert evening.counters == [1, 2, 1, 2]
    assert evening.say("lose 1 3").seats_that("won") == {2: 202, 4: 202}


@pytest.mark.parametrize(
    ("headers", "code"),
    [
        ("variant: kille\nplayers: " + ", ".join("ABCDEFGHIJKLM"), "player-count"),
        ("players: A, B, C\nvariant: coch", "player-count"),
        ("variant: coch\nplayers: A, B, C, D\nqualifiers: 2", "no-heats"),
        ("variant: gnav\nplayers: A, B\npack: bologna", "unknown-header"),
        ("stake: £2\nunit: nok\nplayers: A, B", "wrong-currency"),
    ],
)
def test_headers_that_a_variant_refuses(headers, code):
    with pytest.raises(RecordError) as error:
        replay(headers)
    assert error.value.refusal.code == code


def test_a_card_from_another_pack_is_refused_with_those_of_this_one():
    with pytest.raises(Unreadable) as refused:
        Evening(variant="cucu-40").say("showdown", "show 1=Queen")
    assert refused.value.details["choices"] == "King, Knight, Jack, 7, 6, 5, 4, 3, 2, Ace"


def test_the_manuals_tables_of_cards_are_those_of_the_data():
    pages = [file.read_text() for file in card_tables.PAGES]
    assert [card_tables.with_tables(page) for page in pages] == pages, "run scripts/drawings"
    assert sum(page.count("<!-- cards:") for page in pages) == len(REACHED) + 1
