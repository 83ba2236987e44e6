"""Between games: the lobby, going back to the last game, and taking a role over."""

import pytest

UI = "/ui/tables/1"


@pytest.fixture
def phones(served):
    return [served.stranger.joined(served.services.authenticator.keys.tables["1"]) for _ in "abc"]


def guests(api):
    return [guest["name"] for guest in api.state()["lobby"]]


def start(phone, lobby):
    names = [guest["name"] or str(seat) for seat, guest in enumerate(lobby, 1)]
    ids = [guest["id"] for guest in lobby]
    return phone.post(f"{UI}/games", players=names, guests=ids, stake="", variant="basic")


def test_guests_keep_their_phones_and_the_starter_keeps_score(api, phones):
    anna, bruno, _ = phones
    anna.post(f"{UI}/lobby/sit", name=" Anna ")
    anna.post(f"{UI}/lobby/add", names=["Bruno", "", "Carla"])
    lobby = bruno.post(f"{UI}/lobby/sit", name="bruno").json["lobby"]
    lobby = bruno.post(f"{UI}/lobby/move", guest=lobby[3]["id"], seat=1).json["lobby"]
    state = start(anna, lobby).json
    assert [seat["name"] for seat in state["seats"]] == ["Carla", "Anna", "Bruno", "4"]
    assert state["table"]["phones"] == [guest["phone"] for guest in lobby]
    assert (state["table"]["scorer"], state["lobby"]) == (lobby[1]["phone"], None)

    api.play("abandon")
    again = anna.post(f"{UI}/lobby/open").json["lobby"]
    assert [guest["phone"] for guest in again] == state["table"]["phones"]


def test_nobody_is_left_out_by_a_start_that_did_not_see_them(api, phones):
    lobby = phones[0].post(f"{UI}/lobby/add", names=["Anna", "Bruno"]).json["lobby"]
    phones[1].post(f"{UI}/lobby/sit", name="Carla")
    assert start(phones[0], lobby).json["error"] == "lobby-changed"
    assert guests(api) == ["Anna", "Bruno", "Carla"]


@pytest.mark.parametrize(
    ("action", "fields", "error"),
    [
        ("sit", {"name": "ANNA"}, "name-has-a-phone"),
        ("sit", {"name": " "}, "blank-name"),
        ("add", {"names": ["x"] * 20}, "lobby-full"),
        ("add", {"names": ["Bruno", "x" * 500]}, "long-name"),
        ("rename", {"guest": "gone", "name": "Ugo"}, "guest-has-gone"),
        ("move", {"guest": "gone", "seat": 0}, "no-such-seat"),
    ],
)
def test_what_the_lobby_refuses_changes_nothing(api, phones, action, fields, error):
    phones[0].post(f"{UI}/lobby/sit", name="Anna")
    assert phones[1].post(f"{UI}/lobby/{action}", **fields).json["error"] == error
    assert guests(api) == ["Anna"]


def test_a_rematch_by_mistake_is_dropped_and_no_version_repeats(api):
    over = api.game_won_by("Anna", stake=100, variant="basic")
    api.post(f"{UI}/rematch")
    mistake = api.play("dealer 2")
    back = api.post(f"{UI}/last-game").json
    assert (back["game"], back["winners"]) == (over["game"], [1])
    assert back["version"] > mistake["version"]
    assert api.play("undo")["phase"] == "showdown"
    assert len(api.get("/ui/club/night?number=1").json["games"]) == 1


def test_there_is_no_way_back_from_a_first_game_or_a_played_one(api):
    api.start()
    assert api.post(f"{UI}/last-game").json["error"] == "no-way-back"
    api.play("abandon")
    api.post(f"{UI}/rematch")
    assert api.move("undo").json["error"] == "nothing-to-undo"
    api.play("dealer 1", "sto")
    assert api.post(f"{UI}/last-game").json["error"] == "no-way-back"


def test_a_role_is_taken_from_another_phone_only_on_purpose(api, phones):
    game = api.start().json["game"]
    for path, fields in (("seat", {"seat": 1, "game": game}), ("scorer", {"scorer": True})):
        first = phones[0].post(f"{UI}/{path}", **fields).json["table"]
        assert phones[1].post(f"{UI}/{path}", **fields).json["error"] == "role-taken"
        assert api.state()["table"] == first
        assert phones[1].post(f"{UI}/{path}", take_over=True, **fields).json["table"] != first
