"""The documents between boxes: what is written is read back, and what is wrong is refused."""

import json
import random

import pytest

from companion.common.errors import Unreadable
from companion.common.json_converter import from_json, read_json, to_json
from companion.tournament.messages import Invitation, Progress, Report, Seating, WalkInHeat
from companion.tournament.standings import Standing
from tests.support.awkward_names import awkward_name
from tests.support.games import VARIANTS, random_setup, rules_of
from tests.support.tournament import Organiser

WITH_HEATS = [name for name in VARIANTS if not rules_of(name).variant.sides]
RULES, NAMES = rules_of("campli"), ("Anna", "Bruno")
WON = Progress(True, {1: 1, 2: 2}, frozenset({1}))
SEATING = Seating("a1", "b2", 1, "Campli", 1, 1, 1, RULES, (1, 2), NAMES)
REPORT = Report("a1", "b2", 1, 1, 1, (1, 2), WON, True)
INVITATION = Invitation(
    "c3", "b2", 1, "Campli", RULES, table_size=2, advance=1, fee=0, is_open=True
)
WALK_IN = WalkInHeat("c3", "b2", "a1", 1, 1, NAMES, WON)


def sent(document):
    return read_json(type(document), json.dumps(to_json(document)))


def changed(document, **fields):
    """As it is read with these fields changed. None leaves one out."""
    written = to_json(document) | fields
    return from_json(
        type(document), {name: one for name, one in written.items() if one is not None}
    )


def random_progress(rng, entries):
    places = {entry: rng.randint(1, len(entries)) for entry in entries}
    finished = Progress(True, places, frozenset(rng.sample(entries, rng.randint(1, 2))))
    return rng.choice(
        [Progress(False, None, frozenset()), Progress(True, None, frozenset()), finished]
    )


def test_random_seatings_and_results_are_read_as_they_were_written():
    for seed in range(300):
        rng = random.Random(seed)
        setup = random_setup(rng, rng.choice(WITH_HEATS))
        rules, entries = setup.rules, tuple(rng.sample(range(1, 10_001), len(setup.players)))
        seating = Seating(
            heat="a1",
            box="b2",
            revision=rng.randint(1, 99),
            title=awkward_name(rng),
            round=rng.randint(1, 30),
            number=rng.randint(1, 5000),
            advance=rng.randrange(1, len(entries)),
            rules=rules,
            entries=entries,
            names=tuple(rng.choice(["", *[awkward_name(rng)] * 9]) for _ in entries),
            closed_on=rng.choice([None, random_progress(rng, entries)]),
        )
        table, progress = rng.choice([None, 1, 64]), random_progress(rng, entries)
        report = Report("a1", "b2", 3, 2, table, entries, progress, seed % 2 == 0)
        assert sent(seating) == seating
        assert sent(report) == report


def test_a_seatings_file_keeps_namesakes_apart_however_long_their_name(host):
    rng, organiser = random.Random(1), Organiser(host)
    organiser.open([*["N" * 80] * 3, *(awkward_name(rng) for _ in range(17))], table_size=20)
    venue = organiser.do("venues/add", name="Bar", tables=1)["id"]
    organiser.draw(advance=1, venues=[venue])
    (written,) = host.get(f"/ui/host/venues/seatings?id={venue}").json["seatings"]
    names = from_json(Seating, written).names
    assert list(names) == written["names"]
    assert len({name for name in names if name.startswith("NNN")}) == 3


@pytest.mark.parametrize("document", [SEATING, INVITATION])
@pytest.mark.parametrize(("format", "meant"), [(1, "basic"), (2, "campli")])
def test_a_document_that_names_no_variant_means_that_of_its_format(document, format, meant):
    read = changed(document, format=format, variant=None, variant_revision=None, rules={})
    assert read.rules.variant.name == meant
    assert sent(read) == read  # although it is now written in today's format


@pytest.mark.parametrize("document", [SEATING, REPORT, INVITATION, WALK_IN])
@pytest.mark.parametrize(
    ("format", "code"), [(None, "needs-integer"), (0, "newer-document"), (3, "newer-document")]
)
def test_a_document_must_name_a_format_that_is_known(document, format, code):
    with pytest.raises(Unreadable) as refused:
        changed(document, format=format)
    assert (refused.value.code, refused.value.details["rule"]) == (code, "format")


@pytest.mark.parametrize("document", [INVITATION, WALK_IN])
@pytest.mark.parametrize("advance", [0, 2])
def test_a_heat_of_two_must_put_one_through(document, advance):
    with pytest.raises(Unreadable) as refused:
        changed(document, advance=advance)
    assert refused.value.code == "bad-number"
    assert refused.value.details == {"rule": "advance", "text": str(advance), "low": 1, "high": 1}


@pytest.mark.parametrize("wrong", [{"place": 0}, {"entry": 0}, {"round": -1}, {"prize": -1}])
def test_standings_from_a_hub_are_checked(wrong):
    with pytest.raises(Unreadable) as refused:
        changed(Standing(1, 1, "Anna", 1, True, 0), **wrong)
    assert refused.value.code == "bad-number"
