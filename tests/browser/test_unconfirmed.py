"""A tap whose sync has failed: the page says what is known, and then how it ended."""

import signal

import pytest
from playwright.sync_api import expect

from tests.support.failing_card import OnAFailingCard


@pytest.fixture
def daemon(tmp_path):
    with OnAFailingCard(tmp_path) as daemon:
        yield daemon


def test_the_page_finds_out_either_way(daemon, scorer):
    daemon.fail()
    scorer.say("sto")
    scorer.sees("Your tap could not be confirmed.")
    daemon.work_again()
    scorer.sees("Your tap was not saved.")
    scorer.say("sto")
    scorer.sees("Anna: sto bene.")
    expect(scorer.page.locator("body")).not_to_contain_text("Your tap")

    scorer.page.route("**/outcome", lambda route: route.abort())  # until the plug is pulled
    daemon.fail()
    scorer.tap(scorer.seat(3))
    scorer.sees("Your tap could not be confirmed.")
    daemon.stop(signal.SIGKILL)
    daemon.work_again()
    daemon.start()
    scorer.page.unroute("**/outcome")
    scorer.sees("Your tap was saved after all.")
    scorer.sees("Carla pays")
