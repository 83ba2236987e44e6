"""Debts that were not paid when their night closed, and are carried into the next one's account."""

from sqlite3 import Connection

from companion.club import history
from companion.club.corrections.games import Number
from companion.club.settling_up import Account, Debt, GoodCause, Party, Player, accounts, net
from companion.common.errors import Illegal
from companion.game.setup import CAUSES
from companion.store import players
from companion.store.database import insert, rows
from companion.store.game_log import carry_debts_into
from companion.store.trail import Correction, Subject, edit


def accounts_of(db: Connection, night: int) -> list[Account]:
    """Its games, and whatever was carried into it."""
    return accounts(history.games_of(db, night), carried_into(db, night))


def carried_into(db: Connection, night: int) -> list[Debt]:
    return _debts(db, "carried_to", night)


def unpaid_from(db: Connection, night: int) -> list[Debt]:
    return _debts(db, "night", night)


def mark_unpaid(
    db: Connection, tonight: int | None, *, night: Number, payer: str, payee: str, unit: str
) -> Correction:
    """It is carried into `tonight`, or else into the next night that begins."""
    owed = [
        transfer.amount
        for account in accounts_of(db, night)
        for transfer in account.transfers
        if (transfer.payer.id, transfer.payee.id, account.unit) == (payer, payee, unit)
    ]
    marked = [(one.payer.id, one.payee.id, one.unit) for one in unpaid_from(db, night)]
    if not owed or (payer, payee, unit) in marked:
        raise Illegal("no-such-debt")
    if not rows(db, "SELECT 1 FROM nights WHERE number = ? AND closed", night):
        raise Illegal("night-still-open")
    if not all(party in CAUSES or players.name_of(db, party) for party in (payer, payee)):
        raise Illegal("debt-needs-names")
    debt = {"night": night, "payer": payer, "payee": payee, "unit": unit, "amount": owed[0]}
    correction = _mark(db, insert(db, "debts", debt), unpaid=True)
    if tonight:
        carry_debts_into(db, tonight)
    return correction


def mark_paid(db: Connection, *, debt: Number) -> Correction:
    if not rows(db, "SELECT 1 FROM debts WHERE number = ? AND unpaid", debt):
        raise Illegal("no-such-debt")
    return _mark(db, debt, unpaid=False)


def unfounded(db: Connection) -> set[int]:
    """The nights whose accounts no longer hold a debt that was marked there, and is still owed."""
    nights = db.execute(
        "SELECT DISTINCT night, closed FROM debts JOIN nights ON nights.number = night WHERE unpaid"
        " AND coalesce(carried_to, 0) NOT IN (SELECT number FROM nights WHERE closed)"
    )
    found = set()
    for night, closed in nights.fetchall():
        owed = [debt for debt in unpaid_from(db, night) if not debt.is_closed]
        balances = {
            (one.party.id, account.unit): one.amount
            for account in accounts_of(db, night)
            for one in account.balances
        }
        is_held = all(
            balances.get((who, unit), 0) / amount >= 1
            for unit in {debt.unit for debt in owed}
            for who, amount in net(owed, unit).items()
            if amount
        )
        if not (closed and is_held):
            found.add(night)
    return found


def _mark(db: Connection, number: int, *, unpaid: bool) -> Correction:
    (debt,) = rows(db, "SELECT * FROM debts WHERE number = ?", number)
    cause = debt["payee"] if debt["payee"] in CAUSES else ""
    people = (debt["payer"],) if cause else (debt["payer"], debt["payee"])
    subject = Subject(people, night=debt["night"], stake=debt["amount"], unit=debt["unit"])
    kind = "-".join(filter(None, ("unpaid" if unpaid else "paid", cause)))
    return Correction(kind, subject, [edit(db, "debts", {"number": number}, {"unpaid": unpaid})])


def _debts(db: Connection, column: str, night: int) -> list[Debt]:
    def party(who: str) -> Party:
        return GoodCause(who) if who in CAUSES else Player(who, players.label_of(db, who))

    found = db.execute(
        "SELECT payer, payee, amount, unit, debts.number, coalesce(closed, 0) FROM debts"
        f" LEFT JOIN nights ON nights.number = carried_to WHERE unpaid AND {column} = ?"
        " ORDER BY debts.number",
        (night,),
    )
    return [
        Debt(party(payer), party(payee), amount, unit, n, bool(closed))
        for payer, payee, amount, unit, n, closed in found.fetchall()
    ]
