"""What release 0.2.0 wrote, for which no variant meant `basic`. These files never change."""

import json
import re
from pathlib import Path

import pytest

from tests.support.client import UI
from tests.support.daemon import Daemon, cuccu
from tests.support.tournament import Organiser, play_heat

FILES = Path(__file__).with_name("2")
PROMISED = ("variant", "hand", "phase", "dealer", "turn", "pool", "winners", "rules")


def outcomes(lines):
    states = map(json.loads, lines.splitlines())
    return [
        ([state[name] for name in PROMISED], [seat["counters"] for seat in state["seats"]])
        for state in states
    ]


RELEASED = outcomes((FILES / "replayed.jsonl").read_text())


@pytest.fixture
def restored(tmp_path):
    assert cuccu("restore", "--data-dir", tmp_path, FILES / "backup.sqlite").returncode == 0
    with Daemon(tmp_path) as daemon:
        yield daemon


def test_its_records_replay_as_they_did():
    assert outcomes(cuccu("replay", "--json", FILES / "history.cuccu").stdout) == RELEASED
    assert outcomes(cuccu("replay", "--json", FILES / "record.cuccu").stdout) == RELEASED[-1:]


def test_its_games_are_exported_with_their_variants_and_mean_the_same(restored):
    exported = cuccu("export", "--data-dir", restored.data, "--format", "records").stdout
    assert re.findall(r"variant: (.*)", exported) == ["basic", "campli", "basic"]
    assert outcomes(cuccu("replay", "--json", "-", input=exported).stdout) == RELEASED


def test_its_game_goes_on_as_basic_and_its_house_rules_stay_basic(restored):
    api = restored.api
    api.play("block XIIII")  # from the pack, which Campli would refuse
    assert api.counters() == [3, 3, 3, 2]
    (saved,) = api.get(f"{UI}/evening").json["rule_sets"]
    assert (saved["variant"], saved["rules"]["cat"]) == ("basic", "stay")


def test_its_tournament_takes_the_results_that_its_other_box_wrote(restored):
    organiser = Organiser(restored.stranger.with_key(restored.keys["host"]))
    assert organiser.view()["plan"]["variant"] == "basic"
    assert organiser.open_file((FILES / "results.json").read_bytes()).status == 200
    assert organiser.statuses()[0] == "confirmed"


def test_its_seatings_are_played_as_basic(host):
    assert Organiser(host).open_file((FILES / "seatings.json").read_bytes()).json == {"count": 2}
    assert play_heat(host)["variant"] == "basic"
