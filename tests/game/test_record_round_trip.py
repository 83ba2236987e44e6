"""Whatever record we write, we read back the same."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest

from companion.common.errors import Illegal
from companion.common.text import decode
from companion.game.moves import Move
from companion.game.notation.record import GAME_MARK, replay, split_records
from companion.game.undo import History
from tests.support.awkward_names import awkward_name
from tests.support.games import VARIANTS, random_move, random_setup, record_of


def awkward_game(seed):
    rng = random.Random(seed)
    setup = random_setup(rng, rng.choice(VARIANTS))
    players = tuple(awkward_name(rng) for _ in setup.players)
    stake, qualifiers = rng.choice([0, 1, 100_000, 10_000_000]), rng.choice([0, 0, 0, 1])
    qualifiers = 0 if setup.rules.variant.sides else qualifiers  # a game of sides has no heats
    history = History.begin(replace(setup, players=players, stake=stake, qualifiers=qualifiers))
    for _ in range(8):
        latecomer = Move("join", (1,), name=awkward_name(rng))
        with suppress(Illegal):
            history = history.play(rng.choice([latecomer, random_move(rng, history)]))
    return history


def test_an_export_of_games_with_awkward_names_replays_to_the_same_games():
    games = [awkward_game(seed) for seed in range(500)]
    export = "".join(f"{GAME_MARK}{n}\n{record_of(game)}\n" for n, game in enumerate(games))
    records = split_records(decode(export.encode()))
    assert export.count("\njoin 1 #") > 20 and export.count("\njoin 1 \\#") > 5
    for (_, record), game in zip(records, games, strict=True):
        assert replay(record).game == game.game, record


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("join 2 #1 Fan", "#1 Fan"),
        ("JOIN 2 Zoe # 1", "Zoe # 1"),
        ("join 2 \\# 1", "# 1"),
        ("join 2 \\o/", "\\o/"),
        ("join 2   # came late", "2"),
    ],
)
def test_a_latecomers_name_and_a_comment_are_told_apart(line, name):
    assert replay(f"players: Anna, Bruno\ndealer 1\n{line}").game.setup.players[1] == name
