import iso4217
import pytest

from companion.common.errors import Unreadable
from companion.common.money import CODES, WRITTEN, read_money, read_unit
from companion.game.setup import Setup, Terms
from companion.words.wording import LANGUAGES, Wording


def test_the_codes_are_those_of_the_standard_with_two_decimals():
    standard = {currency.code for currency in iso4217.Currency if currency.exponent == 2}
    assert CODES == standard >= WRITTEN.keys()


@pytest.mark.parametrize(
    ("typed", "unit"), [("nok", "NOK"), ("Eur", "euro"), ("EURO", "euro"), ("Points", "points")]
)
def test_a_unit_has_one_spelling(typed, unit):
    assert read_unit(typed) == unit


@pytest.mark.parametrize("typed", ["JPY", "KWD", "ITL", "kr", ""])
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
    ("unit", "shown"), [("NOK", "20,50 kr"), ("GBP", "£20.50"), ("ZAR", "20.50 ZAR")]
)
def test_an_amount_is_shown_as_its_currency_is_written(unit, shown):
    assert Wording("en", Setup((), terms=Terms(unit))).money(2050) == shown


@pytest.mark.parametrize("language", LANGUAGES)
def test_away_from_the_table_no_two_units_are_written_alike(language):
    units = {*CODES - {"EUR"}, "euro", "points"}
    assert len({Wording(language).money_in(unit, 2050) for unit in units}) == len(units)


def test_a_nights_account_never_adds_two_units(api):
    api.game_won_by("Anna", stake=100, unit="EUR")
    api.game_won_by("Anna", stake=2000, unit="nok")
    accounts = api.get("/ui/club/night?number=1").json["accounts"]
    assert [(one["unit"], one["balances"][0]["amount"]) for one in accounts] == [
        ("euro", 300),
        ("NOK", 6000),
    ]
