"""A draw that keeps a family, a club or a town apart."""

import json
import random
from collections import Counter
from itertools import combinations

from click.testing import CliRunner

from companion.cli.draw_and_broker import draw
from companion.tournament.draw import draw_tables
from tests.support.history import CLUB, ok

TOWNS = {
    "Anna": "Atri",
    "Bruno": "ATRI",
    "Carla": "Atrì",
    "Dario": "atri",
    "Elena": "Sant'Omero",
    "Fabio": "Sant’ Omero",
    "Gino": "SANTOMERO",
    "Lucia": "",
    "Marco": "-",
}
ROSTER = "\n".join(["Nome;Paese", *(f"{name};{town}" for name, town in TOWNS.items())])
FROM_ATRI = {"Anna", "Bruno", "Carla", "Dario"}


def run(*options, roster=ROSTER):
    arguments = ["-", "--table-size", "3", "--seed", "7", "--json", *options]
    return CliRunner().invoke(draw, arguments, input=roster.encode(), env={"LANGUAGE": "en"})


def enter(organiser, towns):
    organiser.enter(*towns, groups=list(towns.values()))


def test_every_group_is_spread_as_evenly_as_the_tables_allow():
    rng = random.Random(1)
    for seed in range(400):
        count, size = rng.randint(1, 60), rng.randint(2, 12)
        names = ["", *map(str, range(rng.randint(1, 15)))]
        groups = rng.choices(names, [rng.random() ** 3 for _ in names], k=count)
        tables = draw_tables(range(count), size, seed, groups=groups)
        assert sorted(entrant for table in tables for entrant in table) == list(range(count))
        assert list(map(len, tables)) == list(map(len, draw_tables(range(count), size, seed)))
        for name in names[1:]:
            seated = [sum(groups[entrant] == name for entrant in table) for table in tables]
            assert max(seated) - min(seated) <= 1


def test_a_seed_keeps_groups_apart_in_the_same_way_in_every_release():
    tables = draw_tables("ABCDEFGH", 3, seed=1, groups=[*"xxxxyy", "", ""])
    assert list(map("".join, tables)) == ["CGF", "EHA", "DB"]


def test_anyone_is_as_likely_to_meet_anyone_of_another_family_and_to_have_any_seat():
    met, seats, families = Counter(), Counter(), "aabbccdd"
    for seed in range(900):
        for number, table in enumerate(draw_tables(range(8), 2, seed, groups=families)):
            met.update(combinations(sorted(table), 2))
            seats.update((number, seat, entrant) for seat, entrant in enumerate(table))
    assert len(met) == 24
    assert all(110 < count < 190 for count in met.values())
    assert len(seats) == 64
    assert all(75 < count < 150 for count in seats.values())


def test_groups_of_one_and_blanks_change_nothing():
    groups = ["Atri", "Penne", "", "", "-", "-", "Campli"]
    assert draw_tables("ABCDEFG", 4, 1, groups=groups) == draw_tables("ABCDEFG", 4, 1)


def test_the_command_and_the_page_draw_alike_and_say_where_they_could_not(organiser):
    done = run()
    organiser.open([], 3)
    enter(organiser, TOWNS)
    organiser.draw(1, venues=())
    assert json.loads(done.stdout) == {"tables": organiser.names()}

    (heat,) = (heat for heat in organiser.heats() if heat["together"])
    (met,) = heat["together"]
    assert len(FROM_ATRI.intersection(met["names"])) == len(met["names"]) == 2
    assert organiser.view()["apart"] == {"except": [heat["number"]]}
    assert "column “Paese”" in done.stderr
    assert done.stderr.count("Could not") == 1
    assert f"table {heat['number']} ({met['group']}): {', '.join(met['names'])}" in done.stderr
    public = organiser.host.get("/seating?round=1").text
    assert "Anna" in public
    assert met["group"] not in public


def test_the_command_names_the_columns_that_it_passed_over_and_may_be_told_otherwise():
    plain = run(roster="\n".join(TOWNS))
    assert plain.stderr == ""
    assert run("--apart", "none").stdout == plain.stdout
    both = "Nome;Paese;Famiglia\nAnna;Atri;Rossi\nBruno;Atri;Ferri"
    assert "does not use: Paese.\nChoose another column with --apart" in run(roster=both).stderr
    assert "(Atri)" in run("--apart", "paese", roster=both).stderr
    assert run("--apart", "Club").stderr.endswith("The columns are: 1 (Nome), 2 (Paese).\n")


def test_a_second_roster_joins_the_same_towns_in_a_later_round(organiser):
    organiser.open([], 2)
    enter(organiser, {"Anna": "Atri", "Bruno": "Atri", "Carla": "Atri", "Dario": "Penne"})
    organiser.enter("Elena", "Fabio", groups=["ATRI", "Campli"], round=2)
    organiser.draw(1, venues=())
    for heat in organiser.heats():
        first = max(heat["players"], key=lambda player: player["name"])
        organiser.step("result", heat=heat["id"], order=[first["entry"]])
    for seed in range(4):
        organiser.step("plan", name="Campli", table_size=2, seed=seed + 100)
        organiser.draw(1, venues=())
        (elenas,) = (set(names) for names in organiser.names() if "Elena" in names)
        assert elenas < {"Elena", "Dario", "Fabio"}
        assert organiser.view()["apart"] == {"except": []}
        organiser.step("undo-draw")


def test_latecomers_avoid_their_own_and_a_swap_by_hand_is_pointed_out(organiser):
    organiser.open([], 3)
    enter(organiser, {"Anna": "Atri", "Bruno": "Penne", "Carla": "", "Dario": "Penne"})
    organiser.draw(1, venues=())
    assert "Anna" in organiser.names()[0]
    enter(organiser, {"Elena": "atri"})
    assert organiser.names()[1][-1] == "Elena"
    enter(organiser, {"Fabio": "Atri", "Gino": "Atri"})  # the second needs a new heat
    assert "Elena" not in organiser.names()[2]
    organiser.take_back()
    assert organiser.view()["apart"] == {"except": []}

    other = next(name for name in organiser.names()[0] if name != "Anna")
    entries = [organiser.entry(name)["entry"] for name in ("Elena", other)]
    organiser.step("entry", entry=entries[0], swap=entries[1])
    assert {"Anna", "Elena"} in [set(met["names"]) for met in organiser.heats()[0]["together"]]


def test_each_name_needs_its_group(organiser):
    organiser.open([], 3)
    answer = organiser.host.post("/ui/host/files/entries", names=["Anna", "Ugo"], groups=["Atri"])
    assert (answer.json["error"], organiser.view()["entrants"]) == ("bad-number", 0)


def test_an_erased_entrants_family_is_in_no_file(served, organiser, tmp_path):
    def files_with(text):
        return [
            file for file in tmp_path.rglob("*") if file.is_file() and text in file.read_bytes()
        ]

    organiser.open([], 3)
    enter(organiser, {"Anna": "Zampacorta", "Bruno": "Ferri"})
    organiser.step("entry", entry=1, absent=True)
    assert files_with(b"Zampacorta")
    ok(organiser.host.post(f"{CLUB}/people/{served.app.tournaments.latest.entry(1).player}/erase"))
    assert not files_with(b"Zampacorta")
    organiser.take_back()
    assert [one.group for one in served.app.tournaments.latest.entries.values()] == ["", "Ferri"]
