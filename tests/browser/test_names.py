"""Lists of names, on the organiser's page and in the lobby."""

from playwright.sync_api import expect

from tests.documents.test_roster import xlsx
from tests.documents.test_roster_left_out import hiding
from tests.support.browser import LAPTOP
from tests.support.client import UI
from tests.support.tournament import Organiser


def organising(daemon, new_phone, entered=()):
    organiser = Organiser(daemon.stranger.with_key(daemon.keys["host"]))
    organiser.open(list(entered), 4)
    host = new_phone(daemon.link("host") + "?host", **LAPTOP)
    host.page.goto(host.page.url.split("/host")[0] + "/tournament")
    return host


def tick(host, row):
    return host.page.get_by_label(f"Row {row}", exact=True)


def name(host, row):
    return host.page.get_by_label(f"Name in row {row}")


def test_choosing_a_column_keeps_the_ticks_and_edits(daemon, new_phone):
    host = organising(daemon, new_phone)
    people = [["Anna", "Ricci"], ["Brno", "Testa"], ["Carla", "Neri"], ["Elio", "Poli"]]
    book = hiding(xlsx([["Nome", "Casato"], *people]), 5)
    file = {"name": "iscritti.xlsx", "mimeType": "application/octet-stream", "buffer": book}
    host.page.get_by_label("Open a file (text").set_input_files(file)
    host.sees("1 row is hidden in the spreadsheet")
    expect(tick(host, 5)).not_to_be_checked()
    name(host, 3).fill("Bruno Testa")
    tick(host, 4).uncheck()
    tick(host, 5).check()

    host.tap("Casato")
    expect(name(host, 2)).to_have_value("Anna Ricci")
    host.tap("1. Nome")
    expect(name(host, 2)).to_have_value("Ricci")
    host.tap("Nome")
    expect(name(host, 5)).to_have_value("Poli Elio")
    with host.page.expect_request("**/files/entries") as sent:
        host.tap("Enter 3 names")
    assert sent.value.post_data_json["names"] == ["Ricci Anna", "Bruno Testa", "Poli Elio"]
    host.sees("3 entrants")


def test_only_the_sure_repeats_of_a_second_roster_are_unticked(daemon, new_phone):
    host = organising(daemon, new_phone, ["Anna Ricci", "Mario Rossi"])
    host.page.get_by_text("Enter more names").tap()
    roster = "Ricci Anna\nMaria Rossi\nUgo Ferri\nFerri Ugo\nLia Conti\nLIA CONTI"
    host.page.get_by_label("Paste or type").fill(roster)
    host.tap("Read these names")
    host.sees("Entered already, and would be added as namesakes: Ricci Anna")
    host.sees("Perhaps entered already, as Mario Rossi: Maria Rossi")
    tick(host, 3).uncheck()
    host.tap("Untick the repeated names")
    expect(host.button("Untick the repeated names")).to_have_count(0)
    assert [row for row in range(1, 7) if tick(host, row).is_checked()] == [2, 4, 5]


def test_the_lobby_reads_a_list_from_a_chat_and_asks_who_is_on_it(daemon, new_phone):
    phone = new_phone()
    phone.page.get_by_label("Players with no phone").fill("Ugo, Lia")
    phone.add_players("1. Anna Ricci ✅\n2. Marco Rossi 333 1234567\n3.")
    phone.sees_guests("Ugo", "Lia", "Anna Ricci", "Marco Rossi")
    guests = daemon.api.state()["lobby"]["guests"]
    assert daemon.api.post(f"{UI}/lobby/guests-like", name="marco").json == {
        "guests": [guests[3]["id"]]
    }
    phone.sit_down("Ricci Anna")
    phone.tap("Yes, I am Anna Ricci, in seat 3")
    phone.sees("Welcome, Anna Ricci. You have seat 3.")
