"""A roster's column for the family, the club or the town."""

import json

import pytest

from companion.documents.roster import preview, read_roster

SEVERAL = "Paese;Nome;Circolo;Famiglia;Cognome\nAtri;Anna;Lupi;;Rossi\nPenne;Ugo;Orsi;;Ferri"


def groups(text, **choices):
    return read_roster(text.encode(), **choices).groups


@pytest.mark.parametrize(
    "heading",
    [
        *("Famiglia", "Nucleo familiare", "FAMILY", "Circolo", "Club", "Nome della squadra"),
        *("Team name", "Paese", "Città", "Comune di residenza", "Town (optional)"),
        *("Famiglia / circolo", "Da che paese vieni?", "Which town are you from?"),
    ],
)
def test_its_heading_is_known_on_either_side_of_the_names(heading):
    expected = (heading, [], ["Atri", ""])
    assert groups(f"Nome;{heading}\nAnna;Atri\nUgo;") == expected
    assert groups(f"{heading};Giocatore\nAtri;Anna\nn/d;Ugo") == expected


@pytest.mark.parametrize(
    "text",
    [
        "First name;Family name\nAnna;Rossi\nUgo;Rossi",
        "Nome;Tessera club\nAnna;12\nUgo;13",
        "Nome;Club\nAnna;sì\nUgo;no",
        "Circolo;Lupi;Atri\nNome;Quota\nAnna;5\nUgo;5",
        "Anna Rossi;Atri\nUgo Ferri;Atri",
    ],
)
def test_no_other_column_is_taken_for_it(text):
    assert groups(text) == ("", [], ["", ""])


def test_of_several_the_closest_tie_that_is_filled_in_counts_unless_a_person_chooses():
    assert groups(SEVERAL) == ("Circolo", ["Paese"], ["Lupi", "Orsi"])
    assert groups(SEVERAL, apart="cognome") == ("Cognome", [], ["Rossi", "Ferri"])
    assert groups(SEVERAL, apart="None") == ("", [], ["", ""])
    assert groups("Anna Rossi;Atri\nUgo Ferri;Penne", apart="2") == ("2", [], ["Atri", "Penne"])


def test_a_list_pasted_below_has_its_own_layout():
    text = "Nome;Famiglia\nAnna;1\nFamiglia;Nome\n2;Ugo\nNome;Telefono\nLia;3331234567"
    assert groups(text).names == ["1", "2", ""]


def test_the_page_is_told_the_column_and_may_choose_another():
    def shown(apart):
        table = json.loads(preview(SEVERAL.encode(), None, [], [], "en", apart))
        return table["apart"], table["also_apart"], table["rows"][1]["group"]

    assert shown(None) == (3, ["Paese"], "Lupi")
    assert shown("1") == (1, [], "Atri")
    assert shown("none") == (None, [], "")
