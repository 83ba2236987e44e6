"""What a flashed card's cuccu.txt said. `systemd/card_settings.py` reads that file at boot."""

from dataclasses import dataclass

from companion.common.errors import Refusal
from companion.common.json_converter import read_json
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


def card_report(machine: Machine) -> CardReport:
    """Empty on a box that was not flashed. A damaged report must not keep the table from play."""
    try:
        return read_json(CardReport, machine.read(_REPORT))
    except Refusal:
        return CardReport()
