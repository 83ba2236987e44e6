"""Who owes what at the end of a night. Only an account is kept: no money moves."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated

from companion.club.history import PastGame
from companion.common.json_converter import INLINE, override


@dataclass(frozen=True)
class Player:
    """One who has no name is known by the seat that they last had."""

    id: str
    name: str
    seat: int | None = None  # None for one who has only a debt in this night
    game: int | None = None  # its place in the night, if that was not the last game


@dataclass(frozen=True)
class GoodCause:
    cause: str

    @property
    def id(self) -> str:
        return self.cause


Party = Player | GoodCause


@dataclass(frozen=True)
class Balance:
    party: Annotated[Party, INLINE]
    amount: int


@dataclass(frozen=True)
class Transfer:
    payer: Annotated[Party, override(rename="from")]
    payee: Annotated[Party, override(rename="to")]
    amount: int


@dataclass(frozen=True)
class Debt(Transfer):
    """A transfer that was not made."""

    unit: str
    number: int
    is_closed: bool  # the night that it was carried into is


@dataclass(frozen=True)
class Account:
    unit: str
    balances: list[Balance]  # the highest first
    transfers: list[Transfer]


def accounts(games: Sequence[PastGame], carried: Sequence[Debt] = ()) -> list[Account]:
    """One for each unit, from the finished games and the debts that were carried into the night."""
    by_unit: dict[str, Counter[str]] = {}
    parties = {party.id: party for debt in carried for party in (debt.payer, debt.payee)}
    parties |= players_in(games)
    for game in games:
        if not game.over or not any(seat.paid for seat in game.seats):
            continue
        sums = by_unit.setdefault(game.unit, Counter())
        for seat in game.seats:
            sums[seat.player] += seat.balance
        if given := -sum(seat.balance for seat in game.seats):
            sums[game.cause] += given
            parties[game.cause] = GoodCause(game.cause)
    for unit in dict.fromkeys(debt.unit for debt in carried):
        by_unit.setdefault(unit, Counter()).update(net(carried, unit))
    return [
        Account(
            unit,
            [Balance(parties[party], amount) for party, amount in sums.most_common()],
            [Transfer(parties[payer], parties[payee], n) for payer, payee, n in transfers(sums)],
        )
        for unit, sums in by_unit.items()
    ]


def players_in(games: Sequence[PastGame]) -> dict[str, Player]:
    """Of one night, by id."""
    return {
        one.player: Player(one.player, one.name, one.seat, number if number < len(games) else None)
        for number, game in enumerate(games, 1)
        for one in game.seats
    }


def net(debts: Sequence[Debt], unit: str) -> Counter[str]:
    """What they add to each party's balance."""
    sums = Counter[str]()
    for debt in (debt for debt in debts if debt.unit == unit):
        sums[debt.payer.id] -= debt.amount
        sums[debt.payee.id] += debt.amount
    return sums


def transfers(balances: Mapping[str, int]) -> list[tuple[str, str, int]]:
    """Payer, payee and amount. Each settles at least one of the two, so the list is short."""
    owing = {party: -amount for party, amount in balances.items() if amount < 0}
    owed = {party: amount for party, amount in balances.items() if amount > 0}
    made = []
    while owing:
        owed_exactly = {amount: party for party, amount in owed.items()}
        payer = max(owing, key=lambda party: (owing[party] in owed_exactly, owing[party]))
        payee = owed_exactly.get(owing[payer]) or max(owed, key=owed.__getitem__)
        amount = min(owing[payer], owed[payee])
        made.append((payer, payee, amount))
        for side, party in ((owing, payer), (owed, payee)):
            side[party] -= amount
            if not side[party]:
                del side[party]
    return made
