"""Past nights, games and players as JSON, for the season's page and the exports."""

from companion.club.settling_up import Account, Party
from companion.common.json_fields import JsonObject
from companion.store.player_search import Candidate
from companion.store.seasons import Season
from companion.store.statistics import Career, Given, Night, PastGame, PastSeat, Person, Tally


def night_to_json(night: Night) -> JsonObject:
    return {
        "number": night.number,
        "table": night.table,
        "date": night.date,
        "closed": night.closed,
        "games": night.games,
        "names_table": night.names_table,
        "twin": night.twin,
    }


def past_game_to_json(game: PastGame, *, with_money: bool = True) -> JsonObject:
    return {
        "id": game.id,
        "over": game.over,
        "variant": game.variant,
        "rules": game.options,
        **({"stake": game.stake, **game.terms.to_json()} if with_money else {}),
        "hands": game.hands,
        "void": game.void,
        "seats": [past_seat_to_json(seat, with_money=with_money) for seat in game.seats],
    }


def past_seat_to_json(seat: PastSeat, *, with_money: bool = True) -> JsonObject:
    won = seat.won if seat.winner or seat.won else None
    return {
        "seat": seat.seat,
        "entrant": seat.entrant,
        **person_to_json(seat.person),
        **({"paid": seat.paid, "won": won} if with_money else {}),
        "winner": seat.winner,
    }


def person_to_json(person: Person) -> JsonObject:
    return {"player": person.id, "name": person.name}


def candidate_to_json(one: Candidate) -> JsonObject:
    return {"player": one.id, "name": one.label, "handle": one.handle, "exact": one.exact}


def season_to_json(season: Season) -> JsonObject:
    return {"number": season.number, "name": season.name, "ends": season.ends}


def given_to_json(given: Given) -> JsonObject:
    return {"cause": given.cause, "unit": given.unit, "amount": given.amount}


def tally_to_json(tally: Tally) -> JsonObject:
    counts = {"games": tally.games, "wins": tally.wins, "expected": tally.expected}
    return person_to_json(tally.person) | counts


def career_to_json(career: Career) -> JsonObject:
    more = {"nights": career.nights, "balances": career.balances, "feats": career.feats}
    return tally_to_json(career.tally) | more


def account_to_json(account: Account) -> JsonObject:
    return {
        "unit": account.unit,
        "balances": [_party_to_json(party) | {"amount": n} for party, n in account.balances],
        "transfers": [
            {"from": _party_to_json(payer), "to": _party_to_json(payee), "amount": amount}
            for payer, payee, amount in account.transfers
        ],
    }


def _party_to_json(party: Party) -> JsonObject:
    if isinstance(party, str):
        return {"cause": party}
    return {"name": party.person.name, "seat": party.seat, "game": party.game}
