"""Two nights of a club, on the scorer's phone and the host's."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

PLAYERS = "Players: arrive, leave, correct"


def choose(phone, text):
    phone.tap(phone.page.locator("dialog[open]").get_by_text(text))


def type_into(phone, label, text):
    phone.page.get_by_label(label, exact=True).fill(text)
    phone.page.keyboard.press("Enter")


def ledger(phone):
    return phone.page.locator(".ledger li")


@pytest.mark.slow
def test_two_nights_are_right_to_the_cent_and_are_shared(daemon, new_phone):
    api, phone = daemon.api, new_phone()

    # The first night has two Marcos, a latecomer and a leaver.
    phone.add_players("Anna, Marco, Ugo, Marco")
    type_into(phone, "A note to tell them apart", "from Teramo")
    expect(phone.guest(4)).to_have_text("Marco (from Teramo)")
    phone.page.get_by_label("Stake for each").fill("2,35")
    phone.page.get_by_label("Share of each pool").fill("10")
    phone.page.get_by_text("House rules").tap()
    phone.page.get_by_label("Counters each").select_option("1")
    phone.sees("1 change")  # which moves the button below
    phone.tap("Start with 4 players")
    phone.tap(phone.seat(1))
    phone.sees("Marco (from Teramo)", '[data-seat="4"]')
    phone.tap("Menu", PLAYERS)
    phone.page.get_by_label("A latecomer's name").fill("Zoe")
    phone.tap("Let them in", "Ugo leaves")
    choose(phone, "And the stake stays in the pool")
    expect(phone.button("Ugo leaves")).to_be_disabled()
    phone.tap("Close")
    api.play("showdown", "lose 1 2 5", "sweep")
    phone.sees("Marco (from Teramo) wins the pool of €10.58!")
    phone.tap("Tonight's account", "Close the night", "Close the night")
    phone.sees("Marco (from Teramo)+€8.23")
    phone.tap("Close")

    # On the second, the page asks which Marco has come, and Ugo is misspelt.
    phone.add_players("anna, Marco, Uga, Zoe")
    choose(phone, "Marco (from Teramo)")
    choose(phone, "Somebody new, called Uga")
    phone.tap("Start with 4 players", "Menu", PLAYERS, "Zoe leaves")
    choose(phone, "And takes the stake back")
    expect(phone.button("Zoe leaves")).to_be_disabled()
    phone.tap("Close")
    api.play("dealer 1", "showdown", "lose 2 3", "sweep")
    phone.tap("Rematch", "Menu", PLAYERS)
    type_into(phone, "Name at seat 3", "Ugo")
    choose(phone, "Uga was Ugo all along")
    phone.sees("Ugo+1 game−€2.35")
    phone.tap("Yes, do it")
    expect(phone.page.get_by_label("Name at seat 3")).to_have_value("Ugo")
    api.play("showdown", "lose 1 3", "sweep")

    # The host voids its last game.
    host = new_phone(daemon.link("host") + "?host")
    host.page.get_by_role("link", name="The season").tap()
    host.page.locator('[href="#night=2"]').tap()
    host.page.get_by_text("Game 2").tap()
    host.sees("Counters", ".chart:visible")
    host.tap("Void this game")
    host.sees("Marco (from Teramo)−1 game, −1 win−€4.00")
    host.tap("Yes, do it")
    expect(ledger(host)).to_have_text(
        [
            *("Marco (from Teramo) gives Anna€2.35", "Ugo gives Anna€1.65"),
            *("Ugo gives the club€0.70", "Anna+€4.00", "The club+€0.70"),
            *("Marco (from Teramo)−€2.35", "Ugo−€2.35"),
        ]
    )

    host.page.get_by_text("Share this night").tap()
    shared = "/ui/club/share/night?number=2"
    expect(host.page.get_by_role("textbox")).to_have_value(api.get(shared).json["text"])
    host.tap("Copy the text")
    host.sees("Copied.")
    with host.page.expect_download() as saved:
        host.page.get_by_text("Save the picture").tap()
    picture = Image.open(io.BytesIO(saved.value.path().read_bytes()))
    assert (picture.format, picture.width) == ("PNG", 1080)
    assert len(picture.convert("L").getcolors()) > 100  # it has lettering

    host.page.get_by_role("link", name="Back", exact=True).tap()
    host.sees("The club€1.87")
    expect(host.page.locator("tbody th")).to_have_text(
        ["1. Anna", "1. Marco (from Teramo)", "3. Marco", "3. Zoe", "3. Ugo"]
    )
    host.page.get_by_text("1. Marco (from Teramo)").tap()
    host.sees("Balance+€5.88")
