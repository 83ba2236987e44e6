import threading

import pytest

from companion.game.notation.record import replay
from companion.store.stored_games import latest_game
from companion.table.commands import Conflict, Request
from companion.table.permissions import Source
from tests.support.games import VARIANTS, random_game, setup_for
from tests.support.table import PROGRAM, phone

BUTTON = Source("button", "sto")


def test_a_restart_resumes_in_mid_hand_with_undo_and_redo_intact(club):
    club.start()
    club.say("passo", "passo", "block Horse", "undo")
    before = club.state
    club.restart()
    assert club.state == before
    club.say("redo", "block Cat")
    assert club.counters == [3, 2, 3, 3]


@pytest.mark.parametrize("seed", range(6))
def test_any_game_resumes_as_it_was(club, seed):
    steps = list(random_game(seed, VARIANTS[seed % len(VARIANTS)], 80))
    club.table.start(steps[0][0].game.setup, Request(PROGRAM))
    club.say(*(str(move) for _, move, _ in steps))
    club.restart()
    assert club.table.snapshot.game == steps[-1][2].game


def test_a_repeated_id_changes_nothing_even_after_a_restart(club):
    club.start()
    club.say("sto", id="once", seen=2)
    club.restart()
    club.say("STO", id="once", seen=2)
    assert (club.state["version"], club.state["turn"]) == (3, 2)
    assert club.refuses("passo", id="once") == "id-reused"


def test_a_refused_move_does_not_use_up_its_id(club):
    club.start()
    assert club.refuses("block Cat", id="a") == "nobody-asked"
    club.say("sto", id="a")
    assert club.state["turn"] == 2


def test_two_people_reporting_one_word_do_not_skip_a_player(club):
    club.start()
    club.say("sto", seen=2)
    assert club.refuses("sto", seen=2) == "stale"
    assert club.refuses("sto", seen=9) == "stale"


def test_twenty_players_enter_their_cards_at_once(club):
    club.start(20)
    club.say("showdown")
    seen = club.state["version"]
    cards = [f"show {seat}={(seat + 1) // 2}" for seat in range(1, 21)]
    players = [threading.Thread(target=club.say, args=[c], kwargs={"seen": seen}) for c in cards]
    for player in players:
        player.start()
    for player in players:
        player.join()
    assert club.counters == [2, 2] + [3] * 18


@pytest.mark.parametrize(
    "since",
    [
        ["show 1=I", "rest", "showdown"],
        ["show 1=I", "rest", "undo"],
        ["undo", "showdown"],
        ["redeal", "showdown"],
    ],
    ids=["scored", "scored and undone", "undone", "misdealt"],
)
def test_a_card_is_never_taken_into_a_later_showdown(club, since):
    club.start()
    club.say("showdown")
    seen = club.state["version"]
    club.say(*since)
    assert club.refuses("show 2=V", seen=seen) == "stale"


def test_the_version_rises_across_games_and_a_game_under_way_is_not_replaced(club):
    club.start()
    with pytest.raises(Conflict, match="game-under-way"):
        club.start()
    club.say("abandon")
    club.start(dealer=False)
    assert club.state["version"] == 4
    assert club.refuses("undo") == "nothing-to-undo"


def test_a_repeated_start_begins_one_game(club):
    first = club.table.start(setup_for(), Request(PROGRAM, id="start"))
    assert club.table.start(setup_for(), Request(PROGRAM, id="start")) is first


@pytest.mark.parametrize("order", [(BUTTON, phone("a")), (phone("a"), BUTTON)])
def test_a_word_from_a_button_and_a_phone_counts_once(club, order):
    club.start()
    club.say("sto", by=order[0])
    club.clock.now += 0.6
    assert club.refuses("sto", by=order[1]) == "echo"
    club.say("sto", by=order[1])
    assert club.state["turn"] == 3


def test_a_later_or_different_word_is_no_echo(club):
    club.start()
    club.say("sto", by=phone("a"))
    club.say("passo", by=BUTTON)
    club.clock.now += 0.8
    club.say("sto", by=BUTTON)
    assert club.state["turn"] == 4


def test_a_player_on_their_own_turn_echoes_nobody(club):
    club.start()
    bruno = club.seat(2, "b")
    club.say("sto", by=BUTTON)
    club.say("sto", by=bruno)
    assert club.state["turn"] == 3


def test_a_seated_phone_speaks_for_its_seat_until_it_keeps_score(club):
    club.start()
    bruno = club.seat(2, "b")
    assert club.refuses("sto", by=bruno) == "not-your-seat"
    club.say("showdown", "show 2=V", by=bruno)
    assert club.refuses("show 1=I", by=bruno) == "not-your-seat"
    assert club.refuses("rest", by=bruno) == "scorer-only"
    club.prefer(scorer="b")
    club.say("show 1=I", "rest", by=bruno)
    assert club.counters == [2, 3, 3, 3]


def test_a_player_cannot_enter_a_card_while_the_dealers_draw_is_open(club):
    club.start(2)
    club.say("sto", "passo")
    assert club.refuses("show 1=V", by=club.seat(1, "a")) == "pack-first"


def test_a_phone_keeps_its_seat_through_a_restart_and_a_rematch(club):
    club.start()
    club.seat(2, "b")
    club.say("abandon")
    club.restart()
    club.start()
    assert club.state["table"]["phones"] == [None, "b", None, None]


@pytest.mark.parametrize("move", ["show 1=V", "adjust 1 -1", "lose 1"])
def test_untracked_a_card_or_fine_implies_the_showdown_and_one_undo_takes_back_both(club, move):
    club.start()
    club.say("sto")
    club.prefer(tracking=False)
    before = club.table.snapshot.game
    club.say(move)
    club.restart()
    club.say("undo")
    assert club.table.snapshot.game == before
    club.say("redo")
    assert (
        replay(club.writer.run(lambda db: latest_game(db, 1)).record()).game
        == club.table.snapshot.game
    )


def test_untracked_everybody_can_enter_a_card_from_the_same_state(club):
    club.start(3)
    club.prefer(tracking=False)
    club.say("show 1=V", "show 2=I", "show 3=X", seen=club.state["version"])
    assert club.counters == [3, 2, 3]


def test_switching_off_and_on_unlocks_the_buttons_and_keeps_the_rest(club):
    club.prefer(locked=True, rotation=90)
    club.restart()
    assert (club.state["table"]["locked"], club.state["table"]["rotation"]) == (False, 90)
