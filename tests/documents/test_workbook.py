import csv
import io
import os
from datetime import datetime

import pytest
from click.testing import CliRunner
from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from companion.cli.export import export
from companion.club.paper.results import PaperGame, PaperSeat, Results
from companion.club.paper.sheet_import import import_results
from companion.documents import exports
from companion.documents.results.reader import read_results
from tests.support.client import UI
from tests.support.history import CLUB, correct, ids, night, ok, type_in
from tests.support.server import serving

NOVEMBER_6, NOVEMBER_13 = datetime(2020, 11, 6), datetime(2020, 11, 13)


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    """Two seasons, two currencies, a debt, a night with no date, and games that nobody won."""
    with serving(tmp_path_factory.mktemp("club")) as served:
        api, host = served.api, served.stranger.with_key(served.keys["host"])
        ok(type_in(host, "2020-11-13", "Bruno", "Anna", stake="500", unit="JPY"))
        ok(type_in(host, "2020-11-13", "Bruno", "Anna", stake="1"))
        ok(type_in(host, "2020-11-06", "Anna", "Bruno", ("Carla", None), stake="2,50"))
        ok(correct(host, "league", season=1, ranked_by="chance"))
        ok(correct(host, "season", name="2021"))
        people = ids(host)
        debt = {"payer": people["Carla"], "payee": people["Anna"], "unit": "euro"}
        ok(correct(host, "unpaid", night=2, **debt))

        api.game_won_by("Carla", ["Anna", "Carla"], stake=100)
        ok(correct(host, "void", game=api.game_won_by("Anna", ["Anna", "Ugo"], stake=100)["game"]))
        api.start(["Anna", "Bruno"], stake=100)
        api.play("abandon")
        api.start(["Anna", "Bruno"], stake=100)
        api.play("dealer 1", "showdown", "lose 1")
        seats = [PaperSeat("Dino", True, 1, 100, 150), PaperSeat("", False, 2, 100)]
        undated = Results([PaperGame(None, seats, "points", night="9")], "", {}, [], False)
        import_results(served.app.writer, undated, {}, (), None)
        yield served, host


def written(served, form="xlsx", language="en"):
    file = io.BytesIO()
    exports.write(file, served.app.folder.database, form, language)
    return file.getvalue()


def opened(data):
    return load_workbook(io.BytesIO(data))


def table(sheet):
    """The headings and the rows that the filter spans."""
    return [tuple(cell.value for cell in row) for row in sheet[sheet.auto_filter.ref]]


def run(served, *arguments):
    arguments = ["--data-dir", served.app.folder.path, *arguments]
    return CliRunner().invoke(export, list(map(str, arguments)), env={"LC_ALL": "it_IT.UTF-8"})


@pytest.fixture(scope="module")
def book(club):
    return opened(written(club[0]))


def test_the_page_gives_a_workbook_in_the_readers_language(club):
    italian = club[1].with_headers(**{"Accept-Language": "it"})
    answer = italian.get(f"{CLUB}/export?format=xlsx")
    assert answer.headers["Content-Type"].endswith("spreadsheetml.sheet")
    book = opened(answer.body)
    assert book.sheetnames == ["Classifica", "Serate", "Partite", "Presenze", "Conti"]
    headings = "Data Partita Tavolo Giocatore Posto Vincitore Valuta Pagato Vinto Saldo"
    assert table(book["Partite"])[0][:10] == tuple(headings.split())
    assert [sheet.freeze_panes for sheet in book] == ["A4", "A2", "A2", "C3", "A3"]


def test_each_season_is_ranked_by_its_own_rules_and_says_how(club, book):
    sheet = book["Standings"]
    assert [row[:7] for row in table(sheet)[1:]] == [
        ("2021", 1, "Carla", 7, 1, 1, 1),
        ("2021", 1, "Dino", 7, 1, 1, 1),
        ("2021", 3, "Anna", 5, 1, 1, 0),
        ("Season 1", 1, "Bruno", 0.67, 2, 3, 2),
        ("Season 1", 2, "Carla", -0.33, 1, 1, 0),
        ("Season 1", 2, "Anna", -0.33, 2, 3, 1),
    ]
    running, first = (club[1].get(f"{CLUB}/leaderboard?season={n}").json["method"] for n in (2, 1))
    assert (sheet["A1"].value, sheet["A2"].value) == (f"2021: {running}", f"Season 1: {first}")


def test_nights_and_attendance_go_by_date(book):
    first, second, tonight, undated = table(book["Nights"])[1:]
    assert first == (NOVEMBER_6, 2, "6 November 2020", "Season 1", "closed", None, 3, 1, "Anna")
    assert (second[-1], tonight[4:], undated[:3]) == (
        "Bruno ×2",
        ("open", 1, 4, 4, "Carla"),
        (None, 4, "Night 4"),
    )
    assert table(book["Attendance"]) == [
        ("Player", "Nights", "Night 4", tonight[0], NOVEMBER_13, NOVEMBER_6),
        ("Anna", 3, None, 1, 2, 1),
        ("Bruno", 2, None, None, 2, 1),
        ("Carla", 2, None, 1, None, 1),
        ("Dino", 1, 1, None, None, None),
    ]


def test_money_keeps_currencies_apart_and_follows_a_debt_into_the_next_night(book):
    sheet = book["Money"]
    rows = [(row[1], *row[3:]) for row in table(sheet)[1:]]
    assert rows[:9] == [
        (2, "Anna", "EUR", 5, None, 5, 2.5, None),
        (2, "Bruno", "EUR", -2.5, None, -2.5, None, None),
        (2, "Carla", "EUR", -2.5, None, -2.5, -2.5, "Anna (€2.50)"),
        (1, "Bruno", "JPY", 500, None, 500, None, None),
        (1, "Anna", "JPY", -500, None, -500, None, None),
        (1, "Bruno", "EUR", 1, None, 1, None, None),
        (1, "Anna", "EUR", -1, None, -1, None, None),
        (3, "Anna", "EUR", -1, 2.5, 1.5, None, None),
        (3, "Carla", "EUR", 1, -2.5, -1.5, None, None),
    ]
    assert [row[1:4] for row in rows[9:]] == [
        ("Dino", "points", 0.5),
        ("The club", "points", 0.5),
        ("Seat 2", "points", -1),
    ]
    formats = [sheet[cell].number_format.partition("_")[0] for cell in ("F3", "F6")]
    assert formats == ["#,##0.00", "#,##0"]


@pytest.mark.parametrize("language", ["en", "it"])
def test_the_workbook_reads_back_as_the_games_that_were_won(club, language):
    def games(data):
        return sorted((game._replace(row=0) for game in read_results(data).games), key=repr)

    read = games(written(club[0], language=language))
    assert read == games(written(club[0], "csv"))
    assert len(read) == 5
    by_date = {game.date: game for game in read}
    assert by_date["2020-11-06"].seats == [
        ("Anna", True, 1, 250, 750),
        ("Bruno", False, 2, 250, 0),
        ("Carla", False, None, 250, 0),
    ]
    assert by_date[None].seats == [("Dino", True, 1, 100, 150), ("", False, 2, 100, 0)]


def test_an_empty_club_has_headings_and_awkward_names_stay_text(served, host):
    assert [len(table(sheet)) for sheet in opened(written(served))] == [1] * 5
    names = ["=1+1", "007", "vero", "#N/A", "_x000D_", "A\uffffB", "<b>&", "'Ntoni"]
    ok(type_in(host, "2020-11-06", *names, stake="1"))
    book = opened(data := written(served))
    assert [seat.name for seat in read_results(data).games[0].seats] == names
    for title, column in (("Standings", "C"), ("Games", "D"), ("Attendance", "A"), ("Money", "D")):
        cells = book[title][column][-len(names) :]
        assert {(cell.data_type, unescape(cell.value)) for cell in cells} == {
            ("s", name) for name in names
        }


def test_the_csv_has_places_and_a_record_says_that_it_was_on_paper(club):
    rows = csv.DictReader(io.StringIO(written(club[0], "csv").decode("utf-8-sig")), delimiter=";")
    assert [row["place"] for row in rows if row["night"] == "2"] == ["1", "2", ""]
    records = written(club[0], "records").decode()
    assert records.count("# This game was played on paper, and won by seat 1.\n") == 4
    assert "The host gave" not in records


def test_a_paper_game_in_a_tables_night_has_no_table(served, api, host):
    api.game_won_by("Anna", ["Anna", "Bruno"])
    api.post(f"{UI}/close-night")
    ok(type_in(host, night(host)["date"], "Bruno", "Anna"))
    lines = written(served, "csv").decode().splitlines()[1:]
    assert [line.split(";")[:3:2] for line in lines] == [["1", "1"]] * 2 + [["1", "0"]] * 2


def test_the_command_writes_a_file_or_a_pipe_in_the_terminals_language(club, tmp_path):
    served, file = club[0], tmp_path / "out"
    assert run(served, "--format", "csv", "--output", file).output == ""
    assert file.read_bytes() == written(served, "csv")
    assert run(served, "--format", "xlsx", "--output", file).exit_code == 0
    for data in (file.read_bytes(), run(served, "--format", "xlsx").stdout_bytes):
        assert opened(data).active.title == "Classifica"


def test_a_failed_export_leaves_the_old_file(club, tmp_path, monkeypatch):
    def fill_the_disk(target, *_):
        target.write(b"half")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(exports, "write", fill_the_disk)
    (file := tmp_path / "out.csv").write_text("last week's")
    failed = run(club[0], "--format", "csv", "--output", file)
    assert (failed.exit_code, failed.stderr) == (1, f"{file}: No space left on device\n")
    assert [one.read_text() for one in tmp_path.iterdir()] == ["last week's"]


def test_the_command_spares_the_data_folders_own_files(club):
    refused = run(club[0], "--format", "json", "--output", club[0].app.folder.database)
    assert (refused.exit_code, "è un file di Cuccù" in refused.stderr) == (1, True)


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a terminal")
def test_a_workbook_is_not_poured_into_a_terminal(club):
    ours, terminal = os.openpty()
    with os.fdopen(ours), os.fdopen(terminal):
        refused = run(club[0], "--format", "xlsx", "--output", os.ttyname(terminal))
    assert (refused.exit_code, "--output" in refused.stderr) == (1, True)
