"""Gestures for each counter lost, in games of Campli with no words entered.

Each game is first played out with a shuffled pack. What it cost whom is then entered on a box, by
pressing its pins, and the box must end every hand with the same counters. A tap, a hold, a sweep
and a turn of the knob are one gesture each. Buying back and the final sweep are not counted.
"""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.figures import Figure
from companion.box.modes.in_a_game import MENU_STOP, WhoPays
from companion.box.modes.menu import Item
from tests.support.box import ROUND_TABLE, THREE_BUTTONS, PlayedBox
from tests.support.card_table import Hand, played_hands
from tests.support.table import Club

GAMES, SIZES = 8, (4, 8, 12)


def measure(folder: Path) -> Iterator[Figure]:
    builds = (
        ("seat buttons", SeatButtons, ROUND_TABLE, 1.05),
        ("the knob", Knob, ROUND_TABLE, 2.5),
        ("eight buttons", EightButtons, None, 3.5),
        ("three buttons", ThreeButtons, THREE_BUTTONS, 3.5),
    )
    games = {size: [list(played_hands(size, seed)) for seed in range(GAMES)] for size in SIZES}
    for name, way, profile, most in builds:
        club = Club(folder / f"{name}.sqlite")
        with PlayedBox(club, profile) as box:
            for size in SIZES:
                players = way(box)
                lost = sum(players.enter_game(size, hands) for hands in games[size])
                what = f"Gestures for each counter lost: {name}, {size} players"
                yield Figure(what, players.gestures / lost, "", most, f"{lost} counters")
        club.writer.close()


class Players:
    """People at a box, who make the gestures that its ring and its manual call for."""

    def __init__(self, box: PlayedBox) -> None:
        self.box = box
        self.gestures = 0

    def enter_game(self, size: int, hands: list[Hand]) -> int:
        """Returns the counters lost."""
        club = self.box.club
        self.box.start(size, variant="campli")
        for hand in hands:
            self.enter(hand)
            assert club.counters == hand.counters
            club.say(*(f"buyback {seat}" for seat in hand.returning))
            self.box.wait(30)
        if club.table.snapshot.under_way:
            club.say("sweep")
        return sum(len(hand.fines) + len(hand.losers) for hand in hands)

    def enter(self, hand: Hand) -> None:
        raise NotImplementedError

    @property
    def mode(self):
        return self.box.views.current().mode

    def tap(self, button) -> None:
        self.gestures += 1
        self.box.press(button)

    def hold(self, button) -> None:
        self.gestures += 1
        self.box.hold(button)

    def sweep_to(self, seat: int) -> None:
        mode = self.mode
        if stops := mode.options.index(seat) - (-1 if mode.index is None else mode.index):
            self.gestures += 1
            self.box.sweep(stops)

    def pick_from_the_menu(self, item: Item) -> None:
        if isinstance(self.mode, WhoPays):
            self.sweep_to(MENU_STOP)
            self.tap("sto")
        else:
            self.hold("passo")
        while self.mode.pointed != item:
            self.tap("passo")
        self.tap("sto")


class SeatButtons(Players):
    def enter(self, hand: Hand) -> None:
        homes = self.box.views.current().seat_buttons.homes
        for seat, _ in hand.fines:
            self.hold(homes[seat - 1] + 1)
        for seat in hand.losers:
            self.tap(homes[seat - 1] + 1)
        if not hand.losers:
            self.pick_from_the_menu(Item.NOBODY)


class Knob(Players):
    def enter(self, hand: Hand) -> None:
        for seat, _ in hand.fines:
            self.turn_to(seat)
            self.hold("knob")
        for stop in hand.losers or (MENU_STOP, Item.NOBODY):
            self.turn_to(stop)
            self.tap("knob")

    def turn_to(self, stop: int) -> None:
        self.gestures += 1
        self.box.turn(+1)
        while self.mode.pointed != stop:
            self.box.turn(+1)


class EightButtons(Players):
    def enter(self, hand: Hand) -> None:
        self.hold("sto")
        for seat, card in hand.fines:
            self.sweep_to(seat)
            self.tap(card)
        self.score(hand.losers)

    def score(self, losers: tuple[int, ...]) -> None:
        for seat in sorted(losers, key=self.mode.options.index):
            self.sweep_to(seat)
            if len(losers) > 1:
                self.tap("sto")
        if losers:
            self.hold("sto")
        else:
            self.pick_from_the_menu(Item.NOBODY)


class ThreeButtons(EightButtons):
    def enter(self, hand: Hand) -> None:
        for seat, _ in hand.fines:
            self.pick_from_the_menu(Item.FINE)
            self.sweep_to(seat)
            self.tap("sto")
        if self.box.club.state["phase"] == "exchange":
            self.hold("sto")
        self.score(hand.losers)
