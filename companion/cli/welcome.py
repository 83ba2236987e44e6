"""What the terminal shows when the daemon starts."""

import os
import sys

from companion.access.addresses import is_loopback, phone_address
from companion.access.qr_codes import join_link, page_link, qr_modules
from companion.cli.output import wording

_HALF_BLOCKS = {(False, False): " ", (True, False): "▀", (False, True): "▄", (True, True): "█"}


def welcome(bind: str, port: int, key: str, *, virtual: bool) -> None:
    say, host = wording().say, phone_address(bind)
    link = join_link(host, port, key)
    lines = [] if _writes_to_the_journal() else [say("cli.scan"), *terminal_qr(link)]
    # A pipe or a file may be somebody's log, so only a terminal gets the key as text.
    if sys.stdout.isatty():
        lines.append(say("cli.phone-link", text=link))
        if virtual:
            lines.append(say("cli.box-link", text=f"{link}?box"))
        lines.append(say("cli.stop"))
    else:
        lines.append(say("cli.listening", text=page_link(host, port)))
    if is_loopback(host):
        lines.append(say("cli.no-network"))
    print_lines(lines)


def print_lines(lines: list[str]) -> None:
    # Bytes, so that a terminal set to ASCII still gets its code.
    sys.stdout.buffer.write("\n".join([*lines, ""]).encode())
    sys.stdout.flush()


def terminal_qr(text: str) -> list[str]:
    """Two rows of squares to a line, in black on white whatever the terminal's own colours."""
    rows = qr_modules(text)
    rows.append([False] * len(rows))
    lines = [
        "".join(_HALF_BLOCKS[pair] for pair in zip(upper, lower, strict=True))
        for upper, lower in zip(rows[::2], rows[1::2], strict=False)
    ]
    return [f"\x1b[38;5;16;48;5;231m{line}\x1b[0m" for line in lines]


def _writes_to_the_journal() -> bool:
    output = os.fstat(sys.stdout.fileno())
    return os.environ.get("JOURNAL_STREAM") == f"{output.st_dev}:{output.st_ino}"
