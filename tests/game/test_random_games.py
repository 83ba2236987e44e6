"""What holds in any game, under any house rules."""

from collections import Counter

import pytest

from companion.common.errors import Illegal
from companion.game.moves import read_move
from companion.game.record import replay
from companion.game.report import legal_moves
from companion.game.state import Phase
from companion.words.wording import LANGUAGES, Wording
from tests.support.games import random_game, record_of

UNDO, REDO = read_move("undo"), read_move("redo")


@pytest.fixture(scope="module")
def games():
    return [list(random_game(seed)) for seed in range(120)]


@pytest.fixture
def steps(games):
    return [step for game in games for step in game]


def test_the_games_make_every_kind_of_move(steps):
    verbs = "draw dealer sto passo block give turn showdown redeal show rest lose correct adjust"
    assert {move.verb for _, move, _ in steps} == {
        *verbs.split(),
        *("buyback", "sweep", "abandon", "undo", "redo", "join", "leave", "seats"),
    }


def test_undo_restores_the_state_and_redo_puts_the_move_back(steps):
    for before, move, after in steps:
        if move != UNDO:
            assert after.play(UNDO).game == before.game
            assert after.play(UNDO).play(REDO).game == after.game


def test_record_and_replay_agree(games):
    for game in games:
        for _, _, history in (game[len(game) // 2], game[-1]):
            assert replay(record_of(history)).game == history.game


def test_money_adds_up(steps):
    for before, move, after in steps:
        game = after.game
        if game.winnings:
            assert (
                sum(game.winnings.values()) == game.pool - game.pool * game.setup.terms.share // 100
            )
            assert max(game.winnings.values()) - min(game.winnings.values()) <= 1
        if move.verb == "abandon":
            assert game.pool == 0
        elif move.verb == "buyback":
            doubling = game.rules.buy_back == "doubling"
            stakes = 2 ** len(game.bought_back) if doubling else 1
            assert game.pool - before.game.pool == stakes * game.setup.stake
        elif move.verb == "join":
            assert game.pool == before.game.pool + game.setup.stake
        elif move.verb not in ("undo", "redo", "correct") and game.rules.all_out != "all-return":
            assert game.pool == before.game.pool


def test_no_state_is_impossible(steps):
    for _, _, after in steps:
        game = after.game
        assert min(game.counters) >= 0
        assert max(Counter([*game.hand.cards.values(), *game.hand.aside]).values(), default=0) <= 2
        if game.turn:
            assert game.phase is Phase.EXCHANGE
            assert game.is_in(game.turn)
        if game.phase is not Phase.OVER:
            assert game.still_in
            assert not game.winnings


def test_a_move_is_listed_as_legal_exactly_when_it_is_taken(steps):
    whole_moves = ["sto", "passo", "give", "showdown", "redeal", "rest", "sweep", "undo", "redo"]
    whole_moves += ["block XI", "block XII", "block XIII", "block XV", "buyback 1", "buyback 2"]
    for _, _, history in steps[::7]:
        taken = set()
        for move in whole_moves:
            try:
                history.play(read_move(move))
            except Illegal:
                continue
            taken.add(move)
        assert taken == set(legal_moves(history)) & set(whole_moves)


@pytest.mark.parametrize("language", LANGUAGES)
def test_everything_that_happens_can_be_said(steps, language):
    for _, _, after in steps:
        game = after.game
        wording = Wording(language, game.setup.players)
        for told in (*game.news, *(game.result.reasons if game.result else ())):
            assert wording.fact(told)[-1] in ".!"
