"""Cards, money, moves and records read the same however they are typed."""

from itertools import product

import pytest

from companion.common.errors import Unreadable
from companion.common.money import read_money
from companion.common.text import decode
from companion.game.notation.moves import read_move
from companion.game.notation.record import RecordError, replay
from companion.game.setup import Setup, read_players
from companion.game.undo import History
from tests.support.games import record_of, rules_of

BASIC = rules_of("basic")
NAMES = {
    "XV": "XV,15,cuckoo,Cucco,CUCÙ,cucu,Cucu',Cucu\u0300,Lu Cill",
    "XIIII": "XIIII,xiv,14,Hunter,Bum,Tuff,Bragon,Lu BBum",
    "XIII": "XIII,13,Horse,Salta,Salto,Cavallo,Lu Cavall,La Salt",
    "XII": "XII,12,Cat,Gnaf,Gnao,Ⅻ,La Gnaf",
    "XI": "XI,11,Tavern,Taverna,La Tavern,La Cas",
    "VIIII": "VIIII,IX,9",
    "IIII": "IIII,IV,4",
    "0": "0,Nulla,La Null",
    "Pail": "Pail,Bucket,Secchio,Secchia,La Sacchj,Lu Callarutt",
    "Mask": "Mask,Maschera,Mascherone,Lu MMascaraun",
    "Lion": "Lion,Leone,Lu Fu,LuFu,lu_fu,Cacaccio,Lu FFu,La Lambratt",
    "Fool": "Fool,MATTO,Lu Matt",
}
RECORD = 'players: Nicolò, "Rossi, Anna", #1\nstake: 2,50\n\ndealer 3\npasso # asks\nblock Cucù\n'


@pytest.mark.parametrize("variant", ["basic", "campli", "lu-stu", "coch"])
@pytest.mark.parametrize("token", NAMES)
def test_every_name_of_a_card(token, variant):
    pack = rules_of(variant).pack
    assert {pack.read_token(name) for name in NAMES[token].split(",")} == {token}


@pytest.mark.parametrize("text", ["", "16", "-1", "XVI", "IIIII", "Dog", "1.0", "X I", "Lu"])
def test_what_is_no_card(text):
    with pytest.raises(Unreadable, match="unknown-card"):
        BASIC.pack.read_token(text)


def test_a_list_of_cards_may_hold_a_name_with_a_space():
    assert BASIC.pack.read_tokens("V, lu fu;matto X I La Cas") == [
        "V",
        "Lion",
        "Fool",
        "X",
        "I",
        "XI",
    ]


@pytest.mark.parametrize(
    ("text", "cents"),
    [
        *[("2", 200), ("2.5", 250), ("2,50", 250), ("€ 2,50", 250), ("2.50 EUR", 250)],
        *[(",5", 50), ("0.29", 29), ("1.000,00", 100_000), ("1,000.00", 100_000)],
    ],
)
def test_money(text, cents):
    assert read_money(text) == cents


@pytest.mark.parametrize("text", ["", "-2", "1.000", "2.505", "1e3", "nan", "two", "1.000.00"])
def test_money_that_is_wrong_or_could_mean_two_things(text):
    with pytest.raises(Unreadable, match="bad-money"):
        read_money(text)


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ("  STO  bene", "sto"),
        ("Show 1 = lu fu, 2=matto", "show 1=Lion 2=Fool"),
        ("adjust 2 −1", "adjust 2 -1"),
        ("lose 1,3", "lose 1 3"),
        ("block\tgnao", "block XII"),
        ("show 1=La Null 2 = Lu MMascaraun", "show 1=0 2=Mask"),
        ("Buyback 2, 1 = 25 %; 3=10%", "buyback 2 1=25 3=10"),
        ("AGREE 1=40%, 2=60%", "agree 1=40 2=60"),
    ],
)
def test_a_move_has_one_spelling_once_read(typed, move):
    assert str(read_move(typed, BASIC)) == move


@pytest.mark.parametrize(
    "text",
    [
        "",
        "sto 1",
        "block",
        "show",
        "show 1",
        "show 1=",
        "adjust 2 1",
        "turn x",
        "fine",
        "agree",
        "agree 1=33.3 2=66.7",
        "buyback 2 1",
        "buyback 2 1=x",
        "a" * 1001,
    ],
)
def test_what_is_no_move(text):
    with pytest.raises(Unreadable):
        read_move(text, BASIC)


@pytest.mark.parametrize(
    ("encoding", "newline"),
    [
        *product(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"], ["\n", "\r\n", "\r"]),
    ],
)
def test_a_record_as_any_editor_saves_it(encoding, newline):
    game = replay(decode(RECORD.replace("\n", newline).encode(encoding))).game
    assert game.setup.players == ("Nicolò", "Rossi, Anna", "#1")
    assert (game.pool, game.turn) == (750, 3)


def test_every_letter_of_windows_1252_survives_a_short_record():
    letters = filter(str.isalpha, bytes(range(128, 256)).decode("cp1252", errors="ignore"))
    spelt = (f"{one}mile" if one.isupper() else f"Fran{one}ois" for one in letters)
    for name in (*spelt, "Benoît", "Nicolò", "Gesù", "D’Angelo"):
        for moves in ("", "dealer 1\r\nsto\r\n"):
            saved = f"players: {name}, Bruno\r\n{moves}".encode("cp1252")
            assert replay(decode(saved)).game.setup.players == (name, "Bruno")


@pytest.mark.parametrize(
    "names", [('Gigi "il Matto"', "a;b"), ("#", "x: y"), ("“Zio”", "Rossi, Anna"), ("=1+1", "<b>")]
)
def test_any_names_survive_a_record(names):
    assert replay(record_of(History.begin(Setup(names)))).game.setup.players == names


@pytest.mark.parametrize(
    ("text", "line", "code"),
    [
        ("", 1, "no-players"),
        ("sto", 1, "no-players"),
        ("players: A", 1, "player-count"),
        ("players: A,,B", 1, "blank-name"),
        ("players: A, B\nvenue: Campli", 2, "unknown-header"),
        ("players: A, B\nformat: 2", 2, "unknown-format"),
        ("players: A, B\nrules: montorio", 2, "bad-rule"),
        ("players: A, B\nvariant: teramo", 2, "unknown-variant"),
        ("players: A, B\nvariant: campli\nrevision: 2", 3, "unknown-revision"),
        ("cat: stay\nplayers: A, B\nvariant: campli", 1, "unknown-header"),
        ("players: A, B\nfools: 1", 2, "unknown-header"),
        ("variant: campli\nplayers: A, B\nbuy-back: flat", 3, "bad-rule"),
        ("variant: campli\nplayers: A, B\nVariant: basic", 3, "repeated-header"),
        ("players: A, B\ndealer 1\nvariant: campli", 3, "late-header"),
        ("players: A, B\nstake: 1\nStake: 2", 3, "repeated-header"),
        ("players: A, B\n\ndealer 1\nstake: 2", 4, "late-header"),
        ("players: A, B\ndealer 3", 2, "no-such-seat"),
    ],
)
def test_a_wrong_record_names_its_line_and_cause(text, line, code):
    with pytest.raises(RecordError) as error:
        replay(text)
    assert (error.value.line, error.value.refusal.code) == (line, code)


@pytest.mark.parametrize("names", [["A"] * 21, ["A", "x" * 81], ["A", "B\x1b[2J"], ["A", "\ud800"]])
def test_players_past_a_limit_are_refused(names):
    with pytest.raises(Unreadable):
        read_players(names, BASIC.variant)


@pytest.mark.parametrize("name", ["lu-stu", "Lu Stù", "LU_STU", "Lu Stu'  # Montorio"])
def test_the_variant_may_follow_its_own_house_rules_and_the_old_header_changes_nothing(name):
    rules = replay(f"fools: 1\nrules: campli\nplayers: A, B\nVariant: {name}").game.rules
    assert rules == rules_of("lu-stu", fools=1)


def test_a_record_that_names_no_variant_is_basic_and_is_never_written_as_camplis():
    history = replay("rules: campli\nplayers: A, B")
    assert (history.game.rules, "campli" in record_of(history)) == (BASIC, False)
