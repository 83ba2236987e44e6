import iso4217
import pytest

from companion.common.errors import Unreadable
from companion.common.money import (
    CODES,
    WRITTEN,
    currencies,
    decimals,
    read_money,
    read_unit,
    units_named_in,
    write_money,
)
from companion.game.notation.record import RecordError, replay
from companion.game.setup import Setup, Terms
from companion.words.wording import LANGUAGES, Wording


def test_the_codes_and_their_decimals_are_those_of_the_standard():
    standard = {one.code: one.exponent for one in iso4217.Currency if one.exponent is not None}
    assert {code: decimals(code) for code in CODES} == standard
    assert WRITTEN.keys() <= CODES


@pytest.mark.parametrize(
    ("typed", "unit"), [("nok", "NOK"), ("Eur", "euro"), ("EURO", "euro"), ("Points", "points")]
)
def test_a_unit_has_one_spelling(typed, unit):
    assert read_unit(typed) == unit


@pytest.mark.parametrize("typed", ["XAU", "ITL", "kr", ""])
def test_what_is_no_unit(typed):
    with pytest.raises(Unreadable, match="bad-rule"):
        read_unit(typed)


@pytest.mark.parametrize(
    ("text", "unit", "cents"),
    [
        *[(text, "NOK", 2000) for text in ("20 kr", "kr 20", "20,-", "Kr. 20,–", "20 NOK")],
        *[("20:-", "SEK", 2000), ("1.000,- kr.", "DKK", 100_000), ("£2", "GBP", 200)],
        *[("$1.50", "USD", 150), ("2€50", "euro", 250), ("€2", "points", 200)],
        *[("$2", "ARS", 200), ("£2", "EGP", 200), ("2 Ft", "HUF", 200), ("US$2", "USD", 200)],
        *[(text, "JPY", 500) for text in ("500", "¥500", "￥５００", "500円", "500,00", "500.0")],
        *[(text, "ISK", 1000) for text in ("1.000", "1,000", "1 000 kr", "1.000,-", "1000 krónur")],
        *[("1,000,000", "KRW", 10**6), ("5000원", "KRW", 5000), ("$1.500", "CLP", 1500)],
        *[("1.250", "KWD", 1250), ("2,5", "TND", 2500), ("1,000.500", "KWD", 1_000_500)],
        *[("1 000", "NOK", 100_000), ("1’000.50", "CHF", 100_050)],
    ],
)
def test_a_stake_is_read_as_people_type_it(text, unit, cents):
    assert read_money(text, unit) == cents


@pytest.mark.parametrize(
    ("text", "unit"), [("£2", "euro"), ("2€50", "NOK"), ("20 kr", "points"), ("20 sek", "NOK")]
)
def test_a_sign_that_contradicts_the_currency_is_refused(text, unit):
    with pytest.raises(Unreadable, match="wrong-currency"):
        read_money(text, unit)


@pytest.mark.parametrize(
    ("text", "unit", "cause"),
    [
        *[(text, "JPY", "no-cents") for text in ("2,50", "2¥50", ".5", "1.000,50")],
        *[(text, "JPY", "bad-whole-money") for text in ("0.500", "1000.000", "1,000.000", "1,0,0")],
        *[("1.2345", "KWD", "bad-money"), ("2kd50", "KWD", "bad-money")],
    ],
)
def test_an_amount_that_the_currency_cannot_hold_is_refused(text, unit, cause):
    with pytest.raises(Unreadable, match=cause):
        read_money(text, unit)


@pytest.mark.parametrize("unit", ["euro", "JPY", "KWD", "CLF"])
def test_what_is_written_reads_back(unit):
    for amount in (0, 5, 1000, 1500, 123_456, 10_000_000):
        assert {read_money(write_money(amount, unit, point), unit) for point in ".,"} == {amount}


@pytest.mark.parametrize(
    ("text", "units"),
    [
        *[(text, ["NOK", "DKK", "SEK", "ISK"]) for text in ("kr", "Kr.", "20 kr", "20:- kr")],
        *[("¥5", ["JPY", "CNY"]), ("20 nok", ["NOK"]), ("€", ["euro"]), ("20", []), ("20 k", [])],
    ],
)
def test_a_sign_names_every_currency_that_has_it(text, units):
    assert units_named_in(text) == units


def test_the_limit_on_a_stake_is_given_in_its_own_currency():
    with pytest.raises(RecordError) as raised:
        replay("unit: JPY\nstake: 10,000,001\nplayers: A, B")
    assert Wording().refusal(raised.value.refusal).endswith("nothing and 10000000 JPY.")


def test_a_screen_whose_font_lacks_the_sign_shows_the_code():
    words = Wording("en", Setup((), terms=Terms("KRW")), has_letter=str.isascii)
    assert words.money(500) == "500 KRW"


def test_yen_are_whole_in_the_record_and_the_export(api, host):
    api.game_won_by("Anna", stake=504, share=10, unit="jpy")
    record = api.get("/api/v1/tables/1/record").text
    assert "stake: 504\n" in record
    assert replay(record).game.pool == 2016
    assert ";JPY;504;1815;1311;" in host.get("/ui/club/export?format=csv").text


@pytest.mark.parametrize(
    ("unit", "shown"),
    [
        *[("NOK", "20,50 kr"), ("GBP", "£20.50"), ("ZAR", "20.50 ZAR")],
        *[("JPY", "¥2050"), ("ISK", "2050 kr."), ("KWD", "2.050 KWD")],
    ],
)
def test_an_amount_is_shown_as_its_currency_is_written(unit, shown):
    assert Wording("en", Setup((), terms=Terms(unit))).money(2050) == shown


@pytest.mark.parametrize("language", LANGUAGES)
def test_away_from_the_table_no_two_units_are_written_alike(language):
    units = [*currencies(), "points"]
    assert len({Wording(language).money_in(unit, 2050) for unit in units}) == len(units)


def test_a_nights_account_never_adds_two_units(api):
    api.game_won_by("Anna", stake=100, unit="EUR")
    api.game_won_by("Anna", stake=2000, unit="nok")
    accounts = api.get("/ui/club/night?number=1").json["accounts"]
    assert [(one["unit"], one["balances"][0]["amount"]) for one in accounts] == [
        ("euro", 300),
        ("NOK", 6000),
    ]
