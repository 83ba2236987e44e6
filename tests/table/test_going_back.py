"""A game started by mistake can be dropped. Nothing that was played is, or goes unnoticed."""

from tests.support.client import UI


def changes(host):
    entries = host.get("/ui/club/trail").json["entries"]
    return [(entry["kind"], entry["names"], entry["game"]) for entry in entries]


def test_a_rematch_by_mistake_is_dropped_and_no_version_repeats(api):
    over = api.game_won_by("Anna", stake=100, variant="basic")
    api.post(f"{UI}/rematch")
    mistake = api.play("dealer 2")
    back = api.post(f"{UI}/last-game").json
    assert (back["game"], back["winners"]) == (over["game"], [1])
    assert back["version"] > mistake["version"]
    assert api.play("undo")["phase"] == "showdown"
    assert len(api.get("/ui/club/night?number=1").json["games"]) == 1


def test_there_is_no_way_back_from_a_first_game_or_one_that_was_ever_played(api):
    api.start()
    assert api.post(f"{UI}/last-game").json["error"] == "no-way-back"
    api.play("abandon")
    api.post(f"{UI}/rematch")
    assert api.move("undo").json["error"] == "nothing-to-undo"
    api.play("dealer 1", "sto")
    assert api.post(f"{UI}/last-game").json["error"] == "no-way-back"
    api.post(f"{UI}/rewind", undos=2)
    assert api.play("dealer 2")["unplayed"] is False
    assert api.post(f"{UI}/last-game").json["error"] == "no-way-back"


def test_the_host_sees_each_result_that_a_table_took_back(api, host):
    api.game_won_by("Anna", variant="basic")
    game = api.game_won_by("Bruno", variant="basic")["game"]
    assert changes(host) == []
    api.post(f"{UI}/rewind", undos=3)
    assert changes(host) == [("result-taken-back", ["Bruno"], 2)]
    api.play("dealer 1", "showdown", "lose 1 2 4")
    assert api.post(f"{UI}/lost", game=game, hand=1, seat=3).json["winners"] == []
    assert changes(host)[0] == ("result-taken-back", ["Carla"], 2)
    assert host.post("/ui/club/take-back", number=1).json["error"] == "nothing-changes"
