import re
from pathlib import Path

import pytest

from companion.game.notation.record import RecordError, replay
from companion.game.reports.game_json import game_to_json
from tests.support.games import record_of

RECORDS = sorted((Path(__file__).parent / "records").glob("*/*.cuccu"))


def reached(text):
    try:
        state = game_to_json(replay(text))
    except RecordError as error:
        return {"refused": f"line {error.line}"}
    return {
        "counters": " ".join(str(seat["counters"]) for seat in state["seats"]),
        "winners": " ".join(map(str, state["winners"])),
        **{name: str(state[name]) for name in ("dealer", "phase", "pool", "turn")},
    }


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_worked_record_reaches_what_it_expects(path):
    text = path.read_text()
    expected = dict(re.findall(r"# expect (\w+): (.*)", text))
    assert expected
    found = reached(text)
    assert {name: found.get(name) for name in expected} == expected


@pytest.mark.parametrize("path", [path for path in RECORDS if "refused" not in path.stem])
def test_a_record_written_again_plays_the_same(path):
    history = replay(path.read_text())
    assert replay(record_of(history)).game == history.game
