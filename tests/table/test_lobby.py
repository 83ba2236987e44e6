"""Between games: one lobby for the phones and the box, and taking a role over."""

import pytest

from companion.common.errors import Unreadable
from companion.store.database import load_setting, save_setting
from companion.table.commands import Request
from companion.table.lobby import Lobby
from companion.table.stored_table import load_lobby
from tests.support.box import ROUND_TABLE, THREE_BUTTONS, PlayedBox
from tests.support.client import UI
from tests.support.games import setup_for
from tests.support.table import PROGRAM, phone


@pytest.fixture
def phones(served):
    return [served.stranger.joined(served.app.authenticator.keys.tables["1"]) for _ in "abc"]


def tell(client, action, **fields):
    answer = client.post(f"{UI}/lobby/{action}", **fields)
    assert answer.status == 200, answer.text
    return answer.json["lobby"]


def start(client, lobby):
    return client.post(f"{UI}/lobby/start", revision=lobby["revision"]).json


def names(lobby):
    return [guest["name"] for guest in lobby["guests"]]


def id_of(lobby, seat):
    return lobby["guests"][seat - 1]["id"]


def edit(club, change):
    club.table.edit_lobby(change, phone("anna"))


def sitting(club):
    return [(guest["name"], guest["place"]) for guest in club.state["lobby"]["guests"]]


def test_guests_keep_their_phones_and_the_starter_keeps_score(api, phones):
    anna, bruno, _ = phones
    tell(anna, "sit", name=" Anna ")
    lobby = tell(anna, "add", names=["Bruno", "", "Carla"])
    tell(bruno, "claim", guest=id_of(lobby, 2))
    lobby = tell(bruno, "move", guest=id_of(lobby, 4), seat=1)
    state = start(anna, lobby)
    assert [seat["name"] for seat in state["seats"]] == ["Carla", "Anna", "Bruno", "4"]
    assert state["table"]["phones"] == [guest["phone"] for guest in lobby["guests"]]
    assert (state["table"]["scorer"], state["lobby"]) == (lobby["guests"][1]["phone"], None)

    api.play("abandon")
    assert [guest["phone"] for guest in tell(anna, "open")["guests"]] == state["table"]["phones"]


def test_one_phone_chooses_the_terms_and_another_starts(phones):
    anna, bruno, _ = phones
    tell(bruno, "add", names=["Anna", "Bruno"])
    tell(anna, "terms", variant="lu-stu", stake="5", rules={"fools": 1})
    state = start(bruno, tell(anna, "terms", rules={"counters": 2}, share="10"))
    assert (state["variant"], state["stake"], state["share"]) == ("lu-stu", 500, 10)
    assert (state["rules"]["fools"], state["rules"]["counters"]) == (1, 2)


@pytest.mark.parametrize(
    ("stake", "unit", "new_unit", "amount"),
    [
        *[("2", "euro", "JPY", 2), ("0,20", "euro", "ISK", 1), ("2,50", "euro", "KWD", 2500)],
        *[("500", "JPY", "NOK", 500_00), ("", "euro", "JPY", 0)],
    ],
)
def test_the_stake_keeps_its_figure_in_a_new_currency(api, stake, unit, new_unit, amount):
    tell(api, "terms", stake=stake, unit=unit)
    assert tell(api, "terms", unit=new_unit)["stake"] == amount


@pytest.mark.parametrize(
    ("action", "fields"), [("sit", {"name": "Zoe"}), ("terms", {"stake": "9"})]
)
def test_a_start_that_did_not_see_the_last_change_is_refused(phones, action, fields):
    seen = tell(phones[0], "add", names=["Anna", "Bruno"])
    tell(phones[1], action, **fields)
    assert start(phones[0], seen)["error"] == "lobby-changed"


@pytest.mark.parametrize(
    ("action", "fields", "error"),
    [
        ("claim", {}, "name-has-a-phone"),
        ("sit", {"name": " "}, "blank-name"),
        ("add", {"names": ["x"] * 20}, "lobby-full"),
        ("add", {"names": ["Bruno", "x" * 500]}, "long-name"),
        ("rename", {"guest": "gone", "name": "Ugo"}, "guest-has-gone"),
        ("move", {"seat": 0}, "no-such-seat"),
        ("terms", {"stake": "1.000", "variant": "gnav"}, "bad-money"),
        ("terms", {"rules": {"fools": 1}}, "unknown-rule"),
        ("terms", {"variant": "basic"}, "unknown-variant"),
        ("start", {"revision": 1}, "player-count"),
    ],
)
def test_what_the_lobby_refuses_changes_nothing(api, phones, action, fields, error):
    lobby = tell(phones[0], "sit", name="Anna")
    answer = phones[1].post(f"{UI}/lobby/{action}", **{"guest": id_of(lobby, 1)} | fields)
    assert (answer.json["error"], api.state()["lobby"]) == (error, lobby)


def test_a_name_is_no_claim_and_a_wrong_claim_is_given_back(phones):
    lobby = tell(phones[0], "add", names=["Marco"])
    assert names(tell(phones[1], "sit", name="Marco")) == ["Marco", "Marco"]
    assert tell(phones[1], "release")["guests"] == lobby["guests"]
    assert tell(phones[1], "claim", guest=id_of(lobby, 1))["guests"][0]["phone"]
    assert tell(phones[1], "release")["guests"] == lobby["guests"]


@pytest.mark.parametrize("sat_down_first", [False, True])
def test_a_seat_with_no_name_has_none_again_when_its_claim_is_given_back(phones, sat_down_first):
    lobby = tell(phones[0], "add", names=["Anna", ""])
    if sat_down_first:
        tell(phones[1], "sit", name="Ugo")
    assert names(tell(phones[1], "claim", guest=id_of(lobby, 2), name="Ugo")) == ["Anna", "Ugo"]
    assert tell(phones[1], "release")["guests"] == lobby["guests"]


def test_a_rematch_never_starts_a_lobby_that_its_tapper_has_not_seen(api, phones):
    api.game_won_by("Anna", ("Anna", "Bruno"))
    lobby = tell(phones[0], "terms", variant="lu-stu", stake="50")
    answer = phones[1].post(f"{UI}/rematch")
    assert (answer.json["error"], api.state()["lobby"]) == ("lobby-changed", lobby)


def test_the_box_starts_the_game_that_its_set_up_shows(club):
    with PlayedBox(club, THREE_BUTTONS) as box:
        club.table.start(setup_for(2), Request(PROGRAM))
        club.say("dealer 1", "abandon")
        edit(club, lambda lobby: lobby.add(["Zoe"]))
        club.say("undo", "abandon")
        box.hold("passo")
        assert "3 seats" in box.says.headline
        box.hold("sto")
    assert [seat["name"] for seat in club.state["seats"]] == ["Anna", "Bruno", "Zoe"]


def test_a_removed_guest_comes_back_to_the_same_seat_with_the_same_phone(phones):
    tell(phones[0], "add", names=["Anna"])
    tell(phones[1], "sit", name="Bruno")
    lobby = tell(phones[0], "add", names=["Carla"])
    (removed,) = tell(phones[2], "remove", guest=id_of(lobby, 2))["removed"]
    back = tell(phones[0], "restore", guest=removed["id"])
    assert (back["guests"], back["removed"]) == (lobby["guests"], [])


def test_a_rematch_from_an_onlooker_leaves_the_scorer(api, phones):
    scorer = start(phones[0], tell(phones[0], "add", names=["Anna", "Bruno"]))["table"]["scorer"]
    api.play("abandon")
    assert phones[1].post(f"{UI}/rematch").json["table"]["scorer"] == scorer is not None


def test_the_lobby_survives_a_restart_and_the_box_starts_it(club):
    edit(club, lambda lobby: lobby.sit("anna", "Anna").add(["Bruno"]))
    edit(club, lambda lobby: lobby.with_terms(setup_for(0, variant="lu-stu", stake=500, fools=1)))
    with PlayedBox(club, ROUND_TABLE) as box:
        box.press(5)
    lobby = club.state["lobby"]
    club.restart()
    assert club.state["lobby"] == lobby
    with PlayedBox(club, ROUND_TABLE) as box:
        assert box.says.headline == "3 players"
        assert " ".join(box.says.details) == (
            "Game: Lu Stù. Stake: €5.00. 1 house rule. Anna, Bruno and Seat 3."
        )
        box.hold(5)
        assert box.views.current().seat_buttons.homes == (8, 0, 4)
    state = club.state
    assert [seat["name"] for seat in state["seats"]] == ["Anna", "Bruno", "3"]
    assert (state["variant"], state["stake"], state["rules"]["fools"]) == ("lu-stu", 500, 1)
    assert state["table"]["phones"] == ["anna", None, None]


def test_a_phone_names_a_tapped_button_or_moves_to_it(club):
    with PlayedBox(club, ROUND_TABLE) as box:
        box.press(9, 2)
        edit(club, lambda lobby: lobby.claim("anna", lobby.guests[0].id, "Anna").sit("bo", "Bo"))
        edit(club, lambda lobby: lobby.claim("bo", lobby.guests[1].id))
        assert sitting(club) == [("Anna", 1), ("Bo", 8)]
        box.press(2, 5, 2)
        assert sitting(club) == [("Anna", 1), ("", 4), ("Bo", 8)]


def test_buttons_stay_with_their_chairs_and_play_goes_round_them_either_way():
    lobby = Lobby(setup_for(0, variant="campli")).tap(1, {}).tap(4, {}).tap(8, {})
    a, b, c = (guest.id for guest in lobby.guests)

    def order(lobby):
        return [(guest.id, guest.place) for guest in lobby.guests]

    assert order(lobby.move(c, 1)) == [(c, 8), (a, 1), (b, 4)]
    assert order(lobby.move(b, 1)) == [(b, 1), (a, 4), (c, 8)]
    assert order(lobby.with_terms(setup_for(0, variant="gnav"))) == [(c, 8), (b, 4), (a, 1)]


def test_three_buttons_count_the_lobbys_seats_and_lose_no_name(club):
    edit(club, lambda lobby: lobby.add(["Anna", "Bruno", "Carla"]))
    with PlayedBox(club, THREE_BUTTONS) as box:
        assert box.says.headline == "Campli, 3 seats"
        box.press("undo", "undo")
        assert names(club.state["lobby"]) == ["Anna", "Bruno"]
        box.press("passo", "passo")
        box.hold("sto")
    assert [seat["name"] for seat in club.state["seats"]] == ["Anna", "Bruno", "Carla", "4"]


def test_an_undo_puts_the_lobby_away_and_it_comes_back_as_it_was(club):
    club.start(2, counters=1, variant="campli", buy_back="no")
    club.say("showdown", "lose 1")
    edit(club, lambda lobby: lobby.add(["Zoe"]))
    club.say("undo", "lose 2")
    assert (club.state["winners"], club.state["lobby"]) == ([1], None)
    edit(club, lambda lobby: lobby)
    assert names(club.state["lobby"]) == ["Anna", "Bruno", "Zoe"]


def test_an_erased_name_leaves_the_lobby_and_its_store(served, api, host):
    api.game_won_by("Anna", variant="basic")
    lobby = tell(api, "open")
    tell(api, "remove", guest=id_of(lobby, 2))
    for guest in lobby["guests"][:2]:
        served.app.people.erase(guest["player"])
    lobby = api.state()["lobby"]
    assert (names(lobby), lobby["removed"][0]["name"]) == (["", "Carla", "Dino"], "")
    stored = served.app.writer.run(lambda db: str(db.execute("SELECT * FROM settings").fetchall()))
    assert "Anna" not in stored
    assert "Bruno" not in stored


def test_a_role_is_taken_from_another_phone_only_on_purpose(api, phones):
    game = api.start().json["game"]
    for path, fields in (("seat", {"seat": 1, "game": game}), ("scorer", {"scorer": True})):
        first = phones[0].post(f"{UI}/{path}", **fields).json["table"]
        assert phones[1].post(f"{UI}/{path}", **fields).json["error"] == "role-taken"
        assert api.state()["table"] == first
        assert phones[1].post(f"{UI}/{path}", take_over=True, **fields).json["table"] != first


@pytest.mark.parametrize(
    ("action", "code"),
    [("rename", "needs-text"), ("move", "needs-integer"), ("add", "needs-list")],
)
def test_an_edit_that_lacks_a_field_changes_nothing(api, action, code):
    lobby = tell(api, "add", names=["Anna"])
    assert api.post(f"{UI}/lobby/{action}", guest=id_of(lobby, 1)).error == (422, code)
    assert api.state()["lobby"] == lobby


@pytest.mark.parametrize("term", [{"share": 500}, {"unit": "lire"}, {"cause": "me"}])
def test_a_stored_lobby_with_impossible_terms_is_refused(served, api, term):
    def spoil_and_load(db):
        save_setting(db, "lobby/1", load_setting(db, "lobby/1") | term)
        load_lobby(db, 1, "campli")

    tell(api, "open")
    with pytest.raises(Unreadable):
        served.app.writer.run(spoil_and_load)
