import pytest
from playwright.sync_api import expect


@pytest.mark.slow
def test_a_whole_game_on_three_phones_that_pass_the_code_along(daemon, new_phone):
    anna = new_phone()
    anna.add_players("1. Anna\n2. Bruno\n\n3. Carla\n")
    anna.page.get_by_label("Stake for each").fill("2,50")
    anna.page.get_by_text("House rules").tap()
    anna.page.get_by_label("Counters each").select_option("2")
    anna.sees("1 change")  # which moves the button below
    anna.tap("Start with 3 players", "Show the QR code")
    bruno = new_phone(anna.scanned())
    anna.tap("Close")
    bruno.tap(bruno.seat(2))
    bruno.tap("Show the QR code")
    carla = new_phone(bruno.scanned(), locale="it-IT")
    bruno.tap("Close")
    carla.tap(carla.seat(3))

    anna.tap("Enter the cards")
    for token in ("V", "Fool", "XV"):
        anna.tap(anna.card(token))
    carla.sees("Carla pesca la carta più alta (Cucù) e dà le carte.")

    anna.tap("Follow words")
    anna.say("passo")
    bruno.say("passo")
    carla.say("block XII")
    anna.sees("The card goes back to Anna, swap by swap: Bruno → Anna.")
    bruno.tap(bruno.card("Fool"))
    anna.tap(anna.card("III"))
    anna.sees("Bruno pays: the Matto counts as the lowest card, Anna's III. Bruno is out.")

    carla.say("sto")
    anna.sees("Carla: sto bene.")
    anna.sees("Bruno is out.", ".verdict")
    anna.say("passo")
    carla.tap(carla.card("X"))
    anna.tap(anna.seat(1))
    anna.tap(anna.card("Lion"))
    carla.say("sweep")
    bruno.sees("Carla wins the pool of €7.50!")
    carla.sees("Carla vince il piatto di 7,50 €!")

    carla.tap("Rivincita")
    bruno.sees("Carla deals")
    bruno.sees("Bruno", "top-bar")
    assert daemon.api.counters() == [2, 2, 2]


def test_a_number_of_players_is_enough_to_start(daemon, new_phone):
    phone = new_phone()
    phone.tap(*["Add"] * 5, "Start with 5 players")
    phone.tap(phone.seat(5))
    phone.sees("Seat 5 deals first.")


def test_seats_are_reordered_and_a_wrong_stake_loses_nothing(daemon, new_phone):
    phone = new_phone()
    phone.add_players("Anna; <b>Bruno</b>, Carla")
    phone.page.get_by_label("Stake for each").fill("1.000")
    phone.tap("Move seat 3 up", "Start with 3 players")
    phone.sees("Cannot read “1.000” as an amount.")
    phone.page.get_by_label("Stake for each").fill("1")
    phone.tap("Start with 3 players")
    phone.tap(phone.seat(3))
    phone.sees("<b>Bruno</b> deals first.")


def test_an_ordinary_showdown_takes_three_taps_and_one_card_can_be_corrected(daemon, scorer):
    scorer.say("showdown")
    scorer.sees("Tap the card of Anna")
    scorer.tap(scorer.seat(3))
    scorer.tap(scorer.card("Pail"))
    scorer.say("rest")
    scorer.sees("Carla pays with the lowest card: Pail.")
    scorer.tap("Fix a card")
    scorer.tap(scorer.seat(2))
    scorer.tap(scorer.card("Mask"))
    scorer.sees("Bruno pays with the lowest card: Mask.")
    assert daemon.api.counters() == [3, 2, 3, 3]


def test_a_sloppy_table_is_put_right(daemon, scorer):
    scorer.tap("Turn")
    scorer.tap(scorer.seat(3))
    scorer.sees("The turn goes to Carla.")
    scorer.tap("Menu", "Put the counters right", "One counter less for Bruno")
    scorer.sees("Bruno pays a counter.")
    scorer.tap("Menu", "Misdeal")
    scorer.sees("Bruno gets back the counter paid in this hand.")
    scorer.tap("Deal again")
    scorer.sees("Misdeal: Dino deals again.")
    assert daemon.api.counters() == [3, 3, 3, 3]


def test_an_exhausted_card_says_who_claimed_it(daemon, scorer):
    daemon.api.play("showdown", "show 2=V 3=V")
    expect(scorer.card("V")).to_contain_text("BrunoCarla")
    scorer.tap(scorer.card("V"))
    scorer.sees("No V is left: Bruno and Carla showed every one.")


def test_a_phone_that_lost_the_box_says_so_sends_nothing_late_and_catches_up(daemon, new_phone):
    daemon.api.start()
    daemon.api.play("dealer 4")
    anna = new_phone()
    anna.tap(anna.seat(1))
    anna.tap("Follow words")
    anna.sees("Your turn.")
    anna.context.set_offline(True)
    anna.sees("Not connected to the table.")
    anna.say("passo")
    anna.sees("that tap did not count")
    daemon.stop()
    daemon.start()
    state = daemon.api.play("showdown", "lose 2")
    anna.context.set_offline(False)
    anna.sees("Bruno pays.")
    anna.sees("Anna", "top-bar")
    assert daemon.api.state() == state


def test_a_tap_held_up_on_its_way_never_lands_in_a_later_hand(daemon, scorer):
    daemon.api.play("showdown")
    held = []
    scorer.page.route("**/card", lambda route: held.append(route))
    with scorer.page.expect_request("**/card"):
        scorer.tap(scorer.card("I"))
    state = daemon.api.play("lose 2", "showdown")
    scorer.sees("Tap the card of Bruno")
    held[0].continue_()
    scorer.sees("The table had moved on")
    assert daemon.api.state() == state
