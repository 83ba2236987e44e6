"""python -m companion.update.trial_hand CUCCU --port N: plays a hand at the daemon on trial.

The trial's unit runs it. That daemon may be of any other release, so this uses only what
docs/interface.md promises.
"""

import json
import subprocess
from contextlib import closing
from dataclasses import dataclass
from http.client import HTTPConnection

import click

from companion.common.json_converter import read_json

_GAME = {"players": ["Trial 1", "Trial 2", "Trial 3"], "variant": "campli", "stake": 100}
_HAND = ("dealer 3", "passo", "sto", "sto", "show 1=X 2=II 3=V")  # seat 2 pays


@dataclass(frozen=True)
class _Keys:
    host: str


@dataclass(frozen=True)
class _Seat:
    seat: int
    counters: int


@dataclass(frozen=True)
class _State:
    phase: str
    seats: tuple[_Seat, ...] = ()


@dataclass(frozen=True)
class TrialTable:
    port: int
    host_key: str

    def ask(
        self, route: str, body: object = None, allowed: tuple[int, ...] = (200,)
    ) -> tuple[int, str]:
        method, sent = ("POST", json.dumps(body)) if body else ("GET", None)
        headers = {"Authorization": f"Bearer {self.host_key}", "Content-Type": "application/json"}
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=60)) as line:
            line.request(method, f"/api/v1/tables/1{route}", sent, headers)
            answer = line.getresponse()
            # Not its text, which could put a player's name in the journal.
            if answer.status not in allowed:
                raise click.ClickException(f"{method} {route} {sent} answered {answer.status}.")
            return answer.status, answer.read().decode()

    def move(self, move: str) -> None:
        self.ask("/moves", {"move": move})

    def state(self) -> _State:
        return read_json(_State, self.ask("")[1])

    def counters(self) -> dict[int, int]:
        return {seat.seat: seat.counters for seat in self.state().seats}

    def has_a_heat(self) -> bool:
        return "\nqualifiers:" in self.ask("/record")[1]


def play_a_hand(table: TrialTable) -> None:
    """In a new game, unless a tournament's heat holds the table."""
    if table.state().phase not in ("idle", "over") and not table.has_a_heat():
        table.move("abandon")
    if table.ask("/games", _GAME, allowed=(200, 409))[0] == 200:
        _check_who_pays(table, _HAND, 2)
    elif table.has_a_heat():
        _play_in_the_heat(table)
    else:
        raise click.ClickException("A new game was refused at a free table.")


def _play_in_the_heat(table: TrialTable) -> None:
    """With the moves that every variant has."""
    while table.state().phase == "over":
        table.move("undo")
    seat = next(seat for seat, counters in table.counters().items() if counters)
    if table.state().phase == "draw":
        table.move(f"dealer {seat}")
    if table.state().phase == "exchange":
        table.move("showdown")
    _check_who_pays(table, (f"lose {seat}",), seat)


def _check_who_pays(table: TrialTable, moves: tuple[str, ...], seat: int) -> None:
    before = table.counters()[seat]
    for move in moves:
        table.move(move)
    if table.counters()[seat] >= before:
        raise click.ClickException(f"Seat {seat} lost the hand, and did not pay.")


@click.command()
@click.argument("cuccu")
@click.option("--port", type=int, required=True)
def main(cuccu: str, port: int) -> None:
    keys = read_json(_Keys, subprocess.check_output([cuccu, "keys", "--json"]))
    play_a_hand(TrialTable(port, keys.host))
    click.echo("The trial has played a hand.")


if __name__ == "__main__":
    main()
