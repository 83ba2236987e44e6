import pytest

from companion.common.money import currencies
from companion.server.likely_currency import likely_currencies, places_by_currency


@pytest.mark.parametrize(
    ("zone", "region", "likely"),
    [
        ("Europe/Rome", "IT", ["euro"]),
        ("Atlantic/Reykjavik", "US", ["ISK", "USD"]),
        ("UTC", "JP", ["JPY"]),
        ("Asia/Calcutta", "", ["INR"]),
        ("", "419", []),
    ],
)
def test_where_a_phone_is_counts_for_more_than_its_language(zone, region, likely):
    assert likely_currencies(zone, region) == likely


def test_each_place_has_one_currency_that_can_be_played_for():
    places = " ".join(places_by_currency().values()).split()
    assert len(places) == len(set(places))
    assert places_by_currency().keys() <= set(currencies())


def test_the_likely_kroner_come_first(api):
    found = api.get("/ui/currencies?zone=Europe/Stockholm&region=US&typed=20+kr").json
    assert found == {"likely": ["SEK", "USD"], "units": ["SEK", "NOK", "DKK", "ISK"]}
