"""web/shapes.d.ts, held against the running server and against the pages' slips."""

import json
import re
import subprocess

import pytest

from companion.common.shipped_files import shipped
from companion.game.variants.loader import offered_variants
from companion.table.snapshot import Snapshot
from tests.support.client import UI
from tests.support.games import random_game
from tests.support.tournament import Organiser, eventually

ROOT = shipped("web").parent


@pytest.fixture
def complaints(tmp_path):
    """TypeScript's, about one file. In a literal it finds a missing field, and one too many."""

    def check(name, source, **options):
        folder = tmp_path / "typescript"
        folder.mkdir()
        (folder / name).write_text(source, encoding="utf-8")
        project = {
            "extends": str(ROOT / "tsconfig.json"),
            "include": [name, str(ROOT / "web/shapes.d.ts")],
            "compilerOptions": options,
        }
        (folder / "tsconfig.json").write_text(json.dumps(project))
        command = [ROOT / "node_modules/.bin/tsc", "--project", folder]
        run = subprocess.run(command, capture_output=True, text=True)
        assert (run.returncode == 0, run.stderr) == (not run.stdout, "")
        return run.stdout

    return check


def states_of_play():
    """From every variant: the first state in which each set of fields is filled."""
    found = {}
    for seed, variant in enumerate([*offered_variants()] * 3):
        for _, _, history in random_game(seed, variant.name, moves=60):
            state = Snapshot(history=history).state
            found.setdefault(tuple(name for name, value in state.items() if value), state)
    return list(found.values())


def page_of(client, path):
    return json.loads(re.search(r'id="page">(.*?)</script>', client.get(path).text)[1])


def test_the_declared_shapes_are_what_the_server_sends(served, api, host, complaints):
    phone, idle = served.phone(), api.state()
    api.start(stake=200)
    states = [*states_of_play(), api.play("abandon")]
    lobby = phone.post(f"{UI}/lobby/sit", name="Elena").json["lobby"]
    states.append(phone.post(f"{UI}/lobby/remove", guest=lobby["guests"][0]["id"]).json)
    phone.post(f"{UI}/rule-sets", name="Quick", variant="campli", rules={"counters": 1})
    evening = phone.get(f"{UI}/evening").json
    phone.post(f"{UI}/close-night")
    closed = api.state()
    organiser = Organiser(host)
    organiser.open(["Ugo", "Vera", "Zeno"], table_size=3)
    organiser.draw(advance=1)
    states.append(eventually(lambda: api.state()["heat"] and api.state()))
    # A field that is always empty here would fit any shape.
    never_filled = {
        name for name in states[0] if not any(state[name] for state in (*states, closed))
    }
    assert never_filled <= {"alerts", "share"}
    assert states[-2]["lobby"]["removed"] and evening["regulars"] and evening["rule_sets"]

    samples = {
        "State": [idle, closed],
        "Required<State>": states,
        "Evening": [evening],
        "Page": [page_of(phone, path) for path in ("/", "/board", "/box", "/demo", "/hall")],
    }
    source = "\n".join(
        f"const sample{number}: {shape}[] = {json.dumps(values, indent=1)};"
        for number, (shape, values) in enumerate(samples.items())
    )
    found = complaints("samples.ts", source, strict=True, lib=["es5"])
    assert not found, found


def test_an_object_drawn_as_text_and_a_misspelt_field_are_found(complaints):
    static = (ROOT / "web/static").as_posix()
    slips = f"""
        import {{ h }} from "{static}/lib/dom.js";
        import {{ live }} from "{static}/lib/live-table.js";
        import {{ evening }} from "{static}/table/evening.js";
        evening.value.regulars.map((name) => h("option", {{}}, name));
        h("p", {{}}, live.state.seats[0].countres);
    """
    found = complaints("slips.js", slips)
    assert "'Regular' is not assignable to parameter of type 'Child'" in found
    assert "'countres' does not exist on type 'Seat'" in found
