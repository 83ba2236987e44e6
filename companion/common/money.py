"""Amounts and currencies, as people type them and as they are written."""

import re
from typing import NamedTuple

from companion.common.errors import Unreadable
from companion.common.text import excerpt, fold, keyword

EURO, POINTS = "euro", "points"  # points are held in hundredths, as money is

# ISO 4217's codes with two decimals. A test holds this to the `iso4217` package, which together
# with Babel would cost the daemon 14 MB.
CODES = frozenset(
    """AED AFN ALL AMD AOA ARS AUD AWG AZN BAM BBD BDT BMD BND BOB BOV BRL BSD BTN BWP BYN BZD
    CAD CDF CHE CHF CHW CNY COP COU CRC CUP CVE CZK DKK DOP DZD EGP ERN ETB EUR FJD FKP GBP
    GEL GHS GIP GMD GTQ GYD HKD HNL HTG HUF IDR ILS INR IRR JMD KES KGS KHR KPW KYD KZT LAK
    LBP LKR LRD LSL MAD MDL MGA MKD MMK MNT MOP MRU MUR MVR MWK MXN MXV MYR MZN NAD NGN NIO
    NOK NPR NZD PAB PEN PGK PHP PKR PLN QAR RON RSD RUB SAR SBD SCR SDG SEK SGD SHP SLE SOS
    SRD SSP STN SVC SYP SZL THB TJS TMT TOP TRY TTD TWD TZS UAH USD USN UYU UZS VED VES WST
    XAD XCD XCG YER ZAR ZMW ZWG""".split()  # noqa: SIM905
)

_KRONER = ("kr", "kr.", "kroner", "kronor")
# Other currencies whose people type these signs. They are shown with their codes.
_ALSO_TYPED = {
    "$": "ARS BBD BMD BND BSD BZD COP CUP DOP FJD GYD HKD JMD KYD LRD NAD SBD SGD SRD TTD TWD"
    " UYU XCD",
    "£": "EGP FKP GIP LBP SDG SHP SSP SYP",
}
MAX_STAKE = 100_000_00
# The largest whole number that a page's JavaScript holds exactly.
MAX_POOL = 2**53 - 1
_SIGN = r"[^0-9\s.,'+-]+\.?"
# A sign stands before or after the number, or in place of its point.
_SIGNED = re.compile(rf"(?:({_SIGN}) ?)?([0-9., '-]+?)(?: ?({_SIGN}) ?([0-9]{{2}})?)?")
_PLAIN = re.compile(r"(?=.*[0-9])([0-9]{0,12})(?:[.,]([0-9]{0,2}))?")
_GROUPED = re.compile(r"([0-9]{1,3}(?:([., '])[0-9]{3}){1,3})(?!\2)[.,]([0-9]{1,2})")


class Written(NamedTuple):
    pattern: str  # with {} for the number
    point: str
    signs: tuple[str, ...] = ()  # that are read beside an amount, in lower case


WRITTEN = {
    "NOK": Written("{} kr", ",", _KRONER),
    "DKK": Written("{} kr.", ",", _KRONER),
    "SEK": Written("{} kr", ",", _KRONER),
    "GBP": Written("£{}", ".", ("£",)),
    "USD": Written("${}", ".", ("$", "us$")),
    "HUF": Written("{} Ft", ",", ("ft",)),
    "RON": Written("{} lei", ",", ("lei", "leu")),
    "TRY": Written("₺{}", ",", ("₺", "tl")),
    "UAH": Written("{} ₴", ",", ("₴",)),
    "ILS": Written("₪{}", ".", ("₪",)),
    "CNY": Written("¥{}", ".", ("¥",)),
    "CHF": Written("CHF {}", ".", ("fr", "fr.")),
    "PLN": Written("{} zł", ",", ("zł",)),
    "CZK": Written("{} Kč", ",", ("kc",)),
    "BRL": Written("R$ {}", ",", ("r$",)),
    "INR": Written("₹{}", ".", ("₹",)),
    **dict.fromkeys(("CAD", "AUD", "NZD", "MXN"), Written("${}", ".", ("$",))),
}


def read_unit(typed: object) -> str:
    word = keyword(str(typed))
    if word in (EURO, POINTS, "eur"):
        return POINTS if word == POINTS else EURO
    if word.upper() not in CODES:
        choices = f"{EURO}, {POINTS}, {', '.join(WRITTEN)} … (ISO 4217)"
        raise Unreadable("bad-rule", rule="unit", text=excerpt(typed), choices=choices)
    return word.upper()


def signs_of(unit: str) -> tuple[str, ...]:
    if unit in (EURO, POINTS):
        return ("€", "eur", "euro", "euros")
    shared = (sign for sign, codes in _ALSO_TYPED.items() if unit in codes)
    return (unit.lower(), *shared, *WRITTEN.get(unit, Written("", "")).signs)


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
