import random
import time

import pytest

from companion.common.names import Likeness, Matcher, alike
from companion.documents.roster import repeats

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
