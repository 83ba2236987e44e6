import io
import random
import time
import zipfile

import pytest

from companion.common.errors import Unreadable
from companion.documents.roster import MAX_ROSTER_BYTES, read_roster
from companion.documents.spreadsheets import MAX_ENTRANTS
from companion.words.wording import LANGUAGES, Wording
from tests.support import workbooks

THREE = ["Anna Rossi", "Niccolò D'Amico", "Maria Pia De Luca"]
TABLE = [
    ["Torneo di Natale"],
    [],
    ["N.", "Cognome", "Nome", "Paese"],
    [1, "Rossi", "Anna", "Campli"],
    [2, "D'Amico", "Niccolò", "Montorio"],
    [3, "De Luca", "Maria Pia", "Campli"],
    ["Totale", 3],
]
CSV = "".join(";".join(map(str, row)) + "\r\n" for row in TABLE)
SHEET = "xl/worksheets/sheet1.xml"


def lines(pattern, top="", bottom=""):
    """The three people, each laid out as `pattern` says."""
    people = [pattern.format(n=n, last=last, first=first) for n, last, first, _ in TABLE[3:6]]
    return "\n".join(filter(None, [top, *people, bottom]))


def read(data, **choices):
    return read_roster(data.encode() if isinstance(data, str) else data, **choices)._asdict()


def refusal(data):
    with pytest.raises(Unreadable) as caught:
        read(data)
    assert all(Wording(language).refusal(caught.value) for language in LANGUAGES)
    return caught.value.code.removeprefix("roster-"), caught.value.details.get("row")


def xlsx(*sheets):
    return workbooks.xlsx(**{f"Sheet{n or ''}": rows for n, rows in enumerate(sheets)})


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in parts.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return file.getvalue()


def edited_sheet(old, new):
    parts = unzipped(xlsx(TABLE))
    assert old in parts[SHEET]
    return zipped(parts | {SHEET: parts[SHEET].replace(old, new, 1)})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-be", None])
def test_a_table_says_what_was_used_and_what_was_left(encoding):
    assert read(CSV.encode(encoding) if encoding else xlsx(TABLE)) == {
        "names": THREE,
        "columns": ["Nome", "Cognome"],
        "skipped": [
            (1, "Torneo di Natale"),
            (3, "N. Cognome Nome Paese"),
            (7, "Totale 3"),
        ],
        "hidden": [],
        "duplicates": [],
        "groups": ("Paese", [], [row[3] for row in TABLE[3:6]]),
    }


@pytest.mark.parametrize(
    "text",
    [
        lines("{first} {last}"),
        lines("  {first}\u00a0 {last},\n"),
        lines("{n}. {first} {last}", "Bar dello Sport"),
        lines("{first} {last}", "Bar dello Sport\n"),
        lines("{first};{last}", "Nome;Cogn.", "Campli, 25/12/2026;\nFirma;"),
        lines("{first} {last};{last}", "Name;Surname"),
        lines("{n}){first} {last}"),
        lines("{n} {first} {last}"),
        lines("- {first} {last}", "Iscritti:"),
        lines("•\t{first} {last}"),
        lines("{first} {last} - 333 123456{n}"),
        lines("{first} {last}", "Cuccù 2026", "Totale: 3"),
        lines('"{first} {last}"', "Nominativo"),
        ", ".join(THREE),
        "Iscritti: {}, {} e {}".format(*THREE),
        lines("{first},{last}", "First name,Last Name"),
        lines("{last}\t{first}", "SURNAME\tfirst_name"),
        lines("{last}:{first}", "sep=:\nCognome:Nome"),
        lines(";{first};;{last};", "Iscritti;;;;\n;;;;\n;Nome *;;Cognome *;"),
        lines("{n};{first} {last};sì", "Giocatore;Nome e cognome;Iscritto"),
        lines("Lupi;{first} {last}", "Nome squadra;Nome del giocatore", ";3 iscritti"),
        lines('{first} {last},"due\nrighe"', "Player,Notes"),
        lines("| {first} | {last} |", "| Nome | Cognome |\n|---|---|"),
        lines("{first};{last}\nNome;Cognome", "Nome;Cognome"),
        lines("{n},{first} {last},a{n}@example.org"),
        lines("{first} {last};iscritto"),
        lines("{first} {last};Campli"),
        lines("{last};{first}"),
        lines("{first} {last};333123456{n}", "Chi;Recapito"),
        "Nome;Cognome\nAnna;Rossi\nCognome;Nome\nD'Amico;Niccolò\nDe Luca;Maria Pia",
    ],
)
def test_lists_and_tables_as_people_write_them(text):
    assert read(text)["names"] == THREE


@pytest.mark.parametrize(
    "names",
    [
        ["Rossi, Anna", "De Luca, Maria Pia", "Bruno"],
        ["Lista Mario", "Jimmy Page", "Gavino Cuccu", "Coppa Anna"],
        ["'Ntoni Malavoglia", '"Gigi" Riva', "李明", "ANNA rossi"],
        ["Player 1", "Giocatore 2", "Entrant 2026", "Player A", "Anna Torneo"],
        ["Mario Rossi 1975", "Anna (ha vinto il torneo)", "Bruno"],
    ],
)
@pytest.mark.parametrize("top", [[], ["Nome"]])
def test_unusual_names_keep_their_spelling(names, top):
    assert read("\n".join(top + names))["names"] == names


def test_a_formula_guard_is_not_part_of_the_name():
    assert read("Nome;N\n'=Anna;1\n'-Bruno;2")["names"] == ["=Anna", "-Bruno"]


def test_duplicates_are_kept_and_pointed_out():
    same = ["Niccolò De Luca", "DE LUCA  niccolo'", "Deluca, Niccolo"]
    roster = read("\n".join([*same, "Niccolò Luca", "Anna", "Anna"]))
    assert len(roster["names"]) == 6
    assert roster["duplicates"] == [[" ".join(name.split()) for name in same], ["Anna", "Anna"]]


def test_every_row_that_is_left_out_is_listed():
    assert len(read("Nome;N\n" + "Anna;1\n;2\n" * 30)["skipped"]) == 31


@pytest.mark.parametrize(
    "data",
    [
        xlsx([], TABLE),
        xlsx([["Portare le carte"], ["Chiamare il bar"]], TABLE),
        xlsx([[name] for name in THREE]),
        xlsx([[line] for line in CSV.splitlines()]),
        edited_sheet(b'ref="A1:D7"', b'ref="A1:A1"'),
        edited_sheet(b'ref="A1:D7"', b'ref="A1:XFD1048576"'),
    ],
    ids=["empty first", "notes first", "no heading", "unsplit", "understated", "overstated"],
)
def test_workbooks(data):
    assert read(data)["names"] == THREE


REFUSED = [
    ("empty", None, " \n\n"),
    ("empty-column", 1, "Nome;Cognome\n"),
    ("no-heading", 1, "Anna Rossi;Bruno Neri\nCarla Verdi;Dario Blu"),
    ("no-heading", 1, "Anna;Rossi;Campli\nBruno;Neri;Teramo"),
    ("several-columns", 1, "Nome;Cognome;Nome;Cognome\nAnna;Rossi;Bruno;Neri"),
    ("several-names", 1, "Anna, Bruno, Carla\nDario, Elena, Fabio"),
    ("several-names", 2, "Iscritti\nAnna, Bruno\nCarla, Dario"),
    ("several-names", 2, "Anna\nBruno 3331234567; Carla 3337654321\nDario"),
    ("no-name-column", 1, "Paese;Data\nCampli;2026-01-13\nTeramo;2026-01-14"),
    ("no-name-column", 1, "Pagato\nsì\nno"),
    ("no-name-column", 2, "Torneo di Natale\nPaese\nCampli\nTeramo"),
    ("not-text", 2, "Anna\nBru\0no"),
    ("late-heading", 2, "Anna;Rossi\nNome;Cognome\nSara;Neri"),
    ("no-separator", 1, "Nome   Paese\nAnna   Campli"),
    ("extra-cells", 2, "Nome,Paese\nRossi, Anna,Campli"),
    ("extra-cells", 2, "Nome,Paese\nRossi, Anna,"),
    ("quotes", 2, 'Nome;Paese\nAnna;"Campli\nBruno;Teramo'),
    ("quotes", 3, 'Nome;Paese\nAnna;Campli\nBruno;"\nCarla;"\n'),
    ("long-name", 2, "Anna\n" + "b" * 81),
    ("garbled", 2, "Anna\nNiccolò".encode("cp850")),
    ("formula", 3, "Nome\nAnna\n#N/D"),
    ("formula", 3, xlsx([["Nome"], ["Anna"], ["=B3&C3"]])),
    ("several-sheets", None, xlsx(TABLE, TABLE[:5])),
    ("damaged", None, xlsx(TABLE)[:-40]),
    ("damaged", None, edited_sheet(b"<worksheet", b'<!DOCTYPE a [<!ENTITY b "c">]><worksheet')),
    ("old-excel", None, b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"),
    ("other-document", None, zipped({"mimetype": "application/vnd.oasis.opendocument"})),
    ("pdf", None, b"%PDF-1.7"),
    ("picture", None, b"\xff\xd8\xff\xe0"),
    ("unknown-format", None, "<html><td>Anna</td></html>"),
]


@pytest.mark.parametrize(("code", "row", "data"), REFUSED, ids=[case[0] for case in REFUSED])
def test_a_refusal_names_the_cause_and_the_row(code, row, data):
    assert refusal(data) == (code, row)


@pytest.mark.parametrize(
    ("code", "make"),
    [
        ("too-large", lambda: b"a" * (MAX_ROSTER_BYTES + 1)),
        ("too-many", lambda: "Anna\n" * (MAX_ENTRANTS + 1)),
        ("too-many", lambda: "Anna," * 500_000),
        ("oversize", lambda: "\n" * MAX_ROSTER_BYTES),
        ("oversize", lambda: edited_sheet(b"<sheetData>", b"<sheetData>" + b" " * 34_000_000)),
        ("oversize", lambda: edited_sheet(b"</row>", b"<c/>" * 1_000_000 + b"</row>")),
        ("oversize", lambda: edited_sheet(b'<row r="7"', b'<row r="2000000000"')),
        ("oversize", lambda: edited_sheet(b'r="B7"', b'r="XFD7"')),
    ],
)
def test_input_past_a_limit_is_refused_quickly(code, make):
    data, start = make(), time.process_time()
    assert refusal(data) == (code, None)
    assert time.process_time() - start < 2


def test_the_largest_roster_is_read_quickly():
    rows = (f"{n};D'Amico{n};Niccolò;Campli\n" for n in range(MAX_ENTRANTS))
    data, start = "N;Cognome;Nome;Paese\n" + "".join(rows), time.process_time()
    roster = read(data)
    assert time.process_time() - start < 2
    assert (len(roster["names"]), roster["duplicates"]) == (MAX_ENTRANTS, [])


def mutated(data, dice):
    data = bytearray(data)
    for _ in range(dice.randint(1, 4)):
        at = dice.randrange(len(data) + 1)
        new = dice.choice([dice.randbytes(1), bytes([dice.choice(b'";,\t\n\r 9(-')]), b""])
        data[at : at + dice.choice([0, 1, 1, 12])] = new
    return bytes(data)


def test_damaged_files_are_read_or_refused_and_never_crash():
    dice, parts = random.Random(5), unzipped(xlsx(TABLE))
    texts = [CSV, CSV.replace(";", ","), ", ".join(THREE), lines("{n}. {last};{first}")]
    files = [mutated(text.encode(), dice) for text in texts for _ in range(300)]
    files += [mutated(CSV.encode("utf-16"), dice) for _ in range(100)]
    files += [mutated(zipped(parts), dice) for _ in range(100)]
    files += [zipped(parts | {SHEET: mutated(parts[SHEET], dice)}) for _ in range(150)]
    outcomes = set()
    for data in files:
        try:
            outcomes.add(all(0 < len(name) <= 80 for name in read(data)["names"]))
        except Unreadable as refused:
            outcomes.add(refused.code)
    assert {True, "roster-damaged", "roster-quotes"} <= outcomes
    assert False not in outcomes


def test_a_file_from_excel_on_a_mac():
    saved = "Nome,Cognome\rNiccolò,Ferrà\rInés,Muñoz\rNoè,Bassi\r".encode("mac-roman")
    assert read(saved)["names"] == ["Niccolò Ferrà", "Inés Muñoz", "Noè Bassi"]
