"""Games for tests: written out, or played at random from a seed."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest

from companion.common.errors import Illegal, Refusal
from companion.game.notation.moves import read_move
from companion.game.notation.record import write_record
from companion.game.reports.game_json import game_to_json
from companion.game.reports.legal_moves import legal_moves
from companion.game.setup import CAUSES, Setup, Terms
from companion.game.undo import History
from companion.game.variants.loader import all_variants, find_variant, read_rules
from companion.words.wording import Wording

NAMES = ("Anna", "Bruno", "Carla", "Dino", "Elena", "Fabio", "Gina", "Ivo")


VARIANTS = [variant.name for variant in all_variants()]
WITH_AN_EXCHANGE = [variant.name for variant in all_variants() if not variant.sides]


def rules_of(variant="basic", **options):
    return read_rules(find_variant(variant), options)


def setup_for(players=4, stake=200, **rules):
    names = (*NAMES, *(f"Player {seat}" for seat in range(len(NAMES) + 1, 21)))
    return Setup(names[:players], stake, rules_of(**rules))


class Evening:
    """A game in which the last seat deals first, so that seat 1 speaks first."""

    def __init__(self, players=4, *, dealer=True, **options):
        self.history = History.begin(setup_for(players, **options))
        if dealer:
            self.say(f"dealer {players}")

    def say(self, *moves):
        for move in moves:
            self.history = self.history.play(read_move(move, self.game.rules))
        return self

    def refuses(self, move):
        with pytest.raises(Refusal) as refused:
            self.say(move)
        return refused.value.code

    @property
    def game(self):
        return self.history.game

    @property
    def counters(self):
        return list(self.game.counters)

    @property
    def state(self):
        return game_to_json(self.history)

    def seats_that(self, field):
        return {seat["seat"]: seat[field] for seat in self.state["seats"] if seat[field]}

    def told(self, *facts):
        """In English. By default, what the last move did."""
        return " ".join(map(Wording.of("en", self.game).fact, facts or self.game.news))

    @property
    def verdict(self):
        return self.told(*self.game.result.reasons)

    def news(self, kind):
        (told,) = (fact.details for fact in self.game.news if fact.kind == kind)
        return told


def random_setup(rng, variant="basic"):
    options = find_variant(variant).house_rules.items()
    # The usual value most often, or few games would have buy-backs and free returns.
    rules = {option: rng.choice([values[0], *values]) for option, values in options}
    rules["variant"] = variant
    rules["counters"] = rng.choice([1, 1, 2, 3])
    sizes = find_variant(variant).players
    players = min(max(rng.choice([2, 2, 3, 3, 4, 5, 8, 20]), sizes[0]), sizes[-1])
    setup = setup_for(players, rng.choice([0, 1, 35, 200]), **rules)
    return replace(
        setup,
        terms=Terms(
            rng.choice(["euro", "points", "NOK"]), rng.choice([0, 0, 7, 100]), rng.choice(CAUSES)
        ),
    )


def random_move(rng, history):
    """Mostly what a table would say next, and now and then a mending or an impossible move."""
    game = history.game
    legal = legal_moves(history)
    weights = [_WEIGHTS.get(move.split()[0], 4) for move in legal]
    move = rng.choices(legal, weights)[0]
    # Few ranks, so that ties, Fools and exhausted cards are common.
    cards = list(game.pack.by_token)
    cards += [
        token for token in ("Fool", "Fool", "0", "0", "XI", cards[0], cards[-1]) if token in cards
    ]
    seat = rng.choice(game.still_in or game.seats)
    if move == "draw":
        move += "".join(f" {drawer}={rng.choice(cards)}" for drawer in game.drawing)
    elif move in ("show", "correct"):
        move += f" {seat}={rng.choice(cards)}"
    elif move == "seats":
        move += "".join(f" {seat}" for seat in rng.sample(game.seats, len(game.seats)))
    elif move == "join":
        move += f" {rng.randint(1, len(game.seats) + 1)} {rng.choice(['', 'Zoe', 'No. 1: #2'])}"
    elif move in ("dealer", "turn", "leave", "withdraw", "fine", "gain"):
        move += f" {seat}"
    elif move == "lose":
        move += f" {seat} {rng.choice(game.still_in)}"
    elif move == "adjust":
        move += f" {rng.choice(game.seats)} {rng.choice(['+1', '-1', '-1', '-2'])}"
    elif move == "points":
        move += " " + rng.choice(["3", "9.5 41", "9.5 42", "9.5", "11.5"])
    elif move == "agree":
        percent = rng.choice([0, 33, 50, 99])
        move += f" {game.still_in[0]}={percent} {game.still_in[1]}={100 - percent}"
    elif move.startswith("buyback") and game.rules.buy_back.shared_fee and rng.random() < 0.7:
        others = [s for s in game.seats if not game.is_in(s) and s != int(move.split()[1])]
        move += "".join(f" {backer}={rng.choice([1, 33, 49])}" for backer in others[:2])
    return read_move(move, game.rules)


def random_game(seed, variant, moves=150):
    """Each step as (history before, move, history after)."""
    rng = random.Random(seed)
    history = History.begin(random_setup(rng, variant))
    for _ in range(moves):
        move = random_move(rng, history)
        with suppress(Illegal):
            before, history = history, history.play(move)
            yield before, move, history


_WEIGHTS = {"sto": 12, "passo": 16, "show": 30, "rest": 12, "give": 12, "buyback": 12}
_WEIGHTS |= {"adjust": 2, "gain": 1, "correct": 2, "redeal": 1, "turn": 2, "abandon": 0.1}
_WEIGHTS |= {"join": 1, "leave": 0.3, "withdraw": 0.3, "seats": 0.6, "fine": 2, "cover": 12}


def record_of(history):
    """Of the moves that stand."""
    steps = history.steps()
    return write_record(steps[0].game.setup, [move for step in steps for move in step.moves])


LONG_NAMES = [
    f"{name} Di Giovannantonio"
    for name in """Annamaria Bartolomeo Carlotta Domenico Elisabetta Ferdinando Gianfranco Ivo
    Lucrezia Massimiliano Nicoletta Ottavio Pierfrancesco Quirino Rosalba Salvatore Teodora Umberto
    Valentina Zeno""".split()  # noqa: SIM905
]
