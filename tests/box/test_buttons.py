"""With no phone at all: mock pins in, SPI bytes out."""

import pytest

from companion.common.shipped_files import shipped
from companion.words.wording import catalogue
from tests.support.box import PlayedBox
from tests.support.table import phone

FINE, POOL, BUY_BACK, CREDIT, MISDEAL, TRACKING, FINISH = range(1, 8)


def test_a_whole_basic_game_from_the_draw_to_the_rematch(box):
    box.club.start(3, dealer=False)
    box.wait(0.1)
    assert box.ring.number() == 3  # stakes in the pool
    box.press("passo", "passo", "sto")
    assert (box.ring.dealer(), box.ring.turn(), box.ring.counters()) == (3, 1, [3, 3, 3])

    box.press("passo", "XIIII")
    assert box.ring.blinking() == [1]
    assert (box.ring.turn(), box.ring.counters()) == (3, [2, 3, 3])
    box.press("sto", "passo")
    box.hold("sto")
    assert (box.ring.dealer(), box.ring.turn(), box.ring.counters()) == (1, 2, [1, 3, 3])

    box.press("passo", "XIII", "XII")  # every card but the asker's is on the table
    box.press("passo", "sto", "passo", "passo", "sto")
    box.hold("sto")
    assert (box.ring.dealer(), box.ring.turn(), box.ring.counters()) == (2, 3, [0, 1, 3])

    box.press("passo", "XI", "XI", "passo", "XV", "passo")
    box.hold("sto")
    assert (box.ring.dealer(), box.ring.turn(), box.ring.counters()) == (3, 2, [0, 1, 2])

    box.press("passo", "XII")
    winner = [seat for seat, arc in box.ring.settled().items() if min(map(min, arc)) > 0.9]
    assert winner == box.club.state["winners"] == [3]

    box.hold("sto")
    box.press("sto")
    assert (box.ring.dealer(), box.ring.counters()) == (1, [3, 3, 3])


def test_a_box_with_three_buttons_enters_the_cards_by_a_hold_and_steps(club):
    with PlayedBox(club, shipped("hardware") / "three-buttons.toml") as box:
        box.start()
        box.press("passo")
        box.pick(14)
        box.press("sto", "passo")
        box.pick(11)
        box.press("sto")
        box.pick(11)
        box.press("sto")
        assert box.ring.counters() == [2, 3, 3, 3]
        assert club.state["seats"][2]["card"] == "XI"


def test_a_quick_dealer_presses_four_times_a_second(box):
    box.start(8)
    box.press(*["sto"] * 5)
    assert box.ring.turn() == 6


def test_a_worn_contact_counts_once(box):
    box.start()
    for _ in range(2):
        box.pin("sto").drive_low()
        box.wait(0.02)
        box.pin("sto").drive_high()
        box.wait(0.02)
    assert box.ring.turn() == 2


def test_overlapping_presses_count_in_the_order_they_went_down(box):
    box.start()
    box.pin("passo").drive_low()
    box.press("XIIII")
    box.pin("passo").drive_high()
    assert box.ring.counters() == [2, 3, 3, 3]


def test_an_elbow_on_both_buttons_does_nothing(box):
    box.start()
    box.pin("passo").drive_low()
    box.hold("sto")
    box.pin("passo").drive_high()
    assert box.ring.shakes_its_head()
    assert box.ring.turn() == 1


def test_the_ring_fills_while_a_button_is_held(box):
    box.start(2)
    box.pin("sto").drive_low()
    filled = []
    for _ in range(3):
        box.wait(0.3)
        filled.append(sum(abs(level - 0.4) < 0.01 for level in box.ring.brightness()))
    assert filled == [4, 28, 52]


def test_taps_neither_score_nor_undo_into_a_scored_hand_nor_start_a_rematch(box):
    box.start(2, counters=1)
    box.hold("sto")
    box.press("passo", "sto", "sto", "sto")
    assert box.club.state["phase"] == "showdown"
    box.hold("sto")
    box.press("sto", "passo", "undo")
    assert box.ring.shakes_its_head()
    assert box.club.state["winners"] == [2]
    box.hold("undo")
    assert box.ring.counters() == [1, 1]


def test_a_tap_of_undo_takes_back_a_word(box):
    box.start()
    box.press("passo", "XIIII", "undo", "undo")
    assert (box.ring.turn(), box.ring.counters()) == (1, [3, 3, 3, 3])


def test_a_third_cat_is_refused_on_the_ring(box):
    box.start(8)
    box.press("passo", "XII", "passo", "XII", "passo", "XII")
    assert box.ring.shakes_its_head()
    assert box.club.counters == [2, 3, 2, 3, 3, 3, 3, 3]


def test_the_menu_fines_gives_back_and_calls_a_misdeal(box):
    box.start()
    box.press("sto")
    for item, steps, counters in ((FINE, 1, [3, 2, 3, 3]), (CREDIT, 2, [3, 2, 4, 3])):
        box.pick(item)
        box.press("sto", *["passo"] * steps, "sto")
        assert box.ring.counters() == counters
    box.pick(MISDEAL)
    box.press("sto")
    assert (box.ring.turn(), box.ring.counters()) == (1, [3, 3, 3, 3])


def test_buying_back_and_sweeping(box):
    box.start(3, counters=1, buy_back="doubling")
    box.club.say("showdown", "lose 1")
    box.pick(BUY_BACK)
    box.press("sto", "sto")
    assert box.ring.number() == 5
    box.club.say("showdown", "lose 1 2")
    box.press("passo", "sto")
    assert box.ring.number() == 9
    box.club.say("showdown", "lose 1")
    box.hold("sto")
    assert (box.club.state["winners"], box.club.state["pool"]) == ([3], 1800)


def test_the_pool_on_request(box):
    box.start(13)
    box.pick(POOL)
    box.press("sto")
    assert box.ring.number() == 13


def test_finishing_early_takes_a_hold_and_then_the_seats_can_change(box):
    box.start()
    box.pick(FINISH)
    box.press("sto")
    assert box.club.state["phase"] == "exchange"
    box.hold("sto")
    box.hold("passo")
    box.press("passo")
    box.hold("sto")
    assert (len(box.club.state["seats"]), box.club.state["pool"]) == (5, 1000)


def test_untracked_the_table_only_names_who_pays(box):
    box.start()
    box.pick(TRACKING)
    box.press("sto")
    assert (box.ring.dealer(), box.ring.turn()) == (4, 1)
    box.press("passo", "passo", "passo")
    box.hold("sto")
    assert (box.ring.dealer(), box.ring.turn(), box.ring.counters()) == (1, 2, [3, 3, 2, 3])


def test_a_menu_left_open_does_not_swallow_the_next_word(box):
    box.start()
    box.hold("passo")
    box.wait(21)
    box.press("sto")
    assert box.ring.turn() == 2


def test_locked_buttons_change_nothing(box):
    box.start()
    box.club.prefer(locked=True)
    box.hold("sto")
    box.press("sto")
    assert box.ring.shakes_its_head()
    assert box.ring.turn() == 1


@pytest.mark.parametrize(
    ("before", "word", "button"),
    [([], "sto", "sto"), (["turn 4"], "sto", "sto"), (["passo"], "block XI", "XI")],
    ids=["a word", "the last word", "the Tavern"],
)
def test_a_press_that_repeats_a_phone_is_dropped_visibly(box, before, word, button):
    box.start()
    box.club.say(*before)
    box.wait(1)
    box.club.say(word, by=phone("a"))
    version = box.club.state["version"]
    box.wait(0.3)
    box.press(button)
    assert [place for place, on in enumerate(box.ring.brightness()) if on] == [*range(0, 60, 6)]
    assert box.club.state["version"] == version


def test_the_manual_has_the_same_table_as_the_panel():
    manual = (shipped("hardware").parent / "docs" / "box.md").read_text()
    tables = ("box.panel.", "box.seats.")
    rows = [text for key, text in catalogue("en").items() if key.startswith(tables)]
    assert len(rows) == 7 + 8
    assert all(f"| {row.replace('|', ' | ')} |" in manual for row in rows)
