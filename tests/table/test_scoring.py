"""Cards from a page, and what a page is told before and after a correction."""

import pytest

UI = "/ui/tables/1"


@pytest.fixture
def table(api):
    api.start(stake=100, rules={"counters": 1}, variant="campli")
    api.play("dealer 4")
    return api


def tap(api, path, **fields):
    return api.post(f"{UI}/{path}", **{"seen": api.state()["version"]} | fields)


def test_a_card_on_its_way_never_replaces_one_that_its_sender_has_not_seen(table):
    seen = table.play("showdown")["version"]
    table.play("show 2=V")
    late = tap(table, "card", seat=2, card="III", seen=seen)
    assert late.json["error"] == "card-entered"
    assert tap(table, "card", seat=3, card="III", seen=seen).status == 200
    assert tap(table, "card", seat=2, card="X", replaces="V").json["seats"][1]["card"] == "X"


def test_a_card_can_be_cleared_before_and_after_the_verdict(table):
    assert table.play("showdown", "show 1=III 2=V", "show 2=?")["awaited"] == [2, 3, 4]
    table.play("rest")
    assert table.move("correct 1=?").json["error"] == "rest-needs-a-card"
    assert table.play("correct 1=? 2=III")["result"]["cards"] == {"2": "III"}
    assert table.counters() == [1, 0, 1, 1]


def test_a_correction_says_which_later_moves_it_undid(table):
    table.play("showdown", "show 1=III", "rest", "buyback 1")
    assert table.play("correct 2=I")["news"][1:] == [
        {"kind": "return-dropped", "seat": 1},
        {"kind": "pool", "money": 400, "stakes": 4},
    ]
