"""The club's history, through the routes that its pages use."""

from urllib.parse import urlencode

from tests.support.client import UI

CLUB = "/ui/club"


def night(client, number=1):
    return client.get(f"{CLUB}/night?number={number}").json


def balances(client, number=1):
    """By name, in a night that had one unit."""
    accounts = night(client, number)["accounts"]
    (parties,) = [account["balances"] for account in accounts] or [[]]
    return {party.get("name", party.get("cause")): party["amount"] for party in parties}


def ids(client):
    return {one["name"]: one["player"] for one in client.get(f"{CLUB}/people").json["people"]}


def ranks(client, query=""):
    players = client.get(f"{CLUB}/leaderboard?{query}").json["players"]
    return [(one["rank"], one["name"]) for one in players]


def seasons(client):
    listed = client.get(f"{CLUB}/season").json["seasons"]
    return [(one["number"], one["name"], one["ends"]) for one in listed]


def winners(client):
    """Of each game that has any, in the export's order."""
    games = client.get(f"{CLUB}/export?format=json").json["games"]
    return [names for game in games if (names := [s["name"] for s in game["seats"] if s["winner"]])]


def everything(client):
    """All that can be read of the games that stand, for seeing that nothing has changed."""
    nights = client.get(f"{CLUB}/nights?season=0").json["nights"]
    return [night(client, one["number"]) for one in nights], ranks(client, "season=0"), ids(client)


def ok(answer):
    assert answer.status == 200, answer.text
    return answer.json


def agree(client, path, *, preview=False, **fields):
    """Agrees to whatever preview comes back, unless that is all that is wanted."""
    answer = client.post(path, **fields)
    if preview or "digest" not in answer.json:
        return answer
    return client.post(path, agreed=answer.json["digest"], **fields)


def correct(host, kind, **fields):
    return agree(host, f"{CLUB}/correct/{kind}", **fields)


def type_in(host, date, *order, **fields):
    """A game on paper. Each of `order` is a name, in finishing order, or a name and a place."""
    known = ids(host)
    placed = [one if isinstance(one, tuple) else (one, n) for n, one in enumerate(order, 1)]
    seats = [{"name": name, "player": known.get(name), "place": place} for name, place in placed]
    return correct(host, "paper", date=date, seats=seats, **fields)


def places(client, number=1):
    """By name, for each game of that night."""
    games = night(client, number)["games"]
    return [{seat["name"]: seat["place"] for seat in game["seats"]} for game in games]


def changes(preview):
    return {one["name"] or one["cause"]: one["amount"] for one in ok(preview)["changes"]}


def trail(client):
    return client.get(f"{CLUB}/trail").json["entries"]


def take_back(host, number=None, **fields):
    """By default the latest that stands."""
    number = number or next(one["number"] for one in trail(host) if not one["taken_back"])
    return agree(host, f"{CLUB}/take-back", number=number, **fields)


def type_over(client, seat, name, meant, **fields):
    """Types a name over a seat, and picks the first choice of that kind."""
    asked = ok(client.get(f"{UI}/who?{urlencode({'seat': seat, 'name': name})}"))
    person = next(one["person"] for one in asked["choices"] if one["meant"] == meant)
    who = {"player": person["player"]} if person else {"name": name}
    return agree(
        client, f"{UI}/name", old=asked["old"], game=asked["game"], meant=meant, **who, **fields
    )


def offer(host, backup):
    return host.send("POST", f"/ui/host/files/history?offset=0&size={len(backup)}", backup)


def import_offered(host, matches=(), takes_theirs=()):
    return host.post(
        "/ui/host/files/import", matches=dict(matches), takes_theirs=dict(takes_theirs)
    )


def read_sheet(host, data, **choices):
    ok(host.send("POST", f"/ui/host/files/sheet?offset=0&size={len(data)}", data))
    return host.post("/ui/host/files/read-sheet", **choices)


def import_sheet(host, offered, matches=(), **more):
    reading = offered["reading"]
    return host.post("/ui/host/files/import-sheet", reading=reading, matches=dict(matches), **more)


def backup_of(host):
    return host.get("/ui/host/backup").body
