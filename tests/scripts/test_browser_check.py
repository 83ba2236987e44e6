"""scripts/browsers/check refuses what the promised browsers lack, and nothing else."""

import re
import subprocess
from pathlib import Path

import pytest

CHECK = Path(__file__).parents[2] / "scripts" / "browsers" / "check"

# Each file has its good lines first, and then one fault on each line.
GOOD = {
    "page.js": ["seats.map(String);", "name ||= 'Anna';", "class Seat { #counters = 3; }"],
    "page.css": ["a { gap: 1px; accent-color: red; }", "@media print { a { top: 0; } }"],
}
TOO_NEW = {
    "page.js": [
        "seats.at(-1);",
        "seats.toSorted();",
        "structuredClone(seats);",
        "/(?<=a)b/.test(name);",
        "await seats;",
        "form.requestSubmit();",
        "AbortSignal.timeout(1);",
        "requestIdleCallback(draw);",
    ],
    "page.css": [
        "a:has(b) { top: 0; }",
        "a { height: 100dvh; }",
        "a { inset: 0; }",
        "a { width: 3cqw; }",
        "a { left: calc(cos(3deg) * 1px); }",
        "a { color: color-mix(in srgb, red, blue); }",
        "a { & b { top: 0; } }",
    ],
}


@pytest.mark.slow
def test_it_names_each_line_that_is_too_new(tmp_path):
    for name in GOOD:
        (tmp_path / name).write_text("\n".join(GOOD[name] + TOO_NEW[name]))

    ran = subprocess.run([CHECK, tmp_path], capture_output=True, text=True, check=False)

    assert ran.returncode == 1
    for name, line in {"page.js": r"(?m)^ +(\d+):\d+ ", "page.css": r"page\.css:(\d+):"}.items():
        lines = GOOD[name] + TOO_NEW[name]
        refused = {lines[int(number) - 1] for number in re.findall(line, ran.stdout + ran.stderr)}
        assert refused == set(TOO_NEW[name])
