import re

import pytest

from companion.server.app import create_app
from tests.support.client import TABLE, UI
from tests.support.history import correct, ids, ok
from tests.support.tournament import Organiser

EVERYONE = {"stranger", "watch", "table", "host"}
WATCHERS, PLAYERS, HOST = EVERYONE - {"stranger"}, {"table", "host"}, {"host"}
HOST_READS = """
status sign.pdf bar.pdf bug-report backup tournament venues venues/seatings heats heats/results
ring set-aside set-aside.zip buttons
"""
HOST_ACTIONS = """
ring/search ring/try ring/count ring/aim ring/keep ring/cancel ring/forget
wifi hotspot trial say-address recovery-seen clock tables hub heats/confirm
files/backup files/roster files/entries files/heats venues/approve venues/add venues/remove
files/history files/import files/sheet files/read-sheet files/offer-sheet files/import-sheet
open-books set-aside/delete
buttons/teaching buttons/forget buttons/key buttons/plug
tournament tournament/plan tournament/draw tournament/undo-draw tournament/call-off
tournament/send tournament/entry tournament/confirm tournament/result
tournament/qualifying heats/walk-in heats/forget
"""
EVENING_ACTIONS = "rule-sets rematch name rewind close-night go-on last-game card newcomer outcome"
LOBBY_ACTIONS = """
start terms read-names guests-like open sit claim release add rename move remove restore
"""
CLUB_ACTIONS = "people/x/erase new-people correct/night take-back"
READ_BY_ALL = """
/ui/club/season /ui/club/share/night /ui/club/share/night/page
/tables/1 /tables/1/board /board /demo /club /ui/tables/1/story /ui/tables/1/guide
/learn /tables/1/learn /ui/variants/basic/cards /ui/currencies
/manual/club /tables/1/manual/club
/ui/club/nights /ui/club/night
/ui/club/games/x /ui/club/leaderboard /hall /seating /ui/hall/tournament /ui/hall/results
/ui/hall/stage /ui/hall/entrant
"""
BOOKS = [
    f"GET /ui/club/{name}" for name in ("trail", "games/x/record", "export", "people", "people/x")
]
STREAMS = {f"GET {TABLE}/stream": WATCHERS, "GET /ui/box/stream": PLAYERS}
STREAMS |= {"GET /ui/demo/basic/frames": WATCHERS, "GET /ui/demo/lu-stu/states": WATCHERS}
ROUTES = {
    "GET /healthz": EVERYONE,
    "GET /static/x/lib/base.css": EVERYONE,
    "GET /ui/release": EVERYONE,
    "GET /join/wrong": set(),
    "GET /": WATCHERS,
    f"GET {TABLE}": WATCHERS,
    f"GET {TABLE}/record": WATCHERS,
    "GET /box": PLAYERS,
    f"GET {UI}/invitation": PLAYERS,
    f"POST {TABLE}/games": PLAYERS,
    f"POST {TABLE}/moves": PLAYERS,
    **{f"POST {UI}/lobby/{name}": PLAYERS for name in LOBBY_ACTIONS.split()},
    f"POST {UI}/lost": PLAYERS,
    f"POST {UI}/next-hand": PLAYERS,
    f"POST {UI}/seat": PLAYERS,
    f"POST {UI}/scorer": PLAYERS,
    f"POST {UI}/preferences": PLAYERS,
    f"POST {UI}/pool": PLAYERS,
    "POST /ui/box/buttons/sto": PLAYERS,
    "POST /ui/box/knob": PLAYERS,
    "GET /ui/box/screen": PLAYERS,
    "GET /ui/box/captions": PLAYERS,
    "GET /ui/demo/basic/captions": WATCHERS,
    "GET /ui/demo/basic/screen": WATCHERS,
    "GET /ui/sounds/shot.wav": WATCHERS,
    **{f"GET {page}": WATCHERS for page in READ_BY_ALL.split()},
    **{f"POST {UI}/{name}": PLAYERS for name in EVENING_ACTIONS.split()},
    f"GET {UI}/evening": PLAYERS,
    f"GET {UI}/who": PLAYERS,
    "GET /ui/club/new-people": HOST,
    "GET /ui/club/paper": HOST,
    "GET /ui/club/people/x/erase": HOST,
    **dict.fromkeys(BOOKS, HOST),
    **{f"POST /ui/club/{name}": HOST for name in CLUB_ACTIONS.split()},
    "GET /ui/hall/tables": {"watch", "host"},
    "POST /api/v1/link/join": EVERYONE,
    "GET /tournament": HOST,
    "GET /ui/laptop/network": HOST,
    "POST /ui/laptop/network": HOST,
    "GET /host": EVERYONE,
    "POST /ui/host/ask": EVERYONE,
    "GET /ui/host/ask": EVERYONE,
    "GET /ui/host/phones": HOST,
    "POST /ui/host/phones/make-host": HOST,
    "POST /ui/host/phones/remove": HOST,
    **{f"GET /ui/host/{name}": HOST for name in HOST_READS.split()},
    **{f"POST /ui/host/{name}": HOST for name in HOST_ACTIONS.split()},
    "POST /ui/host/keys/renew": HOST,
    "POST /ui/host/power-off": HOST,  # last, since a laptop then stops
}
EXAMPLES = {
    "variant": "basic",
    "int:table": "1",
    "key": "wrong",
    "path:name": "lib/base.css",
    "name": "sto",
}
EXAMPLES |= {"of_release": "x", "sound": "shot", "game": "x", "player": "x"}
EXAMPLES |= {"kind": "night", "variant": "basic", "page": "club"}


def test_every_route_has_its_rule_stated_here(served):
    routes = {
        f"{method} {re.sub('<(.+?)>', lambda slot: EXAMPLES[slot[1]], rule.rule)}"
        for rule in create_app(served.app).url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
    }
    assert routes == set(ROUTES)


def test_every_route_admits_only_whom_it_should(served):
    stranger = served.stranger.with_headers(Origin=f"http://127.0.0.1:{served.stranger.port}")
    phones = {"stranger": stranger} | {
        role: served.phone(role) for role in ("watch", "table", "host")
    }
    for route, allowed in (STREAMS | ROUTES).items():
        answers = {role: phone.send(*route.split(), "{}") for role, phone in phones.items()}
        admitted = {role for role, answer in answers.items() if answer.status not in (401, 403)}
        assert admitted == allowed, route


# What some must not learn, in each form that it takes: cents, and an amount in either language.
SECRETS = {
    "past money": r"\b(73[.,]?19|131[.,]?75|58[.,]?56|14[.,]?63|913[.,]?00)\b",
    "tonight's account": r"\b(41[.,]?27|82[.,]?54)\b",
    "the trail": "Uga\\b",
    "someone who never played": "Ottavia",
}


@pytest.fixture
def books(served, api, host):
    """A closed night and a past tournament, and an open night. Returns the ids for the routes."""
    organiser = Organiser(host)
    organiser.open(["Ivo", "Lia"], 2, fee="456,50", prizes="100")
    organiser.draw(1, venues=())
    organiser.enter_in_seat_order()
    organiser.open(["Ivo", "Lia"], 2)
    organiser.draw(1, venues=())
    game = api.game_won_by("Anna", ["Anna", "Uga"], stake=7319, share=10)["game"]
    ok(correct(host, "rename", player=ids(host)["Uga"], name="Ugo"))
    ok(api.post(f"{UI}/close-night"))
    api.game_won_by("Bruno", ["Bruno", "Carla"], stake=4127)
    api.start(["Bruno", "Carla"])
    ok(api.post(f"{UI}/newcomer", name="Ottavia"))
    ok(host.post("/ui/host/tables", count=2))
    return {"games/x": f"games/{game}", "people/x": f"people/{ids(host)['Anna']}"}


def learnt_by(phone, slots, keys):
    """By kind of secret, the routes that give it away."""
    queries = [f"number={night}&money=1&season=0" for night in (1, 2, 3)]
    queries += ["tournament=1", "tournament=1&format=json&name=otta"]
    patterns = SECRETS | {f"the {role} key": key for role, key in keys.items()}
    learnt = {}
    for route in (route[4:] for route in ROUTES if route.startswith("GET") and ".pdf" not in route):
        path = re.sub("(games|people)/x", lambda slot: slots[slot[0]], route)
        for query in queries if re.match("/ui/(club|hall)|/seating", path) else [""]:
            text = phone.get(f"{path}?{query}").body.decode(errors="replace")
            for secret in (name for name, form in patterns.items() if re.search(form, text)):
                learnt.setdefault(secret, set()).add(route)
    return learnt


def test_no_answer_holds_more_than_its_role_may_see(served, books):
    def learnt(phone):
        return set(learnt_by(phone, books, served.keys))

    other_table = served.stranger.joined(served.app.authenticator.keys.tables["2"])
    assert learnt(served.stranger) == set()
    assert learnt(served.phone("watch")) == set()
    assert learnt(other_table) == set()
    assert learnt(served.phone("table")) == {"tonight's account", "the table key"}
    assert learnt(served.phone("host")) == {*SECRETS, "the table key", "the watch key"}


def test_the_host_can_open_the_books_to_the_tables_for_reading(served, host, books):
    table, watcher = served.phone(), served.phone("watch")
    ok(host.post("/ui/host/open-books", open=True))
    assert set(learnt_by(table, books, {})) == set(SECRETS)
    assert learnt_by(watcher, books, {}) == {}
    assert correct(table, "season").status == 403
    ok(host.post("/ui/host/open-books", open=False))
    assert {table.send(*route.split()).error for route in BOOKS} == {(403, "books-private")}


def test_a_wrong_key_is_401_and_a_key_for_something_else_403(served, api):
    assert served.stranger.with_key("wrong").get(TABLE).status == 401
    assert served.stranger.with_key(served.keys["watch"]).start().status == 403
    assert api.get("/api/v1/tables/2").status == 403
    assert api.get("/api/v1/tables/2/stream").status == 403


def test_joining_sets_a_cookie_that_is_not_the_key_and_opens_the_page(served):
    answer = served.stranger.get(f"/join/{served.keys['table']}")
    cookie = answer.headers["Set-Cookie"]
    assert (answer.status, answer.headers["Location"]) == (303, "/")
    assert cookie.endswith("HttpOnly; SameSite=Lax")
    assert served.keys["table"] not in cookie


def test_another_site_cannot_write_with_a_players_cookie(served):
    phone = served.phone()
    for origin in ("http://elsewhere.test", "http://127.0.0.1:1", "null", None):
        assert phone.with_headers(Origin=origin).start().error == (403, "other-site")
    assert phone.start().status == 200


def test_a_watcher_is_never_shown_a_key(served, api):
    api.start()
    watcher = served.phone("watch")
    shown = "".join(watcher.get(path).text for path in ("/", TABLE, f"{UI}/invitation"))
    assert "Anna" in shown
    assert not any(key in shown for key in served.keys.values())


def test_renewing_the_keys_ends_an_open_stream(served):
    host = served.phone("host")
    with served.api.stream() as states:
        next(states)
        host.post("/ui/host/keys/renew")
        host.start()
        assert list(states) == []


def test_every_page_has_a_strict_content_security_policy(served):
    host = served.phone("host")
    pages = [host.get(route[4:]) for route in ROUTES if route.startswith("GET")]
    policies = [
        page.headers["Content-Security-Policy"]
        for page in pages
        if "html" in page.headers["Content-Type"]
    ]
    assert len(policies) > 8
    assert all(
        policy.startswith("default-src 'self';") and "unsafe" not in policy for policy in policies
    )


def test_no_route_takes_a_write_from_another_site(served):
    elsewhere = served.phone("host").with_headers(Origin="http://elsewhere.test")
    writes = [route[5:] for route in ROUTES if route.startswith("POST") and "/link/" not in route]
    assert {elsewhere.post(path).error for path in writes} == {(403, "other-site")}


def test_no_route_of_a_table_admits_another_tables_key(served, host):
    host.post("/ui/host/tables", count=2)
    other = served.stranger.joined(served.app.authenticator.keys.tables["2"])
    of_table_one = [
        route for route in STREAMS | ROUTES if re.search("/tables/1|/box|/board", route)
    ]
    assert {other.send(*route.split(), "{}").status for route in of_table_one} == {403}
