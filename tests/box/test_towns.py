"""Campli's game and Montorio's, on the buttons alone."""

from companion.common.shipped_files import shipped
from tests.support.box import PlayedBox
from tests.support.ear import Ear

FINE, BUY_BACK, NOBODY_PAYS, COVER, HALVES, GAIN = 1, 3, 9, 10, 17, 16


def pays(box, *steps):
    """Each is how many presses of Passo reach the next loser."""
    for count in steps:
        box.press(*["passo"] * count, "sto")
    box.hold("sto")


def test_a_whole_game_of_campli(box):
    box.press("undo", "undo", "undo")
    box.hold("sto")
    box.press("passo", "passo", "sto")
    assert box.club.state["variant"] == "campli"

    box.press("passo", "XI")
    box.hold("passo")
    assert box.ring.number() == COVER
    box.press("sto", "passo")  # the dealer's passo puts the cards down
    pays(box, 2)
    assert (box.ring.dealer(), box.ring.counters()) == (1, [3, 2, 3])

    box.press("passo", "XIIII", "sto")
    pays(box, 1)
    assert box.club.counters == [3, 0, 3]
    blinking = [
        seat
        for seat, arc in box.ring.settled().items()
        if any(0 in led and max(led) > 0.9 for led in arc)
    ]
    assert blinking == [2]
    box.hold("passo")
    assert box.ring.number() == BUY_BACK
    box.press("sto", "sto")
    assert (box.ring.number(), box.ring.dealer()) == (4, 2)

    for _ in range(3):
        box.hold("sto")
        pays(box, 1, 1, 1)
    assert box.ring.counters() == [3, 3, 3]

    for _ in range(3):
        box.hold("sto")
        first, second = (box.club.table.snapshot.game.order_of_play.index(s) for s in (1, 2))
        pays(box, min(first, second) + 1, abs(first - second))
    assert box.club.state["winners"] == [3]
    box.hold("sto")
    assert (box.ring.dealer(), box.ring.turn()) == (3, 1)


def test_a_whole_game_of_lu_stu_on_three_buttons(club):
    with PlayedBox(club, shipped("hardware") / "three-buttons.toml") as box:
        ear = Ear(club)
        box.press("undo", "undo", "undo")
        box.hold("undo")
        box.press("sto", "passo")
        assert box.ring.number() == 2
        box.press("sto")
        assert ear.listen() == ["La prossima partita: Lu Stù."]
        box.hold("sto")
        box.press("passo", "passo", "sto")
        assert (club.state["variant"], len(club.state["seats"])) == ("lu-stu", 3)

        box.press("sto", "passo")
        box.pick(12)
        box.press("sto")
        assert ear.listen()[-1] == "La carta va indietro: Posto 2 la offre a Posto 1."
        assert box.ring.turn() == 1
        box.pick(14)
        box.press("sto")
        assert ear.listen()[-1] == "Posto 1 ferma la carta con Lu BBum: resta a Posto 2."
        pays(box, 2)
        assert ear.listen()[-2:] == ["Posto 2 rientra con 1 posta?", "Dà le carte Posto 1."]

        for steps in (1, 2, 1):
            box.hold("sto")
            pays(box, steps)
        assert (club.state["winners"], club.counters) == ([], [3, 0, 0])
        box.hold("sto")
        assert club.state["winners"] == [1]


def test_holding_undo_again_leaves_set_up_with_the_same_variant(box):
    box.start(2, counters=1)
    box.club.say("showdown", "lose 1")
    box.hold("passo")
    box.hold("undo")
    box.press("passo")
    box.hold("undo")
    box.hold("undo")
    assert box.club.state["phase"] == "showdown"
    assert box.club.state["table"]["variant"] == "campli"


def test_when_everyone_returns_free_the_ring_and_the_voice_say_why(box):
    box.start(3, variant="campli", counters=1)
    box.club.prefer(language="en")
    ear = Ear(box.club)
    box.club.say("showdown", "lose 1", "showdown", "lose 2 3")
    box.wait(0)
    lit = []
    for seconds in (1, 1, 2):
        lit.append([seat for seat, arc in box.ring.watch(seconds).items() if arc[0][-1]])
    assert lit == [[2, 3], [], [1, 2, 3]]
    assert "Nobody is left in, so everyone returns free" in ear.listen()[1]


def test_the_spark_runs_backwards_with_the_card(box):
    box.start(4, variant="lu-stu")
    box.club.prefer(calm=True)
    box.club.say("sto", "passo", "block XII")
    box.wait(9)
    between_seats = [place for place in range(60) if place % 15 in range(5, 11)]
    assert [place for place in between_seats if box.ring.brightness()[place]] == [7]


def test_the_menus_fine_begins_the_hand_and_a_misdeal_returns_it(box):
    box.start(variant="campli")
    box.club.prefer(tracking=False)
    box.pick(FINE)
    box.press("sto", "sto")
    assert (box.club.counters, box.club.state["begun"]) == ([2, 3, 3, 3], True)
    box.club.say("redeal")
    assert box.club.counters == [3, 3, 3, 3]


def test_the_last_two_can_halve_the_pool_and_can_both_hold_a_cuckoo(box):
    box.start(2, variant="campli", counters=1, buy_back="no")
    box.pick(HALVES)
    box.press("sto")
    box.hold("sto")
    box.pick(NOBODY_PAYS)
    box.press("sto")
    assert (box.ring.dealer(), box.ring.counters()) == (1, [1, 1])
    box.hold("sto")
    pays(box, 1)
    assert [seat["won"] for seat in box.club.state["seats"]] == [200, 200]


def test_a_fool_who_wins_a_lost_counter_back_is_no_virgin_again(box):
    box.start(variant="lu-stu")
    box.club.say("showdown", "lose 2")
    box.pick(GAIN)
    box.press("sto", "sto")
    assert box.club.counters == [3, 3, 3, 3]
    assert [seat["virgin"] for seat in box.club.state["seats"]] == [True, False, True, True]
