"""The currency that is likely where a phone is."""

import tomllib
from functools import cache
from pathlib import Path


def likely_currencies(zone: str, region: str) -> list[str]:
    """The time zone's comes first, since many phones speak the language of another country."""
    found = (unit for place in (zone, region) for unit in _used_in(place))
    return list(dict.fromkeys(found))


def _used_in(place: str) -> list[str]:
    return [unit for unit, places in places_by_currency().items() if place in places.split()]


@cache
def places_by_currency() -> dict[str, str]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
