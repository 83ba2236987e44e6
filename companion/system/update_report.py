"""What became of an update file at this boot. `companion.update` writes it, as root."""

import json
from dataclasses import dataclass

from companion.system.doctor import WARNING, Finding, check
from companion.system.machine import Machine

REPORT = "/run/cuccu-update/report.json"


@dataclass(frozen=True)
class UpdateReport:
    outcome: str  # a finding's code
    text: str  # the version offered, or a damaged file's name
    running: str

    def finding(self) -> Finding:
        is_fine = self.outcome == "updated"
        return check(self.outcome, is_fine, WARNING, text=self.text, running=self.running)

    def to_json(self) -> dict[str, str]:
        return {"outcome": self.outcome, "text": self.text, "running": self.running}


def update_findings(machine: Machine) -> list[Finding]:
    try:
        stored = json.loads(machine.read(REPORT))
        return [UpdateReport(stored["outcome"], stored["text"], stored["running"]).finding()]
    except (ValueError, KeyError, TypeError):
        return []
