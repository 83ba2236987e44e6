"""Whatever seating or result we write, we read back the same."""

import json
import random

from companion.common.json_converter import from_json, read_json, to_json
from companion.tournament.messages import Progress, Report, Seating
from tests.support.awkward_names import awkward_name
from tests.support.games import VARIANTS, random_setup, rules_of
from tests.support.tournament import Organiser

WITH_HEATS = [name for name in VARIANTS if not rules_of(name).variant.sides]


def sent(document):
    return read_json(type(document), json.dumps(to_json(document)))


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
