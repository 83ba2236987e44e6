"""What an amendment would change for each person, and for the shares that were given away."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from sqlite3 import Connection

from companion.store import players, statistics
from companion.store.statistics import Takings


@dataclass(frozen=True)
class Party:
    """A person or a good cause, in one unit."""

    unit: str
    player: str = ""
    cause: str = ""


@dataclass(frozen=True)
class Totals:
    takings: Mapping[Party, Takings]
    names: Mapping[str, str]  # by player


@dataclass(frozen=True)
class Difference:
    party: Party
    name: str
    before: Takings
    after: Takings


def totals(db: Connection, games: Collection[str]) -> Totals:
    takings = {
        Party(unit, player): sums
        for (player, unit), sums in statistics.takings_from(db, games).items()
    }
    names = {party.player: players.label_of(db, party.player) for party in takings}
    for cause, unit, amount in statistics.given_by(db, games):
        takings[Party(unit, cause=cause)] = Takings(balance=amount)
    return Totals(takings, names)


def differences(before: Totals, after: Totals) -> list[Difference]:
    """Those who gain most are first."""
    names = {**before.names, **after.names}
    found = (
        Difference(
            party,
            names.get(party.player, ""),
            before.takings.get(party, Takings()),
            after.takings.get(party, Takings()),
        )
        for party in {**before.takings, **after.takings}
    )
    return sorted(
        (one for one in found if one.before != one.after),
        key=lambda one: (one.party.unit, one.before.balance - one.after.balance, one.name),
    )
