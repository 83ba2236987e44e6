"""The guided game and the guide's chances, on a phone."""

from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from tests.browser.test_accessibility import Audit


def open_lesson(new_phone, variant, **options):
    phone = new_phone(**{"reduced_motion": "reduce"} | options)
    phone.page.clock.install()
    phone.page.goto(urljoin(phone.page.url, f"/learn?variant={variant}"))
    phone.page.locator("[data-step]").first.wait_for()
    phone.page.clock.pause_at(phone.page.evaluate("Date.now() / 1000 + 5"))
    return phone


def take(phone, *steps):
    for step in steps:
        phone.page.locator(f'[data-step="{step}"]').tap()
        phone.page.clock.run_for(600)


def play_through(phone):
    """Passes whenever it can, and returns all that it was told."""
    told = []
    while "restart" not in (steps := offered(phone)):
        if "next" in steps:
            told.append(phone.page.locator("lesson-story").inner_text())
        take(phone, steps[-1])
    return " ".join(told)


def offered(phone):
    return phone.page.locator("[data-step]").evaluate_all("all => all.map((b) => b.dataset.step)")


@pytest.mark.parametrize(
    ("variant", "locale", "heard"),
    [
        ("campli", "en-GB", ["Bum! Bruno shows Bum", "the Matto counts as", "the pool is yours"]),
        ("kille", "it-IT", ["Husar hugger!", "Carla: nöjd", "il piatto è tuo"]),
    ],
)
def test_a_newcomer_plays_the_lesson_and_the_real_game_is_untouched(
    daemon, new_phone, variant, locale, heard
):
    daemon.api.start()
    before = daemon.api.play("dealer 4")

    told = play_through(open_lesson(new_phone, variant, locale=locale))

    assert [words for words in heard if words not in told] == []
    after = daemon.api.state()
    assert [key for key in ("game", "seats", "turn", "legal") if after[key] != before[key]] == []


def test_the_others_speak_one_at_a_time_and_a_double_tap_counts_once(new_phone):
    phone = open_lesson(new_phone, "campli", reduced_motion="no-preference")
    story = phone.page.locator("lesson-story")
    take(phone, "sto")
    expect(story).to_contain_text("Anna: sto bene.")
    expect(story).not_to_contain_text("Bruno: sto bene.")
    phone.page.clock.run_for(3000)
    expect(phone.seat(2).get_by_role("img", name="face down")).to_be_visible()

    button = phone.page.locator('[data-step="turn-over"]').bounding_box()
    for _ in range(2):
        phone.page.touchscreen.tap(button["x"] + button["width"] - 20, button["y"] + 20)

    expect(story).to_contain_text("Anna pays with the lowest card: I.")
    expect(phone.seat(1).get_by_role("img", name="2 counters")).to_be_visible()
    phone.page.clock.run_for(600)
    take(phone, "again")
    expect(phone.seat(1).get_by_role("img", name="3 counters")).to_be_visible()


def test_the_guide_gives_the_chances_and_leads_to_an_accessible_lesson(daemon, new_phone):
    daemon.api.start(variant="campli")
    phone = new_phone(reduced_motion="reduce")
    phone.page.goto(urljoin(phone.page.url, "/tables/1#guide"))
    phone.page.get_by_text("Should I pass this card?").tap()
    chance = phone.page.get_by_role("row").filter(has=phone.page.get_by_text("V", exact=True))
    expect(chance).to_contain_text("19.4%")
    phone.page.locator("dialog").get_by_label("Players").select_option("2")
    expect(chance).to_contain_text("59.0%")

    phone.page.locator("dialog").get_by_role("link", name="Learn in three minutes").tap()
    phone.tap(phone.page.locator('[data-step="sto"]'), "Turn the cards over")
    audit = Audit(phone, "en")
    audit.check('[data-step="next"]')
    assert audit.found == set()
