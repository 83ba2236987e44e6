"""What became of each update file at this boot. `companion.update` writes it, as root."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.common.errors import Refusal
from companion.common.json_converter import read_json
from companion.system.doctor import WARNING, Finding, check
from companion.system.machine import Machine

REPORT = "/run/cuccu-update/report.json"

_FINE = ("updated", "update-installed")
_INSTALLED = ("updated", "went-back")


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


def update_findings(machine: Machine) -> list[Finding]:
    try:
        stored = read_json(UpdateReports, machine.read(REPORT))
    except Refusal:
        return []
    return [report.finding() for report in stored.reports]


def update_alerts(findings: Sequence[Finding]) -> list[str]:
    """What the table is told: that the release has changed, or else that a file was refused."""
    codes = [finding.code for finding in findings if finding.code != "update-installed"]
    installed = [code for code in codes if code in _INSTALLED]
    return installed or ["update-passed-over"] * bool(codes)
