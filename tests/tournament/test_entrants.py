"""Entrants who share a name."""

from tests.support.tournament import Organiser


def entered(served):
    return [entry.name for entry in served.app.tournaments.latest.entries.values()]


def test_thousands_with_one_name_are_each_a_person_in_the_order_given(served, host):
    Organiser(host).open(["Mario", "Anna", *["mario"] * 2999], table_size=10)
    assert entered(served) == ["Mario", "Anna", *(f"mario #{n}" for n in range(2, 3001))]


def test_a_numbered_name_keeps_its_person_from_a_bare_one_above_it(served, host):
    organiser = Organiser(host)
    organiser.open(["Marco", "Marco"], table_size=10)
    organiser.open(["Marco", "Marco", "Marco #2"], table_size=10)
    assert entered(served) == ["Marco #3", "Marco #4", "Marco #2"]
