import random
import time

import pytest

from companion.common.names import Likeness, Matcher, alike, names_in
from companion.documents.roster import read_roster, repeats

SAME, CLOSE, FAINT = Likeness


@pytest.mark.parametrize(
    ("one", "other", "likeness"),
    [
        ("Anna Ricci", "RICCI, Anna", SAME),
        ("Niccolò De Luca", "Deluca Niccolo'", SAME),
        ("Marco Rossi (Campli)", "Marco Rossi (Teramo)", CLOSE),
        ("Marco Rossi", "Marco Rossi #2", CLOSE),
        ("Mario Rossi", "Rossi Maria", CLOSE),
        ("Anna Ricci", "A. Ricci", CLOSE),
        ("Uga", "Ugo", FAINT),
        ("Brno", "Bruno", FAINT),
        ("Marco", "Marco Rossi", FAINT),
        ("maria pia", "Maria Pia De Luca", FAINT),
        ("Giusepe Rosi", "Giuseppe Rossi", FAINT),
        ("Anna Russo", "Anna Bianchi", None),
        ("Luca", "Anna De Luca", None),
        ("Ugo", "Ivo", None),
        ("Player 1", "Player 2", None),
        ("🙂", "🙃", None),
    ],
)
def test_how_alike_two_names_are(one, other, likeness):
    for known, typed in ((one, other), (other, one)):
        assert dict(Matcher([(1, known)], FAINT).matches(typed)).get(1) is likeness
    assert alike({1: one, 2: other})[1] == ({2} if likeness in (SAME, CLOSE) else set())


def test_the_most_alike_come_first():
    names = ["Marco", "Mario Rossi", "Ugo", "Rossi Marco"]
    matcher = Matcher(zip(names, names, strict=True), FAINT)
    found = [name for name, _ in matcher.matches("Marco Rossi")]
    assert found == ["Rossi Marco", "Mario Rossi", "Marco"]


def test_ten_thousand_names_are_compared_quickly():
    dice = random.Random(1)
    names = [f"Anna {''.join(dice.choices('abcdefghilmnoprstuvz', k=12))}" for _ in range(10_000)]
    start = time.process_time()
    assert not any(alike(dict(enumerate(names))).values())
    assert repeats(["Anna Ricci"] * 10_000) == [(0, list(range(1, 10_000)), SAME)]
    assert time.process_time() - start < 5


@pytest.mark.parametrize(
    "text",
    [
        "Anna Ricci\nBruno\nCarla De Luca",
        "1. Anna Ricci\r\n\r\n2) Bruno\r\n3 - Carla De Luca\r\n",
        "1.\u2060 \u2060Anna Ricci\n2-Bruno\n(3) Carla\u00a0De Luca",
        "1 Anna Ricci\n2 Bruno\n3 Carla De Luca\n4.",
        "1\tAnna Ricci\n2\tBruno\n3\tCarla De Luca",
        "1️⃣ Anna Ricci\n2️⃣ Bruno\n🔟 Carla De Luca",
        "- Anna Ricci,\n*Bruno;\n• Carla De Luca\n---",
        "✅ 1. Anna Ricci\n2. Bruno 👍🏻,\n3. ✔️ Carla De Luca\n🎉",
        "Anna Ricci 333 1234567 ✅\nBruno (bruno@example.org)\nCarla De Luca",
        "Anna Ricci, Bruno e Carla De Luca",
        "1. Anna Ricci, 2. Bruno, 3. Carla De Luca,",
        "Anna Ricci; Bruno, Carla De Luca",
        "Anna Ricci\tBruno\tCarla De Luca",
        '"Anna Ricci","Bruno","Carla De Luca"',
    ],
)
def test_a_list_reads_the_same_at_a_table_and_in_a_roster(text):
    assert names_in(text) == ["Anna Ricci", "Bruno", "Carla De Luca"]
    assert read_roster(text.encode()).names == names_in(text)


@pytest.mark.parametrize(
    "text", ["Rossi, Anna\nVerdi, Ugo", "Rossi, Anna; Verdi, Ugo", '"Rossi, Anna", "Verdi, Ugo"']
)
def test_a_comma_may_follow_a_surname(text):
    assert names_in(text) == ["Rossi, Anna", "Verdi, Ugo"]


@pytest.mark.parametrize(
    "name", ["Marco #2", "Marco (from Teramo)", "'Ntoni", '"Gigi" Riva', "N. D'Alò", "7", "李明"]
)
def test_an_unusual_name_keeps_its_spelling(name):
    assert names_in(name) == names_in(f"1. {name}") == [name]


def test_a_phone_number_between_commas_is_nobody():
    assert names_in("Anna, 333 1234567, Bruno, bruno@example.org") == ["Anna", "Bruno"]


@pytest.mark.parametrize("text", ["", " \n", ",;", "1.\n2.", "👍"])
def test_a_list_may_have_nobody_in_it(text):
    assert names_in(text) == []
