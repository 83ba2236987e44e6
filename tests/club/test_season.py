import csv
import io
import json

import pytest

from companion.store.data_folder import DataFolder
from tests.support.client import UI
from tests.support.daemon import cuccu
from tests.support.games import NAMES
from tests.support.history import correct, ok
from tests.support.stored_files import readable_files

AWKWARD = ["=1+1", "@Ugo", "-3", "007", 'Niccolò; "Nico"', "vero"]


def person(api, name):
    (found,) = api.get(f"/ui/club/people?name={name}").json["people"]
    return f"/ui/club/people/{found['player']}"


def test_the_leaderboard_allows_for_the_size_of_the_table(api, host):
    ok(correct(host, "league", season=1, ranked_by="chance"))
    api.game_won_by("Ivo", NAMES)
    for winner in ("Anna", "Anna", "Bruno"):
        api.game_won_by(winner, ["Anna", "Bruno"])
    api.start(["Anna", "Ugo"])
    api.play("abandon")
    leaders = api.get("/ui/club/leaderboard").json["players"]
    assert [(one["name"], one["games"], one["wins"], one["expected"]) for one in leaders[:2]] == [
        ("Ivo", 1, 1, 0.125),
        ("Anna", 4, 2, 1.625),
    ]
    assert (len(leaders), leaders[-1]["name"]) == (8, "Bruno")
    assert api.get("/ui/club/leaderboard?since=2999-01-01").json["players"] == []


def test_feats_and_the_chart_follow_a_player_through_a_change_of_seats(api, host):
    game = api.start(["Anna", "Bruno", "Carla"]).json["game"]
    api.play(
        "dealer 3", "passo", "block Hunter", "sto", "show 1=Fool 3=V", "seats 3 2 1", "join 1 Zoe"
    )
    api.play("showdown", "show 4=Fool 2=I", "rest", "undo", "show 4=X", "rest")
    assert host.get(person(host, "ANNA")).json["feats"] == {"fools": 1, "shot": 1}
    assert host.get(person(host, "bruno")).json["feats"] == {"hunted": 1}
    chart = host.get(f"/ui/club/games/{game}").json["seats"]
    assert [(seat["name"], seat["counters"]) for seat in chart] == [
        ("Zoe", [0, 1]),
        ("Carla", [2, 1]),
        ("Bruno", [3, 3]),
        ("Anna", [1, 1]),
    ]


def test_an_erased_name_is_in_no_file_and_the_sums_stand(daemon):
    api, host = daemon.api, daemon.stranger.with_key(daemon.keys["host"])
    api.game_won_by("Zebedeo", ["Anna", "Zebedeo"], stake=100)
    api.start(["Anna", "Bruno"])
    api.play("join 3 Zebedeo")
    daemon.stop()
    DataFolder.at(daemon.data).forget("backup")  # so that the start takes one
    daemon.start()

    def files_with_the_name():
        return {
            file.parent.name
            for file in readable_files(daemon.data, "*.sqlite*")
            if b"zebedeo" in file.read_bytes().lower()
        }

    assert files_with_the_name() == {"data", "backups"}
    assert host.post(f"{person(host, 'zebedeo')}/erase").status == 200
    assert files_with_the_name() == set()
    assert list(daemon.data.glob("backups/*.sqlite"))
    assert api.state()["seats"][2]["name"] == "3"
    (account,) = host.get("/ui/club/night?number=1").json["accounts"]
    assert [(party["name"], party["amount"]) for party in account["balances"]] == [
        ("", 100),
        ("Anna", -100),
    ]


@pytest.fixture
def exported(daemon):
    states = [daemon.api.game_won_by("007", AWKWARD, stake=123_456)]
    daemon.api.start()
    daemon.api.post(f"{UI}/preferences", tracking=False)
    states.append(daemon.api.play("dealer 1", "join 2 Zoè", "lose 2", "undo", "redo"))

    def export(form):
        text = cuccu("export", "--data-dir", daemon.data, "--format", form, text=False).stdout
        host = daemon.stranger.with_key(daemon.keys["host"])
        assert host.get(f"/ui/club/export?format={form}").body == text
        return text.decode()

    return export, states


def test_the_csv_is_for_an_italian_excel_and_names_stay_text(exported):
    text = exported[0]("csv")
    assert text.startswith("\ufeffnight;date;")
    rows = list(csv.DictReader(io.StringIO(text[1:], newline=""), delimiter=";"))
    assert [row["player"] for row in rows[:6]] == [
        "'=1+1",
        "'@Ugo",
        "'-3",
        "'007",
        AWKWARD[4],
        "'vero",
    ]
    assert [row["balance"] for row in rows[2:4]] == ["-1234,56", "6172,80"]


def test_exported_records_replay_to_the_same_states(exported):
    export, states = exported
    replayed = cuccu("replay", "--json", "-", input=export("records")).stdout.splitlines()
    assert [json.loads(line)["seats"] for line in replayed] == [state["seats"] for state in states]


def test_the_json_has_every_game_with_its_hands(exported):
    games = json.loads(exported[0]("json"))["games"]
    assert [(game["status"], len(game["hands"])) for game in games] == [
        ("won", 1),
        ("unfinished", 1),
    ]
    assert [seat["name"] for seat in games[0]["seats"]] == AWKWARD
