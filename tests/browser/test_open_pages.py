"""A change to the past reaches the pages that are open."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.history import correct, ok

PLAYERS = ("Anna", "Bruno", "Carla")


@pytest.fixture
def host(daemon):
    return daemon.stranger.with_key(daemon.keys["host"])


def test_tonights_debts_follow_another_winner_and_a_void(daemon, host, new_phone):
    first = daemon.api.game_won_by("Anna", PLAYERS, stake=350)["game"]
    daemon.api.game_won_by("Carla", PLAYERS, stake=100)
    phone = new_phone()
    phone.tap("Menu", "Tonight's account")
    phone.sees("Bruno−€4.50", "dialog")
    ok(correct(host, "winner", game=first, entrants=[2]))
    phone.sees("Bruno+€6.00", "dialog")
    ok(correct(host, "void", game=first))
    phone.sees("Bruno gives Carla€1.00", "dialog")


def test_a_regular_who_is_renamed_while_a_phone_is_away_is_renamed_there(daemon, host, new_phone):
    daemon.api.game_won_by("Zeno", ("Zeno", "Anna"))
    daemon.api.game_won_by("Anna", PLAYERS)
    phone = new_phone()
    phone.tap("New game")
    (zeno,) = host.get("/ui/club/people?name=zeno").json["people"]
    ok(correct(host, "rename", player=zeno["player"], name="Zenone"))
    expect(phone.button("Zenone")).to_be_visible()
    phone.context.set_offline(True)
    ok(correct(host, "rename", player=zeno["player"], name="Ugo"))
    phone.context.set_offline(False)
    expect(phone.button("Ugo")).to_be_visible(timeout=15_000)


def test_a_nights_page_follows_from_any_tables_phone(daemon, host, new_phone):
    game = daemon.api.game_won_by("Anna", PLAYERS, stake=350)["game"]
    host.post("/ui/host/tables", count=2)
    key = json.loads((daemon.data / "keys.json").read_text())["tables"]["2"]
    site = daemon.link().partition("/join/")[0]
    phone = new_phone(f"{site}/join/{key}")
    phone.page.goto(phone.page.url.replace("/tables/2", "/club#night=1"))
    phone.sees("Anna", "summary")
    ok(correct(host, "winner", game=game, entrants=[2]))
    phone.sees("Bruno", "summary")

    # A restarted box counts its changes from nothing again.
    phone.context.set_offline(True)
    daemon.stop()
    daemon.start()
    ok(correct(host, "winner", game=game, entrants=[3]))
    phone.context.set_offline(False)
    phone.sees("Carla", "summary")
