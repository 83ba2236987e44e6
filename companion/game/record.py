"""A game as text that people read: headers, then one move a line."""

import csv
import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from companion.common.errors import Refusal, Unreadable
from companion.common.money import read_money, write_money
from companion.common.text import excerpt, fold, keyword
from companion.game.history import History
from companion.game.moves import Move, read_move
from companion.game.rules import DEFAULT_RULE_SET, OPTIONS, Rules
from companion.game.setup import Setup, Terms, check_stake, read_players

FORMAT = 1
GAME_MARK = "# === game "  # starts each record of an export
MAX_RECORD_BYTES = 2_000_000
_MAX_LINE_LENGTH = 10_000
_HEADERS = ("players", "stake", "rules", "format", *OPTIONS, *vars(Terms()), "qualifiers")


class RecordError(Exception):
    def __init__(self, line: int, refusal: Refusal, players: tuple[str, ...]) -> None:
        super().__init__(line, refusal)
        self.line = line
        self.refusal = refusal
        self.players = players


def replay(text: str, lines_before: int = 0) -> History:
    headers = _Headers()
    history: History | None = None
    number = 1
    try:
        for number, line in enumerate(text.rstrip().split("\n"), 1):  # noqa: B007
            if len(line) > _MAX_LINE_LENGTH:
                raise Unreadable("long-line", high=_MAX_LINE_LENGTH)
            names_someone = re.match(r"(?i)\s*join\s+[0-9]+\s+[^\s#]", line)
            content = line if names_someone else line.partition("#")[0]
            if ":" in content and not names_someone:
                if history is not None:
                    raise Unreadable("late-header", text=excerpt(content))
                headers.read(line)
            elif fold(content):
                move = read_move(content)
                history = (history or headers.begin()).play(move)
        return history or headers.begin()
    except Refusal as refusal:
        raise RecordError(lines_before + number, refusal, headers.players) from refusal


def write_record(setup: Setup, moves: Iterable[Move]) -> str:
    lines = [
        f"format: {FORMAT}",
        f"players: {', '.join(map(_quoted, setup.players))}",
        f"stake: {write_money(setup.stake)}",
        f"rules: {DEFAULT_RULE_SET}",
    ]
    usual, chosen = (
        one.rules.as_options() | vars(one.terms) | {"qualifiers": one.qualifiers}
        for one in (Setup(()), setup)
    )
    lines += [f"{name}: {value}" for name, value in chosen.items() if value != usual[name]]
    return "\n".join([*lines, "", *map(str, moves)]) + "\n"


def split_records(text: str) -> list[tuple[int, str]]:
    """Each record of an export, with the number of lines before it."""
    records, lines = [], 0
    for record in re.split(f"(?m)^(?={GAME_MARK})", text):
        if record.strip():
            records.append((lines, record))
        lines += record.count("\n")
    return records or [(0, text)]


@dataclass
class _Headers:
    players: tuple[str, ...] = ()
    stake: int = 0
    rules: Rules = field(default_factory=Rules)
    terms: Terms = field(default_factory=Terms)
    qualifiers: int = 0
    seen: set[str] = field(default_factory=set)

    def read(self, line: str) -> None:
        typed_name, _, rest = line.partition(":")
        name, value = keyword(typed_name), rest.partition("#")[0].strip()
        if name not in _HEADERS:
            choices = ", ".join(_HEADERS)
            raise Unreadable("unknown-header", text=excerpt(typed_name), choices=choices)
        if name in self.seen:
            raise Unreadable("repeated-header", text=name)
        self.seen.add(name)
        if name == "players":
            self.players = read_players(_names(rest))
        elif name == "stake":
            self.stake = check_stake(read_money(value))
        elif name in OPTIONS:
            self.rules = self.rules.with_option(name, value)
        elif name in vars(self.terms):
            self.terms = self.terms.with_term(name, value)
        elif name == "qualifiers":
            if not re.fullmatch(r"1?[0-9]", value):
                raise Unreadable("bad-number", rule=name, text=excerpt(value), low=0, high=19)
            self.qualifiers = int(value)
        elif name == "format" and value != str(FORMAT):
            raise Unreadable("unknown-format", text=excerpt(value), high=FORMAT)
        elif name == "rules" and keyword(value) != DEFAULT_RULE_SET:
            raise Unreadable("bad-rule", rule=name, text=excerpt(value), choices=DEFAULT_RULE_SET)

    def begin(self) -> History:
        if not self.players:
            raise Unreadable("no-players")
        if self.qualifiers >= len(self.players):
            raise Unreadable("too-many-qualifiers")
        return History.begin(
            Setup(self.players, self.stake, self.rules, self.terms, self.qualifiers)
        )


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
