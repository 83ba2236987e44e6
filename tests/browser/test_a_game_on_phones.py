from playwright.sync_api import expect

LONG_NAMES = [f"Annamaria Di Giovannantonio {chr(65 + seat)}" for seat in range(20)]


def test_a_whole_basic_game_on_three_phones_that_pass_the_code_along(daemon, new_phone):
    anna = new_phone()
    anna.tap("Basic")
    anna.paste("Seat 1", "1. Anna\n2. Bruno\n\n3. Carla\n")
    anna.page.get_by_label("Stake for each").fill("2,50")
    anna.page.get_by_text("House rules").tap()
    anna.page.get_by_label("Counters each").select_option("2")
    anna.tap("Start with 3 players", "Show the QR code")
    bruno = new_phone(anna.scanned())
    anna.tap("Close")
    bruno.seat(2).tap()
    bruno.tap("Show the QR code")
    carla = new_phone(bruno.scanned(), locale="it-IT")
    bruno.tap("Close")
    carla.seat(3).tap()

    anna.tap("Enter the cards")
    for token in ("V", "Fool", "XV"):
        anna.card(token).tap()
    carla.sees("Carla pesca la carta più alta (Cucù) e dà le carte.")

    anna.say("passo")
    bruno.say("passo")
    carla.say("block XII")
    anna.sees("The card goes back to Anna, swap by swap: Bruno → Anna.")
    bruno.card("Fool").tap()
    anna.card("III").tap()
    anna.sees("Bruno pays: the Fool counts as the lowest card, Anna's III. Bruno is out.")

    carla.say("sto")
    anna.sees("Carla: sto bene.")
    anna.sees("Bruno is out.", ".verdict")
    anna.say("passo", "sto")
    carla.card("X").tap()
    anna.seat(1).tap()
    anna.card("Lion").tap()
    bruno.sees("Carla wins the pool of €7.50!")
    carla.sees("Carla vince il piatto di 7,50 €!")

    carla.tap("Rivincita")
    bruno.sees("Tap who drew highest")
    bruno.sees("Bruno", "top-bar")
    assert daemon.api.counters() == [2, 2, 2]


def test_a_number_of_players_is_enough_to_start(daemon, new_phone):
    phone = new_phone()
    phone.tap("One player more", "Start with 5 players")
    phone.seat(5).tap()
    phone.sees("Seat 5 deals first.")


def test_seats_are_reordered_and_a_wrong_stake_loses_nothing(daemon, new_phone):
    phone = new_phone()
    phone.paste("Seat 1", "Anna; <b>Bruno</b>, Carla")
    phone.page.get_by_label("Stake for each").fill("1.000")
    phone.tap("Move seat 3 up", "Start with 3 players")
    phone.sees("Cannot read “1.000” as an amount.")
    phone.page.get_by_label("Stake for each").fill("1")
    phone.tap("Start with 3 players")
    phone.seat(3).tap()
    phone.sees("<b>Bruno</b> deals first.")


def test_an_ordinary_showdown_takes_three_taps_and_one_card_can_be_corrected(daemon, scorer):
    scorer.say("showdown")
    scorer.sees("Tap the card of Anna")
    scorer.seat(3).tap()
    scorer.card("Pail").tap()
    scorer.say("rest")
    scorer.sees("Carla pays with the lowest card: Pail.")
    scorer.tap("Fix a card")
    scorer.seat(2).tap()
    scorer.card("Mask").tap()
    scorer.sees("Bruno pays with the lowest card: Mask.")
    assert daemon.api.counters() == [3, 2, 3, 3]


def test_a_sloppy_table_is_put_right(daemon, scorer):
    scorer.seat(3).tap()
    scorer.sees("The turn goes to Carla.")
    scorer.tap("Counters", "One counter less for Bruno")
    scorer.sees("Bruno pays a counter.")
    scorer.say("redeal")
    scorer.sees("Misdeal: Dino deals again.")
    assert daemon.api.counters() == [3, 3, 3, 3]


def test_an_exhausted_card_says_who_claimed_it(daemon, scorer):
    daemon.api.play("showdown", "show 2=V 3=V")
    expect(scorer.card("V")).to_contain_text("BrunoCarla")
    scorer.card("V").tap()
    scorer.sees("No V is left: Bruno and Carla showed every one.")


def test_with_tracking_off_only_the_showdown_is_entered(daemon, scorer):
    scorer.say("sto")
    scorer.tap("Menu")
    scorer.page.get_by_label("Track turns").tap()
    scorer.tap("Close")
    scorer.sees("tap who has the lowest")
    scorer.seat(2).tap()
    scorer.card("I").tap()
    scorer.say("rest")
    scorer.sees("Bruno pays with the lowest card: I.")


def test_a_phone_that_lost_the_box_says_so_sends_nothing_late_and_catches_up(daemon, new_phone):
    daemon.api.start()
    daemon.api.play("dealer 4")
    anna = new_phone()
    anna.seat(1).tap()
    anna.sees("Anna", "top-bar")
    anna.context.set_offline(True)
    anna.sees("Not connected to the table.")
    anna.say("passo")
    anna.sees("that tap did not count")
    daemon.stop()
    daemon.start()
    state = daemon.api.play("showdown", "lose 2")
    anna.context.set_offline(False)
    anna.sees("Bruno pays, as the table says.")
    anna.sees("Anna", "top-bar")
    assert daemon.api.state() == state


def test_a_tap_held_up_on_its_way_never_lands_in_a_later_hand(daemon, scorer):
    daemon.api.play("showdown")
    held = []
    scorer.page.route("**/moves", lambda route: held.append(route))
    with scorer.page.expect_request("**/moves"):
        scorer.card("I").tap()
    state = daemon.api.play("lose 2", "showdown")
    scorer.sees("Tap the card of Bruno")
    held[0].continue_()
    scorer.sees("The table had moved on")
    assert daemon.api.state() == state


def test_twenty_long_names_fit_a_small_phone_with_every_seat_in_reach(daemon, new_phone):
    daemon.api.start(LONG_NAMES)
    daemon.api.play("dealer 20", "showdown", "show 1=I", "rest", "passo")
    phone = new_phone()
    phone.tap("Keep score for everyone")
    phone.sees("Scorer")
    seats = [phone.seat(seat).bounding_box() for seat in range(1, 21)]
    assert phone.page.evaluate("document.documentElement.scrollWidth") == 360
    assert min(min(box["width"], box["height"]) for box in seats) >= 44
    lowest = max(box["y"] + box["height"] for box in seats)
    assert lowest <= phone.page.locator(".dock").bounding_box()["y"]
    assert len(set(phone.page.locator(".seat .name").all_inner_texts())) == 20
