import io
import struct
from datetime import date, datetime

import pytest
from openpyxl import Workbook

from companion.common.errors import Unreadable
from companion.documents.results.reader import read_results
from companion.documents.roster import read_roster
from companion.documents.spreadsheets import Number, Row, read_sheets
from tests.support.workbooks import ods, ods_cell, ods_of, ods_row, xls, xlsx

every_format = pytest.mark.parametrize("saved", [xlsx, xls, ods])
ANNA = ods_cell("Anna")


def one_sheet(*rows, **options):
    return ods_of(f'<table:table table:name="Uno">{"".join(rows)}</table:table>', **options)


@every_format
def test_every_format_gives_the_same_rows(saved):
    rows = [
        ["Åsa  Berg", None, 3.0, 1.125],
        [],
        [date(2026, 11, 13), True],
        [datetime(2026, 1, 2, 21, 30)],
    ]
    sheets = read_sheets(saved(hidden=[3], Uno=rows, _Nascosto=[["Ugo"]], Vuoto=[]))
    assert sheets == {
        "Uno": [
            Row(1, {0: "Åsa Berg", 2: "3", 3: "1.125"}),
            Row(3, {0: "2026-11-13 00:00:00", 1: "True"}, is_hidden=True),
            Row(4, {0: "2026-01-02 21:30:00"}),
        ]
    }
    assert [isinstance(cell, Number) for cell in sheets["Uno"][0].cells.values()] == [0, 1, 1]


@every_format
def test_a_roster_opens(saved):
    rows = [["Nome", "Cognome"], ["Niccolò", "Testa"], ["Ugo", "Neri"], ["Åsa", "Berg"]]
    roster = read_roster(saved(hidden=[3], Iscritti=rows))
    assert (roster.names, roster.hidden) == (["Niccolò Testa", "Åsa Berg"], [(3, "Ugo Neri")])


@every_format
def test_results_open(saved):
    rows = [
        ["Data", "Partita", "Giocatore", "Vincitore", "Saldo"],
        [date(2026, 11, 3), 1, "Anna", True, 1.125],
        [None, None, "Bruno", False, -1.125],
    ]
    (game,) = read_results(saved(Risultati=rows)).games
    assert (game.date, game.label) == ("2026-11-03", "1")
    assert game.seats == [("Anna", True, None, 113, 226), ("Bruno", False, None, 113, 0)]


def test_an_xlsx_may_have_a_format_in_its_last_row():
    book, file = Workbook(), io.BytesIO()
    book.active["A1"] = "Anna"
    book.active.row_dimensions[1_048_576].height = 13
    book.save(file)
    assert read_sheets(file.getvalue()) == {"Sheet": [Row(1, {0: "Anna"})]}


def test_an_ods_repeats_merges_and_annotates_its_cells():
    commented = """<table:table-cell table:number-columns-spanned="2">
        <office:annotation><text:p>Paga domani</text:p></office:annotation>
        <text:p>Maria<text:s/><text:span>Pia</text:span></text:p><text:p>Neri</text:p>
        </table:table-cell><table:covered-table-cell><text:p>Ugo</text:p></table:covered-table-cell>"""
    twice = ANNA.replace(" ", ' table:number-columns-repeated="2" ', 1)
    data = one_sheet(
        ods_row(commented + twice),
        ods_row("<table:table-cell/>", 'table:number-rows-repeated="500"'),
        "<table:table-row-group>",
        ods_row(ANNA, 'table:number-rows-repeated="2"'),
        "</table:table-row-group>",
    )
    assert read_sheets(data)["Uno"] == [
        Row(1, {0: "Maria Pia Neri", 2: "Anna", 3: "Anna"}),
        Row(502, {0: "Anna"}),
        Row(503, {0: "Anna"}),
    ]


def looping_xls():
    """A workbook in short sectors, of which the first leads back to itself."""
    data = bytearray(xls(Uno=[["Anna"]]))
    root = data.index("Root Entry".encode("utf-16-le"))
    struct.pack_into("<ii", data, 60, 7, 1)  # their table is in sector 7, which is all zeros
    struct.pack_into("<ii", data, root + 116, 6, 512)  # they are in sector 6
    struct.pack_into("<i", data, root + 128 + 120, 64)  # the workbook is small enough for them
    struct.pack_into("<i", data, 512 * 9 + 4 * 6, -2)  # sector 6 leads nowhere
    return bytes(data)


REFUSED = [
    ("damaged", looping_xls()),
    ("oversize", one_sheet(ods_row(ANNA, 'table:number-rows-repeated="2000000000"'))),
    (
        "oversize",
        one_sheet(ods_row(ANNA.replace(" ", ' table:number-columns-repeated="9999" ', 1))),
    ),
    ("oversize", ods(**{f"S{n}": [] for n in range(51)})),
    ("oversize", xls(**{f"S{n}": [] for n in range(51)})),
    ("oversize", xls(Uno=[[None] * 250 + ["Anna"]])),
    ("too-many", one_sheet(ods_row(ANNA, 'table:number-rows-repeated="30000"'))),
    ("damaged", one_sheet(ods_row(ANNA))[:-40]),
    ("damaged", one_sheet("<table:table-row>")),
    ("damaged", one_sheet(ods_row(ANNA), prologue='<!DOCTYPE a [<!ENTITY b "c">]>')),
    ("damaged", xls(Uno=[["Anna"]])[:1000]),
    ("old-excel", one_sheet(manifest="<manifest:encryption-data/>")),
    (
        "old-excel",
        xls(Uno=[["Anna"]]).replace(*(n.encode("utf-16-le") for n in ("Workbook", "WordText"))),
    ),
]


@pytest.mark.parametrize(("code", "data"), REFUSED, ids=[case[0] for case in REFUSED])
def test_a_workbook_is_refused_with_the_cause(code, data):
    with pytest.raises(Unreadable, match=f"roster-{code}"):
        read_sheets(data)
