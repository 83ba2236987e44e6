"""What holds in any game, under any house rules."""

from collections import Counter

import pytest

from companion.common.errors import Illegal
from companion.game.moves import Move
from companion.game.notation.moves import read_move
from companion.game.notation.record import replay
from companion.game.play import MOVES
from companion.game.reports.advice import advice, notices
from companion.game.reports.calls import SOUND, calls
from companion.game.reports.game_json import game_to_json
from companion.game.reports.legal_moves import legal_moves
from companion.game.state import Phase
from companion.words.wording import LANGUAGES, Wording
from tests.support.games import VARIANTS, random_game, record_of

UNDO, REDO = Move("undo"), Move("redo")


@pytest.fixture(scope="module", params=VARIANTS)
def games(request):
    seeds = 70 if request.param in ("basic", "campli", "lu-stu") else 15
    return [list(random_game(seed, request.param)) for seed in range(seeds)]


@pytest.fixture
def steps(games):
    return [step for game in games for step in game]


def test_the_games_make_every_kind_of_move(steps):
    rules, made = steps[0][0].game.rules, {move.verb for _, move, _ in steps}
    expected = {verb for verb, kind in MOVES.items() if kind.belongs_to(rules)} | {"undo", "redo"}
    if rules.variant.name in ("basic", "campli", "lu-stu"):
        assert made == expected
    else:
        assert (
            expected - {"abandon", "sweep", "buyback", "leave", "withdraw", "draw"}
            <= made
            <= expected
        )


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
        assert min(game.paid) >= 0
        assert game.pool == game.stakes * game.setup.stake or game.rules.variant.name == "kille"
        if game.winnings:
            taken = [*game.winnings.values(), *game.portions.values()]
            assert sum(taken) == game.pool - game.pool * game.setup.terms.share // 100
            assert min(taken) >= 0
            if not game.portions and not any(game.backers.values()) and not before.game.agreement:
                assert max(taken) - min(taken) <= 1
        if move.verb == "abandon":
            assert game.pool == 0
        elif move.verb == "buyback":
            quoted = game_to_json(before)["seats"][move.seat - 1]["price"]
            assert game.pool - before.game.pool == quoted
        elif move.verb == "withdraw":
            assert game.pool == before.game.pool - game.setup.stake
        elif move.verb == "join":
            assert game.pool == before.game.pool + game.setup.stake
        elif (
            move.verb not in ("undo", "redo", "correct")
            and game.rules.options.get("all-out") != "all-return"
        ):
            assert game.pool == before.game.pool


def test_no_state_is_impossible(steps):
    for _, _, after in steps:
        game = after.game
        assert min(game.counters) >= 0
        assert (
            max(Counter([*game.hand.cards.values(), *game.hand.aside]).values(), default=0)
            <= game.pack.cards[0].copies
        )
        if game.turn:
            assert game.phase is Phase.EXCHANGE
            assert game.is_in(game.turn)
        if game.phase is not Phase.OVER:
            assert game.still_in
            assert not game.winnings


def test_a_move_is_listed_as_legal_exactly_when_it_is_taken(steps):
    whole_moves = [
        "sto",
        "passo",
        "give",
        "showdown",
        "redeal",
        "rest",
        "sweep",
        "undo",
        "redo",
        "cover",
    ]
    whole_moves += ["buyback 1", "buyback 2"]
    whole_moves += [f"block {card.token}" for card in steps[0][0].game.rules.variant.pack.cards[:6]]
    for _, _, history in steps[::7]:
        taken = set()
        for move in whole_moves:
            try:
                history.play(read_move(move, history.game.rules))
            except Illegal:
                continue
            taken.add(move)
        assert taken == set(legal_moves(history)) & set(whole_moves)


@pytest.mark.parametrize("language", LANGUAGES)
def test_everything_that_happens_can_be_said(steps, language):
    for _, _, after in steps:
        game = after.game
        wording = Wording(language, game.setup)
        spoken = (told for told in calls(after) if told.kind != SOUND)
        for told in filter(None, (*game.news, *spoken, advice(game), *notices(game))):
            assert wording.fact(told)[-1] in (":" if told.kind == "taken-back" else ".!?")
