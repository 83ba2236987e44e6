"""A whole game of Campli's and of Montorio's, from the draw to the pool."""

import pytest
from playwright.sync_api import expect


def set_up(phone, names, counters):
    phone.add_players(names)
    phone.page.get_by_label("Stake for each").fill("1")
    phone.page.get_by_text("House rules").tap()
    phone.page.get_by_label("Counters each").select_option(counters)
    phone.sees("1 change")  # which moves the button below
    phone.tap(f"Start with {names.count(',') + 1} players")


def enter(phone, *cards):
    for seat, token in cards:
        phone.tap(phone.seat(seat))
        phone.tap(phone.card(token))


def test_a_whole_game_of_campli(daemon, new_phone):
    phone = new_phone()
    set_up(phone, "Anna, Bruno, Carla, Dino", "1")
    board = new_phone(daemon.link() + "?board")
    phone.tap("Enter the cards")
    for token in ("V", "Fool", "II", "Mask"):
        phone.tap(phone.card(token))
    expect(board.page.locator(".virgin")).to_have_count(4)

    phone.tap("Follow words")
    phone.say("passo", "block XI")
    phone.sees("Fermatevi alquanto! Carla has the Taverna. If Bruno asks “Pagherai se null?”")
    phone.tap("Carla promises to pay")
    board.sees("Carla pays if Bruno loses with the Nulla.")
    phone.say("sto", "passo")
    enter(phone, (2, "0"), (4, "0"), (1, "XIIII"))
    phone.sees("Carla pays in Bruno's place: the Taverna covers the Nulla")
    board.sees("Does Carla buy back for €1.00? Does Dino buy back for €2.00?")

    phone.tap("Share the fee")
    phone.page.get_by_label("Who returns").select_option(label="Dino")
    phone.page.get_by_label("Carla's share").fill("25")
    phone.tap("Dino buys back for €2.00")
    board.sees("Carla pays 25% of it, for 25% of what Dino wins.")

    phone.say("showdown")
    enter(phone, (4, "I"), (1, "I"), (2, "Fool"))
    board.sees("Nobody is left in, so everyone returns free")
    expect(board.page.locator(".virgin")).to_have_count(0)

    phone.say("showdown")
    enter(phone, (1, "I"), (3, "I"))
    phone.say("rest")
    phone.tap("Divide the pool")
    phone.page.get_by_label("Bruno's share").fill("30")
    phone.tap("Agreed")
    phone.sees("Agreed: Bruno 30%, Dino 70%. Bruno must pass anything below V.")
    phone.say("sto", "sto")
    enter(phone, (2, "V"), (4, "X"))
    board.sees(
        "Dino wins the pool of €6.00! Bruno takes €1.80, as agreed. "
        "Carla takes €1.05, for sharing Dino's fee. Dino keeps €3.15."
    )
    phone.tap("Tonight's account")
    phone.sees("Anna−€1.00")
    phone.sees("Carla−€0.45")
    phone.tap("Close", "Rematch")
    phone.sees("Dino deals first.")


@pytest.mark.slow
def test_a_whole_game_of_lu_stu(daemon, new_phone):
    phone = new_phone()
    phone.tap("Lu Stù", "Guide")
    phone.sees("La Gnaf (XII, Cat) “Gnaf, cart'arrit!”")
    phone.tap("Close")
    set_up(phone, "Anna, Bruno, Carla, Dino", "2")
    phone.tap(phone.seat(4), "Follow words")
    bruno = new_phone(locale="it-IT")
    bruno.tap(bruno.seat(2))

    phone.say("sto", "sto", "passo", "block XII")
    phone.sees("The card runs back: Carla offers it to Bruno. Bruno, take it, or show a high card.")
    bruno.tap("Scambiano La prendo")
    phone.sees("Bruno offers it to Anna.")
    phone.say("block XIIII")
    bruno.sees("Anna ferma la carta con Lu BBum: resta a Bruno.")
    enter(phone, (2, "V"), (3, "V"))
    phone.sees("Bruno pays with the lowest card: V. Carla has the same card, but plays later.")
    bruno.tap("Bruno rientra con 1,00 €")
    phone.sees("Bruno buys back in")

    phone.say("passo", "block XI")
    phone.sees("Tingh la Cas, che mi dai in cambio?")
    phone.tap("A bargain: Carla swaps")
    phone.say("passo", "block XIIII", "sto")
    enter(phone, (1, "Fool"))
    phone.sees("Lu Matt counts as the lowest card, Bruno's La Tavern")
    phone.say("showdown")
    enter(phone, (1, "Fool"), (2, "Lion"), (4, "X"))
    phone.tap("Dino sweeps the pool")
    bruno.sees("Dino vince il piatto di 5,00 €!")

    phone.tap("New game")
    expect(phone.button("Lu Stù")).to_have_attribute("aria-pressed", "true")


def test_after_a_basic_game_the_lobby_offers_campli_and_saved_rules_keep_their_variant(
    daemon, new_phone
):
    for name, variant in (("Nonna", "basic"), ("Zio", "lu-stu")):
        daemon.api.post("/ui/tables/1/rule-sets", name=name, variant=variant, rules={"counters": 2})
    daemon.api.game_won_by("Anna")
    phone = new_phone()
    phone.tap("New game")
    expect(phone.page.locator(".variants button")).to_have_text(["Campli", "Lu Stù", "Cöch"])
    expect(phone.button("Campli")).to_have_attribute("aria-pressed", "true")
    phone.page.get_by_text("House rules").tap()
    phone.page.get_by_label("Saved rules").select_option(label="Zio (Lu Stù)")
    expect(phone.page.get_by_label("Saved rules")).not_to_contain_text("Nonna")
    phone.tap("Start with 4 players")
    phone.sees("Lu Stù", "h1")
    assert daemon.api.counters() == [2, 2, 2, 2]
