import pytest

from tests.support.browser import Phone


@pytest.fixture
def new_phone(browser, daemon):
    """Opens a link, by default the table's. No phone may have met a script error by the end."""
    phones = []

    def open_link(link=None, **options):
        phones.append(Phone(browser, link or daemon.link(), **options))
        return phones[-1]

    yield open_link
    for phone in phones:
        phone.context.close()
    assert [fault for phone in phones for fault in phone.faults] == []


@pytest.fixture
def scorer(daemon, new_phone):
    """The scorer's phone, at a table of four that follows the words. Anna is to speak."""
    daemon.api.start(stake=200)
    daemon.api.play("dealer 4")
    daemon.api.post("/ui/tables/1/preferences", way="words")
    phone = new_phone()
    phone.tap("Keep score for everyone")
    phone.sees("Scorer")
    return phone


@pytest.fixture
def open_club(served, new_phone):
    """The season's page, on the host's phone."""

    def open_page(part=""):
        phone = new_phone(f"http://127.0.0.1:{served.stranger.port}/join/{served.keys['host']}")
        phone.page.goto(phone.page.evaluate("location.origin") + f"/club{part}")
        return phone

    return open_page
