"""What release 7aa31a8 wrote. These files never change: the code must go on reading them."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from companion.common.errors import Refusal
from companion.game.notation.moves import read_move
from companion.game.notation.record import replay
from tests.support import history as stored
from tests.support.client import UI
from tests.support.daemon import Daemon, cuccu
from tests.support.tournament import Organiser, eventually, play_heat

FILES = Path(__file__).with_name("1")
RELEASES = 3


def test_every_release_has_its_files():
    written = sorted(int(folder.name) for folder in FILES.parent.glob("[0-9]*"))
    assert written == list(range(1, RELEASES + 1))


@pytest.fixture
def first(tmp_path):
    shutil.copy(FILES / "games.sqlite", tmp_path)
    with Daemon(tmp_path) as daemon:
        yield daemon


def test_format_1_keeps_its_history_and_resumes_in_mid_hand(first):
    api = first.api
    written = (FILES / "history.cuccu").read_text(encoding="utf-8")
    exported = cuccu("export", "--data-dir", first.data, "--format", "records").stdout
    named = written.replace("format: 1\n", "format: 1\nvariant: basic\n")
    assert exported == named.replace("rules: campli\n", "").replace("Marco, N", "Marco #2, N")
    host = first.stranger.with_key(first.keys["host"])
    (account,) = host.get("/ui/club/night?number=1").json["accounts"]
    assert [party["amount"] for party in account["balances"]] == [650, 100, -250, -250, -250]
    evening = api.get("/ui/tables/1/evening").json
    assert "Marco #2" in [one["name"] for one in evening["regulars"]]
    assert [(one["name"], one["variant"]) for one in evening["rule_sets"]] == [("Nonna", "basic")]
    assert (api.state()["variant"], api.state()["table"]["variant"]) == ("basic", "campli")
    seats = api.play("block Cat")["seats"]
    assert [(seat["name"], seat["counters"]) for seat in seats] == [
        ("Anna", 1),
        ("Bruno", 2),
        ("Zoe", 1),
        ("Carla", 0),
        ("Dino", 3),
    ]


def test_format_1_goes_on_with_its_tournament(first):
    organiser = Organiser(first.stranger.with_key(first.keys["host"]))
    assert organiser.statuses() == ["confirmed", "playing", "queued"]
    play_heat(organiser.host, 2)
    eventually(lambda: organiser.statuses() == ["confirmed", "finished", "queued"])
    organiser.step("plan", name="Renamed", table_size=4)
    organiser.confirm_finished()
    assert organiser.host.get("/api/v1/tables/2").json["variant"] == "basic"


def test_a_backup_goes_on_in_mid_hand_as_basic(tmp_path):
    assert cuccu("restore", "--data-dir", tmp_path, FILES / "backup.sqlite").returncode == 0
    with Daemon(tmp_path) as daemon:
        api, state = daemon.api, daemon.api.state()
        assert api.move("block XI", id="new").json["phase"] == "showdown"
        assert api.move("give", id="new").error == (422, "id-reused")
        api.play("show 3=0", "rest")
        assert api.counters() == [3, 3, 3, 2, 3]
        api.play("abandon")
        assert api.post(f"{UI}/rematch").json["rules"] == state["rules"]


def test_a_record_is_basic():
    state = json.loads(cuccu("replay", "--json", FILES / "record.cuccu").stdout)
    assert (state["variant"], state["turn"], state["pool"]) == ("basic", 4, 1000)


def test_a_file_of_seatings_is_played_as_basic(host):
    file = (FILES / "seatings.json").read_bytes()
    assert host.send("POST", "/ui/host/files/heats", file).json == {"count": 2}
    state = play_heat(host)
    assert (state["variant"], state["rules"]["two-fools"]) == ("basic", "gain")
    results = host.get("/ui/host/heats/results").json["results"]
    assert [bool(one["progress"]["places"]) for one in results] == [True, False]


def test_basic_makes_of_every_move_what_the_release_did():
    for line in (FILES / "played.jsonl").read_text().splitlines():
        played = json.loads(line)
        history = replay(played["headers"])
        for move, expected in played["moves"]:
            try:
                history = history.play(read_move(move, history.game.rules))
            except Refusal as refusal:
                assert refusal.code == expected
                continue
            game = history.game
            facts = [game.phase, game.hand.dealer or None, game.turn, game.pool]
            facts += [",".join(map(str, game.counters))]
            facts += [f"{seat}:{won}" for seat, won in game.winnings.items()]
            assert " ".join(map(str, facts)) == expected


def test_format_1_keeps_its_people_in_a_first_season_and_can_be_amended(first):
    host = first.stranger.with_key(first.keys["host"])
    with closing(
        sqlite3.connect(f"{(FILES / 'games.sqlite').as_uri()}?immutable=1", uri=True)
    ) as db:
        written = db.execute("SELECT id, name, twin FROM players WHERE name != ''").fetchall()
    labels = {id: name + f" #{twin}" * (twin > 1) for id, name, twin in written}
    assert {id: host.get(f"/ui/club/people/{id}").json["name"] for id in labels} == labels
    assert host.get("/ui/club/new-people").json["count"] == 0
    assert stored.ranks(host, "season=1") == stored.ranks(host, "season=0") != []
    before, game = stored.everything(host), stored.night(host)["games"][0]["id"]
    stored.ok(stored.correct(host, "stake", game=game, stake="1", unit="euro"))
    assert stored.everything(host) != before
    stored.ok(stored.take_back(host))
    assert stored.everything(host) == before
