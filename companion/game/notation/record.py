"""A game as text that people read: headers, then one move a line."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import product

from companion.common.errors import Refusal, Unreadable
from companion.common.money import read_money, write_money
from companion.common.text import excerpt, fold, keyword
from companion.game.moves import Move
from companion.game.notation.moves import read_move
from companion.game.reports.legal_moves import play_or_list
from companion.game.rules import Rules
from companion.game.setup import TERMS, Setup, Terms, check_has_heats, check_stake, read_players
from companion.game.undo import History
from companion.game.variants.loader import FIRST_RELEASE_VARIANT, find_variant, read_rules

FORMAT = 1
GAME_MARK = "# === game "  # starts each record of an export
MAX_RECORD_BYTES = 2_000_000  # for one game; an export may hold any number
_LONGEST_MARK_BYTES = 2 * len(GAME_MARK)
_MAX_LINE_LENGTH = 10_000
_JOIN = r"\s*(?i:join)\s+[0-9]+\s+"
_COMMENT_LIKE = r"\\*#(?:\s|$)"
_HEADERS = ("players", "stake", "variant", "revision", "format", *TERMS, "qualifiers")
# The first release wrote `rules: campli` on every record. It called its one game that.
_OLD_HEADER, _OLD_VALUE = "rules", "campli"


class RecordError(Exception):
    def __init__(self, line: int, refusal: Refusal, setup: Setup) -> None:
        super().__init__(line, refusal)
        self.line = line
        self.refusal = refusal
        self.setup = setup  # as far as it was read, for the names of players and cards


def replay(text: str, lines_before: int = 0) -> History:
    """Plays one record. An error has its line's number, counted on from `lines_before`."""
    headers = _Headers()
    history: History | None = None
    number = 1
    try:
        for number, line in _variant_first(text.rstrip().split("\n")):  # noqa: B007
            if len(line) > _MAX_LINE_LENGTH:
                raise Unreadable("long-line", high=_MAX_LINE_LENGTH)
            if _header_name(line) is not None:
                if history is not None:
                    raise Unreadable("late-header", text=excerpt(_content(line)))
                headers.read(line)
            elif fold(content := _content(line)):
                move = read_move(content, headers.rules)
                history = play_or_list(history or headers.begin(), move)
        return history or headers.begin()
    except Refusal as refusal:
        setup = history.game.setup if history else headers.setup
        raise RecordError(lines_before + number, refusal, setup) from refusal


def write_record(setup: Setup, moves: Iterable[Move]) -> str:
    """Writes a record. It always names its variant, and leaves out the usual house rules."""
    variant, usual = setup.rules.variant, vars(Terms())
    headers: dict[str, object] = {
        "format": FORMAT,
        "variant": variant.name,
        "revision": variant.revision > 1 and variant.revision,
        "players": ", ".join(map(_quoted, setup.players)),
        "stake": write_money(setup.stake, setup.terms.unit),
        **setup.rules.changed_options,
        **{name: value for name, value in vars(setup.terms).items() if value != usual[name]},
        "qualifiers": setup.qualifiers,
    }
    lines = [f"{name}: {value}" for name, value in headers.items() if value]
    return "\n".join([*lines, "", *map(_line, moves)]) + "\n"


def split_records(text: str) -> list[tuple[int, str]]:
    """Splits an export into its records, each with the number of lines before it."""
    records, lines = [], 0
    for record in re.split(f"(?m)^(?={GAME_MARK})", text):
        if record.strip():
            records.append((lines, record))
        lines += record.count("\n")
    return records or [(0, text)]


def whole_records(read: Callable[[int], bytes]) -> Iterator[bytes]:
    """Cuts a file of any size into pieces that hold whole records, and are within the limit."""
    enough, data = MAX_RECORD_BYTES + _LONGEST_MARK_BYTES, b""
    while len(data := data + read(enough - len(data))) > MAX_RECORD_BYTES:
        end = max(_record_starts(data), default=0)
        if not end:
            raise Unreadable("too-large", high=MAX_RECORD_BYTES)
        yield data[:end]
        data = data[end:]
    yield data


def _record_starts(data: bytes) -> Iterator[int]:
    """Where the last record within the limit starts, for each way that an export may be saved."""
    for encoding, newline in product(("ascii", "utf-16-le", "utf-16-be"), "\n\r"):
        width, mark = len(newline.encode(encoding)), (newline + GAME_MARK).encode(encoding)
        found = data.rfind(mark, 0, MAX_RECORD_BYTES - width + len(mark))
        if found >= 0 and found % width == 0:
            yield found + width


def _line(move: Move) -> str:
    """A latecomer's name that would pass for a comment gets a backslash, which reading removes."""
    escaped = re.match(_COMMENT_LIKE, move.name)
    return str(replace(move, name=f"\\{move.name}") if escaped else move)


def _content(line: str) -> str:
    """Removes a line's comment. A latecomer's name runs to the end of the line."""
    if _names_someone(line):
        return re.sub(rf"^({_JOIN})\\(?={_COMMENT_LIKE})", r"\1", line)
    return line.partition("#")[0]


def _names_someone(line: str) -> bool:
    """`join 2 #1 Fan` names someone, and `join 2 # late` has a comment."""
    return re.match(rf"{_JOIN}(?:[^\s#]|#\S)", line) is not None


def _header_name(line: str) -> str | None:
    name, colon, _ = line.partition("#")[0].partition(":")
    return keyword(name) if colon and not _names_someone(line) else None


def _variant_first(lines: list[str]) -> list[tuple[int, str]]:
    """Numbered. What settles the variant and the unit comes first, as it explains the rest."""
    numbered = list(enumerate(lines, 1))
    is_move = (_header_name(line) is None and bool(fold(_content(line))) for line in lines)
    count = next((index for index, found in enumerate(is_move) if found), len(lines))
    order = {"variant": 0, "format": 1, _OLD_HEADER: 1, "revision": 2, "unit": 3}
    headers = sorted(numbered[:count], key=lambda one: order.get(_header_name(one[1]) or "", 4))
    return headers + numbered[count:]


@dataclass
class _Headers:
    players: tuple[str, ...] = ()
    stake: int = 0
    rules: Rules = field(default_factory=lambda: _first_revision(None))
    terms: Terms = field(default_factory=Terms)
    qualifiers: int = 0
    seen: set[str] = field(default_factory=set)

    @property
    def setup(self) -> Setup:
        return Setup(self.players, self.stake, self.rules, self.terms, self.qualifiers)

    def read(self, line: str) -> None:
        typed_name, _, rest = line.partition(":")
        name, value = keyword(typed_name), rest.partition("#")[0].strip()
        variant = self.rules.variant
        if name not in (*_HEADERS, _OLD_HEADER, *variant.house_rules):
            choices, text = ", ".join([*_HEADERS, *variant.house_rules]), excerpt(typed_name)
            raise Unreadable("unknown-header", text=text, variant=variant.name, choices=choices)
        if name in self.seen:
            raise Unreadable("repeated-header", text=name)
        self.seen.add(name)
        if name == "players":
            self.players = read_players(_names(rest), variant)
        elif name == "stake":
            self.stake = check_stake(read_money(value, self.terms.unit), self.terms.unit)
        elif name == "variant":
            self.rules = _first_revision(value)
        elif name == "revision":
            self.rules = read_rules(find_variant(variant.name, _number(name, value, 1, 99)))
        elif name in variant.house_rules:
            self.rules = read_rules(variant, {**self.rules.options, name: value})
        elif name in TERMS:
            self.terms = self.terms.with_term(name, value)
        elif name == "qualifiers":
            self.qualifiers = _number(name, value, 0, 19)
            if self.qualifiers:
                check_has_heats(variant)
        elif name == "format" and value != str(FORMAT):
            raise Unreadable("unknown-format", text=excerpt(value), high=FORMAT)
        elif name == _OLD_HEADER and keyword(value) != _OLD_VALUE:
            raise Unreadable("bad-rule", rule=name, text=excerpt(value), choices=_OLD_VALUE)
        elif "variant" not in self.seen:  # `format` or `rules` shows that a release wrote it
            self.rules = _first_revision(FIRST_RELEASE_VARIANT)

    def begin(self) -> History:
        if not self.players:
            raise Unreadable("no-players")
        if self.qualifiers >= len(self.players):
            raise Unreadable("too-many-qualifiers")
        return History.begin(self.setup)


def _first_revision(variant: str | None) -> Rules:
    return read_rules(find_variant(variant, revision=1))


def _number(name: str, value: str, low: int, high: int) -> int:
    if not (re.fullmatch(r"[0-9]{1,2}", value) and low <= int(value) <= high):
        raise Unreadable("bad-number", rule=name, text=excerpt(value), low=low, high=high)
    return int(value)


def _names(row: str) -> list[str]:
    """A CSV row. One with no comma between names may use semicolons or tabs."""
    row = re.sub(r"[^\S\t]", " ", row).strip()
    unquoted = re.sub(r'"[^"]*"', "", row)
    delimiter = next((mark for mark in ",;\t" if mark in unquoted), ",")
    if delimiter != "\t":
        row = row.replace("\t", " ")
    if '"' not in row:
        row = re.sub(r"(^|[,;\t]) *“([^“”]*)”(?= *(?:[,;\t]|$))", r'\1"\2"', row)
    names = next(csv.reader([row], delimiter=delimiter, skipinitialspace=True), [])
    while names and not names[-1].strip():
        names.pop()
    return names


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"' if re.search(r'[,;"“”]', name) else name
