"""Amounts of money, always held as whole cents."""

import re

from companion.common.currencies import CODES, EURO, signs_of
from companion.common.errors import Unreadable
from companion.common.text import excerpt, fold

MAX_STAKE = 100_000_00
# The largest whole number that a page's JavaScript holds exactly.
MAX_POOL = 2**53 - 1

_SIGN = r"[^0-9\s.,'+-]+\.?"
# A sign stands before or after the number, or in place of its point.
_SIGNED = re.compile(rf"(?:({_SIGN}) ?)?([0-9., '-]+?)(?: ?({_SIGN}) ?([0-9]{{2}})?)?")
_PLAIN = re.compile(r"(?=.*[0-9])([0-9]{0,12})(?:[.,]([0-9]{0,2}))?")
_GROUPED = re.compile(r"([0-9]{1,3}(?:([., '])[0-9]{3}){1,3})(?!\2)[.,]([0-9]{1,2})")


def read_money(text: str, unit: str = EURO) -> int:
    """`2`, `2.5`, `€ 2,50`, `2€50`, `20,-` or `1.000,00`. `1.000` is ambiguous, and is refused."""
    parts = _SIGNED.fullmatch(fold(text).replace(":-", ",-"))
    if not parts or (parts[4] and not parts[2].isdigit()):
        raise Unreadable("bad-money", text=excerpt(text))
    for sign in filter(None, (parts[1], parts[3])):
        if sign not in signs_of(unit):
            known = any(sign in signs_of(other) for other in CODES | {EURO})
            raise Unreadable(
                "wrong-currency" if known else "bad-money", text=excerpt(text), unit=unit
            )
    amount = re.sub(r"([.,])--?$", r"\g<1>00", parts[2]) + (f".{parts[4]}" if parts[4] else "")
    if plain := _PLAIN.fullmatch(amount):
        whole, cents = plain[1], plain[2]
    elif grouped := _GROUPED.fullmatch(amount):
        whole, cents = re.sub(r"\D", "", grouped[1]), grouped[3]
    else:
        raise Unreadable("bad-money", text=excerpt(text))
    return int(whole or 0) * 100 + int((cents or "").ljust(2, "0"))


def read_shares(text: str) -> tuple[int, ...]:
    """Whole percentages, such as `50, 30, 20` or `50% 30%`, that come to 100 at most."""
    words = [word for word in re.split(r"[\s,;/%-]+", fold(text)) if word]
    whole = len(words) <= 100 and all(re.fullmatch(r"[0-9]{1,3}", word) for word in words)
    if not whole or sum(map(int, words)) > 100:
        raise Unreadable("bad-shares", text=excerpt(text))
    return tuple(map(int, words))


def write_money(cents: int) -> str:
    return f"{cents // 100}.{cents % 100:02}"


def share(cents: int, ways: int) -> list[int]:
    """Equal shares, with the odd cents in the first ones."""
    each, odd = divmod(cents, ways)
    return [each + (place < odd) for place in range(ways)]
