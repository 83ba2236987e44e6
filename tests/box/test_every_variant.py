"""Each variant, chosen on the box by its pack and its name, and played to the end."""

import pytest

from companion.box.modes.between_games import games_by_pack
from companion.game.cards import in_language
from companion.game.variants.loader import find_variant, offered_variants
from tests.support.box import ROUND_TABLE
from tests.support.ear import Ear


def choose(box, variant):
    box.hold("undo")
    for title in (variant.pack_title, variant.title):
        if box.says.neighbours:  # a pack with one game has no second list
            for _ in offered_variants():
                if box.says.headline != in_language(title, "en"):
                    box.press("passo")
            assert box.says.headline == in_language(title, "en")
            box.press("sto")


@pytest.mark.parametrize("name", [variant.name for variant in offered_variants()])
def test_a_whole_game_on_the_round_table(table, name):
    variant = find_variant(name)
    choose(table, variant)
    table.press(1, 4, 7, 10)
    table.hold(1)
    table.press(1)
    assert table.club.state["variant"] == name
    if not variant.sides:
        said = {row.control: row.tap for row in table.says.buttons}
        assert (said["sto"], said["passo"]) == (variant.words.sto, variant.words.passo)
        assert table.ring.turn() == 2
    table.press(10 if variant.clockwise else 4)
    assert table.club.state["result"]["losers"] == ([2, 4] if variant.sides else [2])
    buttons = dict(enumerate((1, 10, 7, 4) if variant.clockwise else (1, 4, 7, 10), 1))
    for _ in range(30):
        table.wait(6)
        game = table.club.table.snapshot.game
        if game.winnings:
            break
        table.hold(1) if game.awaits_sweep else table.press(buttons[game.still_in[-1]])
    assert table.club.state["winners"] == ([1, 3] if variant.sides else [1])


def test_a_clockwise_game_runs_clockwise_on_the_ring(box):
    box.start(4, variant="gnav", dealer=False)
    box.club.say("dealer 2", "passo")
    box.club.prefer(calm=True)
    box.wait(9)
    light = box.ring.brightness()
    assert [place for place in range(60) if place % 15 in range(5, 11) and light[place]] == [22]
    assert light[45] > 0.9  # the dealer, a quarter turn clockwise from seat 1


def test_the_voice_asks_which_cards_and_set_up_keeps_to_the_games_limits(box):
    box.club.prefer(language="en")
    ear = Ear(box.club, box)
    box.hold("undo")
    assert ear.listen()[:2] == ["Which cards do you have?", "Masenghini"]
    box.press("passo")
    box.hold("undo")
    choose(box, find_variant("coch"))
    box.press("passo")
    assert box.says.headline == "Cöch, 4 seats"
    box.hold("sto")
    box.press("sto")
    assert box.says.headline == "Which side lost?"
    box.press("passo")
    assert box.says.headline == "Did Seat 2 and Seat 4 lose?"


def test_too_many_taps_for_the_game_are_refused_with_its_limits(table):
    choose(table, find_variant("coch"))
    table.press(1, 3, 5, 7, 9)
    table.hold(1)
    assert (table.refusal, table.club.state["phase"]) == ("player-count", "idle")


def test_the_manual_numbers_the_packs_and_games_as_the_ring_does():
    manual = (ROUND_TABLE.parents[1] / "docs" / "box.md").read_text()
    for number, games in enumerate(games_by_pack().values(), 1):
        titles = [in_language(game.title, "en") for game in games]
        listed = [f"{n}. {title}" for n, title in enumerate(titles, 1)] if titles[1:] else titles
        pack = in_language(games[0].pack_title, "en")
        assert f"| {number}. {pack} | {', '.join(listed)} |" in manual
