import json

import pytest

from companion.tournament.draw import draw_tables
from tests.support.daemon import cuccu
from tests.support.tournament import Organiser


@pytest.mark.parametrize("size", [2, 3, 7, 10, 20])
def test_tables_are_as_few_as_hold_everyone_and_differ_by_one_at_most(size):
    for count in [*range(1, 45), 501]:
        tables = draw_tables(range(count), size, seed=count)
        sizes = set(map(len, tables))
        assert sorted(entrant for table in tables for entrant in table) == list(range(count))
        assert max(sizes) <= min(size, min(sizes) + 1)
        assert (len(tables) - 1) * size < count


def test_a_seed_gives_the_same_tables_in_every_release():
    assert draw_tables("ABCDEFG", 4, seed=1) == [["D", "E", "B", "A"], ["C", "G", "F"]]
    assert draw_tables("ABCDEFG", 4, seed=2) != draw_tables("ABCDEFG", 4, seed=1)


@pytest.mark.parametrize(
    ("seed", "round", "size", "tables"),
    [
        (1, 1, 4, "DGKJ CBHA EFI"),
        (7, 2, 4, "FBAD CIGH EKJ"),
        (999_999, 3, 5, "DIMHF JKAL BGCE"),
        (0, 1, 2, "BF DI EG AC H"),
    ],
)
def test_with_nobody_to_keep_apart_a_seed_gives_the_tables_that_it_always_has(
    seed, round, size, tables
):
    names = sorted(tables.replace(" ", ""))
    assert draw_tables(names, size, seed, round) == list(map(list, tables.split()))


def test_the_command_and_the_page_draw_alike(host, tmp_path):
    roster = tmp_path / "iscritti.csv"
    rows = [f"D'Alò {letter};Niccolò" for letter in "ABCDEFGHILMNOPQRSTUVZ"]
    roster.write_bytes("\r\n".join(["Torneo di Natale;", "Cognome;Nome", *rows]).encode("cp1252"))
    done = cuccu("draw", roster, "--table-size", 10, "--seed", 7, "--json")
    organiser = Organiser(host)
    rows = host.send("POST", "/ui/host/files/roster", roster.read_bytes()).json["rows"]
    organiser.open([row["name"] for row in rows if row["taken"]], 10)
    organiser.draw(2)
    assert json.loads(done.stdout) == {"tables": organiser.names()}
    assert "Row 1 is not a name: Torneo di Natale" in done.stderr
