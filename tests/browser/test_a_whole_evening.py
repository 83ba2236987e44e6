import signal

import pytest
from playwright.sync_api import expect

from tests.support.browser import LAPTOP


def lowest(phone, seat, says):
    phone.say("showdown")
    phone.sees("Tap the card of")
    phone.tap(phone.seat(seat))
    phone.tap(phone.card("I"))
    phone.say("rest")
    phone.sees(says)


@pytest.mark.slow
def test_three_games_a_latecomer_a_leaver_a_rewind_a_restart_and_the_settlement(daemon, new_phone):
    daemon.api.post("/ui/tables/1/preferences", way="words")
    phone = new_phone()
    board = new_phone(daemon.link("watch") + "?board", **LAPTOP)
    phone.add_players("Anna, Brno, Carla")
    phone.page.get_by_label("Stake for each").fill("2,50")
    phone.page.get_by_label("Share of each pool").fill("10")
    phone.page.get_by_text("House rules").tap()
    phone.page.get_by_label("Counters each").select_option("1")
    phone.page.get_by_label("Save these rules as").fill("Quick")
    phone.tap("Save")
    phone.sees("Forget “Quick”")
    phone.tap("Start with 3 players")
    phone.tap(phone.seat(3))
    phone.tap("Menu", "Players: arrive, leave, correct")
    phone.page.get_by_label("Name at seat 2").fill("Bruno")
    phone.page.keyboard.press("Enter")
    phone.tap(phone.page.get_by_text("Brno is really spelt Bruno"))
    board.sees("Bruno")
    phone.tap("Close")
    lowest(phone, 2, "Bruno is out.")
    lowest(phone, 3, "Carla is out.")
    phone.say("sweep")
    phone.sees("Anna wins the pool of €6.75!")

    phone.tap("Rematch")
    phone.tap("Menu", "Players: arrive, leave, correct")
    phone.page.get_by_label("A latecomer's name").fill("Dino")
    phone.tap("Let them in")
    board.sees("Dino joins the game.")
    phone.tap("Carla leaves")
    phone.tap(phone.page.get_by_text("And the stake stays in the pool"))
    board.sees("Carla leaves, and the stake stays")
    phone.tap("Close")
    lowest(phone, 4, "Dino is out.")
    phone.tap("Menu", "The story of this game")
    phone.page.get_by_label("Go back to before this: The cards are down.").tap()
    board.sees("Taken back: The cards are down.")
    lowest(phone, 1, "Anna is out.")

    daemon.stop(signal.SIGKILL)
    board.sees("Not connected")
    daemon.start()
    phone.tap("Go on")
    expect(phone.page.locator(".question")).to_have_count(0)
    lowest(phone, 2, "Dino wins the pool of €9.00!")
    board.sees("Dino wins the pool")

    phone.tap("New game")
    phone.tap(phone.guest(2))
    phone.page.keyboard.type("Carla\n")
    phone.tap(phone.page.get_by_text("Carla takes the place of Bruno"))
    board.sees("Carla")
    phone.tap("Start with 3 players")
    lowest(phone, 1, "Anna is out.")
    lowest(phone, 3, "Dino is out.")
    phone.say("sweep")
    phone.sees("Carla wins the pool of €6.75!")
    phone.tap("Tonight's account", "Close the night", "Close the night")
    board.sees("Waiting for a game")
    assert phone.page.locator(".ledger li").all_text_contents() == [
        "Bruno gives Dino€4.00",
        "Bruno gives the club€1.00",
        "Anna gives the club€0.75",
        "Carla gives the club€0.75",
        "Dino+€4.00",
        "The club+€2.50",
        "Anna−€0.75",
        "Carla−€0.75",
        "Bruno−€5.00",
    ]


def test_the_board_shows_the_code_only_with_the_tables_key_and_keeps_a_video_playing(
    daemon, new_phone
):
    daemon.api.start()
    watcher = new_phone(daemon.link("watch") + "?board", **LAPTOP)
    watcher.sees("The draw")
    assert watcher.page.locator("table-code").count() == 0
    expect(watcher.page.locator("video")).to_have_js_property("paused", False)
    assert new_phone(daemon.link() + "?board", **LAPTOP).scanned() == daemon.link()


def test_a_newcomer_is_told_what_to_do_and_can_watch_a_game_that_is_not_kept(daemon, scorer):
    scorer.say("passo", "block XIII")
    scorer.sees("Bruno has the Horse: Anna, ask Carla.", "[aria-live]")
    scorer.tap("Guide")
    scorer.sees("Their card goes back to whoever first passed it")
    before = daemon.api.get("/ui/club/nights").json, daemon.api.state()
    scorer.page.get_by_text("Watch a game play itself").tap()
    scorer.sees("Pool €4.00")
    assert (daemon.api.get("/ui/club/nights").json, daemon.api.state()) == before


def test_the_host_erases_a_name_from_the_seasons_page(daemon, new_phone):
    daemon.api.game_won_by("<i>Ugo</i>", ["<i>Ugo</i>", "Anna"])
    host = new_phone(daemon.link("host") + "?host")
    host.page.get_by_role("link", name="The season").tap()
    host.page.get_by_text("1. <i>Ugo</i>").tap()
    host.tap("Erase this name")
    host.tap("Erase")
    host.sees("1. Anna")
