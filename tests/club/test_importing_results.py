import pytest

from tests.support.daemon import Daemon, cuccu
from tests.support.history import (
    CLUB,
    balances,
    correct,
    everything,
    ids,
    import_sheet,
    night,
    ok,
    places,
    ranks,
    read_sheet,
    take_back,
    trail,
)
from tests.support.server import serving

SHEET = """Circolo del Cuccù, risultati

Data;Partita;Giocatore;Posto;Posta
13/11/2026;1;Anna;1°;2,50
13/11/2026;1;Bruno;2°;2,50
13/11/2026;1;Mario Rossi;3°;2,50

06/11/2026;1;bruno;1°;1
06/11/2026;1;Anna;2°;1
"""


def read(host, text, **choices):
    return read_sheet(host, text.encode(), **choices)


def bring(host, text, **matches):
    return ok(import_sheet(host, ok(read(host, text)), matches))["count"]


def test_a_sheet_is_shown_first_and_then_counts_and_can_be_taken_back(served, host):
    host.game_won_by("Anna", ["Anna", "Rossi Mario"])
    before = everything(host)
    seen = ok(read(host, SHEET))
    assert everything(host) == before
    assert (seen["new_games"], seen["first_date"], seen["nights"]) == (2, "2026-11-06", 2)
    anna, mario = ids(host)["Anna"], ids(host)["Rossi Mario"]
    assert [
        (one["name"], one["games"], one["match"], [like["player"] for like in one["candidates"]])
        for one in seen["people"]
    ] == [("Anna", 2, anna, [anna]), ("Bruno", 2, None, []), ("Mario Rossi", 1, None, [mario])]

    assert bring(host, SHEET, **{"mario rossi": mario, "bruno": ""}) == 2
    assert places(host, 3) == [{"Anna": 1, "Bruno": 2, "Rossi Mario": 3}]
    assert balances(host, 3) == {"Anna": 500, "Bruno": -250, "Rossi Mario": -250}
    assert host.get(f"{CLUB}/new-people").json["count"] == 2  # those of the program's game
    assert not any(served.app.folder.uploads.iterdir())
    ok(take_back(host))
    assert (everything(host), bring(host, SHEET)) == (before, 2)


def test_importing_twice_adds_nothing_whatever_was_corrected_in_between(host):
    assert (bring(host, SHEET), bring(host, SHEET)) == (2, 0)
    ok(correct(host, "winner", game=night(host)["games"][0]["id"], entrants=[2]))
    ok(correct(host, "date", night=2, date="2026-11-14"))
    ok(correct(host, "rename", player=ids(host)["Bruno"], name="Bruna"))
    ok(host.post(f"{CLUB}/people/{ids(host)['Mario Rossi']}/erase"))
    seen = ok(read(host, SHEET))
    assert (seen["known_games"], seen["doubtful"], seen["people"]) == (2, [], [])
    assert (bring(host, SHEET), len(trail(host))) == (0, 4)


def test_a_sheet_that_has_grown_or_been_mended_brings_only_its_new_games(host):
    bring(host, SHEET)
    later = SHEET.replace("Mario Rossi", "Maria Rossi") + (
        "06/11/2026;2;Bruno;1°;1\n06/11/2026;2;Anna;2°;1\n"
    )
    assert ok(read(host, later))["differing"]["rows"] == "4"
    assert (bring(host, later), len(night(host)["games"])) == (1, 2)


def won_by(*winners, first=1):
    """One night's games among three."""
    return "Date;Game;Player;Winner\n" + "".join(
        f"2026-11-13;{game};{name};{int(name == winner)}\n"
        for game, winner in enumerate(winners, first)
        for name in ("Anna", "Bruno", "Dario")
    )


def winners(host):
    return [name for game in places(host) for name, place in game.items() if place == 1]


def test_a_forgotten_game_that_renumbers_the_others_is_the_one_that_comes(host):
    bring(host, won_by("Anna", "Bruno"))
    for count in (1, 0):
        seen = ok(read(host, won_by("Dario", "Anna", "Bruno")))
        assert (ok(import_sheet(host, seen))["count"], seen["doubtful"]) == (count, [])
    assert winners(host) == ["Anna", "Bruno", "Dario"]


def test_a_result_that_was_mended_in_the_sheet_is_reported_until_it_is_mended_here(host):
    bring(host, won_by("Anna"))
    assert ok(read(host, won_by("Bruno")))["differing"] == {"count": 1, "rows": "2"}
    ok(correct(host, "winner", game=night(host)["games"][0]["id"], entrants=[2]))
    assert ok(read(host, won_by("Bruno")))["known_games"] == 1


@pytest.mark.parametrize(("winner", "first"), [("Anna", 2), ("Bruno", 1)])
def test_the_host_adds_a_game_that_only_looks_like_one_here(host, winner, first):
    bring(host, won_by("Anna"))
    seen = ok(read(host, other := won_by(winner, first=first)))
    assert (seen["new_games"], [game["row"] for game in seen["doubtful"]]) == (0, [2])
    ok(import_sheet(host, seen, also=[2]))
    assert (bring(host, other), winners(host)) == (0, ["Anna", winner])


def test_a_game_of_the_table_is_known_whatever_its_money_once_its_names_are(host):
    host.game_won_by("Anna", ["Anna", "Rossi Mario"], stake=100)
    day = night(host)["date"]
    seen = ok(read(host, f"Date;Player;Place;Stake\n{day};Anna;1;5\n{day};Mario Rossi;2;5"))
    matches = {"mario rossi": ids(host)["Rossi Mario"]}
    then = ok(host.post("/ui/host/files/offer-sheet", reading=seen["reading"], matches=matches))
    assert (seen["new_games"], then["new_games"], then["alike"]["count"]) == (1, 0, 1)
    assert [one["name"] for one in then["people"]] == ["Anna", "Mario Rossi"]


def test_cents_after_a_game_in_yen_ask_for_the_currency(host):
    host.game_won_by("Anna", stake=500, unit="JPY")
    assert "read as JPY" in ok(read(host, SHEET))["question"]["message"]
    assert ok(read(host, SHEET, unit="euro"))["new_games"] == 2


def test_our_own_export_adds_nothing_here_and_everything_elsewhere(host, tmp_path):
    host.game_won_by("=Anna", ["=Anna", "Bruno", "3"], stake=100, share=10)
    for _ in range(2):
        host.game_won_by("Bruno", ["=Anna", "Bruno"], stake=500, unit="JPY")
    host.start(["Ugo", "Zoe"])
    export = host.get(f"{CLUB}/export?format=csv").text
    assert (ok(read(host, export))["alike"]["count"], bring(host, export)) == (3, 0)

    def sums(client):
        accounts = night(client)["accounts"]
        return [[(one.get("name"), one["amount"]) for one in it["balances"]] for it in accounts]

    with serving(tmp_path / "other") as other:
        there = other.stranger.with_key(other.keys["host"])
        assert (bring(there, export), bring(there, export)) == (3, 0)
        assert (sums(there), ranks(there)) == (sums(host), ranks(host))
        assert places(there) == places(host)[:3]
        assert there.get(f"{CLUB}/season").json["given"][0]["amount"] == 30


def test_a_date_that_reads_two_ways_is_asked_about(host):
    unclear = SHEET.replace("13/11", "12/11")
    question = ok(read(host, unclear))["question"]
    assert (question["day_first"], question["month_first"]) == ("2026-11-12", "2026-12-11")
    assert ok(read(host, unclear, dates="month-first"))["first_date"] == "2026-06-11"


def test_kr_is_asked_about(host):
    crowns = SHEET.replace("2,50", "250 kr").replace(";1\n", ";100 kr\n")
    assert ok(read(host, crowns))["question"]["code"] == "results-which-currency"
    ok(import_sheet(host, ok(read(host, crowns, unit="ISK"))))
    assert balances(host, 1) == {"Bruno": 100, "Anna": -100}


def test_a_bad_row_or_an_impossible_match_changes_nothing(host):
    host.game_won_by("Anna")
    before = everything(host)
    refused = read(host, SHEET.replace("2°;1", "boh;1"))
    assert (refused.status, "9" in refused.json["message"]) == (422, True)
    seen = ok(read(host, SHEET))
    twice = import_sheet(host, seen, {"mario rossi": ids(host)["Anna"]}).json
    assert (twice["error"], twice["message"][:6]) == ("results-matched-twice", "Row 4:")
    read(host, SHEET)  # as another host might, meanwhile
    for gone in (seen, {"reading": "sheet"}):
        assert import_sheet(host, gone).json["error"] == "no-results"
    assert (everything(host), trail(host)) == (before, [])


def test_two_spellings_in_one_sheet_can_be_one_person(host):
    sheet = SHEET + "06/11/2026;1;Rossi Mario;3°;1\n"
    asked = {one["name"]: one["candidates"] for one in ok(read(host, sheet))["people"]}
    assert [one["player"] for one in asked["Rossi Mario"] + asked["Mario Rossi"]] == ["mario rossi"]
    bring(host, sheet, **{"rossi mario": "mario rossi", "mario rossi": ""})
    assert (sorted(ids(host)), bring(host, sheet)) == (["Anna", "Bruno", "Mario Rossi"], 0)
    assert host.get(f"{CLUB}/new-people").json["count"] == 2  # whom nobody was asked about


def test_the_command_imports_with_the_daemon_stopped_or_running(tmp_path):
    def run(text, *options):
        (file := tmp_path / "results.csv").write_text(text, encoding="utf-8")
        return cuccu("import", file, "--data-dir", tmp_path / "data", *options)

    first = run(SHEET)
    assert (first.returncode, first.stdout.splitlines()[-1]) == (0, "2 games were imported.")
    with Daemon(tmp_path / "data") as daemon:
        assert not [
            one
            for one in daemon.host.get("/ui/host/status").json["findings"]
            if one["level"] == "fault"
        ]
        assert "2 games were imported before" in run(SHEET).stdout
        unclear = SHEET.replace("13/11", "12/10").replace("06/11", "05/10")
        refused = run(unclear)
        assert (refused.returncode, "--dates" in refused.stderr) == (1, True)
        assert run(unclear, "--dates", "day-first").stdout.endswith("2 games were imported.\n")
        assert daemon.host.get(f"{CLUB}/season").json["nights"] == 4
        assert daemon.host.get(f"{CLUB}/new-people").json["count"] == 3
