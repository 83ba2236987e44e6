"""The end of a night, on the board and on a phone. The link to WhatsApp is never followed."""

from urllib.parse import quote

from playwright.sync_api import expect

from tests.support.browser import FULL_TABLE, Phone
from tests.support.client import UI
from tests.support.history import CLUB, correct, ok

FITS = """() => [document.documentElement, document.querySelector(".recap")]
  .every((one) => one.scrollHeight <= one.clientHeight && one.scrollWidth <= one.clientWidth)"""


def test_the_recap_shows_from_the_closing_until_somebody_sits_down(browser, served, api, host):
    games = [api.game_won_by(name, FULL_TABLE[:8], stake=100)["game"] for name in FULL_TABLE[:8]]
    link = f"http://127.0.0.1:{api.port}/join/{served.keys['table']}"
    board = Phone(browser, f"{link}?board", viewport={"width": 1280, "height": 720})
    phone = Phone(browser, link)
    with board.context, phone.context:
        phone.sees("wins the pool")
        ok(api.post(f"{UI}/close-night"))
        board.sees("Massimiliano Verdi and Pierfrancesco Neri")
        expect(board.page.locator("table-code svg")).to_be_in_viewport(ratio=1)
        assert board.page.evaluate(FITS)
        assert "€" not in board.page.inner_text("main")

        ok(correct(host, "void", game=games[-1]))
        board.sees("Alessandra Conti and Massimiliano Verdi")
        text = quote(api.get(f"{CLUB}/share/night?number=1").json["text"].strip(), safe="!'()*")
        send = phone.page.get_by_role("link", name="Send on WhatsApp")
        expect(send).to_have_attribute("href", f"https://wa.me/?text={text}")

        phone.sit_down("Zoe")
        board.sees("Zoe")
        expect(send).to_have_count(0)
    assert board.faults + phone.faults == []
