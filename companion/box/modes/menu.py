"""The menu: its items, when each is listed, and what picking it does."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import IntEnum, auto
from typing import Self

from companion.box.modes import between_games, in_a_game
from companion.box.modes.commands import Prefer, Wish
from companion.box.modes.mode import (
    CLOSE,
    Action,
    Chooser,
    Mode,
    NamedList,
    card_shown,
    play,
    start,
)
from companion.box.modes.scene import Scene, Stage
from companion.box.wiring import CARD_BUTTONS, token_on
from companion.common.errors import Illegal
from companion.game.buy_back import offers, offers_lapse
from companion.game.exchange.showdown import nobody_pays
from companion.game.moves import Move
from companion.game.state import Game, Phase
from companion.system.phone_access import JoinCode
from companion.words.wording import Wording


class Item(IntEnum):
    """An item is the number that the ring shows for it, and box.toml has its name."""

    # In any game.
    FINE = auto()
    POOL = auto()
    BUYBACK = auto()
    CREDIT = auto()
    REDEAL = auto()
    TRACKING = auto()
    FINISH = auto()
    NIGHT = auto()
    # When the game allows. The cards stand where the ring shows the numerals on their buttons.
    NOBODY = auto()
    COVER = auto()
    XI = auto()
    XII = auto()
    XIII = auto()
    XIIII = auto()
    XV = auto()
    GAIN = auto()
    HALVES = auto()
    NEXT_HAND = auto()
    # Between games.
    START = auto()
    VARIANT = auto()
    SEATS = auto()
    ROTATE = auto()
    SHAPE = auto()
    # For a knob or a display.
    UNDO = auto()
    CODES = auto()
    SCREEN = auto()
    CLOSE = auto()


_CARDS = [Item[button] for button in CARD_BUTTONS]
# What the panel of a box with no screen lists, by number.
PRINTED_MENU = {
    int(item): item.name.lower() for item in Item if item <= Item.HALVES and item not in _CARDS
}


class Menu(NamedList):
    own_stage = Stage.MENU

    @classmethod
    def of(cls, scene: Scene, back: Mode | None) -> Self:
        """What the moment calls for comes first, and an item that could do nothing is left out."""
        wiring, under_way = scene.wiring, scene.snapshot.under_way
        items = [
            *[Item.NIGHT] * scene.snapshot.undecided,
            *(_in_a_game(scene) if under_way else _between_games(scene)),
            *[Item.UNDO] * bool(wiring.knob and scene.game),
            *[Item.CODES] * bool(scene.codes),
            *[Item.SCREEN] * bool(wiring.screen),
            *[Item.CLOSE] * bool(wiring.knob),
        ]
        return cls(tuple(dict.fromkeys(items)), back=back)

    def pick(self, scene: Scene, *, held: bool) -> Action:
        item, preferences = Item(self.number), scene.snapshot.preferences
        if item in (Item.NIGHT, Item.FINISH) and not held:
            raise Illegal("hold-sto")
        match item:
            case Item.POOL:
                return Action("pool", Wish.SHOW_POOL)
            case Item.REDEAL | Item.COVER | Item.UNDO:
                return play(item.name.lower())
            case Item.TRACKING:
                return Action("pick", Prefer("tracking", not preferences.tracking))
            case Item.NIGHT:
                return Action("pick", Wish.NEW_NIGHT)
            case Item.NEXT_HAND:
                return Action("pick", Wish.NEXT_HAND)
            case Item.START:
                return start(scene, counted=self.is_counting)
            case Item.VARIANT:
                return between_games.choose_the_game(scene, self.back)
            case Item.SEATS:
                return between_games.count_the_seats()
            case Item.ROTATE:
                return between_games.turn_seat_one(scene, then=self)
            case Item.SHAPE:
                return between_games.next_table_shape(scene, then=self)
            case Item.CODES:
                return Action("pick", then=Codes(tuple(range(len(scene.codes) or 1))))
            case Item.SCREEN:
                turned = Prefer("screen_turns", (preferences.screen_turns + 1) % 4)
                return Action("pick", turned, then=self)
            case Item.CLOSE:
                return self.go_back()
        return self._pick_in_a_game(item, scene.started_game)

    def headline(self, scene: Scene, words: Wording) -> str:
        item = Item(self.number)
        if item in _CARDS:
            return words.card(token_on(scene.snapshot.rules.pack, item.name) or "")
        if item is Item.TRACKING:
            is_on = scene.snapshot.preferences.tracking
            return words.say("box.tracking.stop" if is_on else "box.tracking.start")
        return words.say(f"box.item.{item.name.lower()}")

    @property
    def number_is_a_card(self) -> bool:
        return self.number in _CARDS

    def _pick_in_a_game(self, item: Item, game: Game) -> Action:
        back = replace(self, back=None)
        match item:
            case Item.FINE:
                return in_a_game.WhoIsFined.among(in_a_game.seats_in(game), back)
            case Item.BUYBACK:
                return in_a_game.WhoBuysBack.among(in_a_game.seats_out(game), back)
            case Item.CREDIT:  # as a correction, so it may be anybody
                return in_a_game.WhoGetsACounter.among(game.order_of_play, back)
            case Item.GAIN:
                return in_a_game.WhoWinsACounter.among(in_a_game.seats_in(game), back)
            case Item.FINISH:
                return play("sweep" if game.awaits_sweep else "abandon")
            case Item.NOBODY:
                return Action("pick", nobody_pays(game))
            case Item.HALVES:
                halves = tuple((seat, 50) for seat in game.still_in)
                return Action("pick", Move("agree", shares=halves))
        return card_shown(game, item.name)


@dataclass(frozen=True, kw_only=True)
class Codes(Chooser):
    """Shows the QR codes for a phone, one at a time, with the Wi-Fi's first."""

    own_stage = Stage.MENU
    opened: bool = True

    def sto(self, scene: Scene) -> Action:
        return CLOSE

    def headline(self, scene: Scene, words: Wording) -> str:
        code = self.code(scene)
        return words.say(f"box.code.{code.kind}") if code else ""

    def details(self, scene: Scene, words: Wording) -> Iterable[str]:
        code = self.code(scene)
        return code.lines if code else ()

    def code(self, scene: Scene) -> JoinCode | None:
        wifi_first = sorted(scene.codes, key=lambda code: code.kind != "wifi")
        return wifi_first[(self.index or 0) % len(wifi_first)] if wifi_first else None


def _in_a_game(scene: Scene) -> list[Item]:
    game, legal = scene.started_game, scene.snapshot.state["legal"]
    in_a_hand = game.turn is not None or game.phase is Phase.SHOWDOWN
    return [
        *[Item.COVER] * ("cover" in legal),
        *(_CARDS[: len(game.pack.blockers)] if game.hand.ask or game.hand.tavern else []),
        *[Item.BUYBACK] * bool(offers_lapse(game) and offers(game)),
        *(item for item in Item if item <= Item.NIGHT),
        *[Item.NOBODY] * bool(in_a_hand and nobody_pays(game)),
        *[Item.GAIN] * ("gain" in legal),
        *[Item.HALVES] * ("agree" in legal),
        *[Item.NEXT_HAND] * bool(scene.open_showdown),
    ]


def _between_games(scene: Scene) -> list[Item]:
    set_up = [Item.START, Item.VARIANT, Item.SEATS, Item.ROTATE, Item.SHAPE]
    return [*set_up, *([Item.POOL, Item.NIGHT] if scene.game else [])]
