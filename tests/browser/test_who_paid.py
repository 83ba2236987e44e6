"""A table that only taps who lost, on a clock that the test moves. Dino deals."""

from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.support.browser import TELEVISION

PLACES = """() => [...document.querySelectorAll(".seat, .pad")]
  .map((one) => [one.offsetLeft, one.offsetTop, one.offsetWidth, one.offsetHeight])"""


@pytest.fixture
def daemon(served):
    link = f"http://127.0.0.1:{served.stranger.port}/join/{served.keys['table']}"
    return SimpleNamespace(api=served.api, link=lambda: link)


def keep_score(new_phone):
    phone = new_phone()
    phone.tap("Keep score for everyone")
    phone.sees("Scorer")
    return phone


def hand_and_counters(api):
    return api.state()["hand"], api.counters()


def test_every_tap_goes_to_the_one_showdown_until_it_closes(served, api, daemon, new_phone):
    api.start(variant="campli")
    scorer, carla = keep_score(new_phone), new_phone()
    board = new_phone(daemon.link() + "?board", **TELEVISION)
    carla.tap(carla.seat(3))
    scorer.tap(scorer.seat(4))
    scorer.sees("Dino dealsAnna speaks first")
    scorer.sees("Campli", "h1")
    expect(scorer.page.locator(".word, .seat.turn")).to_have_count(0)

    scorer.tap_twice(scorer.seat(2), 0.3)
    for screen in (scorer, carla, board):
        screen.sees("Bruno pays.")
        expect(screen.page.locator(".showdown-open")).to_be_in_viewport(ratio=1)
    served.clock.now += 1.2
    scorer.tap(scorer.seat(2))
    scorer.sees("Bruno has already paid")
    served.clock.now += 6
    expect(carla.seat(1)).to_be_disabled()
    carla.tap(carla.seat(3))
    board.sees("Bruno and Carla pay.")
    assert hand_and_counters(api) == (2, [3, 2, 2, 3])

    served.clock.now += 5
    expect(board.page.locator(".showdown-open")).to_have_count(0)
    scorer.tap("Also lost that hand")
    expect(scorer.page.locator("dialog .item")).to_have_text(["Anna", "Dino"])
    scorer.tap(scorer.seat(1))
    board.sees("Anna, Bruno and Carla pay.")
    assert hand_and_counters(api) == (2, [2, 2, 2, 3])

    scorer.tap(scorer.seat(2), "Next hand")
    scorer.sees("Also lost that hand")
    scorer.tap(scorer.seat(2))
    scorer.sees("Hand 4")
    scorer.say("undo")
    board.sees("Taken back: Bruno pays.")
    assert hand_and_counters(api) == (3, [2, 1, 2, 3])


def test_the_seats_stay_put_through_a_whole_game_and_a_late_tie_takes_the_win_back(
    served, api, new_phone
):
    api.start(("Anna", "Bruno", "Carla"), variant="campli", stake=100, rules={"counters": 1})
    phone = keep_score(new_phone)
    places = phone.page.evaluate(PLACES)
    assert places[-1][3] < 60

    def then(shown, *taps):
        phone.tap(*taps)
        phone.sees(shown)
        assert phone.page.evaluate(PLACES) == places

    then("Carla deals first.", phone.seat(3))
    then("Tap who is fined.", "Fine")
    then("Anna pays a counter.", phone.seat(1))
    assert hand_and_counters(api) == (1, [0, 1, 1])
    then("Bruno is out.", phone.seat(2))
    then("Bruno buys back in", "Bruno buys back for €2.00")
    then("Also lost that hand", "Next hand")
    then("Last chance to buy back.", phone.seat(2))
    then("Carla wins the pool", "Carla sweeps the pool")
    served.clock.now += 60
    phone.tap("Also lost that hand")
    then("everyone returns free", phone.seat(3))
    assert api.state()["winners"] == []


def test_cochs_partners_pay_once_and_a_wrong_count_says_why(api, new_phone):
    api.start(variant="coch")
    api.play("dealer 4")
    phone, before = keep_score(new_phone), api.counters()
    phone.tap(phone.seat(1), phone.seat(3))
    phone.sees("Carla has already paid")
    assert hand_and_counters(api) == (2, [before[0] - 1, before[1]] * 2)

    phone.tap("Next hand", "Count the points")
    points = phone.page.get_by_label("Or type its points")
    for wrong in ("20", "7,3", "-1", "seven"):
        points.fill(wrong)
        phone.sees("A side takes from 0 to 19 points", "dialog")
    points.fill("9,5")
    phone.page.get_by_label("Its recount").fill("1,5")
    phone.sees("The recount is a whole number from 0 to", "dialog")


def test_words_and_cards_are_a_tap_away_and_the_scorers_phone_stays_awake(api, new_phone):
    api.start()
    api.play("dealer 4")
    phone = keep_score(new_phone)
    expect(phone.page.locator("video")).to_have_js_property("paused", False)
    phone.tap("Follow words")
    phone.say("sto")
    phone.tap("Losers only", "Enter cards")
    phone.sees("Tap the card of Anna")
    phone.page.reload()
    phone.tap(phone.seat(2), phone.card("I"))
    phone.say("rest")
    phone.sees("Bruno pays with the lowest card: I.")
    phone.tap("Next hand", phone.seat(3), "No cards: Carla pays", phone.seat(4))
    phone.sees("Carla and Dino pay.")
    assert hand_and_counters(api) == (3, [3, 2, 2, 2])

    phone.tap("Scorer", phone.page.get_by_label("Keep score for everyone"))
    expect(phone.page.locator("video")).to_have_count(0)
