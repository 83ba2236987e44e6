"""A club's secretary brings last month in, and reads the league."""

from playwright.sync_api import expect

from tests.support.history import (
    balances,
    ids,
    import_sheet,
    night,
    ok,
    places,
    read_sheet,
    type_in,
)

SHEET = """Data;Partita;Giocatore;Posto;Posta
06/11/2026;1;Rossi Anna;1°;2,50
06/11/2026;1;Bruno;2°;2,50
06/11/2026;1;Carla;3°;2,50
"""


def test_a_sheet_and_a_game_come_in_and_a_debt_is_marked(host, open_club):
    ok(type_in(host, "2026-10-30", "Bruno", "Anna Rossi"))
    phone = open_club("#results")
    page = phone.page

    file = {"name": "novembre.csv", "mimeType": "text/csv", "buffer": SHEET.encode()}
    page.get_by_label("Choose the spreadsheet").set_input_files(file)
    phone.tap("6 November 2026")
    phone.sees("1 new game")
    expect(phone.button("Import")).to_be_disabled()
    phone.tap(page.get_by_role("button", name="Who is this?"), "Anna Rossi", "Import")
    expect(page.locator("tbody th")).to_have_text(["1. Anna Rossi", "1. Bruno", "3. Carla"])
    phone.tap("Nights")
    expect(page.locator("th[aria-sort]")).to_have_text("Nights")
    phone.tap("Nights")
    expect(page.locator("tbody th").first).to_have_text("3. Carla")

    phone.tap(page.locator('[href="#night=2"]'), "Mark a debt as not paid")
    phone.tap(page.get_by_role("button", name="Carla gives Anna Rossi"), "Yes, do it")
    phone.sees("Unpaid, and carried into the next night")
    phone.tap(page.get_by_role("link", name="Add a game played on paper"), "Carla")
    page.get_by_label("Somebody else's name").fill("Ugo")
    phone.tap("Add", "They finished in this order", "Add the game", "Yes, do it")
    expect(page.get_by_label("Place of Ugo")).to_have_value("0")  # ready for the next game
    assert places(host, 2)[1] == {"Carla": 1, "Ugo": 2}
    assert (len(ids(host)), len(night(host, 2)["unpaid"])) == (4, 1)
    assert balances(host, 2)["Anna Rossi"] == 500


def test_a_game_that_looks_like_one_here_comes_in_only_if_the_host_says_so(host, open_club):
    ok(type_in(host, "2026-11-13", "Anna Rossi", "Bruno", "Carla"))
    phone = open_club("#results")
    page, sheet = phone.page, SHEET.replace("06/11", "13/11")
    file = {"name": "novembre.csv", "mimeType": "text/csv", "buffer": sheet.encode()}
    page.get_by_label("Choose the spreadsheet").set_input_files(file)
    phone.tap(page.get_by_role("button", name="Who is this?"), "Anna Rossi")
    phone.sees("The game at row 2 is left out")
    expect(phone.button("Import")).to_be_disabled()
    phone.tap(page.get_by_text("may be here already"), page.get_by_role("switch"))
    phone.sees("1 new game")
    phone.tap("Import")
    phone.sees("1 game was imported.")
    assert places(host) == [{"Anna Rossi": 1, "Bruno": 2, "Carla": 3}] * 2


def test_an_answer_still_counts_once_it_has_shown_a_game_to_be_imported(host, open_club):
    first = "Data;Giocatore;Posto\n13/11/2026;Anna Rossi;1\n13/11/2026;Bruno Neri;2\n"
    ok(import_sheet(host, ok(read_sheet(host, first.encode()))))
    respelt = first.replace("Anna Rossi", "Rossi Anna").replace("Bruno Neri", "Neri Bruno")
    sheet = respelt + "20/11/2026;Ugo;1\n20/11/2026;Zoe;2\n"
    phone = open_club("#results")
    file = {"name": "novembre.csv", "mimeType": "text/csv", "buffer": sheet.encode()}
    phone.page.get_by_label("Choose the spreadsheet").set_input_files(file)
    phone.tap(phone.page.get_by_role("button", name="Rossi Anna"), "Anna Rossi")
    phone.sees("1 new game")
    phone.tap(phone.page.get_by_role("button", name="Neri Bruno"), "Bruno Neri")
    phone.sees("1 game was imported before")
    phone.tap("Import")
    phone.sees("1 game was imported.")
    assert len(places(host)) == 1
