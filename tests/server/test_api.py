"""The routes that we promise to keep."""

import json
import sqlite3
from contextlib import closing

import pytest

from companion.game.notation.record import replay
from tests.support.client import TABLE


def test_an_empty_table_is_idle(api):
    state = api.state()
    assert (state["phase"], state["seats"], state["turn"], state["pool"]) == ("idle", [], None, 0)
    assert api.move("sto").error == (422, "no-game")


def test_the_state_has_every_promised_field(api):
    game = api.start(["Anna", "Nicolò"], stake=200, rules={"counters": 1}).json["game"]
    state = api.play("dealer 2", "passo")
    promised = {"version": 3, "game": game, "hand": 1, "phase": "exchange", "dealer": 2, "turn": 2}
    assert state.items() >= (promised | {"pool": 400, "winners": []}).items()
    assert state["seats"][1].items() >= {"seat": 2, "name": "Nicolò", "counters": 1}.items()
    over = api.play("block Hunter")
    assert over.items() >= {"phase": "over", "turn": None, "pool": 400, "winners": [2]}.items()


def test_an_impossible_move_is_refused_with_its_reason_and_changes_nothing(api):
    api.start(list("ABCDEF"))
    before = api.play("dealer 6", "passo", "block Cat", "passo", "block Cat", "passo")
    answer = api.move("block Cat")
    assert answer.error == (422, "card-exhausted")
    assert answer.json["message"].startswith("No Cat is left: B and D showed every one. Allowed")
    italian = api.with_headers(Accept_Language="de, it-CH;q=0.8, en;q=0.5").move("block Cat")
    assert italian.json["message"].startswith("Non resta lo Gnao")
    assert api.state() == before


def test_id_is_checked_before_seen(api):
    api.start()
    assert api.move("dealer 4", id="a", seen=1).status == 200
    state = api.play("sto")
    assert api.move("dealer 4", id="a", seen=1).json == state
    assert api.move("sto", id="a", seen=1).error == (422, "id-reused")
    stale = api.move("sto", id="b", seen=2)
    assert (stale.status, stale.json["state"]) == (409, state)


def test_starting_while_a_game_is_under_way_is_a_conflict(api):
    state = api.start(id="first").json
    assert api.start(id="first").json == state
    again = api.start()
    assert (again.status, again.json["state"]) == (409, state)


def test_the_record_replays_to_the_same_game(served, api):
    api.start(["Rossi, Anna", "Bruno"], stake=150, rules={"cat": "stay"})
    api.play("dealer 1", "passo", "undo", "sto")
    assert replay(api.get(f"{TABLE}/record").text).game == served.app.table(1).snapshot.game


def test_the_stream_sends_the_whole_state_at_once_and_then_at_each_change(api):
    with api.stream() as states:
        assert next(states) == api.state()
        assert api.start().json == next(states)
        assert api.play("dealer 1") == next(states)


@pytest.mark.parametrize(
    ("route", "body", "error"),
    [
        ("moves", "{", (400, "not-json")),
        ("moves", "[]", (400, "not-json")),
        ("moves", "[" * 60_000, (400, "not-json")),
        ("moves", {}, (422, "needs-text")),
        ("moves", {"move": "dance"}, (422, "unknown-move")),
        ("moves", {"move": "\ud800"}, (422, "unknown-move")),
        ("moves", {"move": "sto", "seen": "1"}, (422, "needs-integer")),
        ("moves", {"move": "sto", "id": "x" * 201}, (422, "bad-id")),
        ("moves", {"move": "x" * 70_000}, (413, "too-large")),
        ("games", {"players": ["A"]}, (422, "player-count")),
        ("games", {"players": "A, B"}, (422, "needs-list")),
        ("games", {"players": ["A", 2]}, (422, "needs-names")),
        ("games", {"players": ["A", "B"], "stake": 2.5}, (422, "needs-integer")),
        ("games", {"players": ["A", "B"], "stake": -1}, (422, "stake-range")),
        ("games", {"players": ["A", "B"], "rules": {"all-out": []}}, (422, "bad-rule")),
        ("nothing", {}, (404, "not-found")),
        ("record", {}, (405, "wrong-method")),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_bad_input_is_refused_with_its_cause(api, route, body, error):
    text = body if isinstance(body, str) else json.dumps(body)
    answer = api.send("POST", f"{TABLE}/{route}", text)
    assert answer.error == error
    assert answer.json["message"]
    assert api.state()["version"] == 0


def test_a_table_whose_number_is_absurd_is_not_found(host):
    assert {host.get(f"/api/v1/tables/{'9' * size}").status for size in (7, 30, 5000)} == {404}


def test_a_move_that_cannot_be_saved_is_a_503(api, tmp_path):
    api.start()
    with closing(sqlite3.connect(tmp_path / "games.sqlite")) as other:
        other.execute("BEGIN IMMEDIATE")
        assert api.move("dealer 1").error == (503, "disk-failed")
    assert api.state()["phase"] == "draw"


@pytest.mark.parametrize("route", ["moves", "games"])
@pytest.mark.parametrize("body", ["", "{}"])
def test_a_missing_table_is_not_found_whatever_the_body(served, route, body):
    answer = served.phone("host").send("POST", f"/api/v1/tables/9/{route}", body)
    assert answer.error == (404, "no-such-table")
