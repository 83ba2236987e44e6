"""What root's jobs at boot leave for the daemon to tell the host.

`systemd/card_settings.py` reports on a flashed card's cuccu.txt, and `companion.update` on each
update file.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.common.errors import Refusal
from companion.common.json_converter import read_json
from companion.system.doctor import FAULT, WARNING, Finding, check
from companion.system.machine import Machine

UPDATE_REPORT = "/run/cuccu-update/report.json"

_CARD_REPORT = "/var/lib/cuccu-card/report.json"
_FINE = ("updated", "update-installed")
_INSTALLED = ("updated", "went-back")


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


@dataclass(frozen=True)
class UpdateReport:
    outcome: str  # a finding's code
    path: str  # of a file that was passed over
    running: str

    def finding(self) -> Finding:
        is_fine = self.outcome in _FINE
        return check(self.outcome, is_fine, WARNING, path=self.path, running=self.running)


@dataclass(frozen=True)
class UpdateReports:
    reports: list[UpdateReport]


def card_report(machine: Machine) -> CardReport:
    """Empty on a box that was not flashed. A damaged report must not keep the table from play."""
    try:
        return read_json(CardReport, machine.read(_CARD_REPORT))
    except Refusal:
        return CardReport()


def update_findings(machine: Machine) -> list[Finding]:
    try:
        stored = read_json(UpdateReports, machine.read(UPDATE_REPORT))
    except Refusal:
        return []
    return [report.finding() for report in stored.reports]


def update_alerts(findings: Sequence[Finding]) -> list[str]:
    """What the table is told: that the release has changed, or else that a file was refused."""
    codes = [finding.code for finding in findings if finding.code != "update-installed"]
    installed = [code for code in codes if code in _INSTALLED]
    return installed or ["update-passed-over"] * bool(codes)
