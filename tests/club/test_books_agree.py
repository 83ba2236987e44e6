"""Two boxes play, correct and import at random. After each step, every view matches a model."""

import json
import os
import random
from collections import Counter
from dataclasses import dataclass, field
from itertools import count

import pytest

from companion.documents.exports import export
from tests.support.client import UI
from tests.support.history import (
    CLUB,
    agree,
    backup_of,
    correct,
    ids,
    import_offered,
    night,
    offer,
    ok,
    take_back,
    trail,
)
from tests.support.server import serving
from tests.support.tournament import TOURNAMENT, Organiser, win_heat

REFUSALS = {"two-people", "nothing-changes", "changed-since", "has-played", "tournament-ended"}


@dataclass(eq=False)
class Game:
    id: str  # a heat has its heat's
    seats: list  # people, or in a heat their entries
    winner: int  # an index into them
    stake: int = 0
    seasons: list = field(default_factory=list)  # the trail's numbers for those begun before it
    came_with: int | None = None  # the import
    replaces: "Game | None" = None


class Books:
    """What the hub should hold: its games, and the corrections that stand, by their numbers.

    A person is the name that they first had. An entry is a heat's id and a seat in it.
    """

    def __init__(self):
        self.games, self.entries, self.corrections = [], {}, {}

    def said(self, kind, about, otherwise=None):
        standing = (c[2] for c in reversed(self.corrections.values()) if c[:2] == (kind, about))
        return next(standing, otherwise)

    def person(self, who):
        passed = (
            c[2] for c in reversed(self.corrections.values()) if c[0] == "entries" and who in c[1]
        )
        who = next(passed, self.entries.get(who, who))
        while into := self.said("merge", who):
            who = into
        return who

    def name(self, who):
        return self.said("rename", self.person(who), self.person(who))

    def seasons(self):
        return [number for number, one in self.corrections.items() if one[0] == "season"]

    def add(self, game):
        game.seasons = game.replaces.seasons if game.replaces else self.seasons()
        self.games.append(game)

    def listed(self):
        here = [game for game in self.games if game.came_with in (None, *self.corrections)]
        return [game for game in here if not any(other.replaces is game for other in here)]

    def counted(self):
        return [game for game in self.listed() if not self.said("void", game)]

    def winner(self, game):
        return self.name(game.seats[self.said("winner", game, game.winner)])

    def results(self, games):
        return Counter((self.winner(g), *sorted(map(self.name, g.seats))) for g in games)

    def money(self):
        sums = Counter()
        for game in self.counted():
            sums.subtract(dict.fromkeys(map(self.name, game.seats), game.stake))
            sums[self.winner(game)] += game.stake * len(game.seats)
        return {name: amount for name, amount in sums.items() if amount}


class Winter:
    def __init__(self, hub, bar, rng):
        self.boxes, self.rng, self.books, self.serial = (hub, bar), rng, Books(), count(1)
        self.hub, self.bar = (Organiser(b.stranger.with_key(b.keys["host"])) for b in self.boxes)
        self.host, self.done = self.hub.host, Counter()
        self.at_the_bar, self.known_as, self.on_the_table = {}, {}, None
        self.heats = {}
        self.bars_people = [self._new_name() for _ in range(4)]
        self.venue = self.hub.do("venues/add", name="Bar", tables=1)["id"]
        self._new_tournament()

    def play(self):
        people, stake = self._some_people(), self.rng.choice([0, 33, 100])
        winner, typed = self.rng.randrange(len(people)), list(map(self._typed, people))
        id = self.host.game_won_by(typed[winner], typed, stake=stake)["game"]
        self.on_the_table = Game(id, people, winner, stake)
        self.books.add(self.on_the_table)
        if self.rng.random() < 0.3:
            self.host.post(f"{UI}/close-night")
            self.on_the_table = None

    def play_at_the_bar(self):
        people = self.rng.sample(self.bars_people, 3)
        id = self.bar.host.game_won_by(people[0], people, stake=250)["game"]
        self.at_the_bar[id] = Game(id, people, 0, 250)

    def correct_at_the_bar(self):
        game = self.rng.choice(list(self.at_the_bar.values()))
        game.winner = (game.winner + 1) % 3
        ok(correct(self.bar.host, "winner", game=game.id, entrants=[game.winner + 1]))

    def import_the_bar(self):
        offered = ok(offer(self.host, backup_of(self.bar.host)))
        here = {game.id: game for game in self.books.listed()}
        takes = {one["game"]: self.rng.random() < 0.5 for one in offered["differing"]}
        takes = {id: wanted and id in self.at_the_bar for id, wanted in takes.items()}
        stranger = next((one for one in offered["people"] if one["name"] in self.bars_people), None)
        match = stranger and self.rng.random() < 0.5 and self.rng.choice(self._people())
        matches = {stranger["player"]: self._id(match)} if match else {}
        answer = import_offered(self.host, matches, takes)
        if answer.json.get("error") == "matched-twice" or not ok(answer)["count"]:
            return
        number = trail(self.host)[0]["number"]
        self.books.corrections[number] = ("import", None, None)
        if match and any(
            stranger["name"] in game.seats and takes.get(id, id not in here)
            for id, game in self.at_the_bar.items()
        ):
            self.known_as[stranger["name"]] = (number, match)
        for id, game in self.at_the_bar.items():
            if takes.get(id, id not in here):
                people = list(map(self._from_the_bar, game.seats))
                self.books.add(Game(id, people, game.winner, 250, [], number, here.get(id)))
        self.done["two results"] += any(takes.values())

    def rename(self):
        who, name = self.rng.choice(self._people()), self._new_name()
        self._note(
            correct(self.host, "rename", player=self._id(who), name=name), "rename", who, name
        )

    def merge(self):
        who, into = self.rng.sample(self._people(), 2)
        answer = correct(self.host, "merge", player=self._id(who), into=self._id(into))
        self._note(answer, "merge", who, into)

    def void(self):
        game = self.rng.choice([game for game in self.books.listed() if game.id not in self.heats])
        self._note(correct(self.host, "void", game=self._id_here(game)), "void", game, True)

    def award(self):
        game = self.rng.choice([game for game in self.books.listed() if game.id not in self.heats])
        seat = self.rng.randrange(len(game.seats))
        answer = correct(self.host, "winner", game=self._id_here(game), entrants=[seat + 1])
        self._note(answer, "winner", game, seat)

    def new_season(self):
        self._note(correct(self.host, "season"), "season", None, None)

    def take_back(self):
        for number in self.rng.sample(list(self.books.corrections)[-4:], 1):
            if self._stands(take_back(self.host, number)):
                self.done[f"{self.books.corrections.pop(number)[0]} taken back"] += 1

    def go_on_with_the_tournament(self):
        view = self.hub.view()
        if view["step"] == "qualify" and view["rounds"][0]["heats"] < 4:
            self._walk_in()
        elif view["step"] == "qualify":
            self.hub.step("qualifying", open=False)
        elif view["step"] == "identify":
            asked, other, *_ = view["question"]
            same = other if asked["name"] == other["name"] else asked
            self.hub.step("entry", entry=asked["entry"], same_as=same["entry"])
        elif view["step"] == "draw" and view["due"] > 1:
            self.hub.draw(1, venues=(), table_size=4 if len(view["rounds"]) > 1 else 2)
        elif view["step"] == "send" and (heat := self._next_heat()):
            self._play_heat(heat)
        elif view["step"] == "send":  # a heat of one
            heat = next(heat for heat in view["heats"] if heat["status"] == "drawn")
            self.hub.step("result", heat=heat["id"], order=[heat["players"][0]["entry"]])
        else:
            self._new_tournament()

    def correct_a_heat(self):
        for heat in self.rng.sample(self._played_heats(), min(1, len(self._played_heats()))):
            seat = self.rng.randrange(len(heat["players"]))
            order = [heat["players"][seat]["entry"]]
            answer = agree(self.host, f"{TOURNAMENT}/result", heat=heat["id"], order=order)
            self._note(answer, "winner", self.heats[heat["id"]], seat)

    def rename_an_entrant(self):
        if self.numbers:
            entry, name = self.rng.choice(list(self.numbers)), self._new_name()
            who = self.books.person(self.numbers[entry])
            theirs = [one for one in self.numbers.values() if self.books.person(one) == who]
            answer = agree(self.host, f"{TOURNAMENT}/entry", entry=entry, name=name)
            is_respelt = answer.status == 200 and trail(self.host)[0]["kind"] == "rename"
            self._note(answer, *(("rename", who) if is_respelt else ("entries", theirs)), name)

    def part_an_entry_and_think_again(self):
        if self.numbers:
            entry = self.rng.choice(list(self.numbers))
            if self._stands(agree(self.host, f"{TOURNAMENT}/entry", entry=entry, same_as=entry)):
                ok(take_back(self.host))

    def check(self):
        books, host = self.books, self.host
        expected = books.results(books.counted())
        database = self.boxes[0].app.folder.database
        assert results_of(json.loads(b"".join(export(database, "json")))["games"]) == expected
        listed = host.get(f"{CLUB}/nights?season=0").json["nights"]
        nights = [night(host, one["number"]) for one in listed]
        assert results_of(game for one in nights for game in one["games"]) == expected

        money = Counter()
        for account in (account for one in nights for account in one["accounts"]):
            left = Counter({party["name"]: party["amount"] for party in account["balances"]})
            money.update(left)
            for transfer in account["transfers"]:
                left[transfer["from"]["name"]] += transfer["amount"]
                left[transfer["to"]["name"]] -= transfer["amount"]
            assert not any(left.values())
        assert {name: amount for name, amount in money.items() if amount} == books.money()

        running = books.seasons()[-1:]
        games = [game for game in books.counted() if set(running) <= set(game.seasons)]
        board = host.get(f"{CLUB}/leaderboard").json["players"]
        played = Counter(books.name(who) for game in games for who in game.seats)
        won = Counter(map(books.winner, games))
        assert sorted((one["name"], one["games"], one["wins"]) for one in board) == sorted(
            (name, games, won[name]) for name, games in played.items()
        )
        assert not any("#" in name or "(" in name for name in ids(host)), "someone is doubled"

        hall = self.hub.results()
        heats = [heat for heat in hall["heats"] if any(one["place"] for one in heat["players"])]
        ours = [self.heats[heat["id"]] for heat in self._played_heats()]
        assert results_of(
            {"seats": heat["players"]} for heat in heats if len(heat["players"]) > 1
        ) == (books.results(ours))
        entrants = {books.name(entry) for entry in self.numbers.values()}
        assert sorted(one["name"] for one in hall["standings"]) == sorted(entrants)

        if game := self.on_the_table:
            state = host.state()
            shown = [state["seats"][seat - 1]["name"] for seat in state["winners"]]
            assert shown == ([] if books.said("void", game) else [books.winner(game)])

    def _new_tournament(self):
        self.hub.open([], 4, qualifiers=1, variant="basic", rules={"counters": 1})
        ok(self.bar.open_file(self.hub.file_for(self.venue)))
        self.numbers = {}

    def _walk_in(self):
        self._free_the_tables()
        if self.rng.random() < 0.5:
            people = self._some_people()
            self.hub.hold_walk_in_heat(*map(self._typed, people))
        else:
            names = self.rng.sample(self.bars_people, 2)
            people = list(map(self._from_the_bar, names))
            if len(set(people)) < 2:
                return
            self.bar.hold_walk_in_heat(*names)
            ok(self.hub.open_file(self.bar.results_file()))
        heat = self.hub.heats(1)[-1]
        for seat, (who, player) in enumerate(zip(people, heat["players"], strict=True)):
            self.numbers[player["entry"]] = (heat["id"], seat)
            self.books.entries[heat["id"], seat] = who
        self._add_heat(heat, 0, at_the_hub=heat["venue"] == "here")

    def _next_heat(self):
        drawn = (heat for heat in self.hub.heats() if heat["status"] == "drawn")
        return next((heat for heat in drawn if len(heat["players"]) > 1), None)

    def _play_heat(self, heat):
        where, seat = self.rng.choice(["hub", "bar", "paper"]), self.rng.randrange(2)
        self._free_the_tables()
        if where == "paper":
            self.hub.step("result", heat=heat["id"], order=[heat["players"][seat]["entry"]])
        else:
            box, venue = (self.hub, "here") if where == "hub" else (self.bar, self.venue)
            self.hub.step("send", heat=heat["id"], venues=[venue])
            ok(self.bar.open_file(self.hub.file_for(self.venue)))
            win_heat(box.host, seat + 1)
            box.do("heats/confirm", table=1)
            ok(self.hub.open_file(self.bar.results_file()))
        self._add_heat(heat, seat, at_the_hub=where == "hub")
        self.done[f"heat on {where}"] += 1

    def _add_heat(self, heat, winner, at_the_hub):
        game = Game(heat["id"], [self.numbers[one["entry"]] for one in heat["players"]], winner)
        self.books.add(self.heats.setdefault(game.id, game))
        self.on_the_table = game if at_the_hub else self.on_the_table

    def _played_heats(self):
        rounds = range(1, len(self.hub.view()["rounds"]) + 1)
        heats = (heat for round in rounds for heat in self.hub.view(f"round={round}")["heats"])
        return [heat for heat in heats if heat["id"] in self.heats]

    def _free_the_tables(self):
        for box in self.boxes:
            box.clock.now += 61

    def _from_the_bar(self, name):
        number, match = self.known_as.get(name, (None, None))
        return self.books.person(match if number in self.books.corrections else name)

    def _people(self):
        return sorted(
            {self.books.person(who) for game in self.books.listed() for who in game.seats}
        )

    def _some_people(self):
        regulars = self.rng.sample(self._people(), min(len(self._people()), 2))
        return regulars + [
            self._new_name() for _ in range(2 - len(regulars) or self.rng.randint(0, 1))
        ]

    def _typed(self, who):
        """Someone who is known only from the bar is never meant by a bare name."""
        name = self.books.name(who)
        return f"{name} #1" if who in self._people() and who in self.bars_people else name

    def _id(self, who):
        return ids(self.host)[self.books.name(who)]

    def _id_here(self, game):
        """A copy that has replaced another has an id of its own."""
        if not game.replaces and game.came_with is None:
            return game.id
        with self.boxes[0].app.writer.reading() as db:
            query = "SELECT id FROM games WHERE ? IN (id, copy_of) AND NOT hidden"
            return db.execute(query, (game.id,)).fetchone()[0]

    def _new_name(self):
        return f"Name {next(self.serial) * 1111}"

    def _note(self, answer, *correction):
        if self._stands(answer):
            self.books.corrections[trail(self.host)[0]["number"]] = correction
            self.done[correction[0]] += 1

    def _stands(self, answer):
        assert answer.status == 200 or answer.json["error"] in REFUSALS, answer.text
        return answer.status == 200


def results_of(games):
    """As `Books.results`, from a view's games or heats."""
    return Counter(
        (*won, *sorted(seat["name"] for seat in game["seats"]))
        for game in games
        if (won := [s["name"] for s in game["seats"] if s.get("winner") or s.get("through")])
    )


STEPS = {
    Winter.play: 3,
    Winter.play_at_the_bar: 1,
    Winter.import_the_bar: 2,
    Winter.correct_at_the_bar: 1,
    Winter.rename: 1,
    Winter.merge: 2,
    Winter.void: 1,
    Winter.award: 1,
    Winter.new_season: 1,
    Winter.take_back: 4,
    Winter.go_on_with_the_tournament: 10,
    Winter.correct_a_heat: 3,
    Winter.rename_an_entrant: 1,
    Winter.part_an_entry_and_think_again: 1,
}


@pytest.mark.parametrize("seed", range(int(os.environ.get("BOOKS_SEEDS", 2))))
def test_nobody_is_doubled_every_view_names_the_same_winners_and_the_money_adds_up(tmp_path, seed):
    rng = random.Random(seed)
    with serving(tmp_path / "hub") as hub, serving(tmp_path / "bar") as bar:
        winter = Winter(hub, bar, rng)
        for step in [*STEPS, *rng.choices(list(STEPS), list(STEPS.values()), k=60)]:
            step(winter)
            winter.check()
    assert len(+winter.done) >= 8, winter.done
