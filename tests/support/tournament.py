"""An organiser at a hub, and scorers at its tables, through the routes that their pages use."""

import random
import secrets
import time
from urllib.parse import quote

from tests.support.history import CLUB, ok, take_back

TOURNAMENT = "/ui/host/tournament"


def eventually(check, seconds=60):
    """For what another process does in its own time."""
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "it did not happen"
        time.sleep(0.05)
    return result


def entrants(count):
    return [f"Player {number}" for number in range(1, count + 1)]


class Organiser:
    def __init__(self, host):
        self.host = host

    def do(self, path, **fields):
        answer = self.host.post(f"/ui/host/{path}", **fields)
        assert answer.status == 200, answer.text
        return answer.json

    def agree(self, path, **fields):
        """Makes a correction. Returns the changes that it showed first."""
        preview = self.do(path, **fields)
        if "digest" in preview:
            assert self.do(path, agreed=preview["digest"], **fields) == {}
        return preview.get("facts", [])

    def step(self, name, /, **fields):
        return self.agree(f"tournament/{name}", **fields)

    def preview(self, name, /, **fields):
        return self.do(f"tournament/{name}", **fields)["facts"]

    def enter(self, *names, **fields):
        return self.agree("files/entries", names=names, **fields)

    def entry(self, name):
        return next(one for one in self.view(f"name={quote(name)}")["found"] if one["name"] == name)

    def trail(self):
        return self.host.get(f"{CLUB}/trail?tournament={self.view()['number']}").json["entries"]

    def take_back(self, number=None):
        """By default the latest that stands. Returns the changes that it showed first."""
        number = number or next(one["number"] for one in self.trail() if not one["taken_back"])
        facts = ok(take_back(self.host, number, preview=True))["facts"]
        assert ok(take_back(self.host, number)) == {}
        return facts

    def open_file(self, file):
        return self.host.send("POST", "/ui/host/files/heats", file)

    def file_for(self, venue):
        return self.host.get(f"/ui/host/venues/seatings?id={venue}").body

    def results_file(self):
        return self.host.get("/ui/host/heats/results").body

    def hold_walk_in_heat(self, *names):
        """At this box's first table, where the first name wins."""
        self.do("heats/walk-in", heat=secrets.token_hex(8), names="\n".join(names))
        win_heat(self.host, 1)
        self.do("heats/confirm", table=1)

    def refuses(self, name, /, **fields):
        return self.host.post(f"{TOURNAMENT}/{name}", **fields).json["error"]

    def open(self, names, table_size, **plan):
        self.do("tournament", name="Campli", table_size=table_size, seed=7, **plan)
        self.do("files/entries", names=names)

    def draw(self, advance, venues=("here",), table_size=None):
        self.step(
            "draw", advance=advance, table_size=table_size or self.view()["plan"]["table_size"]
        )
        if venues:
            self.step("send", venues=venues)

    def view(self, query=""):
        return self.host.get(f"{TOURNAMENT}?{query}").json

    def heats(self, round=0):
        heats, view = [], self.view(f"round={round}")
        for start in range(0, view["rounds"][view["round"] - 1]["heats"], view["at_a_time"]):
            heats += self.view(f"round={round}&from={start}")["heats"]
        return heats

    def names(self, round=0):
        return [[player["name"] for player in heat["players"]] for heat in self.heats(round)]

    def statuses(self):
        return [heat["status"] for heat in self.heats()]

    def confirm_finished(self):
        self.step(
            "confirm", seen={h["id"]: h["seen"] for h in self.heats() if h["status"] == "finished"}
        )

    def enter_in_seat_order(self, round=0):
        for heat in self.heats(round):
            self.step(
                "result", heat=heat["id"], order=[player["entry"] for player in heat["players"]]
            )

    def results(self):
        return self.host.get("/ui/hall/results?format=json").json


def win_heat(scorer, seat):
    """At table 1, where the others go out from the last seat down."""
    state = scorer.play("dealer 1")
    while state["phase"] != "over":
        loser = max(s["seat"] for s in state["seats"] if s["counters"] and s["seat"] != seat)
        state = scorer.play("showdown", f"lose {loser}")


def play_heat(scorer, table=1, until=lambda state: False):
    """With dealt cards, which depend only on who is playing and on the hand."""
    route = f"/api/v1/tables/{table}"
    state = scorer.get(route).json
    while state["phase"] != "over" and not until(state):
        rng = random.Random(f"{[seat['name'] for seat in state['seats']]} {state['hand']}")
        seats = [seat["seat"] for seat in state["seats"] if seat["counters"]]
        cards = rng.sample(state["cards"][-max(6, len(seats)) :] * 2, len(seats))
        shown = " ".join(f"{seat}={card}" for seat, card in zip(seats, cards, strict=True))
        move = {"draw": "dealer 1", "exchange": "showdown", "showdown": f"show {shown}"}[
            state["phase"]
        ]
        answer = scorer.post(f"{route}/moves", move=move, seen=state["version"])
        assert answer.status == 200, answer.text
        state = answer.json
    return state
