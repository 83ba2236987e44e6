"""After an undo, the table is told which move went, and not which one stands."""

import pytest

from companion.game.facts import fact
from companion.game.moves import Move
from companion.game.play import MOVES
from companion.game.reports.calls import calls, taken_back
from companion.words.wording import LANGUAGES, Wording
from tests.support.games import Evening, random_game


@pytest.mark.parametrize(
    ("moves", "named"),
    [
        (["showdown", "lose 1", "showdown", "lose 2"], "Bruno pays."),
        (["showdown", "lose 1 3"], "Anna and Carla pay."),
        (["sto", "fine 3"], "Carla pays a counter."),
        (["sto", "passo"], "Bruno asks Carla to swap."),
        (["showdown", "lose 1", "buyback 1"], "Anna buys back in for €2.00."),
        (["showdown", "show 1=V", "show 2=IIII"], "Bruno's card: IIII."),
        (["showdown", "show 1=V", "rest"], "Anna pays with the lowest card: V."),
        (["showdown", "lose 1 2 3", "sweep"], "Dino wins the pool of €8.00!"),
        (["showdown", "lose 1", "join 2 Zoe"], "Zoe joins the game."),
        (["join 2"], "A latecomer joins the game."),
        (["showdown", "lose 1", "seats 1 2 3 4"], "The seats are put right."),
    ],
)
def test_an_undo_names_the_move_that_it_took_back(moves, named):
    evening = Evening(variant="campli", counters=1).say(*moves)
    assert evening.state["taken_back"] == []
    evening.say("undo")
    assert evening.told(*(fact(**told) for told in evening.state["taken_back"])) == named
    aloud = named.replace("IIII", "4").replace("V", "5")
    assert evening.told(*calls(evening.history)) == f"Taken back: {aloud}"
    assert evening.say("redo").state["taken_back"] == []


def test_every_kind_of_move_is_named_in_the_words_of_the_game_that_stands():
    verbs = set()
    for variant, games in (("campli", 60), ("lu-stu", 10), ("coch", 3)):
        for seed in range(games):
            for _, move, history in random_game(seed, variant):
                if move.verb in MOVES:
                    verbs.add(move.verb)
                    undone = history.play(Move("undo"))
                    told = taken_back(undone)
                    assert told, move
                    for language in LANGUAGES:
                        assert all(map(Wording.of(language, undone.game).fact, told))
    assert verbs == set(MOVES)
