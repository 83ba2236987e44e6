"""cuccu score"""

import json
import sys
from collections.abc import Iterator

import click

from companion.cli.terminal import explained, fail, wording
from companion.common.errors import Refusal, Unreadable
from companion.common.text import decode, fold
from companion.game.exchange.claims import with_entries
from companion.game.exchange.verdict import Verdict, judge
from companion.game.moves import Move
from companion.game.play import play
from companion.game.score_sheet import counted
from companion.game.setup import Setup, numbered_players
from companion.game.state import new_game
from companion.game.variants.loader import DEFAULT_VARIANT, find_variant, read_rules
from companion.words.wording import Wording

_MAX_LINE_BYTES = 10_000


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Answer in JSON.")
@click.option(
    "--variant",
    metavar="NAME",
    default=DEFAULT_VARIANT,
    show_default=True,
    help="Whose rules: campli, lu-stu, …",
)
@click.argument("cards", nargs=-1, required=True)
def score(cards: tuple[str, ...], as_json: bool, variant: str) -> None:
    """Say who pays in one showdown, and why.

    CARDS are in the order of play. With -, read one showdown per line of standard input.
    """
    with explained():
        words = wording(Setup((), rules=read_rules(find_variant(variant))))
    if cards != ("-",):
        try:
            click.echo(_answer(" ".join(cards), words, as_json))
        except Refusal as refusal:
            fail(words.refusal(refusal))
        return
    for number, line in enumerate(_input_lines(), 1):
        try:
            if fold(line):
                click.echo(_answer(line, words, as_json))
        except Refusal as refusal:
            fail(f"-:{number}: {words.refusal(refusal)}")


def _input_lines() -> Iterator[str]:
    """Line by line, so that a program can wait for each answer."""
    stdin = sys.stdin.buffer
    while line := stdin.readline(_MAX_LINE_BYTES):
        if b"\0" in line:  # UTF-16, whose lines cannot be split as bytes
            line += stdin.read()
        yield from decode(line).removesuffix("\n").split("\n")


def _points(tokens: list[str], words: Wording, as_json: bool) -> str:
    """In a trick game, the cards are those that the side of seat 1 took."""
    rules = words.setup.rules
    game = new_game(Setup(numbered_players(rules.variant.players[0]), rules=rules))
    for move in (Move("dealer", (1,)), counted(rules.pack, tokens)):
        game = play(game, move)
    assert game.result
    return _said(Verdict(game.result.losers, game.result.reasons), tokens, words, as_json)


def _answer(text: str, words: Wording, as_json: bool) -> str:
    rules = words.setup.rules
    cards = rules.pack.read_tokens(text)
    if rules.variant.sides:
        return _points(cards, words, as_json)
    if len(cards) not in (sizes := rules.variant.players):
        raise Unreadable("card-count", low=sizes[0], high=sizes[-1], number=len(cards))
    verdict = judge(with_entries(rules.pack, {}, tuple(enumerate(cards, 1))), rules)
    return _said(verdict, cards, words, as_json)


def _said(verdict: Verdict, cards: list[str], words: Wording, as_json: bool) -> str:
    why = " ".join(map(words.fact, verdict.reasons))
    if not as_json:
        return why
    return json.dumps(
        {
            "losers": verdict.losers,
            "cards": cards,
            "reasons": [reason.as_data() for reason in verdict.reasons],
            "why": why,
        }
    )
