"""The trial's hand, from each state that a box's table can be left in."""

import click
import pytest

from companion.table.table import Table
from companion.update.trial_hand import TrialTable, play_a_hand
from tests.support.games import VARIANTS
from tests.support.tournament import Organiser, entrants, win_heat


@pytest.fixture
def plays_a_hand(served, host):
    def play():
        play_a_hand(TrialTable(served.stranger.port, served.keys["host"]))
        record = host.get("/api/v1/tables/1/record").text
        return record.splitlines()[-1].startswith(("show", "lose"))

    return play


def seat_a_heat(host, **plan):
    organiser = Organiser(host)
    organiser.open(entrants(8), 4, **plan)
    organiser.draw(1)
    assert host.state()["seats"][0]["name"].startswith("Player")
    return organiser


def test_at_an_idle_table_and_after_any_game(host, plays_a_hand):
    assert plays_a_hand()
    for variant in VARIANTS:
        host.play("abandon")
        assert host.start(variant=variant).status == 200
        host.play("dealer 1")
        assert plays_a_hand()
    host.play("abandon")
    host.game_won_by("Anna")
    assert plays_a_hand()


@pytest.mark.parametrize(
    "moves", [(), ("dealer 1", "passo"), ("dealer 1", "showdown", "show 1=V"), ("abandon",)]
)
def test_in_a_heat(host, plays_a_hand, moves):
    seat_a_heat(host)
    for move in moves:
        host.play(move)
    assert plays_a_hand()


def test_in_a_heat_that_waits_to_be_confirmed(host, plays_a_hand):
    seat_a_heat(host)
    win_heat(host, 2)
    assert plays_a_hand()


def test_in_a_heat_whose_last_hand_was_corrected(host, plays_a_hand):
    seat_a_heat(host, rules={"counters": 1})
    host.play("dealer 1", "showdown", "lose 3 4", "showdown", "show 1=X 2=V")
    assert host.play("correct 2=VI")["phase"] == "over"
    assert plays_a_hand()


def test_a_release_that_accepts_moves_and_plays_none_fails(plays_a_hand, monkeypatch):
    monkeypatch.setattr(Table, "play", lambda table, *_: table.snapshot)
    with pytest.raises(click.ClickException, match="did not pay"):
        plays_a_hand()
