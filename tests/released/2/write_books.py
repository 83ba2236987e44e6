"""Wrote the files in `books/`, on release 0.2.0 (e6b1153) alone, from the top of a checkout:

PYTHONPATH=. python PATH/TO/write_books.py
"""

import json
import tempfile
from pathlib import Path

from tests.support.history import CLUB, amend, backup_of, ids, offer, ok, take_back, trail
from tests.support.server import serving
from tests.support.tournament import Organiser, eventually, win_heat

HERE = Path(__file__).with_name("books")
THREE = ["Anna", "Bruno", "Zita Rossi"]
SHORT = {"variant": "lu-stu", "rules": {"counters": 1}}


def correct_the_club(host, other):
    games = []
    for players in (["Test", "Prova"], THREE, THREE, THREE, ["Anna", "Brunno"]):
        games.append(host.game_won_by(players[0], players, stake=100)["game"])
        if len(games) in (1, 5):
            host.post("/ui/tables/1/close-night")
    ok(amend(host, "practice", night=1))
    ok(amend(host, "void", game=games[1]))
    ok(amend(host, "winner", game=games[2], entrants=[2]))
    ok(amend(host, "stake", game=games[3], stake="20", unit="NOK"))
    ok(amend(host, "player", game=games[3], entrant=1, name="Ugo"))
    ok(take_back(host))
    ok(amend(host, "merge", player=ids(host)["Brunno"], into=ids(host)["Bruno"]))
    ok(amend(host, "rename", player=ids(host)["Anna"], name="Anna Ricci"))
    other.game_won_by("Elsa", ["Elsa", "Fabio"], stake=500)
    ok(offer(host, backup_of(other)))
    ok(host.post(f"{CLUB}/join", matches={}))
    ok(amend(host, "season-details", season=1, name="Winter", ends="2020-12-31"))
    host.game_won_by("Bruno", ["Bruno", "Zita Rossi"])  # which begins the next season


def run_a_cup(hub, clock):
    """A heat is played and corrected, another entered by hand, and so is the final."""
    clock.now += 61
    hub.open(["Gina", "Ivo", "Nora", "Olga"], 2, fee="5", prizes="100", **SHORT)
    hub.draw(1, venues=())
    played, by_hand = hub.heats()
    hub.step("send", heat=played["id"], venues=["here"])
    win_heat(hub.host, 1)
    eventually(lambda: "finished" in hub.statuses())
    hub.confirm_finished()
    hub.step("entry", entry=played["players"][1]["entry"], name="Renata")
    for heat in (played, by_hand):
        hub.step("result", heat=heat["id"], order=[heat["players"][1]["entry"]])
    hub.draw(1, venues=())
    hub.enter_in_seat_order()


def hold_qualifying(hub, bar):
    hub.open([], 4, fee="3", qualifiers=1, **SHORT)
    venue = hub.do("venues/add", name="Bar Centrale", tables=1)["id"]
    (HERE / "invitation.json").write_bytes(hub.file_for(venue))
    bar.open_file(hub.file_for(venue))
    for names in (["Pia", "Zita Rossi"], ["Rita", "Zita Rossi"], ["Zita Rossi", "Sara"]):
        hub.hold_walk_in_heat(*names)
    for winner in ("Marco Rossi", "Marco Rossi", "Lia Conti", "L. Conti"):
        bar.hold_walk_in_heat(winner, "Tino")
    bar.hold_walk_in_heat("Vito", "Vito")
    hub.open_file(bar.results_file())
    hub.step("result", heat=hub.heats()[0]["id"], strike_out=True)
    hub.take_back()
    hub.step("qualifying", open=False)
    hub.step("entry", entry=9, same_as=9)
    hub.step("entry", entry=13, same_as=11)
    bar.hold_walk_in_heat("Lia Conti", "Walter")
    (HERE / "results.json").write_bytes(bar.results_file())


HERE.mkdir(exist_ok=True)
with (
    tempfile.TemporaryDirectory() as folder,
    serving(Path(folder, "hub")) as first,
    serving(Path(folder, "bar")) as second,
):
    hub, bar = (Organiser(one.stranger.with_key(one.keys["host"])) for one in (first, second))
    correct_the_club(hub.host, bar.host)
    run_a_cup(hub, first.clock)
    second.clock.now += 61
    hold_qualifying(hub, bar)
    shown = {
        "club_trail": trail(hub.host),
        "tournament_trail": hub.view("trail=50")["trail"],
        "games": hub.host.get(f"{CLUB}/export?format=json").json["games"],
        "cup": hub.host.get("/ui/hall/results?format=json&tournament=1").json,
        "qualifying": hub.results(),
    }
    (HERE / "shown.json").write_text(json.dumps(shown) + "\n")
    (HERE / "hub.sqlite").write_bytes(backup_of(hub.host))
    (HERE / "bar.sqlite").write_bytes(backup_of(bar.host))
