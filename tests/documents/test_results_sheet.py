import csv
import io
import random
from datetime import date, datetime

import pytest

from companion.club.paper.results import PaperGame, PaperSeat
from companion.common.errors import Unreadable
from companion.documents.results.reader import MAX_RESULTS_BYTES, read_results
from companion.documents.spreadsheets.rows import MAX_ROWS
from companion.words.wording import LANGUAGES, Wording
from tests.support.workbooks import xlsx

SEASON = """Campionato 2026;;;;

Data;Partita;Giocatore;Posto;Posta
13/11/2026;1;Anna;1°;2,50
13/11/2026;1;Niccolò;2°;2,50
13/11/2026;1;Carla;3°;2,50

04/12/2026;1;Carla;1°;1
04/12/2026;1;Anna;2°;1
Totale;;;;9,50
"""
GAMES = [
    (
        "2026-11-13",
        [("Anna", True, 1, 250, 750), ("Niccolò", False, 2, 250, 0), ("Carla", False, 3, 250, 0)],
    ),
    ("2026-12-04", [("Carla", True, 1, 100, 200), ("Anna", False, 2, 100, 0)]),
]
EXPORT = """\
\ufeffnight;date;table;game;status;seat;player;winner;unit;paid;won;balance;variant;place
1;2026-11-13;1;1;won;1;'=Anna;1;NOK;2,00;5,00;3,00;campli;1
1;2026-11-13;1;1;won;2;''Ntoni;0;NOK;2,00;0,00;-2,00;campli;
1;2026-11-13;1;1;won;3;;0;NOK;2,00;2,00;0,00;campli;2
1;2026-11-13;1;1;won;4;''Ntoni;0;NOK;2,00;0,00;-2,00;campli;3
1;2026-11-13;1;2;abandoned;1;Carla;0;NOK;0,00;0,00;0,00;campli;
1;2026-11-13;1;2;abandoned;2;Dario;0;NOK;0,00;0,00;0,00;campli;
2;;1;3;won;1;Totale;1;euro;1,00;1,00;0,00;coch;1
2;;1;3;won;2;'Mar 3;1;euro;1,00;1,00;0,00;coch;1
2;;1;4;unfinished;1;Carla;0;euro;1,00;0,00;0,00;basic;
2;;1;4;unfinished;2;Dario;0;euro;1,00;0,00;0,00;basic;
"""


def read(data, **choices):
    return read_results(data.encode() if isinstance(data, str) else data, **choices)


def games(data, **choices):
    return [(game.date, list(game.seats)) for game in read(data, **choices).games]


def refusal(data, **choices):
    with pytest.raises(Unreadable) as caught:
        read(data, **choices)
    assert all(Wording(language).refusal(caught.value) for language in LANGUAGES)
    return caught.value.code.removeprefix("results-"), caught.value.details


def one_game(headings, *cells):
    """Anna, Bruno and Carla, with more columns."""
    names = ("Anna", "Bruno", "Carla")
    rows = (f"13/11/2026;1;{name};{more}" for name, more in zip(names, cells, strict=True))
    return "\n".join([f"Data;Partita;Giocatore;{headings}", *rows])


def with_money(headings, *cells):
    return one_game(f"Posto;{headings}", *(f"{n};{cell}" for n, cell in enumerate(cells, 1)))


def on_dates(*dates):
    rows = (f"{day};{n};Anna;1\n{day};{n};Bruno;2\n" for n, day in enumerate(dates))
    return "Date;Game;Player;Place\n" + "".join(rows)


def test_a_season_says_what_was_understood_and_what_was_left():
    results = read(SEASON)
    assert games(SEASON) == GAMES
    assert [(game.label, game.row, game.unit) for game in results.games] == [
        ("1", 4, "euro"),
        ("1", 8, "euro"),
    ]
    assert list(results.columns) == ["date", "game", "player", "place", "stake"]
    assert results.columns["stake"] == "Posta"
    assert results.left_out == [(1, "Campionato 2026"), (10, "Totale 9,50")]
    assert (results.sheet, results.assumes_unit) == ("", True)


def saved(separator):
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows(line.split(";") for line in SEASON.splitlines())
    return file.getvalue()


SAVED = {
    "commas": saved(","),
    "tabs, from Windows": saved("\t").encode("utf-16"),
    "an old Windows": SEASON.encode("cp1252"),
    "a million empty rows": SEASON + ";;;;\r\n" * 1_000_000,
    "English, in another order": """STAKE,Player name,Game no.,Finishing position,date,Notes
        2.5,Anna,1,1st,13 November 2026,late\n2.5,Niccolò,1,2nd,13 November 2026,
        1,Carla,1,1st,2026-12-04,\n2.5,Carla,1,3rd,13 November 2026,\n1,Anna,1,2nd,2026-12-04,""",
    "merged cells": """Data;N. partita;Nome;Posizione;Puntata (€)
        13.11.26;1;Anna;1.;2,5\n;;Niccolò;2.;\n;;Carla;3.;
        Data;N. partita;Nome;Posizione;Puntata (€)
        4.12.26;1;Carla;1º;1\n;;Anna;2º;\n;;;;9,5""",
    "a date above its games": """Serata;Partita;Giocatore;Posto;Quota
        venerdì 13 novembre 2026
        ;1;Anna;primo;2,5\n;;Niccolò;secondo;2,5\n;;Carla;terza;2,5
        4 dic 2026\n;1;Carla;1;1\n;;Anna;2;1\nAggiornato al 5 dicembre""",
    "rules and a signature": """Giocatore;Data;Posto;Posta\n---;---;---;---
        Anna;13/11/26;1;2.50E+00\nNiccolò;;2\nCarla;;3\nCarla;4/12/26;1;1\nAnna;;2
        ```\n\nMario Rossi""",
    "no column of games": SEASON.replace("Partita", "Note"),
    "a workbook": xlsx(
        Note=[["Portare le carte"]],
        Risultati=[
            ["Data", "Partita", "Giocatore", "Posto", "Posta"],
            [date(2026, 11, 13), 1, "Anna", 1, 2.5],
            [datetime(2026, 11, 13, 21, 30), 1.0, "Niccolò", 2, 2.4999999999],
            ["13/11/2026", "01", "Carla", 3, "2,50"],
            [date(2026, 12, 4), 1, "Carla", 1, 1],
            [None, None, "Anna", 2, 1],
        ],
    ),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_sheet_as_clubs_save_it(how):
    assert games(SAVED[how]) == GAMES


def test_our_own_export():
    results = read(EXPORT)
    first = [
        PaperSeat("=Anna", True, 1, 200, 500),
        PaperSeat("'Ntoni", False, 3, 400, 0),
        PaperSeat("", False, 2, 200, 200),
    ]
    second = [PaperSeat("Totale", True, 1, 100, 100), PaperSeat("Mar 3", True, 1, 100, 100)]
    assert results.games == [
        PaperGame("2026-11-13", first, "NOK", "campli", "1/1", "", 2),
        PaperGame(None, second, "euro", None, "1/3", "2", 8),
    ]
    assert [row for row, _ in results.left_out] == [6, 7, 10, 11]
    assert not results.assumes_unit


def test_a_round_tells_games_of_one_number_apart():
    sheet = "Data;Turno;Partita;Giocatore;Posto\n"
    sheet += "13/11/26;1;1;Anna;1\n;;;Bruno;2\n;2;1;Carla;1\n;;;Dino;2"
    assert [(game.label, len(game.seats)) for game in read(sheet).games] == [("1/1", 2), ("2/1", 2)]


def test_of_two_sheets_with_results_the_host_chooses():
    rows = [line.split(";") for line in SEASON.splitlines()]
    book = xlsx(Autunno=rows, Inverno=rows[:6])
    titles = {"text": "Autunno, Inverno", "sheets": ["Autunno", "Inverno"]}
    assert refusal(book) == ("several-sheets", titles)
    assert games(book, sheet="inverno") == GAMES[:1]
    assert refusal(book, sheet="Estate")[0] == "roster-no-such-sheet"


def test_rows_that_a_filter_hides_are_read():
    assert (
        games(xlsx(hidden=[5], Foglio=[line.split(";") for line in SEASON.splitlines()])) == GAMES
    )


def test_a_table_is_part_of_a_game_and_a_name_may_have_two_columns():
    sheet = """Data;Tavolo;Partita;Cognome;Nome;Posto;Posizione;Variante
        13/11/2026;A;1;Rossi;Anna;2;1;Lu Stù\n;;;Neri;Ugo;1;2;
        ;B;;Somma;Sara;7;1;briscola\n;;;Blu;;8;;"""
    assert [(g.label, g.variant, [seat[:3] for seat in g.seats]) for g in read(sheet).games] == [
        ("a/1", "lu-stu", [("Anna Rossi", True, 1), ("Ugo Neri", False, 2)]),
        ("b/1", None, [("Sara Somma", True, 1), ("Blu", False, None)]),
    ]


@pytest.mark.parametrize(
    ("heading", "cells", "winners"),
    [
        ("Vincitore", ("0", "1", "0"), "Bruno"),
        ("Winner", ("no", "Sì", "NO"), "Bruno"),
        ("Vincitore?", ("", "x", "X"), "Bruno Carla"),
        ("Ha vinto", ("FALSO", "VERO", "FALSE"), "Bruno"),
        ("Won", ("0", "1", "0"), "Bruno"),
        ("Esito", ("persa", "vinta", "persa"), "Bruno"),
        ("Vincitore", ("bruno", "Bruno", "Bruno"), "Bruno"),
        ("Vincitori", ("Anna e Carla", "", ""), "Anna Carla"),
        ("Posto", ("1", "3", "1 ex aequo"), "Anna Carla"),
        ("Pos.", ("-", "1", ""), "Bruno"),
        ("Place;Winner", ("Bar Roma;", "Bar Roma;yes", "Bar Roma;"), "Bruno"),
    ],
)
def test_who_won(heading, cells, winners):
    (game,) = read(one_game(heading, *cells)).games
    assert [seat.name for seat in game.seats if seat.winner] == winners.split()


@pytest.mark.parametrize(
    "written",
    [
        *("13/11/2026", "11/13/2026", "13-11-26", "13. 11. 2026", "2026/11/13", "20261113"),
        *("13/11/2026 21:30", "13/11/2026 21.30", "11/13/26 9:30 PM", "2026-11-13T21:30:00+01:00"),
        *("13-nov-26", "ven 13/11/2026", "Friday, November 13th, 2026", "13 Novembre 2026"),
    ],
)
def test_a_date(written):
    assert read(on_dates(written)).games[0].date == "2026-11-13"


def test_a_date_that_could_be_read_two_ways_is_asked_about():
    def days(*written, **choices):
        return [game.date for game in read(on_dates(*written), **choices).games]

    asked = {"row": 4, "text": "3/11/2026", "day_first": "2026-11-03", "month_first": "2026-03-11"}
    assert refusal(on_dates("2/2/2026", "3/11/2026")) == ("date-order", asked)
    assert days("3/11/2026", dates="day-first") == ["2026-11-03"]
    assert days("3/11/2026", dates="month-first") == ["2026-03-11"]
    assert days("3/11/2026", "3/18/2026") == ["2026-03-11", "2026-03-18"]
    assert refusal(on_dates("13/11/2026"), dates="month-first")[0] == "not-in-order"


@pytest.mark.parametrize(
    ("headings", "cells", "paid", "won"),
    [
        ("Saldo", ("+4", "-1,5", "−2,50"), [150, 150, 250], [550, 0, 0]),
        ("Soldi", ("€ 3,00", "-€ 2,00", "(2,00 €)"), [200, 200, 200], [500, 0, 0]),
        ("PAID;WON", ("2;6", "2;0", "2;0"), [200, 200, 200], [600, 0, 0]),
        ("Posta;Saldo", ("2;6", "2;-2", "2;-4"), [200, 200, 400], [800, 0, 0]),
        ("Posta;Saldo", ("2;4", "2;", "2;"), [200, 200, 200], [600, 0, 0]),
        ("Paid;Won", ("2;5", "2;1", "4;"), [200, 200, 400], [500, 100, 0]),
        ("Vinto;Saldo", ("6;4", "0;-2", "0;-2"), [200, 200, 200], [600, 0, 0]),
        ("Posta;Euro", ("2;5", ";", ";"), [200, 200, 200], [500, 0, 0]),
        ("Euro", ("2", "2", "2"), [200, 200, 200], [600, 0, 0]),
        ("Quota;Pagato", ("2;sì", "2;no", "2;sì"), [200, 200, 200], [600, 0, 0]),
        (
            "Posta;Vincita",
            ("1;0,666666667", "0,5;0,666666667", "0,5;0,666666667"),
            [100, 50, 50],
            [67, 66, 67],
        ),
        ("Posta", ("", "-", ""), [0, 0, 0], [0, 0, 0]),
    ],
)
def test_money(headings, cells, paid, won):
    (game,) = read(with_money(headings, *cells)).games
    assert ([seat.paid for seat in game.seats], [seat.won for seat in game.seats]) == (paid, won)


def test_winners_share_the_pool():
    (game,) = read(one_game("Posto;Posta", "1;0,05", "1;", "3;")).games
    assert [seat.won for seat in game.seats] == [8, 7, 0]


@pytest.mark.parametrize(
    ("heading", "cell", "unit", "assumed"),
    [
        ("Stake", "2", "NOK", True),
        ("Stake", "2 kr", "NOK", True),
        ("Stake", "", "NOK", False),
        ("Stake", "2 €", "euro", False),
        ("Stake", "£2", "GBP", False),
        ("Stake", "CHF 2.00", "CHF", False),
        ("Stake", "20 zł", "PLN", False),
        ("Stake", "500円", "JPY", False),
        ("Stake (Ft)", "200", "HUF", False),
        ("Stake (all)", "2", "NOK", True),
        ("Stake (SEK)", "2", "SEK", False),
        ("POSTA IN EURO", "2", "euro", False),
        ("Stake;Currency", "2;dkk", "DKK", False),
    ],
)
def test_the_chosen_currency_yields_to_the_sheets_own(heading, cell, unit, assumed):
    results = read(with_money(heading, cell, cell, cell), unit="NOK")
    assert (results.games[0].unit, results.assumes_unit) == (unit, assumed)


def changed(old, new):
    assert old in SEASON
    return SEASON.replace(old, new, 1)


REFUSED = [
    ("no-headings", None, "Anna\nBruno"),
    ("no-headings", None, ""),
    ("no-date-column", 3, changed("Data", "Luogo")),
    ("no-player-column", 3, changed("Giocatore", "Chi")),
    ("no-place-column", 3, changed("Posto", "Seat")),
    ("several-columns", 3, changed("Posta", "Game")),
    ("other-headings", 7, changed("\n\n04", "\nPartita;Data;Giocatore;Posto;Posta\n04")),
    ("empty", 1, "Data;Partita;Giocatore;Posto"),
    ("bad-date", 8, changed("04/12/2026", "31/11/2026")),
    ("bad-date", 2, on_dates("13/11")),
    ("mixed-dates", 8, changed("04/12/2026", "12/14/2026")),
    ("no-date", 8, changed("04/12/2026", "")),
    ("no-date", 7, SAVED["a date above its games"].replace("4 dic 2026", "Serata del 4/12")),
    ("no-game", 4, on_dates(*["2026-11-13"] * 3).replace(";1;Anna", ";;Anna")),
    ("which-game", 4, "Data;Nome;Posto\n13/11/26;Anna;1\n;Bruno;2\n;Carla;1\n;Dario;2"),
    ("no-name", 5, changed("Niccolò", "")),
    ("bad-name", 5, changed("Niccolò", "#N/D")),
    ("roster-long-name", 5, changed("Niccolò", "n" * 81)),
    ("name-twice", 5, changed("Niccolò", "ANNA")),
    ("one-player", 8, changed("04/12/2026;1", "04/12/2026;2")),
    (
        "too-many-players",
        2,
        "Date;Game;Name;Place\n13/11/26;1;Anna;1" + "".join(f"\n;;P{n};" for n in range(20)),
    ),
    ("bad-place", 5, changed("2°", "quasi")),
    ("place-too-low", 6, changed("3°", "4°")),
    ("no-winner", 4, changed("1°", "2°")),
    ("bad-winner", 2, one_game("Vincitore", "Dario", "", "")),
    ("winner-or-place", 3, one_game("Posto;Vincitore", "1;x", "2;x", "3;")),
    ("bad-money", 4, changed("2,50", "1.000")),
    ("negative-money", 4, changed("2,50", "-2,50")),
    ("no-stake", 4, with_money("Posta", "1", "2", "")),
    ("unclear-money", 1, with_money("Soldi", "6", "0", "0")),
    ("money-or-tick", 1, with_money("Posta;Vinto", "2;1", "2;0", "2;0")),
    ("no-winnings", 2, with_money("Saldo", "", "-2", "-2")),
    (
        "no-date",
        6,
        "Nome;Data;Posto\n"
        + "".join(f"P{n};13/11/26;{n}\n" for n in (1, 2, 3, 4))
        + "Firma di Ugo",
    ),
    ("overpaid", 2, with_money("Saldo", "5", "-2", "-2")),
    ("nothing-paid", 2, with_money("Vincita", "5", "", "")),
    ("wrong-balance", 3, with_money("Paid;Won;Balance", "2;6;4", "2;0;-2,01", "2;0;-2")),
    ("which-currency", 2, with_money("Posta", "20 kr", "", "")),
    ("bad-currency", 2, with_money("Posta;Valuta", "2;lire", "2;", "2;")),
    ("stake-too-high", 2, with_money("Posta", "200000", "", "")),
    ("two-currencies", 3, with_money("Posta", "2 €", "£2", "2 €")),
    ("roster-extra-cells", 2, "Data,Partita,Nome,Posto,Posta\n13/11/26,1,Anna,1,2,50"),
    ("too-large", None, b"a" * (MAX_RESULTS_BYTES + 1)),
    ("oversize", None, b"a\n" * (MAX_ROWS + 1)),
]


@pytest.mark.parametrize(("code", "row", "data"), REFUSED, ids=[case[0] for case in REFUSED])
def test_a_refusal_names_the_cause_and_the_row(code, row, data):
    refused, details = refusal(data)
    assert (refused, details.get("row")) == (code, row)


def test_a_sheet_with_slips_gives_sound_games_or_is_refused():
    dice, outcomes = random.Random(27), set()
    slips = ["", "0", "1", "-1", "x", "Anna", "'", "€", "kr", "Totale", "Posto", "1e-999", "1/2/26"]
    for sheet in (SEASON, EXPORT) * 150:
        rows = [line.split(";") for line in sheet.splitlines() if line]
        for row in dice.sample(rows, 2):
            row[dice.randrange(len(row))] = dice.choice(slips)
        try:
            found = read("\n".join(map(";".join, rows))).games
        except Unreadable as refused:
            outcomes.add(Wording().refusal(refused)[:3])
            continue
        outcomes.add("read")
        for game in found:
            assert len(game.seats) > 1 and any(seat.winner for seat in game.seats)
            assert 0 <= sum(seat.won for seat in game.seats) <= sum(s.paid for s in game.seats)
    assert outcomes >= {"read", "Row"}
