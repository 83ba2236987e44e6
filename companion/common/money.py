"""Amounts and currencies, as people type them and as they are written.

An amount is a whole number of its currency's smallest unit: cents, yen or fils.
"""

import re
from typing import NamedTuple

from companion.common.errors import Unreadable
from companion.common.text import excerpt, fold, keyword

EURO, POINTS = "euro", "points"  # points are held in hundredths, as money is

# ISO 4217's codes. A test holds them to the `iso4217` package, which together with Babel would cost
# the daemon 14 MB. Stored amounts depend on a code's decimals, so those must never change.
UNUSUAL_DECIMALS = {
    code: places
    for places, codes in (
        (0, "BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX UYI VND VUV XAF XOF XPF"),
        (3, "BHD IQD JOD KWD LYD OMR TND"),
        (4, "CLF UYW"),
    )
    for code in codes.split()
}
CODES = frozenset(UNUSUAL_DECIMALS).union(
    """AED AFN ALL AMD AOA ARS AUD AWG AZN BAM BBD BDT BMD BND BOB BOV BRL BSD BTN BWP BYN BZD
    CAD CDF CHE CHF CHW CNY COP COU CRC CUP CVE CZK DKK DOP DZD EGP ERN ETB EUR FJD FKP GBP
    GEL GHS GIP GMD GTQ GYD HKD HNL HTG HUF IDR ILS INR IRR JMD KES KGS KHR KPW KYD KZT LAK
    LBP LKR LRD LSL MAD MDL MGA MKD MMK MNT MOP MRU MUR MVR MWK MXN MXV MYR MZN NAD NGN NIO
    NOK NPR NZD PAB PEN PGK PHP PKR PLN QAR RON RSD RUB SAR SBD SCR SDG SEK SGD SHP SLE SOS
    SRD SSP STN SVC SYP SZL THB TJS TMT TOP TRY TTD TWD TZS UAH USD USN UYU UZS VED VES WST
    XAD XCD XCG YER ZAR ZMW ZWG""".split()  # noqa: SIM905
)

_KRONER = ("kr", "kr.", "krone", "kroner", "krona", "kronor", "kronur")
# Other currencies whose people type these signs. They are shown with their codes.
_ALSO_TYPED = {
    "$": "ARS BBD BMD BND BSD BZD CLP COP CUP DOP FJD GYD HKD JMD KYD LRD NAD SBD SGD SRD TTD"
    " TWD UYU XCD",
    "£": "EGP FKP GIP LBP SDG SHP SSP SYP",
    "cfa": "XAF XOF",
    "fcfa": "XAF XOF",
    "kd": "KWD",
}
MAX_STAKE = 100_000_00  # of any currency's smallest unit
# The largest whole number that a page's JavaScript holds exactly.
MAX_POOL = 2**53 - 1
_SIGN = r"[^0-9\s.,'+-]+\.?"
# A sign stands before or after the number, or in place of its point.
_SIGNED = re.compile(rf"(?:({_SIGN}) ?)?([0-9., '-]+?)(?: ?({_SIGN}) ?([0-9]{{2}})?)?")
_PLAIN = re.compile(r"(?=.*[0-9])([0-9]{0,12})(?:[.,]([0-9]*))?")
_GROUPED = re.compile(
    r"([1-9][0-9]{0,2}([., '])[0-9]{3}(?:\2[0-9]{3}){0,2})(?:(?!\2)[.,]([0-9]+))?"
)


class Written(NamedTuple):
    pattern: str  # with {} for the number
    point: str
    signs: tuple[str, ...] = ()  # that are read beside an amount, in lower case


WRITTEN = {
    "NOK": Written("{} kr", ",", _KRONER),
    "DKK": Written("{} kr.", ",", _KRONER),
    "SEK": Written("{} kr", ",", _KRONER),
    "ISK": Written("{} kr.", ",", _KRONER),
    "GBP": Written("£{}", ".", ("£",)),
    "USD": Written("${}", ".", ("$", "us$")),
    "HUF": Written("{} Ft", ",", ("ft",)),
    "RON": Written("{} lei", ",", ("lei", "leu")),
    "TRY": Written("₺{}", ",", ("₺", "tl")),
    "UAH": Written("{} ₴", ",", ("₴",)),
    "ILS": Written("₪{}", ".", ("₪",)),
    "JPY": Written("¥{}", ".", ("¥", "円", "yen")),
    "KRW": Written("₩{}", ".", ("₩", fold("원"), "won")),
    "VND": Written("{} ₫", ",", ("₫", "đ")),
    "CNY": Written("¥{}", ".", ("¥",)),
    "CHF": Written("CHF {}", ".", ("fr", "fr.")),
    "PLN": Written("{} zł", ",", ("zł",)),
    "CZK": Written("{} Kč", ",", ("kc",)),
    "BRL": Written("R$ {}", ",", ("r$",)),
    "INR": Written("₹{}", ".", ("₹",)),
    **dict.fromkeys(("CAD", "AUD", "NZD", "MXN"), Written("${}", ".", ("$",))),
}


def decimals(unit: str) -> int:
    return UNUSUAL_DECIMALS.get(unit, 2)


def read_unit(typed: object) -> str:
    word = keyword(str(typed))
    if word in (EURO, POINTS, "eur"):
        return POINTS if word == POINTS else EURO
    if word.upper() not in CODES:
        usual = f"{EURO}, {POINTS}, {', '.join(WRITTEN)} … (ISO 4217)"
        choices = ", ".join(units_named_in(word)) or usual
        raise Unreadable("bad-rule", rule="unit", text=excerpt(typed), choices=choices)
    return word.upper()


def currencies() -> list[str]:
    """Each as `read_unit` gives it, with the better known first."""
    return [EURO, *WRITTEN, *sorted(CODES - {"EUR", *WRITTEN})]


def signs_of(unit: str) -> tuple[str, ...]:
    if unit in (EURO, POINTS):
        return ("€", "eur", "euro", "euros")
    shared = (sign for sign, codes in _ALSO_TYPED.items() if unit in codes)
    return (unit.lower(), *shared, *WRITTEN.get(unit, Written("", "")).signs)


def units_named_in(text: str) -> list[str]:
    """The currencies that `kr`, `$5` or `20 NOK` may be in. None, if it has no sign we know."""
    signs = set(re.findall(_SIGN, _plain(text)))
    return [unit for unit in currencies() if signs and signs <= set(signs_of(unit))]


def read_money(text: str, unit: str = EURO) -> int:
    """`2`, `2.5`, `€ 2,50`, `2€50`, `20,-` or `1.000,00`.

    `1.000` is a thousand yen, and one dinar. In a currency with cents it is ambiguous, and refused.
    """
    parts, places = _SIGNED.fullmatch(_plain(text)), decimals(unit)
    unreadable = Unreadable("bad-money" if places else "bad-whole-money", text=excerpt(text))
    if not parts or (parts[4] and (places > 2 or not parts[2].isdigit())):
        raise unreadable
    for sign in filter(None, (parts[1], parts[3])):
        if sign not in signs_of(unit):
            foreign = Unreadable("wrong-currency", text=excerpt(text), unit=unit)
            raise foreign if units_named_in(sign) else unreadable
    number = re.sub(r"([.,])--?$", r"\g<1>00", parts[2]) + (f".{parts[4]}" if parts[4] else "")
    plain, grouped = _PLAIN.fullmatch(number), _GROUPED.fullmatch(number)
    if grouped and not (plain and places):
        whole, fraction = re.sub(r"\D", "", grouped[1]), grouped[3] or ""
    elif plain:
        whole, fraction = plain[1], plain[2] or ""
    else:
        raise unreadable
    # A spreadsheet gives two decimals to any money.
    if len(fraction) > max(places, 2):
        raise unreadable
    if fraction[places:].strip("0"):
        raise Unreadable("no-cents", text=excerpt(text), unit=unit)
    return int(f"0{whole}{fraction[:places].ljust(places, '0')}")


def _plain(text: str) -> str:
    return fold(text).replace(":-", ",-").replace("’", "'")


def read_shares(text: str) -> tuple[int, ...]:
    """Whole percentages, such as `50, 30, 20` or `50% 30%`, that come to 100 at most."""
    words = [word for word in re.split(r"[\s,;/%-]+", fold(text)) if word]
    whole = len(words) <= 100 and all(re.fullmatch(r"[0-9]{1,3}", word) for word in words)
    if not whole or sum(map(int, words)) > 100:
        raise Unreadable("bad-shares", text=excerpt(text))
    return tuple(map(int, words))


def write_money(amount: int, unit: str = EURO, point: str = ".") -> str:
    """The number alone, with all of its currency's decimals."""
    places = decimals(unit)
    whole, fraction = divmod(amount, 10**places)
    return f"{whole}{point}{fraction:0{places}}" if places else str(whole)


def same_figure(amount: int, unit: str, new_unit: str) -> int:
    """€2 becomes ¥2. What the new unit cannot hold is rounded up, so it is never nothing."""
    whole, rest = divmod(amount * 10 ** decimals(new_unit), 10 ** decimals(unit))
    return int(whole) + bool(rest)


def share(cents: int, ways: int) -> list[int]:
    """Equal shares, with the odd cents in the first ones."""
    each, odd = divmod(cents, ways)
    return [each + (place < odd) for place in range(ways)]
