"""Titles, hidden rows and repeats: what a roster leaves for a person to judge."""

import json

import pytest

from companion.documents.roster import preview
from tests.documents.test_roster import (
    SHEET,
    THREE,
    edited_sheet,
    lines,
    read,
    refusal,
    unzipped,
    xlsx,
    zipped,
)
from tests.support.daemon import cuccu

LIST = "\n".join(THREE)
UNKNOWN = ["Tonino Poli", "Åsa Lind", "Mimma", "Kari van Moe", "Ben Oakes"]
TITLES = [
    "Bar Centrale",
    "Natale",
    "Cuccù",
    "Da Gino",
    "San Marco",
    "Pro Loco",
    "LU STÙ",
    "Coppa Italia",
    "Amici di Mario",
    "Campli, sabato, ore nove",
    "🎄 Christmas Cup 🎄",
    "La Briscola\nCampli",
    "Torneo di Natale\n\nLa Briscola",
]


def hiding(data, *rows, sheet=SHEET):
    parts = unzipped(data)
    for row in rows:
        parts[sheet] = parts[sheet].replace(b'<row r="%d"' % row, b'<row r="%d" hidden="1"' % row)
    return zipped(parts)


@pytest.mark.parametrize("title", TITLES)
def test_a_title_above_a_blank_line_is_left_out_and_listed(title):
    text = f"{title}\n\n{LIST}"
    workbook = xlsx([[line] for line in text.splitlines()])
    for roster in (read(text), read(workbook), read(text, columns=["1"])):
        assert roster["names"] == THREE
        assert [text for _, text in roster["skipped"]] == list(filter(None, title.splitlines()))


@pytest.mark.parametrize(
    "text",
    [
        lines("{first} {last};333123456{n}", "La Briscola\n"),
        lines("{first} {last}\n", "La Briscola\n\n"),
        lines("{first} {last}\n", "Bar Centrale\n"),
        lines("{first} {last}", "Bar Centrale"),
        lines("{first} {last}", bottom="\nGrazie a tutti"),
        "{}\n\nRagazzi\n\n{}\n{}".format(*THREE),
        "Osteria Gino\n\n{}, {} e {}".format(*THREE),
    ],
)
def test_titles_in_other_layouts(text):
    assert read(text)["names"] == THREE


@pytest.mark.parametrize("gap", ["\n\n", "\n\n\n"])
@pytest.mark.parametrize("first", range(len(UNKNOWN)))
def test_a_blank_line_after_every_name_makes_none_a_title(gap, first):
    names = UNKNOWN[first:] + UNKNOWN[:first]
    assert read(gap.join(names))["names"] == names


@pytest.mark.parametrize(
    ("text", "count"),
    [
        (f"Ugo Ferri\n\n{LIST}", 4),
        ("Ferri Ugo\n\nRossi Anna\nVerdi Bruno", 3),
        ("1. Tonino Poli\n\n2. Anna Rossi\n3. Bruno Verdi", 3),
        (f"Nome\nTonino Poli\n\n{LIST}", 4),
        (f"Tonino Poli\nBen Oakes\n\n{LIST}", 5),
        (f"{LIST}\n\nTonino Poli\n\nBen Oakes", 5),
        (f"{LIST}\n\nRiserve\nMimma", 4),
    ],
)
def test_a_person_beside_a_blank_line_is_kept(text, count):
    assert len(read(text)["names"]) == count


@pytest.mark.parametrize(
    "how", [b'hidden="1"', b'hidden="true" outlineLevel="1"', b'ht="0" customHeight="1"']
)
@pytest.mark.parametrize("columns", [[], ["Nome", "Cognome"]])
def test_a_hidden_row_is_left_out_and_listed(how, columns):
    roster = read(edited_sheet(b'<row r="5"', b'<row r="5" ' + how), columns=columns)
    assert roster["names"] == [THREE[0], THREE[2]]
    assert roster["hidden"] == [(5, "2 D'Amico Niccolò Montorio")]


def test_a_row_is_hidden_only_on_its_own_sheet():
    book = hiding(xlsx(*[[[name] for name in THREE]] * 2), 1, sheet="xl/worksheets/sheet2.xml")
    assert read(book, sheet="Sheet")["names"] == THREE
    assert read(book, sheet="Sheet1")["names"] == THREE[1:]


def test_a_hidden_heading_still_picks_the_columns_and_a_hidden_fault_stops_nothing():
    unsplit = xlsx([["Cognome;Nome"], ["Poli;Mimma"], ["#N/D;#N/D"], ["Lind;Åsa"]])
    assert read(hiding(unsplit, 1, 3))["names"] == ["Mimma Poli", "Åsa Lind"]
    assert refusal(hiding(unsplit, 2, 3, 4)) == ("hidden", None)


def test_the_command_lists_the_title_and_the_hidden_row(tmp_path):
    rows = [["La Briscola"], [], ["Elio Poli"], *([name] for name in THREE)]
    (tmp_path / "roster").write_bytes(hiding(xlsx(rows), 3))
    done = cuccu("draw", tmp_path / "roster", "--table-size", 9, "--seed", 1, "--json")
    assert sorted(json.loads(done.stdout)["tables"][0]) == sorted(THREE)
    assert done.stderr.splitlines() == [
        "Row 1 is not a name: La Briscola",
        "Row 3 is hidden in the spreadsheet, so it is left out: Elio Poli",
    ]


def test_numbering_is_left_out_of_a_tables_cell_too():
    assert read(lines("{n}. {first} {last};Atri", "Nome;Paese"))["names"] == THREE


def test_a_second_roster_is_compared_with_those_entered():
    text = "Ricci Anna\nBruno Testa\nMaria Rossi\nTESTA BRUNO\nUgo Ferri"
    table = json.loads(preview(text.encode(), None, [], ["Mario Rossi", "Anna Ricci"], "en"))
    assert table["repeats"] == [
        {"entered": "Anna Ricci", "lines": [0], "same": True},
        {"entered": None, "lines": [1, 3], "same": True},
        {"entered": "Mario Rossi", "lines": [2], "same": False},
    ]
