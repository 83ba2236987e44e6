import pytest

from tests.support.hall import host_of


@pytest.mark.slow
def test_the_organiser_picks_the_town_and_is_told_who_could_not_be_kept_apart(daemon, new_phone):
    host_of(daemon).open([], table_size=2)
    host = new_phone(daemon.link("host") + "?host")
    host.page.get_by_text("Run a tournament").tap()
    roster = "Nome;Paese;Circolo\nAnna;Atri;Lupi\nBruno;ATRI;Orsi\nCarla;atri;\nDario;Penne;Lupi"
    host.page.get_by_label("Paste or type the names").fill(roster)
    host.tap("Read these names")
    host.sees("does not use: Paese")
    host.page.get_by_label("Family, club or town to keep apart").select_option(label="Paese")
    host.sees("column “Paese”")
    host.tap("Enter 4 names", "Draw")
    host.sees("People of one family, club or town share heat")
    host.sees("Not kept apart (")
