"""Rosters beyond the plainest reading: other languages, forms, and what a person chooses."""

import json

import pytest

from tests.documents.test_roster import THREE, lines, read, refusal, xlsx
from tests.support.daemon import cuccu

UNHEADED = "Ugo,Ferri,7,Atri\nLia,Conti,8,Penne\nRosa,Vitale,9,Atri\n"
GIRLS, BOYS = [["Nome"], ["Lia"], ["Rosa"]], [["Nome", "Cognome"], ["Ugo", "Ferri"]]


@pytest.mark.parametrize(
    "top",
    [
        "Etternavn;Fornavn",
        "Efternavn;Fornavn",
        "Efternamn;Förnamn",
        "Nachname;Vorname",
        "Name;Vorname",
        "Achternaam;Voornaam",
        "Nom;Prénom",
        "What is your surname?;What's your first name?",
        "Qual è il tuo cognome?;Come ti chiami?",
    ],
)
def test_a_name_in_two_columns_in_each_games_language(top):
    assert read(lines("{last};{first}", top))["names"] == THREE


@pytest.mark.parametrize(
    "top",
    [
        "Please enter your full name",
        "Come ti chiami?",
        "Hva heter du?",
        "Hvad hedder du?",
        "Vad är ditt namn?",
        "Wie heißt du?",
        "Wat is je naam?",
        "Quel est votre nom ?",
        "Comment t’appelles-tu ?",
    ],
)
def test_a_forms_question_heads_a_list_or_a_column(top):
    assert read(lines("{first} {last}", top))["names"] == THREE
    answers = lines("5/1/2027 9.0{n}.00,{first} {last},Lupi", f"Ora,{top},Your team's name?")
    assert read(answers)["names"] == THREE


@pytest.mark.parametrize(
    "name", ["Tonino Sagra", "Mimma Torneo", "Nello Di Circolo", "Trofeo Anna"]
)
@pytest.mark.parametrize("at", [0, 1, 3])
def test_nobody_is_dropped_for_a_surname(name, at):
    names = [*THREE[:at], name, *THREE[at:]]
    assert read("\n".join(names))["names"] == names
    assert read("\n".join(["Nome;N", *(f"{one};1" for one in names)]))["names"] == names


def test_a_surname_may_come_first_or_stand_in_its_own_column():
    names = ["Ferri Ugo", "Sagra Tonino", "Somma", "Conti Lia"]
    assert read("\n".join(["Torneo Estivo", *names, "Somma"]))["names"] == names
    table = "Cognome;Nome\nLista;Mimma\nSagra;Tonino\nTotale;2"
    assert read(table)["names"] == ["Mimma Lista", "Tonino Sagra"]
    assert read("Cognome;Paese\nTorneo;Atri\nFerri;Atri\nSomma;2")["names"] == ["Torneo", "Ferri"]


@pytest.mark.parametrize(
    "pattern",
    ["{n}. {first} {last} ✔️", "✅ {first} {last}", "{first} {last}👏🏽👨‍👩‍👧", "{first};{last} 💶"],
)
def test_ticks_are_no_part_of_a_name(pattern):
    assert read(lines(pattern, "Nome;Cognome" * (";" in pattern)))["names"] == THREE


@pytest.mark.parametrize(
    "stamp",
    ["[05/01/27, 21:14:09]", "05/01/27, 21:14 -", "[21:14, 5/1/2027]", "1/5/27, 9:14\u202fPM -"],
)
def test_a_chat_is_no_list(stamp):
    assert refusal(lines(stamp + " {first} {last}: vengo")) == ("chat", None)


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        (lines("{first};{last};Atri"), ["1", "2"]),
        (lines("{last};{first};Atri", "Casato;Detto;Dove"), ["detto", "CASATO"]),
        (lines("Ugo;Ferri;{first};{last}", "Nome;Cognome;Nome;Cognome"), ["3", "4"]),
        (lines("{first} {last}", "Soprannome"), ["1"]),
    ],
)
def test_columns_are_chosen_by_number_or_by_heading(text, columns):
    assert read(text, columns=columns)["names"] == THREE


def test_the_command_lists_the_choices_where_it_cannot_tell(tmp_path):
    def draw(content, *options):
        (tmp_path / "roster").write_bytes(content)
        return cuccu("draw", tmp_path / "roster", "--table-size", 9, "--json", *options)

    def seated(*given):
        return sorted(json.loads(draw(*given).stdout)["tables"][0])

    unclear, book = draw(UNHEADED.encode()), xlsx(GIRLS, BOYS)
    assert unclear.returncode == 1
    assert "--column once for each, out of: 1 (Ugo), 2 (Ferri), 3 (7), 4 (Atri)." in unclear.stderr
    assert seated(UNHEADED.encode(), "--column", 2, "--column", 1)[0] == "Conti Lia"
    assert "The columns are: 1 (Ugo)" in draw(UNHEADED.encode(), "--column", 5).stderr
    assert "Sheet, Sheet1. Choose one. Name it with --sheet." in draw(book).stderr
    assert seated(book, "--sheet", "sheet1") == ["Ugo Ferri"]


def test_the_page_gets_every_row_and_may_choose_again(host):
    def preview(content, query=""):
        return host.send("POST", f"/ui/host/files/roster?{query}", content).json

    def ticked(table):
        return [(row["name"], row["taken"]) for row in table["rows"]]

    unclear = preview(UNHEADED.encode())
    assert ("Choose the columns" in unclear["problem"], unclear["chosen"]) == (True, [])
    assert unclear["rows"][1]["cells"] == ["Lia", "Conti", "8", "Penne"]
    assert ticked(preview(UNHEADED.encode(), "column=1&column=2"))[0] == ("Ugo Ferri", True)
    assert preview(xlsx(GIRLS, BOYS))["sheets"] == ["Sheet", "Sheet1"]
    faulty = preview(xlsx(GIRLS, [*GIRLS, ["#N/D"]]), "sheet=Sheet1")
    assert ticked(faulty) == [("Nome", False), ("Lia", True), ("Rosa", True), ("#N/D", False)]
    assert "is a formula or an error" in faulty["rows"][3]["fault"]
