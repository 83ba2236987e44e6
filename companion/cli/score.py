"""cuccu score"""

import json
import sys
from collections.abc import Iterator

import click

from companion.cli.output import explained, fail, wording
from companion.common.errors import Refusal, Unreadable
from companion.common.text import decode, fold
from companion.game.cards import PACKS, read_cards
from companion.game.claims import with_entries
from companion.game.rules import Rules
from companion.game.setup import MAX_PLAYERS, MIN_PLAYERS
from companion.game.verdict import judge

_MAX_LINE_BYTES = 10_000


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Answer in JSON.")
@click.argument("cards", nargs=-1, required=True)
def score(cards: tuple[str, ...], as_json: bool) -> None:
    """Say who pays in one showdown, and why.

    CARDS are in seat order. With -, read one showdown per line of standard input.
    """
    if cards != ("-",):
        with explained():
            click.echo(_answer(" ".join(cards), as_json))
        return
    for number, line in enumerate(_input_lines(), 1):
        try:
            if fold(line):
                click.echo(_answer(line, as_json))
        except Refusal as refusal:
            fail(f"-:{number}: {wording().refusal(refusal)}")


def _input_lines() -> Iterator[str]:
    """Line by line, so that a program can wait for each answer."""
    stdin = sys.stdin.buffer
    while line := stdin.readline(_MAX_LINE_BYTES):
        if b"\0" in line:  # UTF-16, whose lines cannot be split as bytes
            line += stdin.read()
        yield from decode(line).removesuffix("\n").split("\n")


def _answer(text: str, as_json: bool) -> str:
    cards, rules = read_cards(text), Rules()
    if not MIN_PLAYERS <= len(cards) <= MAX_PLAYERS:
        raise Unreadable("card-count", low=MIN_PLAYERS, high=MAX_PLAYERS, number=len(cards))
    verdict = judge(with_entries(PACKS[rules.pack], {}, list(enumerate(cards, 1))), rules)
    why = " ".join(map(wording().fact, verdict.reasons))
    if not as_json:
        return why
    return json.dumps(
        {
            "losers": verdict.losers,
            "cards": [card.token for card in cards],
            "reasons": [reason.as_data() for reason in verdict.reasons],
            "why": why,
        }
    )
