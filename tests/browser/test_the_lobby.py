"""One lobby, on two phones and the board."""

from playwright.sync_api import expect

from tests.support.browser import FULL_TABLE, TELEVISION
from tests.support.client import UI

STAKE = "Stake for each"
# Whether every name is on at most two lines in its button, and the page fits the screen.
NAMES_FIT = """() => document.documentElement.scrollWidth <= innerWidth &&
  [...document.querySelectorAll(".guest")].every(
    (guest) => guest.scrollWidth <= guest.clientWidth &&
      guest.offsetHeight < 3 * parseFloat(getComputedStyle(guest).fontSize))"""


def hold_next(phone, action):
    """The phone's next such edit waits on its way, until the result is called."""
    held = []
    phone.page.route(f"**/lobby/{action}", lambda route: held.append(route), times=1)

    def let_go():
        while not held:
            phone.page.evaluate("0")
        held[0].continue_()

    return let_go


def test_whoever_taps_start_begins_the_game_that_every_screen_shows(daemon, new_phone):
    anna, bruno = new_phone(), new_phone()
    board = new_phone(daemon.link("watch") + "?board", **TELEVISION)
    anna.add_players("Anna; <b>Bruno</b>, Carla")
    anna.tap("Move seat 3 up", "Lu Stù")
    anna.page.get_by_label(STAKE).press_sequentially("5,5")
    bruno.sees_guests("Anna", "Carla", "<b>Bruno</b>")
    expect(bruno.page.get_by_label(STAKE)).to_have_value("5.50")
    bruno.tap(bruno.page.get_by_text("House rules"))
    bruno.page.get_by_label("Counters each").select_option("1")
    anna.sees("1 change")
    expect(anna.page.get_by_label(STAKE)).to_have_value("5,5")
    board.sees("Lu Stù · €5.50 each")
    board.sees("Counters each: 1")
    expect(board.page.locator(".name")).to_have_text(["Anna", "Carla", "<b>Bruno</b>"])

    bruno.page.get_by_label(STAKE).fill("5")
    expect(anna.page.get_by_label(STAKE)).to_have_value("5.00")
    bruno.tap("Start with 3 players")
    board.sees("The draw")
    state = daemon.api.state()
    assert (state["variant"], state["stake"], state["rules"]["counters"]) == ("lu-stu", 500, 1)


def test_start_follows_this_phones_typing_and_no_refused_or_unseen_stake(daemon, new_phone):
    daemon.api.post(f"{UI}/lobby/add", names=["Anna", "Bruno"])
    anna = new_phone()
    stake = anna.page.get_by_label(STAKE)
    stake.press_sequentially("1.000")
    anna.tap("Start with 2 players")
    anna.sees("Cannot read “1.000” as an amount.", ".toast")
    expect(stake).to_have_value("1.000")

    # Somebody else gets in first, and Anna's own edit, to the same value, changes nothing.
    let_go = hold_next(anna, "terms")
    stake.fill("2")
    anna.tap("Start with 2 players")
    daemon.api.post(f"{UI}/lobby/terms", variant="lu-stu", stake="2")
    with anna.page.expect_response("**/lobby/start") as started:
        let_go()
    assert started.value.json()["error"] == "lobby-changed"

    let_go = hold_next(anna, "terms")
    stake.fill("3")
    stake.press_sequentially("0")
    anna.tap("Start with 2 players")
    let_go()
    anna.page.locator(".lobby").wait_for(state="detached")
    assert daemon.api.state()["stake"] == 3000


def test_one_phone_starts_the_first_game_of_two_nights(daemon, new_phone):
    phone = new_phone()
    phone.tap("Add", "Add", "Add", "Start with 3 players")
    phone.sees("The draw")
    daemon.api.post(f"{UI}/close-night")
    phone.tap("Add", "Add", "Start with 2 players")
    phone.sees("The draw")


def test_a_guests_slip_costs_nobody_else_anything(daemon, new_phone):
    daemon.api.start(variant="campli")
    daemon.api.play("abandon")
    anna, bruno = new_phone(), new_phone()
    anna.tap("New game")
    anna.page.get_by_label("Players with no phone").press_sequentially("Elena\n")
    bruno.tap("Remove seat 3")
    anna.sees_guests("Anna", "Bruno", "Dino", "Elena")
    anna.tap("Put back Carla", anna.guest(5))
    anna.page.keyboard.type("Ele")
    bruno.tap("Move seat 5 up", "Back")
    bruno.sees("New game")
    expect(bruno.button("Rematch")).to_have_count(0)
    anna.sees_guests("Anna", "Bruno", "Carla", "Elena", "Dino")
    anna.page.keyboard.type("onora\n")
    bruno.tap("New game")
    bruno.sees_guests("Anna", "Bruno", "Carla", "Eleonora", "Dino")


def test_a_guest_says_who_they_are_and_can_take_it_back(daemon, new_phone):
    daemon.api.post(f"{UI}/lobby/add", names=["Nicolò", ""])
    first, second = new_phone(), new_phone()
    first.sit_down("nicolo")
    first.tap("Yes, I am Nicolò, in seat 1")
    first.sees("Welcome, Nicolò. You have seat 1.")
    first.tap("That's not me")
    first.sit_down("Nicolò")
    first.tap("No, give me a new seat")
    first.page.get_by_label("A note to tell them apart").fill("from Teramo")
    first.tap("Save")
    first.sees("You have seat 3.")

    second.tap("Seat 2 is me")
    second.page.keyboard.type("Ugo\n")
    second.sees("Welcome, Ugo. You have seat 2.")
    second.sees_guests("Nicolò", "Ugo", "Nicolò (from Teramo)")
    first.tap("That's not me")
    second.sees_guests("Nicolò", "Ugo")


def test_the_lobby_has_room_for_twenty_whole_names_and_uses_a_wide_screen(daemon, new_phone):
    daemon.api.start(FULL_TABLE[:2], variant="lu-stu")
    daemon.api.play("abandon")
    daemon.api.post(f"{UI}/lobby/add", names=FULL_TABLE[2:])
    phone = new_phone()
    phone.sees_guests(*FULL_TABLE)
    assert phone.page.evaluate(NAMES_FIT)
    expect(phone.page.locator(".variants button").first).to_have_text("Lu Stù")
    expect(phone.page.locator(".packs")).to_be_hidden()
    for width, height in ((640, 360), (768, 1024)):
        phone.page.set_viewport_size({"width": width, "height": height})
        assert phone.page.evaluate(NAMES_FIT)
        assert phone.page.locator(".lobby").bounding_box()["width"] == width
        expect(phone.button("Lu Stù")).to_be_in_viewport()
