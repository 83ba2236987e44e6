import pytest

from companion.box import demo_game
from companion.box.virtual_box import VirtualBox
from companion.game.state import Phase
from companion.game.variants.loader import find_variant
from tests.support.box import PlayedBox


def after_a_cold_start(club):
    club.start()
    club.say("passo")
    club.restart()
    return PlayedBox(club)


def test_after_a_cold_start_any_word_goes_on_with_the_night(club):
    with after_a_cold_start(club) as box:
        assert club.table.snapshot.undecided
        box.press("sto")
        assert (club.table.snapshot.undecided, box.ring.turn()) == (False, 3)


def test_after_a_cold_start_two_holds_start_a_new_night_with_the_same_stake(club):
    with after_a_cold_start(club) as box:
        box.hold("passo")
        box.press("sto")
        assert (club.state["night"], box.refusal) == (1, "hold-sto")
        box.hold("sto")
        assert club.state["phase"] == "idle"
        box.hold("sto")
    assert (club.state["night"], club.state["pool"]) == (2, 6 * 200)


def test_the_ring_follows_a_latecomer(box):
    box.start(3)
    box.club.say("showdown", "lose 2", "join 1 Zoe")
    box.wait(0)
    assert box.ring.counters() == [2, 3, 2, 3]


def test_a_calm_ring_stands_still_and_still_tells_dealer_holder_and_asker_apart(box):
    box.start(5)
    box.club.prefer(calm=True)
    box.club.say("showdown", "lose 5", "passo")
    arcs = box.ring.watch(2)
    assert all(len(set(led)) == 1 for arc in arcs.values() for led in arc)
    levels = {seat: sorted(led[0] for led in arc)[-2] for seat, arc in box.ring.settled().items()}
    assert levels[1] > 1.4 * levels[3] > 1.4**2 * levels[2] > 1.4**3 * levels[4]


@pytest.mark.parametrize(
    ("variant", "own"),
    [
        ("campli", {"cover-or-give", "covers", "card-returns", "bought-back"}),
        ("lu-stu", {"bargain", "run-offer", "run-ends", "bought-back"}),
    ],
)
def test_the_demonstration_shows_every_high_card_and_ends_with_a_winner(box, club, variant, own):
    on_page = VirtualBox(box.views, chords={})
    script, told = demo_game.play(find_variant(variant), club.table, on_page), set()
    for _ in range(200):
        club.clock.now += next(script)
        on_page.box.panel.work()
        told |= {news.kind for news in club.table.snapshot.game.news}
        if club.table.snapshot.game.phase is Phase.OVER:
            break
    assert box.views.feedback.latest.refusal is None
    assert told >= {"stop", "fine", "skip", "wins-pool", *own}
