import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

import pytest

from companion.common.errors import Unreadable
from companion.common.json_converter import (
    INLINE,
    between,
    from_json,
    override,
    read_json,
    to_json,
    travels_as,
)


@dataclass(frozen=True)
class Coins:
    cents: int


travels_as(Coins, int, lambda coins: coins.cents, Coins)


@dataclass(frozen=True)
class Stake:
    stake: Coins
    unit: Literal["euro", "nuts"] = "euro"


@dataclass(frozen=True)
class Guest:
    name: Annotated[str, str.strip]
    seat: Annotated[int, between(1, 20)] | None


@dataclass(frozen=True)
class Evening:
    guests: tuple[Guest, ...]
    terms: Annotated[Stake, INLINE]
    is_open: Annotated[bool, override(rename="open")] = True
    out: frozenset[int] = frozenset()
    wins: Mapping[str, int] = field(default_factory=dict)
    rules: dict[str, Any] = field(default_factory=dict)


EVENING = Evening(
    (Guest("Anna", 2),), Stake(Coins(50), "nuts"), False, frozenset({9, 1}), {"a": 1}, {"x": [1]}
)
WRITTEN = {
    "guests": [{"name": "Anna", "seat": 2}],
    "stake": 50,
    "unit": "nuts",
    "open": False,
    "out": [1, 9],
    "wins": {"a": 1},
    "rules": {"x": [1]},
}


def test_a_value_goes_there_and_back():
    assert to_json(EVENING) == WRITTEN
    assert read_json(Evening, json.dumps(WRITTEN)) == EVENING


def test_what_is_missing_or_null_has_its_default_and_what_is_unknown_is_ignored():
    given = {"guests": [{"name": " Bea "}], "stake": 0, "open": None, "later": 1}
    assert from_json(Evening, given) == Evening((Guest("Bea", None),), Stake(Coins(0)))


@pytest.mark.parametrize(
    ("change", "code", "rule", "text"),
    [
        ({"guests": None}, "needs-list", "guests", "null"),
        ({"guests": "Anna"}, "needs-list", "guests", '"Anna"'),
        ({"guests": ["Anna"]}, "needs-object", "guests", '"Anna"'),
        ({"guests": [{}]}, "needs-text", "name", "null"),
        ({"guests": [{"name": ["A"]}]}, "needs-text", "name", "[…]"),
        ({"guests": [{"name": "A", "seat": 21}]}, "bad-number", "seat", "21"),
        ({"stake": "50"}, "needs-integer", "stake", '"50"'),
        ({"stake": True}, "needs-integer", "stake", "true"),
        ({"stake": 1.0}, "needs-integer", "stake", "1.0"),
        ({"unit": "lire"}, "bad-rule", "unit", "lire"),
        ({"out": [1, {}]}, "needs-integer", "out", "{…}"),
        ({"open": 1}, "needs-boolean", "open", "1"),
        ({"wins": []}, "needs-object", "wins", "[…]"),
        ({"wins": {"a": "1"}}, "needs-integer", "wins", '"1"'),
    ],
)
def test_a_wrong_field_is_refused_by_name(change, code, rule, text):
    with pytest.raises(Unreadable) as refused:
        from_json(Evening, WRITTEN | change)
    details = refused.value.details
    assert (refused.value.code, details["rule"], details["text"]) == (code, rule, text)


@pytest.mark.parametrize("data", [b"", b"[]", b"\xff", b"[" * 100_000])
def test_only_an_object_is_read(data):
    with pytest.raises(Unreadable, match="not-json"):
        read_json(Evening, data)


def test_half_a_surrogate_pair_becomes_text_that_can_be_stored():
    assert read_json(Guest, r'{"name": "A\ud800"}').name == r"A\ud800"


@dataclass(frozen=True)
class Draw:
    names: Sequence[str] = ()
    dealer: tuple[int, str] | None = None


def test_each_place_of_a_pair_has_its_own_kind():
    assert from_json(Draw, {"names": ["A"], "dealer": [1, "A"]}) == Draw(("A",), (1, "A"))


@pytest.mark.parametrize(
    ("name", "value", "code"),
    [
        ("names", "Anna", "needs-list"),
        ("names", 3, "needs-list"),
        ("dealer", [1, 2], "needs-text"),
        ("dealer", [1], "bad-document"),
    ],
)
def test_a_list_of_any_kind_is_checked(name, value, code):
    with pytest.raises(Unreadable) as refused:
        from_json(Draw, {name: value})
    assert (refused.value.code, refused.value.details["rule"]) == (code, name)
