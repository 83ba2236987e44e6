"""What a stake can be counted in, and how each currency is written."""

from typing import NamedTuple

from companion.common.errors import Unreadable
from companion.common.text import excerpt, keyword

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


class Written(NamedTuple):
    pattern: str  # with {} for the number
    point: str
    signs: tuple[str, ...] = ()  # that are read beside an amount, in lower case


_KRONER = ("kr", "kr.", "kroner", "kronor")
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
# Other currencies whose people type these signs. They are shown with their codes.
_ALSO_TYPED = {
    "$": "ARS BBD BMD BND BSD BZD COP CUP DOP FJD GYD HKD JMD KYD LRD NAD SBD SGD SRD TTD TWD"
    " UYU XCD",
    "£": "EGP FKP GIP LBP SDG SHP SSP SYP",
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
