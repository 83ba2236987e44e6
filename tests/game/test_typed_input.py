"""Cards, money, moves and records read the same however they are typed."""

import pytest

from companion.common.errors import Unreadable
from companion.common.money import read_money
from companion.common.text import decode
from companion.game.cards import Card, read_card, read_cards
from companion.game.history import History
from companion.game.moves import read_move
from companion.game.record import RecordError, replay
from companion.game.setup import Setup, read_players
from tests.support.games import record_of

NAMES = {
    Card.CUCKOO: "XV,15,cuckoo,Cucco,CUCÙ,cucu,Cucu',Cucu\u0300",
    Card.HUNTER: "XIIII,xiv,14,Hunter,Bum,Tuff,Bragon",
    Card.HORSE: "XIII,13,Horse,Salta,Salto,Cavallo",
    Card.CAT: "XII,12,Cat,Gnaf,Gnao,Ⅻ",
    Card.TAVERN: "XI,11,Tavern,Taverna",
    Card.VIIII: "VIIII,IX,9",
    Card.IIII: "IIII,IV,4",
    Card.NULLA: "0,Nulla",
    Card.PAIL: "Pail,Bucket,Secchio,Secchia",
    Card.MASK: "Mask,Maschera,Mascherone",
    Card.LION: "Lion,Leone,Lu Fu,LuFu",
    Card.FOOL: "Fool,MATTO",
}
RECORD = 'players: Nicolò, "Rossi, Anna", #1\nstake: 2,50\n\ndealer 3\npasso # asks\nblock Cucù\n'


@pytest.mark.parametrize("card", NAMES)
def test_every_name_of_a_card(card):
    assert {read_card(name) for name in NAMES[card].split(",")} == {card}


@pytest.mark.parametrize("text", ["", "16", "-1", "XVI", "IIIII", "Dog", "1.0"])
def test_what_is_no_card(text):
    with pytest.raises(Unreadable, match="unknown-card"):
        read_card(text)


def test_a_list_of_cards_may_hold_a_name_with_a_space():
    assert read_cards("V, lu fu;matto") == [Card.V, Card.LION, Card.FOOL]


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
    ],
)
def test_a_move_has_one_spelling_once_read(typed, move):
    assert str(read_move(typed)) == move


@pytest.mark.parametrize(
    "text", ["", "sto 1", "block", "show", "show 1", "show 1=", "adjust 2 1", "turn x", "a" * 1001]
)
def test_what_is_no_move(text):
    with pytest.raises(Unreadable):
        read_move(text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_record_as_any_editor_saves_it(encoding, newline):
    game = replay(decode(RECORD.replace("\n", newline).encode(encoding))).game
    assert game.setup.players == ("Nicolò", "Rossi, Anna", "#1")
    assert (game.pool, game.turn) == (750, 3)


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
        read_players(names)
