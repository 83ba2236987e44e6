"""A night, a season and a tournament as a text and as a page."""

import re

from tests.support.history import CLUB, correct, ids, ok
from tests.support.tournament import Organiser

MARKUP = "<img src=x onerror=alert(1)>"


def shared(client, kind, query=""):
    return client.get(f"{CLUB}/share/{kind}?number=1{query}").json


def test_money_is_shared_only_when_the_sender_asks_for_it(api, host):
    api.game_won_by("Anna", ["Anna", "Bruno"])
    assert not shared(host, "night")["has_money"]
    api.game_won_by("Anna", ["Anna", "Bruno"], stake=100, share=10)
    organiser = Organiser(host)
    organiser.open(["Ugo", "Lia"], 2, fee="5", prizes="100")
    organiser.draw(1, venues=())
    organiser.enter_in_seat_order()
    for kind, result in (("night", "2 wins: Anna"), ("season", "1. Anna"), ("tournament", "Ugo")):
        plain, page = shared(host, kind), host.get(f"{CLUB}/share/{kind}/page?number=1").text
        assert plain["has_money"]
        assert result in plain["text"]
        assert "€" not in str(plain) + page
        assert "€" in shared(host, kind, "&money=1")["text"]


def test_a_nights_text_has_each_units_own_account_and_its_page_every_game(api, host):
    api.game_won_by("Anna", ["Anna", "Bruno"], stake=100, share=10)
    api.game_won_by("Bruno", ["Anna", "Bruno"], stake=2000, unit="NOK")
    ok(correct(host, "void", game=api.game_won_by("Anna", stake=500)["game"]))
    ok(correct(host, "season-details", season=1, club=ids(host)["Carla"]))
    page = host.get(f"{CLUB}/share/night/page?number=1").text
    assert re.findall("won by \\w+|voided", page) == ["won by Anna", "won by Bruno", "voided"]
    _, winners, _, *parts = shared(host, "night", "&money=1")["text"].strip().split("\n\n")
    assert [part.split("\n")[1:] for part in (winners, *parts)] == [
        ["1 win each: Anna and Bruno"],
        ["Anna: +€0.80", "The club: +€0.20", "Bruno: −€1.00"],
        ["Bruno gives Anna: €0.80", "Bruno gives the club (held by Carla): €0.20"],
        ["Bruno: +20.00 NOK", "Anna: −20.00 NOK"],
        ["Anna gives Bruno: 20.00 NOK"],
    ]


def test_names_stay_text_and_a_page_holds_no_key_and_fetches_nothing(served, api, host):
    names = [MARKUP, "{text}", "\u202eAnna", "דוד"]
    api.game_won_by(MARKUP, names, stake=100)
    Organiser(host).open(names, table_size=4)
    for kind in ("night", "season", "tournament"):
        text = host.get(f"{CLUB}/share/{kind}?number=1&money=1").json["text"]
        page = host.get(f"{CLUB}/share/{kind}/page?number=1&money=1").text
        assert all(name in text for name in (MARKUP, "{text}", "\u2068דוד\u2069"))
        assert "&lt;img src=x" in page
        assert not re.search(r"<img|<script|<link|href|url\(|\u202e", page)
        assert not any(key in text + page for key in served.keys.values())


def test_a_long_list_is_cut_in_the_text_and_says_so_but_is_whole_in_the_page(host):
    assert host.get(f"{CLUB}/share/tournament").status == 404
    Organiser(host).open([f"Name {number}" for number in range(50)], table_size=10)
    assert host.get(f"{CLUB}/share/tournament").json["text"].endswith("\nand 30 more\n")
    assert host.get(f"{CLUB}/share/tournament/page").text.count("<tr>") == 50
