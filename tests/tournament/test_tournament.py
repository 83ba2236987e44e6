import json
from urllib.parse import quote

import pytest

from companion.tournament.hub_rows import MAX_VENUES
from tests.support.server import serving
from tests.support.tournament import Organiser, entrants, eventually, play_heat


def scorer_at(served, table):
    phone = served.stranger.joined(served.app.authenticator.keys.tables[str(table)])
    assert phone.post(f"/ui/tables/{table}/scorer", scorer=True).status == 200
    return phone


@pytest.mark.slow
def test_a_championship_of_500_is_played_down_to_one_champion(served, organiser):
    served.app.writer.run(lambda db: db.execute("PRAGMA synchronous = OFF"))
    organiser.do("tables", count=16)
    organiser.open(entrants(500), 10, rules={"counters": 1}, fee="5", prizes="50 30 15")
    organiser.do("files/entries", names=["The title holder"], round=3)
    for advance, size in ((2, 10), (1, 10), (1, 11)):
        organiser.draw(advance, table_size=size)
        while called := [heat for heat in organiser.heats() if heat["status"] == "called"]:
            for heat in called:
                play_heat(scorer_at(served, heat["table"]), heat["table"])
            eventually(lambda: organiser.statuses().count("finished") == len(called))
            organiser.confirm_finished()

    view, results = organiser.view(), organiser.results()
    assert [(one["heats"], one["players"], one["confirmed"]) for one in view["rounds"]] == [
        (50, 500, 50),
        (10, 100, 10),
        (1, 11, 1),
    ]
    first, second = results["standings"][:2]
    assert (first["name"], first["place"], first["prize"], second["place"]) == (
        view["champion"],
        1,
        1252_50,
        2,
    )
    assert len({one["entry"] for one in results["standings"]}) == 501
    assert sum(one["prize"] for one in results["standings"]) + view["kept"] == 2505_00
    assert view["kept"] == 125_25
    assert not any(one["still_in"] for one in results["standings"])


def test_each_table_has_its_own_game_and_key(served, organiser, api):
    organiser.do("tables", count=64)
    assert served.phone("host").post("/ui/host/tables", count=65).status == 422
    key = served.app.authenticator.keys.tables["64"]
    last = served.stranger.with_key(key)
    assert served.stranger.get(f"/join/{key}").headers["Location"] == "/tables/64"
    with last.stream("/api/v1/tables/64/stream") as states:
        assert next(states)["phase"] == "idle"
        last.post("/api/v1/tables/64/games", players=["Anna", "Bruno"])
        assert next(states)["phase"] == "draw"
    assert api.state()["phase"] == "idle"
    assert {
        last.start().status,
        last.get("/api/v1/tables/1").status,
        last.get("/ui/hall/tables").status,
    } == {403}


def test_only_its_scorer_moves_in_a_heat_and_confirming_locks_it(served, organiser, api):
    organiser.open(entrants(4), 4, rules={"counters": 1})
    organiser.draw(2)
    scorer, other = scorer_at(served, 1), served.phone()
    assert {other.move("dealer 1").status, api.move("dealer 1").status} == {403}
    assert scorer.move("abandon").error == (422, "not-in-a-heat")
    scorer.play("dealer 1", "showdown", "lose 1 2")
    assert scorer.start().error == (409, "heat-unconfirmed")
    (looked_at,) = eventually(lambda: [h for h in organiser.heats() if h["status"] == "finished"])
    scorer.play("undo", "lose 3 4")
    assert (
        organiser.refuses("confirm", seen={looked_at["id"]: looked_at["seen"]}) == "result-changed"
    )
    organiser.confirm_finished()
    assert scorer.move("undo").error == (422, "heat-locked")
    assert [player["through"] for player in organiser.heats()[0]["players"]] == [
        True,
        True,
        False,
        False,
    ]
    assert other.start().status == 200


def test_heats_queue_behind_a_game_and_an_entrant_finds_their_seat(served, organiser, api):
    organiser.do("tables", count=2)
    api.start()
    organiser.open([*entrants(11), "Niccolò D'Alò"], 4)
    organiser.draw(1)
    assert [heat["table"] for heat in organiser.heats()] == [2, None, None]
    api.play("abandon")
    eventually(lambda: [heat["table"] for heat in organiser.heats()] == [2, 1, None])
    (found,) = api.get("/ui/hall/tournament?name=ALO+nicc").json["found"]
    assert organiser.names()[found["heat"]["number"] - 1][found["seat"] - 1] == "Niccolò D'Alò"


def test_no_shows_late_entries_and_swaps_reach_the_table_until_its_heat_begins(organiser, host):
    organiser.open(entrants(8), 4)
    organiser.draw(1)
    first, second = (heat["players"] for heat in organiser.heats())
    organiser.step("entry", entry=first[0]["entry"], absent=True)
    organiser.enter("Late")
    organiser.step("entry", entry=first[1]["entry"], swap=second[0]["entry"])
    seated = [second[0]["name"], first[2]["name"], first[3]["name"], "Late"]
    assert [seat["name"] for seat in host.state()["seats"]] == seated == organiser.names()[0]
    organiser.step("entry", entry=9, heat=organiser.heats()[1]["id"])
    assert list(map(len, organiser.names())) == [3, 5]
    host.play("dealer 1", "showdown")
    assert organiser.refuses("entry", entry=9, swap=first[2]["entry"]) == "heat-played"
    assert organiser.refuses("undo-draw") == "heat-played"


def test_a_correction_shows_what_it_changes_and_rewrites_no_played_heat(organiser):
    organiser.open(entrants(16), 4)
    organiser.draw(1, venues=())
    organiser.enter_in_seat_order()
    organiser.draw(1, venues=(), table_size=2)
    played, open_ = organiser.heats()
    organiser.step("result", heat=played["id"], order=[played["players"][0]["entry"]])

    def correction(loser):
        (heat,) = (h for h in organiser.heats(1) if h["players"][0]["entry"] == loser["entry"])
        return {"heat": heat["id"], "order": [heat["players"][1]["entry"]]}, heat["players"][1][
            "name"
        ]

    (fields, rightful), before = correction(open_["players"][0]), organiser.results()
    changes = organiser.preview("result", **fields)
    assert set(changes) > {
        f"{open_['players'][0]['name']} loses their seat in round 2, heat 2.",
        f"{rightful} takes a seat in round 2, heat 2.",
    }
    assert organiser.results() == before
    organiser.step("result", **fields)
    assert organiser.names()[1] == [open_["players"][1]["name"], rightful]

    fields, _ = correction(played["players"][0])
    changes = organiser.step("result", **fields)
    assert any("stays as it was played" in change for change in changes)
    assert organiser.names()[0] == [player["name"] for player in played["players"]]


def test_equal_places_share_their_prizes_to_the_cent(organiser):
    organiser.open(entrants(4), 4, fee="2,53", prizes="50% 30% 20%")
    organiser.draw(1, venues=())
    organiser.step("result", heat=organiser.heats()[0]["id"], order=[3])
    assert [(one["place"], one["prize"]) for one in organiser.results()["standings"]] == [
        (1, 506),
        (2, 169),
        (2, 168),
        (2, 168),
    ]
    assert "1;Player 3;1;0;5,06\r\n" in organiser.host.get("/ui/hall/results").text


def test_the_printed_list_keeps_names_as_text(organiser):
    organiser.open(["<b>Ugo</b>", "Anna"], 4)
    organiser.draw(1)
    assert organiser.host.get("/seating").text.count("&lt;b&gt;Ugo") == 2


def test_more_than_ten_thousand_entrants_are_refused_whole(organiser):
    organiser.open(entrants(3), 10)
    assert organiser.host.post("/ui/host/files/entries", names=entrants(9998)).error == (
        422,
        "too-many-entrants",
    )
    assert organiser.view()["entrants"] == 3


def test_a_venue_with_no_link_works_by_files_and_a_file_taken_twice_changes_nothing(
    organiser, tmp_path
):
    def carry(source, path, target):
        file = source.get(path).body
        assert target.send("POST", "/ui/host/files/heats", file).status == 200
        return lambda: target.send("POST", "/ui/host/files/heats", file)

    venue = organiser.do("venues/add", name="Bar Centrale", tables=1)["id"]
    organiser.open(entrants(8), 4)
    organiser.draw(1, venues=[venue])
    with serving(tmp_path / "bar") as served:
        bar = served.stranger.with_key(served.keys["host"])
        seatings_again = carry(organiser.host, f"/ui/host/venues/seatings?id={venue}", bar)
        early_results_again = carry(bar, "/ui/host/heats/results", organiser.host)
        for _ in range(2):
            play_heat(bar)
            assert seatings_again().status == 200
            Organiser(bar).do("heats/confirm", table=1)
        results_again = carry(bar, "/ui/host/heats/results", organiser.host)
        assert len(bar.get("/ui/club/night?number=1").json["games"]) == 2
    results = organiser.results()
    assert (results_again().status, early_results_again().status) == (200, 200)
    assert (organiser.statuses(), organiser.results()) == (["confirmed"] * 2, results)


def test_a_venue_shows_its_guests_their_seats_ahead_of_its_own_old_tournament(organiser, tmp_path):
    venue = organiser.do("venues/add", name="Bar Centrale", tables=1)["id"]
    organiser.open(entrants(8), 4)
    organiser.draw(1, venues=[venue])
    first, second = organiser.names()
    file = organiser.host.get(f"/ui/host/venues/seatings?id={venue}").body
    with serving(tmp_path / "bar") as served:
        bar = served.stranger.with_key(served.keys["host"])
        Organiser(bar).do("tournament", name="Ferragosto", table_size=4)
        bar.send("POST", "/ui/host/files/heats", file)

        def seat_of(name):
            found = bar.get(f"/ui/hall/tournament?name={quote(name.upper())}").json["found"]
            return [(one["seat"], one["heat"]["table"], one["heat"]["status"]) for one in found]

        assert seat_of(first[2]) == [(3, 1, "called")]
        assert seat_of(second[0]) == [(1, None, "queued")]
        assert seat_of("") == []
        play_heat(bar)
        eventually(lambda: seat_of(first[2]) == [(3, 1, "finished")])
        Organiser(bar).do("heats/confirm", table=1)
        assert (seat_of(first[2]), seat_of(second[0])) == ([], [(1, 1, "called")])
        Organiser(bar).do("heats/confirm", table=1)
        assert bar.get("/ui/hall/tournament").json["title"] == "Ferragosto"


def test_a_box_that_missed_a_calling_off_does_not_play_those_heats_next_time(organiser, tmp_path):
    venue = organiser.do("venues/add", name="Bar Centrale", tables=1)["id"]
    seatings = f"/ui/host/venues/seatings?id={venue}"
    organiser.open(entrants(8), 4)
    organiser.draw(1, venues=[venue])
    with serving(tmp_path / "bar") as served:
        bar = served.stranger.with_key(served.keys["host"])
        bar.send("POST", "/ui/host/files/heats", organiser.host.get(seatings).body)
        organiser.step("call-off")
        organiser.do("tournament", name="A second trial", table_size=4)
        organiser.open(["Anna", "Bruno", "Carla"], 4)
        organiser.draw(1, venues=[venue])
        file = organiser.host.get(seatings)
        assert "Player" not in file.text
        bar.send("POST", "/ui/host/files/heats", file.body)
        assert sorted(seat["name"] for seat in bar.state()["seats"]) == ["Anna", "Bruno", "Carla"]
        assert bar.get("/ui/host/heats").json["waiting"] == 0
        results = bar.get("/ui/host/heats/results").body
    assert len(file.json["seatings"]) == 3
    organiser.host.send("POST", "/ui/host/files/heats", results)
    assert len(organiser.host.get(seatings).json["seatings"]) == 1


def test_a_game_played_with_an_outdated_seating_is_the_hosts_to_settle(organiser, tmp_path):
    venue = organiser.do("venues/add", name="Bar Centrale", tables=1)["id"]
    organiser.open(entrants(8), 4)
    organiser.draw(1, venues=[venue])
    drawn, (first, second) = organiser.names(), organiser.heats()
    file = organiser.host.get(f"/ui/host/venues/seatings?id={venue}").body
    organiser.step("entry", entry=first["players"][0]["entry"], swap=second["players"][0]["entry"])
    with serving(tmp_path / "bar") as served:
        bar = served.stranger.with_key(served.keys["host"])
        bar.send("POST", "/ui/host/files/heats", file)
        play_heat(bar)
        results = bar.get("/ui/host/heats/results").json
    organiser.host.send("POST", "/ui/host/files/heats", json.dumps(results))
    assert [heat["id"] for heat in organiser.view()["disputed"]] == [first["id"]]
    organiser.step("result", heat=first["id"], as_played=True)
    assert (organiser.view()["disputed"], organiser.statuses()[0]) == ([], "confirmed")
    assert list(map(sorted, organiser.names())) == list(map(sorted, drawn))


def test_heats_that_are_called_off_or_given_up_wait_to_be_sent_again(organiser, host):
    organiser.open(entrants(9), 3, fee="10", prizes="100")
    organiser.draw(1)
    drawn = organiser.names()
    play_heat(host)
    organiser.do("heats/confirm", table=1)
    host.play("dealer 1", "showdown")
    organiser.do("heats/confirm", table=1)
    assert organiser.statuses() == ["confirmed", "drawn", "called"]
    organiser.step("call-off")
    view = organiser.view()
    assert (organiser.statuses(), organiser.names()) == (["confirmed", "drawn", "drawn"], drawn)
    assert (view["champion"], view["disputed"], host.move("undo").error) == (
        None,
        [],
        (422, "heat-locked"),
    )


def test_a_no_show_ticked_by_mistake_gives_nobody_a_free_pass(organiser):
    organiser.open(entrants(3), 3)
    organiser.draw(2)
    organiser.step("entry", entry=1, absent=True)
    assert organiser.statuses() == ["confirmed"]
    organiser.step("entry", entry=1, absent=False)
    assert (organiser.statuses(), len(organiser.names()[0])) == (["called"], 3)


def test_a_correction_after_the_final_leaves_the_champion_alone(organiser):
    organiser.open(entrants(4), 2)
    for _ in range(2):
        organiser.draw(1, venues=())
        organiser.enter_in_seat_order()
    champion, semi = organiser.view()["champion"], organiser.heats(1)[0]
    fields = {"heat": semi["id"], "order": [semi["players"][1]["entry"]]}
    changes = organiser.step("result", **fields)
    assert any("no heat there can take them" in change for change in changes)
    assert organiser.view()["champion"] == champion == organiser.results()["standings"][0]["name"]


def test_a_table_keeps_its_own_game_for_a_minute_and_cannot_change_the_roster(
    served, organiser, api
):
    organiser.open(["Anna", "Bruno", "Carla"], 3)
    api.start(["Anna", "Ugo"])
    api.post("/ui/tables/1/name", seat=1, name="Bruno")
    api.play("leave 1")
    organiser.draw(1)
    assert organiser.statuses() == ["queued"]
    served.clock.now += 61
    served.app.tournaments.tend()
    assert sorted(seat["name"] for seat in api.state()["seats"]) == ["Anna", "Bruno", "Carla"]


def test_a_hub_with_all_the_venues_it_can_have_takes_another_once_one_is_removed(host, organiser):
    added = [organiser.do("venues/add", name="Bar", tables=1)["id"] for _ in range(MAX_VENUES)]
    assert host.post("/ui/host/venues/add", name="Bar", tables=1).json["error"] == "too-many-venues"
    organiser.do("venues/remove", id=added.pop(0))
    added.append(organiser.do("venues/add", name="Bar", tables=1)["id"])
    assert [venue["id"] for venue in host.get("/ui/host/venues").json["venues"]] == added
