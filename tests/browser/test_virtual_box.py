from playwright.sync_api import expect

from tests.support.browser import LAPTOP


def test_a_laptop_is_a_whole_box_by_mouse_touch_and_keyboard(daemon, new_phone):
    box = new_phone(daemon.link() + "?box", **LAPTOP)
    page = box.page
    box.sees("Campli, 6 seats.")
    page.locator('[data-button="undo"]').click()
    box.sees("5 seats.")
    page.keyboard.down("s")
    box.sees("Does Seat 1 deal?")
    page.keyboard.up("s")
    page.locator('[data-button="sto"]').tap()
    box.sees("Seat 1 deals first.")
    page.keyboard.press("p")
    page.keyboard.press("4")
    box.sees("Seat 3 shows Bum: Seat 2 pays a counter.")
    assert daemon.api.counters() == [3, 2, 3, 3, 3]
    expect(page.locator('[data-light="808080"]')).to_have_count(3)  # the dealer's counters
    assert box.scanned() == daemon.link()
