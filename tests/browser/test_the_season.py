"""The season's page: its names, its counts and what it shares."""

import pytest
from playwright.sync_api import expect

from tests.support.client import UI
from tests.support.history import CLUB, correct, ok
from tests.support.tournament import entrants


def link(phone, name):
    return phone.page.get_by_role("link", name=name)


def test_nights_and_currencies_are_told_apart_and_sharing_follows_count_from(
    served, api, host, open_club
):
    for unit in ("euro", "USD", "NOK"):
        api.post(f"{UI}/close-night")
        api.game_won_by("Anna", ["Anna", "Bruno"], stake=1000, share=10, unit=unit)
    ok(correct(host, "season"))
    api.game_won_by("Anna", ["Anna", "Bruno"], stake=1000, share=10, unit="SEK")
    dated = "UPDATE nights SET date = iif(number > 1, '2026-03-08', '2026-03-01')"
    moved = ", table_id = number > 1"
    served.app.writer.run(lambda db: db.execute(dated + moved).rowcount)

    phone = open_club()
    phone.page.get_by_role("combobox", name="Show").select_option(label="Season 1")
    nights = phone.page.locator('[href^="#night="]')
    expect(nights).to_have_text(
        [
            "8 March 2026 (2)1 of its 2 games, open",
            "8 March 20261 game",
            "1 March 2026 · Tournament1 game",
        ]
    )
    phone.page.get_by_label("Count from").fill("2026-03-05")
    heading = "Counted from 5 March 2026 · 2 nights · 2 games"
    phone.sees(heading)
    expect(nights).to_have_count(2)
    expect(phone.page.locator(".ledger b")).to_have_text(["2.00 NOK", "2.00 USD"])

    phone.tap(link(phone, "Share the season"))
    assert heading in phone.page.locator("textarea").input_value()
    assert heading in api.get(link(phone, "Save the page").get_attribute("href")).text

    phone.page.go_back()
    phone.tap(nights.first)
    phone.sees("Bruno gives Anna8.00 NOK")
    phone.sees("Bruno gives Anna8.00 SEK")
    title = api.get(f"{CLUB}/share/night?number=3").json["title"]
    expect(phone.page.locator("h2").first).to_have_text(title.removeprefix("Cuccù: "))


def test_every_list_of_people_says_how_many_there_are_and_shows_them_all(api, open_club):
    names = entrants(210)
    for first in range(0, 210, 15):
        api.game_won_by(names[first], names[first : first + 15])
    phone = open_club()

    def shows_all(title, lines, before, after):
        part = phone.page.locator("section", has=phone.page.get_by_role("heading", name=title))
        more = part.get_by_role("button", name="Show all 210")
        expect(part.locator(lines)).to_have_count(before)
        phone.tap(more)
        expect(part.locator(lines)).to_have_count(after)
        expect(more).to_have_count(0)

    shows_all("Leaderboard", "tbody tr", 200, 210)
    shows_all("People", ".chip", 24, 210)
    phone.page.reload()
    phone.tap(phone.page.get_by_text("This season's name, end and shares"))
    shows_all("For the host", "[name=club] option", 201, 211)
    phone.tap(phone.page.locator(".chip").first)
    shows_all("For the host", "[name=into] option", 199, 209)


_BROKEN_WORDS = """(names) => names.flatMap((name) => {
  const text = document.createTreeWalker(name, NodeFilter.SHOW_TEXT).nextNode(), word = new Range();
  return [...text.data.matchAll(/\\S+/g)].filter((found) => {
    word.setStart(text, found.index);
    word.setEnd(text, found.index + found[0].length);
    return word.getClientRects().length > 1;
  }).map(String);
})"""


@pytest.mark.parametrize("locale", ["en-GB", "it-IT"])
def test_the_leaderboard_breaks_a_long_name_only_between_its_words(daemon, new_phone, locale):
    daemon.api.start(["Massimiliano Mastrogiacomo", "Pierfrancesco Neri"], rules={"counters": 1})
    daemon.api.play("dealer 2", "showdown", "lose 1")
    host = new_phone(daemon.link("host"), locale=locale)
    host.page.goto(f"{host.page.url}club")
    names = host.page.locator("tbody th")
    expect(names).to_have_count(2)
    assert names.evaluate_all(_BROKEN_WORDS) == []
    assert host.page.locator(".scrolls").evaluate("(all) => all.scrollWidth <= all.clientWidth")


def test_every_open_page_follows_a_new_season_whole(api, open_club):
    api.game_won_by("Anna")
    host, other = open_club(), open_club()
    other.sees("1. Anna")
    other.sees("Nights")
    host.page.get_by_text("Begin a new season").tap()
    host.tap("Begin", "Yes, do it")
    for phone in (host, other):
        phone.sees("0 nights · 0 games")
        phone.sees("No game with names has been finished yet")
        expect(phone.page.get_by_role("heading", name="Nights")).to_have_count(0)
