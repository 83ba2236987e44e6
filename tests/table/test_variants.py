"""Which variant a table plays, and that a stored game keeps its own."""

import shutil

import pytest

from companion.game.notation.record import replay
from companion.game.variants import loader
from companion.store.stored_games import latest_game
from companion.table.commands import Request
from tests.support.client import TABLE, UI
from tests.support.table import PROGRAM

NAMES = ["Anna", "Bruno", "Carla"]


def test_the_lobby_offers_the_last_game_even_after_the_night_is_closed(api):
    api.start(variant="lu-stu", rules={"fools": 1}, stake=200)
    api.play("abandon")
    lobby = api.post(f"{UI}/close-night").json["lobby"]
    assert (lobby["variant"], lobby["rules"]["fools"], lobby["stake"]) == ("lu-stu", 1, 200)


@pytest.mark.parametrize(
    ("fields", "code", "message"),
    [
        (
            {"variant": "teramo"},
            "unknown-variant",
            "They are: campli, lu-stu, cucu-40, ",
        ),
        ({"variant": 1}, "needs-text", "“variant” must be text"),
        (
            {"variant": "campli", "rules": {"cat": "stay"}},
            "unknown-rule",
            "“cat” is not a house rule of campli. They are: counters, pack, buy-back, all-out.",
        ),
        ({"variant": "campli", "rules": {"buy-back": "flat"}}, "bad-rule", "It can be: no, yes."),
    ],
)
def test_rules_that_a_variant_lacks_are_refused_by_name(api, fields, code, message):
    answer = api.start(**fields)
    assert answer.error == (422, code)
    assert message in answer.json["message"]


def test_a_refused_move_lists_what_is_allowed_there(api):
    api.start(variant="lu-stu")
    api.play("dealer 4", "passo", "block XI")
    assert (
        api.move("cover")
        .json["message"]
        .startswith(
            "lu-stu has no move “cover”. Allowed here: sto, passo, give, turn, showdown, fine, "
        )
    )


def test_an_id_is_reused_if_only_the_variant_differs(api):
    assert [api.start(id="one", variant="campli").status for _ in range(2)] == [200, 200]
    assert api.start(id="one", variant="lu-stu").error == (422, "id-reused")


def test_the_winner_deals_the_next_game_unless_a_program_starts_it(api):
    api.game_won_by("Bruno", NAMES, variant="campli")
    api.play("sweep")
    state = api.post(f"{UI}/rematch").json
    assert (state["variant"], state["phase"], state["dealer"]) == ("campli", "exchange", 2)
    assert "\ndealer 2\n" in api.get(f"{TABLE}/record").text

    api.play("showdown", "lose 1 2", "sweep")
    players = ["Carla", "Anna", "Bruno", "Zoe"]
    api.post(f"{UI}/lobby/add", names=["Zoe"])
    revision = api.post(f"{UI}/lobby/terms", variant="lu-stu").json["lobby"]["revision"]
    assert api.post(f"{UI}/lobby/start", revision=revision).json["dealer"] == 3
    api.play("adjust 2 -3", "adjust 3 -3", "adjust 4 -3", "sweep")
    assert api.start(players, variant="campli").json["phase"] == "draw"


def test_a_rematch_of_a_basic_game_is_basic_and_draws_for_the_dealer(api):
    api.game_won_by("Bruno")
    state = api.post(f"{UI}/rematch").json
    assert (state["variant"], state["phase"]) == ("basic", "draw")


def test_with_tracking_off_a_fine_or_a_correction_puts_no_cards_down(club):
    club.start(variant="campli")
    club.prefer(tracking=False)
    club.say("adjust 1 -1")
    assert (club.state["phase"], club.state["begun"]) == ("exchange", False)
    club.say("fine 2")
    assert (club.state["phase"], club.state["begun"]) == ("exchange", True)


def test_a_seated_phone_promises_and_agrees_only_for_itself(club):
    club.start(3, variant="campli", counters=1)
    anna, bruno, carla = (club.seat(seat, f"phone {seat}") for seat in (1, 2, 3))
    club.say("passo", "block XI")
    assert club.refuses("cover", by=anna) == "not-your-seat"
    club.say("cover", by=bruno)
    club.say("showdown", "lose 3")
    assert club.refuses("agree 1=50 2=50", by=carla) == "not-your-seat"
    club.say("agree 1=50 2=50", by=anna)


@pytest.fixture
def correct_the_rules(tmp_path, monkeypatch):
    """As a later release would: with a second revision, in which the Hunter costs two."""
    folder = shutil.copytree(loader.FOLDER, tmp_path / "variants")

    def upgrade():
        first = (folder / "campli.toml").read_text()
        second = first.replace('"stop", fine = 1', '"stop", fine = 2')
        (folder / "campli.2.toml").write_text(second)
        monkeypatch.setattr(loader, "FOLDER", folder)
        loader.editions.cache_clear()

    yield upgrade
    loader.editions.cache_clear()


def test_a_correction_of_the_rules_judges_only_new_games(club, correct_the_rules):
    def replayed():
        return list(replay(club.writer.run(lambda db: latest_game(db, 1)).record()).game.counters)

    club.start(variant="campli")
    club.say("passo", "block Hunter")
    correct_the_rules()
    club.restart()
    club.say("passo", "block Hunter")
    assert club.counters == replayed() == [2, 3, 2, 3]

    club.say("abandon")
    club.table.start_next_game(Request(PROGRAM))
    club.say("dealer 4", "passo", "block Hunter")
    club.restart()
    assert club.counters == replayed() == [1, 3, 3, 3]
