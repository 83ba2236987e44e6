"""Campli is played when no variant is named, unless a release wrote the file."""

import json

import pytest

from companion.common.errors import Unreadable
from companion.common.json_converter import from_json
from companion.game.notation.record import replay
from companion.game.rules import Rules
from companion.game.undo import History
from tests.support.client import TABLE, UI
from tests.support.daemon import cuccu
from tests.support.games import VARIANTS, record_of, setup_for
from tests.support.tournament import Organiser, entrants


@pytest.mark.parametrize(
    ("headers", "variant"),
    [
        ("", "campli"),
        ("revision: 1\nall-out: split", "campli"),
        ("# format: 1", "campli"),
        ("format: 1", "basic"),
        ("rules: campli", "basic"),
        ("cat: stay\nrevision: 1\nRules : Campli\nFORMAT: 1", "basic"),
        ("format: 1\nrules: campli\nvariant: campli", "campli"),
        ("format: 1\nvariant: lu-stu", "lu-stu"),
    ],
)
def test_what_a_record_is_played_by(headers, variant):
    assert replay(f"players: Anna, Bruno\n{headers}\ndealer 1").game.rules.variant.name == variant


def test_a_house_rule_is_kept_wherever_the_mark_of_a_release_stands():
    assert replay("counters: 1\nplayers: Anna, Bruno\nformat: 1").game.counters == (1, 1)


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_record_always_names_its_variant(variant):
    assert f"\nvariant: {variant}\n" in record_of(History.begin(setup_for(variant=variant)))


def test_stored_rules_may_name_no_variant_but_a_blank_name_is_refused():
    assert from_json(Rules, {"rules": {}}).variant.name == "basic"
    with pytest.raises(Unreadable, match="unknown-variant"):
        from_json(Rules, {"variant": "", "rules": {}})


def test_the_score_command_is_campli_in_which_two_cuckoos_pay_nothing():
    def losers(*options):
        return json.loads(cuccu("score", "--json", *options, "XV", "XV").stdout)["losers"]

    assert (losers(), losers("--variant", "basic")) == ([], [1, 2])


def test_a_request_is_campli(api, host):
    assert api.post(f"{TABLE}/games", players=["Anna", "Bruno"]).json["variant"] == "campli"
    api.post(f"{UI}/rule-sets", name="Nonna", rules={"counters": 2})
    assert [one["variant"] for one in api.get(f"{UI}/evening").json["rule_sets"]] == ["campli"]
    organiser = Organiser(host)
    organiser.open(entrants(4), 4)
    assert organiser.view()["plan"]["variant"] == "campli"


@pytest.mark.parametrize(
    "path", ["/demo?variant=basic", "/ui/demo/basic/captions", "/ui/demo/basic/states"]
)
def test_basic_has_no_demo_and_is_not_among_the_choices(api, path):
    refused = api.get(path)
    assert refused.status == 422
    choices = refused.text.partition("They are:")[2]
    assert ("campli, lu-stu" in choices, "basic" in choices.partition(".")[0]) == (True, False)
