"""What thumbs, second phones and browsers do by mistake. Dino deals."""

import re

from playwright.sync_api import expect


def moves(daemon):
    return daemon.api.get("/api/v1/tables/1/record").text.partition("dealer 4\n")[2].splitlines()


def test_a_double_tap_counts_once_and_four_taps_a_second_all_count(daemon, scorer):
    def button(move):
        return scorer.page.locator(f'[data-move="{move}"]')

    scorer.tap_twice(button("sto"), 0.25)
    scorer.tap_twice(button("undo"), 0.45)
    scorer.tap_twice(button("passo"), 0.15)
    scorer.tap_twice(button("block XI"), 0.15)
    scorer.tap_twice(button("sto"), 0.3)  # the last word, after which a card is under the finger
    scorer.tap_twice(scorer.card("V"), 0.3)
    scorer.sees("Tap the card of Bruno")
    assert daemon.api.state()["version"] == 9
    assert moves(daemon)[-4:] == ["passo", "block XI", "sto", "show 1=V"]


def test_a_second_tap_never_reaches_what_has_come_under_the_finger(daemon, new_phone):
    phone = new_phone()
    phone.add_players("Anna, Bruno, Carla, Dino, Elena")
    phone.tap_twice(phone.page.locator(".guests li").first.get_by_role("button").last, 0.45)
    phone.tap("Start with 4 players")
    phone.sees("The draw")

    daemon.api.play("abandon")
    daemon.api.start(variant="campli", stake=100, rules={"counters": 1})
    daemon.api.play("dealer 4")
    phone.tap("Enter cards")
    phone.tap_twice("No cards: Anna pays", 0.45)
    phone.sees("Anna buys back for")
    assert daemon.api.counters() == [0, 1, 1, 1]

    phone.tap("Menu")
    phone.tap_twice("Settings and other pages", 0.45)
    phone.sees("Other pages", "dialog")


def test_the_grid_never_points_at_a_card_that_the_scorer_did_not_choose(daemon, scorer):
    scorer.say("showdown")
    scorer.tap(scorer.card("V"))
    scorer.sees("Tap the card of Bruno")
    scorer.tap("Menu", "Misdeal")
    scorer.say("passo", "block XI", "showdown")
    scorer.tap(scorer.card("III"))
    scorer.sees("Tap the card of Carla")
    daemon.api.play("show 3=X")  # on her own phone
    scorer.sees("Tap the card of Dino")
    scorer.tap(scorer.seat(1), "Clear the card of Anna")
    scorer.sees("The card of Anna is cleared.")
    assert [seat["card"] for seat in daemon.api.state()["seats"]] == [None, "XI", "X", None]


def test_a_tap_with_a_surprising_effect_says_so_first(daemon, scorer):
    scorer.say("sto")
    scorer.tap("Menu", "Put the counters right", "One counter more for Carla")
    scorer.sees("Carla gets a counter.")
    scorer.tap("Menu", "Misdeal")
    scorer.sees("Carla loses the counter added in this hand.", "dialog")
    scorer.tap("Back")
    daemon.api.play("passo", "block XI", "sto")
    scorer.sees("The rest are higherCarla pays")
    scorer.say("rest")
    scorer.sees("Is every other card really higher?", "dialog")
    assert daemon.api.counters() == [3, 3, 4, 3]


def test_with_no_words_a_card_at_the_wrong_seat_can_be_moved_during_the_next_hand(daemon, scorer):
    daemon.api.post("/ui/tables/1/preferences", way="cards")
    scorer.sees("Tap the card of Anna")
    scorer.tap(scorer.seat(1), scorer.card("III"))
    scorer.say("rest")
    scorer.sees("Anna pays with the lowest card: III.")
    daemon.api.play("adjust 3 -1")
    scorer.sees("Carla pays a counter.")
    scorer.tap("Fix a card")
    scorer.tap(scorer.seat(1), "It was somebody else's", scorer.seat(2))
    scorer.sees("Bruno pays with the lowest card: III.")
    assert daemon.api.counters() == [3, 2, 2, 3]


def test_the_next_player_is_not_called_while_a_tavern_decides(daemon, new_phone):
    daemon.api.start(variant="campli")
    daemon.api.play("dealer 4")
    carla = new_phone()
    carla.tap(carla.seat(3), "Follow words")
    carla.page.evaluate("() => { navigator.vibrate = () => document.body.append('buzz') }")
    daemon.api.play("passo", "block XI")
    carla.sees("Wait for Bruno. If there is no swap, you speak next.")
    expect(carla.page.locator("body")).not_to_contain_text(re.compile("buzz|Your turn"))
    daemon.api.play("cover")
    carla.sees("Your turn.")
    carla.sees("buzz")


def test_a_latecomer_is_offered_the_regulars_who_are_not_playing(daemon, new_phone):
    daemon.api.game_won_by("Zeno", ("Zeno", "Anna"))
    daemon.api.start()
    phone = new_phone()
    phone.tap("Menu", "Players: arrive, leave, correct")
    expect(phone.page.locator("#regulars option")).to_have_attribute("value", "Zeno")


def test_a_second_phone_is_asked_and_the_first_is_told(scorer, new_phone):
    second = new_phone()
    second.tap("Keep score for everyone")
    second.sees("Another phone keeps score.")
    second.tap("Take over")
    scorer.sees("Another phone now keeps score.")
    scorer.tap(scorer.seat(1))
    scorer.sees("I keep my card")
    second.tap("Scorer", "Anna has a phone", "Take over")
    scorer.sees("Another phone has taken Anna's seat.")


def test_two_returns_fit_and_a_rematch_by_mistake_can_be_left(daemon, new_phone):
    rules = {"counters": 1, "all-out": "split", "buy-back": "flat"}
    daemon.api.start(stake=100, rules=rules)
    daemon.api.play("dealer 4")
    phone = new_phone()
    phone.tap("Keep score for everyone")
    phone.sees("Scorer")
    phone.tap(phone.seat(1), phone.seat(2))
    for seat in (1, 2):
        expect(phone.page.locator(f'[data-move="buyback {seat}"]')).to_be_in_viewport(ratio=1)
    daemon.api.play("showdown", "lose 3 4")
    expect(phone.page.locator(".seat.winner")).to_have_text(["Carla winner", "Dino winner"])
    phone.tap("Rematch", "Back to the last game", "Drop this game")
    phone.sees("Carla and Dino share the pool of €4.00!")


def test_back_closes_a_sheet_and_a_page_that_cannot_draw_takes_no_taps(daemon, scorer):
    scorer.tap("Menu", "Settings and other pages")
    scorer.sees("Other pages")
    scorer.page.go_back()
    expect(scorer.page.locator("dialog")).to_be_hidden()
    scorer.sees("Dino deals")

    scorer.page.evaluate("() => { Number.prototype.toFixed = () => { throw Error('broken') } }")
    daemon.api.play("sto")
    scorer.sees("Something went wrong on this page.")
    expect(scorer.page.locator("main button")).to_have_count(0)
    scorer.page.get_by_text("Load the page again").tap()
    scorer.sees("Anna: sto bene.")
    assert set(scorer.faults) == {"broken"}
    scorer.faults.clear()
