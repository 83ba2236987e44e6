"""cuccu replay"""

import json
from collections.abc import Iterator

import click

from companion.cli.terminal import explained, fail, wording
from companion.common.errors import Refusal
from companion.common.text import decode
from companion.game.notation import record
from companion.game.state import Game, Phase
from companion.game.undo import History
from companion.table.snapshot import Snapshot


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print each state as a line of JSON.")
@click.argument("files", nargs=-1, required=True)
def replay(files: tuple[str, ...], as_json: bool) -> None:
    """Play game records, and print the state that each one reaches."""
    for file, history in ((name, game) for name in files for game in _replayed(name)):
        if as_json:
            state = Snapshot(version=history.made, history=history).state
            click.echo(json.dumps({key: state[key] for key in state if key != "table"}))
        else:
            click.echo("\n  ".join([click.format_filename(file), *_described(history.game)]))


def _replayed(file: str) -> Iterator[History]:
    lines_read = 0
    try:
        for piece in map(decode, _pieces(file)):
            for lines_before, text in record.split_records(piece):
                yield record.replay(text, lines_read + lines_before)
            lines_read += piece.count("\n")
    except record.RecordError as error:
        fail(f"{file}:{error.line}: {wording(error.setup).refusal_with_moves(error.refusal)}")


def _pieces(file: str) -> Iterator[bytes]:
    with explained(), click.open_file(file, "rb") as stream:
        try:
            yield from record.whole_records(stream.read)
        except Refusal as refusal:
            fail(f"{file}: {wording().refusal(refusal)}")


def _described(game: Game) -> list[str]:
    words = wording(game.setup)
    lines = [words.say(f"cli.phase.{game.phase}", number=game.hand.number, seat=game.hand.dealer)]
    if game.turn:
        lines.append(words.say("cli.turn", seat=game.turn))
    lines += [words.say("cli.counters", seat=s, count=game.counters[s - 1]) for s in game.seats]
    lines.append(words.say("cli.pool", money=game.pool))
    if game.result and game.result.reasons:
        why = " ".join(map(words.fact, game.result.reasons))
        lines.append(words.say("cli.result", number=game.result.hand, text=why))
    if game.phase is Phase.OVER:
        lines += [words.say("cli.won", seat=s, money=won) for s, won in game.winnings.items()]
        lines += [words.say("cli.took", seat=s, money=won) for s, won in game.portions.items()]
    return lines
