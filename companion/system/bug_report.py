"""One text file, in English, to attach to a bug report. It has no keys, passwords or names."""

import platform
import re
import sqlite3
from collections.abc import Iterable
from dataclasses import replace

from companion.system.appliance import Site
from companion.system.doctor import Finding
from companion.system.kept_log import LEFT_OUT, read_log
from companion.words.wording import Wording

# The findings whose text names only parts, devices or versions. Any other may quote a Wi-Fi's
# name, a path or what somebody typed.
_ABOUT_PARTS = {
    *("buttons", "stuck", "seat-buttons", "knob", "screen", "overlays", "permissions"),
    *("mended", "notes-lost", "updated", "went-back", "update-failed", "update-no-room"),
}


def bug_report(site: Site, findings: Iterable[Finding]) -> str:
    sections = {
        "Versions": "\n".join(_versions(site)),
        "Findings": "\n".join(map(_finding, findings)),
        "Log (a box with no internet may have the wrong date)": read_log(site.folder) or "Empty.",
    }
    parts = [f"== {title}\n{text.rstrip()}\n" for title, text in sections.items()]
    return "\n".join([f"Cuccù bug report. {LEFT_OUT} stands for text that was left out.\n", *parts])


def _versions(site: Site) -> list[str]:
    from importlib.metadata import distributions, requires, version

    system = re.search(r'(?m)^PRETTY_NAME="?([^"\n]*)', site.machine.read("/etc/os-release"))
    needs = [need for need in requires("cuccu-companion") or [] if "extra ==" not in need]
    names = [*(re.split(r"[^\w.-]", need)[0] for need in needs), "lgpio", "spidev"]
    return [
        f"cuccu {version('cuccu-companion')}, {'virtual' if site.virtual else 'real'} box",
        f"{site.machine.model or 'Not a Pi'}, {platform.machine()}",
        f"{system[1] if system else platform.system()}, kernel {platform.release()}",
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}",
        *(f"{name} {one.version}" for name in names for one in [*distributions(name=name)][:1]),
    ]


def _finding(finding: Finding) -> str:
    details = {
        name: value
        if isinstance(value, int) or (finding.code in _ABOUT_PARTS and name != "path")
        else LEFT_OUT
        for name, value in finding.details.items()
    }
    text = replace(finding, details=details).worded(Wording("en"))["text"]
    return f"{finding.level:8}{finding.code}: {text}"
