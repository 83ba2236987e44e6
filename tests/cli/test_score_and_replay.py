import json
from pathlib import Path

import pytest

from tests.support.daemon import ENGLISH, cuccu

RECORDS = Path(__file__).parent.parent / "game" / "records" / "basic"


def test_score_says_who_pays_and_why():
    assert cuccu("score", "III", "matto", "Lu", "Fu").stdout == (
        "Seat 3 pays with the lowest card: Leone. "
        "Seat 2 pays: the Matto counts as the lowest card, Seat 3's Leone.\n"
    )
    assert json.loads(cuccu("score", "--json", "V", "X", "5").stdout)["losers"] == [1, 3]


def test_score_speaks_the_terminals_language():
    italian = cuccu("score", "I", "II", env=ENGLISH | {"LC_ALL": "it_IT.UTF-8"})
    assert italian.stdout.startswith("Paga Posto 1")


def test_score_answers_each_line_of_its_input_and_stops_at_a_wrong_one():
    done = cuccu("score", "--json", "-", input="I II\r\n\nFool, Fool, XV\nI dog\nI II\n")
    assert [json.loads(line)["losers"] for line in done.stdout.splitlines()] == [[1], [1, 2]]
    assert done.returncode == 1
    assert done.stderr.startswith("-:4: “dog” is not a card. They are: XV, XIIII, ")


@pytest.mark.parametrize(
    ("cards", "reason"), [("V", "2 to 20 cards, not 1"), ("Cat Gnao XII", "No Gnaf is left")]
)
def test_score_refuses_an_impossible_showdown(cards, reason):
    done = cuccu("score", *cards.split())
    assert (done.returncode, done.stdout) == (1, "")
    assert reason in done.stderr


def test_replay_prints_a_state_for_each_file_and_stops_at_the_first_illegal_move():
    files = [
        RECORDS / f"{name}.cuccu" for name in ("split", "horse-then-cat", "refused-lion", "tie")
    ]
    done = cuccu("replay", "--json", *files)
    states = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(state["phase"], state["turn"]) for state in states] == [
        ("over", None),
        ("exchange", 4),
    ]
    assert done.returncode == 1
    assert done.stderr.startswith(f"{files[2]}:7: This pack has no Lion. It has: XV, ")
    assert "Mask, Fool. Allowed here: fine, redeal, show, lose, " in done.stderr


def test_replay_tells_the_game_in_words():
    assert (
        "  Dino speaks next.\n  Anna: 2 counters\n"
        in cuccu("replay", RECORDS / "horse-then-cat.cuccu").stdout
    )


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-16", "\r\n"), ("cp1252", "\r\n")]
)
def test_replay_reads_an_export_larger_than_one_game_may_be(tmp_path, encoding, newline):
    game = "# === game 1\nplayers: Nicolò, Zoè\n" + f"# {'più o meno ' * 50}\n" * 800 + "dealer 1\n"
    path = tmp_path / "export.cuccu"
    path.write_text(game * 5 + "dance\n", encoding, newline=newline)
    done = cuccu("replay", path)
    assert path.stat().st_size > 2_000_000
    assert done.stdout.count("Nicolò: 3 counters") == 4
    assert done.stderr.startswith(f"{path}:{5 * 803 + 1}: ")


def test_replay_names_a_file_that_is_missing_or_too_large(tmp_path):
    path = tmp_path / "game.cuccu"
    assert cuccu("replay", path).stderr == f"{path}: No such file or directory\n"
    path.write_bytes(b"#" * 2_000_001)
    assert "larger than the limit" in cuccu("replay", path).stderr


@pytest.mark.parametrize(
    ("variant", "losers", "why"),
    [
        (
            ["--variant", "basic"],
            [1, 2],
            "Seat 1 and Seat 2 pay, tied for the lowest card: Cuckoo.",
        ),
        (["--variant", "Campli"], [], "Nobody pays: Cucù never does."),
        (
            ["--variant", "Lu Stù"],
            [1],
            "Seat 1 pays with the lowest card: Lu Cill. Seat 2 has the same card, but plays later.",
        ),
    ],
)
def test_score_judges_by_the_variant_that_is_named(variant, losers, why):
    answer = json.loads(cuccu("score", "--json", *variant, "XV", "Lu", "Cill").stdout)
    assert (answer["losers"], answer["why"]) == (losers, why)


def test_score_lists_the_variants_when_it_does_not_know_one():
    done = cuccu("score", "--variant", "teramo", "I", "II")
    assert done.stderr.startswith("“teramo” is not a variant. They are: campli, lu-stu, ")


def test_score_adds_up_the_cards_that_a_side_took_in_a_trick_game():
    cards = [
        "Brescia",
        "Brescia",
        "XV",
        "XV",
        "XIIII",
        "XIIII",
        "XIII",
        "XIII",
        "X",
        "VIIII",
        "IIII",
    ]
    assert cuccu("score", "--variant", "Cöch", *cards).stdout == (
        "Seat 1 and Seat 3 win the recount, 44 to 38. Seat 2 and Seat 4 each pay a counter.\n"
    )
