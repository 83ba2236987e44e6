"""What the buttons are choosing, when they are not reporting words."""

from dataclasses import dataclass, replace

from companion.box.wiring import CARD_BUTTONS
from companion.game.buy_back import offers, offers_lapse
from companion.game.exchange.showdown import nobody_pays
from companion.game.setup import MAX_PLAYERS, MIN_PLAYERS
from companion.game.state import Game, Phase
from companion.game.variants.loader import offered_variants
from companion.table.snapshot import Snapshot

USUAL_SEATS = 6

# A menu item is the number that the ring shows for it. The card buttons are 11 to 15.
_ALWAYS = ("fine", "pool", "buyback", "credit", "redeal", "tracking", "finish", "night")
BUY_BACK, NEW_NIGHT, NOBODY_PAYS, COVER, HALVES = 3, 8, 9, 10, 20
MENU = dict(enumerate(_ALWAYS, 1)) | {NOBODY_PAYS: "nobody", COVER: "cover", HALVES: "halves"}
CARD_ITEMS = dict(enumerate(CARD_BUTTONS, 11))


@dataclass(frozen=True)
class Choice:
    what: str  # "seats", "variant", "menu", or what a seat is wanted for
    options: tuple[int, ...]
    index: int | None = 0
    marked: frozenset[int] = frozenset()
    opened: bool = False  # by a hold; otherwise the phase itself asks for it
    back: "Choice | None" = None  # the one that this was opened from

    @property
    def pointed(self) -> int | None:
        return None if self.index is None or not self.options else self.options[self.index]

    def stepped(self, step: int) -> "Choice":
        index = 0 if self.index is None else (self.index + step) % len(self.options)
        return replace(self, index=index)


def resting_choice(snapshot: Snapshot) -> Choice | None:
    game = snapshot.game
    if game is None:
        return seats_choice(USUAL_SEATS)
    if game.phase is Phase.DRAW:
        return Choice("dealer", game.drawing)
    if game.phase is Phase.SHOWDOWN or snapshot.skips_the_exchange:
        return Choice("lose", seats_for("lose", game), index=None)
    if game.awaits_sweep:
        return Choice("buyback", seats_for("buyback", game), index=None)
    return None


def seats_choice(count: int, *, opened: bool = False) -> Choice:
    counts = tuple(range(MIN_PLAYERS, MAX_PLAYERS + 1))
    return Choice("seats", counts, counts.index(count), opened=opened)


def variant_choice(snapshot: Snapshot, back: Choice) -> Choice:
    """Each variant is its number in the list, from 1."""
    names = [variant.name for variant in offered_variants()]
    numbers, chosen = tuple(range(1, len(names) + 1)), names.index(snapshot.preferences.variant)
    return Choice("variant", numbers, chosen, opened=True, back=back)


def menu_choice(snapshot: Snapshot, game: Game) -> Choice:
    """What the moment calls for comes first, and some items are there only in their moment."""
    legal = snapshot.state["legal"]
    first = [NEW_NIGHT] * snapshot.undecided + [COVER] * ("cover" in legal)
    first += CARD_ITEMS if game.hand.ask or game.hand.tavern else []
    first += [BUY_BACK] * bool(offers_lapse(game) and offers(game))
    last = [NOBODY_PAYS] * bool("show" in legal and nobody_pays(game))
    last += [HALVES] * ("agree" in legal)
    items = dict.fromkeys([*first, *range(1, len(_ALWAYS) + 1), *last])
    return Choice("menu", tuple(items), opened=True)


def seats_for(purpose: str, game: Game) -> tuple[int, ...]:
    """In order of play, from the seat after the dealer."""
    seats = game.order_of_play
    if purpose == "credit":
        return tuple(seats)
    if purpose == "buyback" and (offered := offers(game)):
        return tuple(seat for seat in seats if seat in offered)
    present = (seat for seat in seats if seat not in game.left)
    return tuple(seat for seat in present if game.is_in(seat) != (purpose == "buyback"))


def moment(snapshot: Snapshot) -> object:
    """A choice lapses when this changes, as when a phone moves the game on."""
    game = snapshot.game
    if game is None:
        return None
    playing = (game.still_in, game.entrants, game.drawing, snapshot.preferences.tracking)
    return (snapshot.game_id, game.hand.number, game.phase, game.turn, playing)
