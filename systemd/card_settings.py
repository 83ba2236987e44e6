"""card_settings.py BOOT COUNTRY OUTPUT: reads cuccu.txt in the folder BOOT, for steps/card.sh.

COUNTRY is the one in force, or empty. OUTPUT gets a file for each setting that was understood,
report.json for the daemon, and problems.txt for whoever made a mistake. A setting that is blank or
wrong changes nothing. This is a process of its own, since decoding text takes much memory.
"""

import json
import re
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from companion.box.profile import ProfileError, load_profile
from companion.common.json_converter import to_json
from companion.common.shipped_files import shipped
from companion.common.text import decode, excerpt, fold, keyword
from companion.system.boot_reports import CardReport, Mistake
from companion.words.wording import Wording

FILE = "cuccu.txt"
MAX_BYTES = 64 * 1024
MAX_MISTAKES = 20

_COUNTRIES = Path("/usr/share/zoneinfo/iso3166.tab")
_ITALIAN_NAMES = {
    "paese": "country",
    "lingua": "language",
    "profilo": "profile",
    "modello": "profile",
}
_COUNTRY_NAMES = {"uk": "GB", "united-kingdom": "GB", "italia": "IT", "svizzera": "CH"}
_LANGUAGES = {
    **dict.fromkeys(("it", "italiano", "italian"), "it"),
    **dict.fromkeys(("en", "english", "inglese"), "en"),
}
_ANSWERS = {"yes": "yes", "si": "yes", "true": "yes", "no": "no", "false": "no"}
_QUOTES = "\"'“”‘’«» \t\u00a0"


@dataclass
class Reading:
    settings: dict[str, str] = field(default_factory=dict)
    mistakes: list[Mistake] = field(default_factory=list)
    profile_error: ProfileError | None = None


def read_card(boot: Path, *, has_country: bool) -> Reading:
    reading = Reading()
    files = {path.name.lower(): path for path in sorted(boot.iterdir()) if path.is_file()}
    with files[FILE].open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    text = decode(data, "mac-roman") if len(data) <= MAX_BYTES else None
    if text is None or text.startswith("{\\rtf") or "\0" in text:
        reading.mistakes.append(Mistake("card-not-text"))
    else:
        _read_lines(text, files, reading)
    # Notepad and TextEdit hide the ending that they add, so the edited file may be this one.
    for name, path in files.items():
        if name.startswith("cuccu.") and name != FILE and not name.endswith((".toml", "~")):
            reading.mistakes.append(Mistake("card-namesake", text=excerpt(path.name)))
    named = any(mistake.code in ("card-country", "card-not-text") for mistake in reading.mistakes)
    if not (has_country or named or "country" in reading.settings):
        reading.mistakes.append(Mistake("card-no-country"))
    return reading


def _read_lines(text: str, files: Mapping[str, Path], reading: Reading) -> None:
    readers: dict[str, Callable[[str], str | None]] = {
        "country": _country,
        "language": lambda value: _LANGUAGES.get(fold(value)),
        "profile": lambda value: _profile(value, files),
        "hub": lambda value: _ANSWERS.get(fold(value).rstrip("'")),
    }
    seen: dict[str, str] = {}
    for number, line in enumerate(text.splitlines(), 1):
        line = line.partition("#")[0]
        if not fold(line):
            continue
        typed, *rest = re.split("[=:]", line, maxsplit=1)
        name = _ITALIAN_NAMES.get(fold(typed), fold(typed))
        if name not in readers or not rest:
            reading.mistakes.append(Mistake("card-line", number, excerpt(line.strip())))
            continue
        if not (value := rest[0].strip(_QUOTES)):
            continue
        try:
            understood = readers[name](value)
        except ProfileError as error:
            reading.mistakes.append(Mistake("card-own-profile", number, excerpt(value)))
            reading.profile_error = error
            continue
        if understood is None:
            reading.mistakes.append(Mistake(f"card-{name}", number, excerpt(value)))
        elif name not in seen:
            reading.settings[name] = seen[name] = understood
        elif understood != seen[name]:
            reading.settings.pop(name, None)
            reading.mistakes.append(Mistake("card-twice", number, name))


def _country(value: str) -> str | None:
    """By its code or its name."""
    known = dict(_COUNTRY_NAMES)
    for code, name in re.findall(r"(?m)^([A-Z]{2})\t(.*)", _COUNTRIES.read_text(encoding="utf-8")):
        known[code.lower()] = known[keyword(name)] = code
    return known.get(keyword(value))


def _profile(value: str, files: Mapping[str, Path]) -> str | None:
    """The path of the maker's own file on the card, or else of one of ours."""
    if value.lower().endswith(".toml") and (own := files.get(value.lower())):
        load_profile(own)
        return str(own)
    ours = {path.stem: str(path) for path in shipped("hardware").glob("*.toml")}
    return ours.get(keyword(value).removesuffix(".toml"))


def problems_text(mistakes: list[Mistake], profile_error: ProfileError | None) -> str:
    """In both languages, since the language may be the mistake."""
    paragraphs = []
    for wording in map(Wording, ("it", "en")):
        told = [mistake.finding().worded(wording)["text"] for mistake in mistakes]
        if profile_error:
            told.append(f"{profile_error.path.name}: {wording.refusal(profile_error.refusal)}")
        paragraphs += [wording.say("card.heading"), *(f"- {text}" for text in told), ""]
    return "\n\n".join(paragraphs).rstrip() + "\n"


def main(boot: Path, country: str, output: Path) -> None:
    reading = read_card(boot, has_country=bool(country))
    mistakes = reading.mistakes[:MAX_MISTAKES]
    for name, value in reading.settings.items():
        (output / name).write_text(value, encoding="utf-8")
    report = CardReport(reading.settings.get("language"), tuple(mistakes))
    (output / "report.json").write_text(json.dumps(to_json(report)))
    if mistakes:
        # Old Notepads need the mark and these line ends.
        text = problems_text(mistakes, reading.profile_error)
        (output / "problems.txt").write_text(text, encoding="utf-8-sig", newline="\r\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2], Path(sys.argv[3]))
