"""Two boxes' histories become one, and money follows the person through every change."""

import random
from collections import Counter
from pathlib import Path

import pytest

from tests.support.client import UI
from tests.support.daemon import cuccu
from tests.support.history import (
    CLUB,
    amend,
    backup_of,
    balances,
    everything,
    ids,
    offer,
    ok,
    take_back,
    trail,
)
from tests.support.server import serving

RELEASED = Path(__file__).parents[1] / "released" / "1"


@pytest.fixture
def other(tmp_path_factory):
    """The host of another box."""
    with serving(tmp_path_factory.mktemp("other")) as served:
        yield served.stranger.with_key(served.keys["host"])


def join(host, backup, matches=()):
    """`matches` are names there with their names here."""
    there = {one["name"]: one["player"] for one in ok(offer(host, backup))["people"]}
    matched = {there[theirs]: ids(host)[ours] for theirs, ours in dict(matches).items()}
    return host.post(f"{CLUB}/join", matches=matched)


def test_only_those_whom_the_host_matches_are_one_and_joining_twice_changes_nothing(host, other):
    host.game_won_by("Anna", ["Anna", "Marco"], stake=100)
    other.game_won_by("Annina", ["Annina", "Marco"], stake=500)
    other.start()
    table, alone = host.state(), everything(host)
    assert ok(join(host, backup_of(other), {"Annina": "Anna"})) == {"count": 1}
    assert (balances(host, 2), host.state()) == ({"Anna": 500, "Marco #2": -500}, table)
    joined = everything(host)
    assert ok(offer(host, backup_of(other))) == {"new_games": 0, "known_games": 1, "people": []}
    assert ok(host.post(f"{CLUB}/join", matches={})) == {"count": 0}
    assert (everything(host), len(trail(host))) == (joined, 1)

    other.play("abandon")
    other.game_won_by("Annina", ["Annina", "Marco"], stake=500)
    ok(join(host, backup_of(other), {}))
    assert balances(host, 2) == {"Anna": 1000, "Marco #2": -1000}
    assert take_back(host, 1).error == (422, "changed-since")
    for _ in range(2):
        ok(take_back(host))
    assert everything(host) == alone
    assert ok(join(host, backup_of(other), {"Marco": "Marco"})) == {"count": 3}


def test_a_join_that_cannot_be_right_is_refused_whole(host, other):
    host.game_won_by("Anna")
    other.game_won_by("Ugo", ["Ugo", "Zoe"])
    before, backup = everything(host), backup_of(other)
    assert join(host, backup, {"Ugo": "Anna", "Zoe": "Anna"}).error == (422, "matched-twice")
    for junk in (b"", b"name;name\n" * 100, backup[: len(backup) // 2]):
        assert offer(host, junk).error == (422, "not-a-backup")
    assert host.post(f"{CLUB}/join", matches={}).error == (422, "no-history")
    assert everything(host) == before


def test_the_first_releases_history_is_joined_and_outlives_a_restart(daemon):
    host = daemon.stranger.with_key(daemon.keys["host"])
    ok(join(host, (RELEASED / "games.sqlite").read_bytes()))
    daemon.stop()
    daemon.start()
    assert list(balances(host).values()) == [650, 100, -250, -250, -250]
    assert host.state()["phase"] == "idle"
    assert (
        cuccu("replay", "-", input=host.get(f"{CLUB}/export?format=records").text).returncode == 0
    )
    assert ok(offer(host, backup_of(host)))["new_games"] == 0


class Secretary:
    """Keeps the books by hand: what each game came to for each id, in its unit."""

    def __init__(self, host, other, rng):
        self.host, self.other, self.rng = host, other, rng
        self.games, self.elsewhere, self.known_as, self.voided = {}, {}, {}, set()
        self.serial = 0

    def play(self, box=None, books=None):
        box, books = box or self.host, self.games if books is None else books
        regulars = self.rng.sample(sorted(ids(box)), min(len(ids(box)), self.rng.randint(1, 3)))
        names = [*regulars, *(self._new_name() for _ in range(2 if not regulars else 1))]
        stake, unit = self.rng.choice([33, 100, 251]), self.rng.choice(["euro", "NOK"])
        share, winner = self.rng.choice([0, 7]), self.rng.choice(names)
        game = box.game_won_by(winner, names, stake=stake, unit=unit, share=share)["game"]
        pool, people = stake * len(names), ids(box)
        books[game] = [(people[name], unit, -stake) for name in names]
        books[game].append((people[winner], unit, pool - pool * share // 100))
        if self.rng.random() < 0.3:
            box.post(f"{UI}/close-night")

    def play_elsewhere(self):
        self.play(self.other, self.elsewhere)

    def rename(self):
        self._amend(
            "rename", player=self._anybody(), name=self._new_name(), note=self.rng.choice(["", "x"])
        )

    def merge(self):
        player, into = self._anybody(), self._anybody()
        if self._amend("merge", player=player, into=into):
            self.known_as[player] = into

    def void(self):
        if self._amend("void", game=(game := self.rng.choice(sorted(self.games)))):
            self.voided.add(game)

    def join(self):
        strangers = ok(offer(self.host, backup_of(self.other)))["people"]
        matches = {one["player"]: self._anybody() for one in strangers if self.rng.random() < 0.3}
        answer = self.host.post(f"{CLUB}/join", matches=matches)
        if answer.status == 200:
            self.known_as |= matches
            self.games |= self.elsewhere
        else:
            assert answer.error == (422, "matched-twice")

    def expected(self):
        sums = Counter()
        for game in self.games.keys() - self.voided:
            for player, unit, amount in self.games[game]:
                while player in self.known_as:
                    player = self.known_as[player]
                sums[player, unit] += amount
        return {key: amount for key, amount in sums.items() if amount}

    def _amend(self, kind, **fields):
        """Whether it stands. Some are taken back at once."""
        answer = amend(self.host, kind, **fields)
        if answer.status != 200:
            assert answer.json["error"] in ("two-people", "nothing-changes")
            return False
        return not (self.rng.random() < 0.25 and ok(take_back(self.host)) == {})

    def _anybody(self):
        return self.rng.choice([player for _, player in sorted(ids(self.host).items())])

    def _new_name(self):
        self.serial += 1
        return f"Name {self.serial}"


def on_the_box(host):
    """Each id's money in each unit, after seeing that every account totals nothing."""
    sums = Counter()
    for night in everything(host)[0]:
        for account in night["accounts"]:
            assert sum(party["amount"] for party in account["balances"]) == 0
        for game in night["games"]:
            assert len({seat["player"] for seat in game["seats"]}) == len(game["seats"])
            for seat in game["seats"]:
                sums[seat["player"], game["unit"]] += (seat["won"] or 0) - seat["paid"]
    return {key: amount for key, amount in sums.items() if amount}


@pytest.mark.parametrize("seed", range(2))
def test_money_totals_nothing_and_follows_the_person_through_any_run_of_changes(host, other, seed):
    rng = random.Random(seed)
    secretary = Secretary(host, other, rng)
    steps = ["play", "play_elsewhere", "rename", "merge", "void", "join"]
    for step in [*steps, *rng.choices(steps, [2, 2, 1, 4, 1, 1], k=24)]:
        getattr(secretary, step)()
        assert on_the_box(host) == secretary.expected()
    for player in ids(host).values():
        career = host.get(f"{CLUB}/people/{player}").json["balances"]
        assert {unit: n for unit, n in career.items() if n} == {
            unit: n for (whose, unit), n in secretary.expected().items() if whose == player
        }
    # In any order, a change is taken back whole or is refused.
    numbers = [one["number"] for one in trail(host)]
    for number in rng.sample(numbers, len(numbers)):
        before = on_the_box(host)
        assert take_back(host, number).status == 200 or on_the_box(host) == before
        assert {player for player, _ in on_the_box(host)} <= set(ids(host).values())
