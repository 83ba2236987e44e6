"""Sitting down, and every variant's game."""

import pytest
from playwright.sync_api import expect

from companion.game.variants.loader import offered_variants
from companion.words.guide import variant_to_json
from tests.support.browser import TELEVISION


def test_guests_sit_down_on_their_own_phones_and_a_reload_loses_nothing(daemon, new_phone):
    anna, bruno = new_phone(), new_phone(locale="it-IT")
    board = new_phone(daemon.link() + "?board", **TELEVISION)
    anna.page.get_by_label("Your name").fill("Anna")
    anna.tap("Sit down")
    anna.add_players("Carla\nDario")
    board.sees("Dario")
    bruno.page.get_by_label("Il tuo nome", exact=True).fill("Bruno")
    bruno.page.keyboard.press("Enter")
    handles = anna.page.locator(".handle")
    handles.nth(3).drag_to(handles.nth(1))
    expect(board.page.locator(".name")).to_have_text(["Anna", "Bruno", "Carla", "Dario"])

    anna.page.get_by_label("Players with no phone").fill("Ele")
    anna.page.get_by_label("Counted in").select_option(label="Another currency")
    anna.page.get_by_label("The currency's code").fill("nok")
    anna.page.get_by_label("Stake for each").fill("20 kr")
    anna.page.reload()
    expect(anna.page.get_by_label("Players with no phone")).to_have_value("Ele")
    anna.tap("Start with 4 players", anna.seat(4))
    board.sees("Pool 80,00 kr")

    anna.tap("Follow words")
    bruno.sees("Si aspetta la parola di Anna.")
    bruno.page.evaluate("() => { navigator.vibrate = () => document.body.append('buzz') }")
    anna.tap("Passo I ask to swap it")
    bruno.sees("Anna ti chiede la carta.")
    bruno.sees("buzz")


@pytest.mark.slow
def test_every_variant_is_chosen_by_its_pack_and_played_to_the_end(daemon, new_phone):
    daemon.api.post("/ui/tables/1/preferences", way="words")
    phone = new_phone()
    phone.add_players("Anna, Bruno, Carla, Dino")
    for variant in (variant_to_json(one, "en") for one in offered_variants()):
        phone.tap(phone.page.get_by_text("Other cards"))
        phone.tap(phone.page.locator(".packs").get_by_text(variant["pack_title"], exact=True))
        phone.tap(phone.page.locator(".variants").get_by_text(variant["title"], exact=True))
        phone.tap("Start with 4 players")
        phone.page.locator(".pad").wait_for()
        if daemon.api.state()["phase"] == "draw":
            daemon.api.play("dealer 4")
        assert daemon.api.state()["variant"] == variant["name"]
        (score_a_deal if variant["sides"] else play_a_hand)(phone, variant)
        first, second = (phone.seat(seat).bounding_box()["x"] for seat in (1, 2))
        assert (second < first) == variant["clockwise"]
        while (state := daemon.api.state())["phase"] != "over":
            losers = [str(seat["seat"]) for seat in state["seats"] if seat["counters"]][1:]
            if variant["sides"]:
                daemon.api.play("lose 2")
            else:
                daemon.api.play(*["showdown", f"lose {' '.join(losers)}"] if losers else ["sweep"])
        phone.sees("winner")
        phone.tap("New game")


def play_a_hand(phone, variant):
    phone.sees(variant["words"]["passo"], ".word.passo")
    phone.say("showdown")
    phone.tap(phone.card(list(variant["cards"])[-4]))
    phone.say("rest")
    phone.sees("with the lowest card")


def score_a_deal(phone, variant):
    phone.tap("Count the points", "Bruno and Dino")
    phone.page.get_by_label("Or type its points").fill("9,5")
    phone.sees("the recount decides")
    phone.tap(phone.card("XV"), phone.card("XV"), phone.card("V"), "Score 2½ points")
    phone.sees("16½")
