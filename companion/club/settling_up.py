"""Who owes what at the end of a night. Only an account is kept: no money moves."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any


def accounts(games: Sequence[Mapping[str, Any]]) -> list[dict[str, Any]]:
    """One for euros and one for points, as far as each was played for, from the finished games."""
    balances: dict[str, Counter[str]] = {}
    parties: dict[str, dict[str, Any]] = {}
    for game in games:
        if not game["over"] or not any(seat["paid"] for seat in game["seats"]):
            continue
        balance = balances.setdefault(game["unit"], Counter())
        for seat in game["seats"]:
            balance[seat["player"]] += (seat["won"] or 0) - seat["paid"]
            parties[seat["player"]] = {"name": seat["name"], "seat": seat["seat"]}
        if given := sum(seat["paid"] - (seat["won"] or 0) for seat in game["seats"]):
            balance[game["cause"]] += given
            parties[game["cause"]] = {"cause": game["cause"]}
    return [
        {
            "unit": unit,
            "balances": [parties[party] | {"amount": n} for party, n in balance.most_common()],
            "transfers": [
                {"from": parties[payer], "to": parties[payee], "amount": amount}
                for payer, payee, amount in transfers(balance)
            ],
        }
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
