"""What a flashed card's cuccu.txt said. `systemd/card_settings.py` reads that file at boot."""

import json
from dataclasses import dataclass
from typing import Any

from companion.system.doctor import FAULT, Finding
from companion.system.machine import Machine

_REPORT = "/var/lib/cuccu-card/report.json"


@dataclass(frozen=True)
class Mistake:
    code: str
    line: int = 0
    text: str = ""  # what was typed

    def finding(self) -> Finding:
        return Finding(self.code, FAULT, {"number": self.line, "text": self.text})


@dataclass(frozen=True)
class CardReport:
    language: str | None = None
    mistakes: tuple[Mistake, ...] = ()

    def to_json(self) -> dict[str, Any]:
        mistakes = [{"code": one.code, "line": one.line, "text": one.text} for one in self.mistakes]
        return {"language": self.language, "mistakes": mistakes}


def card_report(machine: Machine) -> CardReport:
    """Empty on a box that was not flashed. A damaged report must not keep the table from play."""
    try:
        stored = json.loads(machine.read(_REPORT))
        mistakes = (Mistake(one["code"], one["line"], one["text"]) for one in stored["mistakes"])
        return CardReport(stored["language"], tuple(mistakes))
    except (ValueError, KeyError, TypeError):
        return CardReport()
