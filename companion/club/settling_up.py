"""Who owes what at the end of a night. Only an account is kept: no money moves."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from companion.store.statistics import PastGame, Person


class Player(NamedTuple):
    """One who has no name is known by the seat that they last had."""

    person: Person
    seat: int
    game: int | None  # its place in the night, if that was not the last game


Party = Player | str  # or a good cause


class Account(NamedTuple):
    unit: str
    balances: list[tuple[Party, int]]  # the highest first
    transfers: list[tuple[Party, Party, int]]  # payer, payee and amount


def accounts(games: Sequence[PastGame]) -> list[Account]:
    """One for each unit that was played for, from the finished games."""
    balances: dict[str, Counter[str]] = {}
    parties: dict[str, Party] = {
        seat.person.id: Player(seat.person, seat.seat, None if number == len(games) else number)
        for number, game in enumerate(games, 1)
        for seat in game.seats
    }
    for game in games:
        if not game.over or not any(seat.paid for seat in game.seats):
            continue
        balance, cause = balances.setdefault(game.terms.unit, Counter()), game.terms.cause
        for seat in game.seats:
            balance[seat.person.id] += seat.won - seat.paid
        if given := sum(seat.paid - seat.won for seat in game.seats):
            balance[cause] += given
            parties[cause] = cause
    return [
        Account(
            unit,
            [(parties[party], amount) for party, amount in balance.most_common()],
            [(parties[payer], parties[payee], n) for payer, payee, n in transfers(balance)],
        )
        for unit, balance in balances.items()
    ]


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
