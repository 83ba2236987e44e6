"""The rules of one game: a variant, with a value for each of its house rules.

Each enum is a closed set of names that a variant's data file may choose from.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from companion.game.cards import Pack, Translated

Option = int | str  # a house rule's value


class PackCard(StrEnum):
    """What happens when the pack is asked."""

    ANSWERS = "answers"  # as a neighbour would
    TAKEN_BY_STO = "taken-by-sto"  # it has no effect, but the table says when it is taken
    TAKEN = "taken"  # it has no effect, and the showdown follows at once


class Ties(StrEnum):
    ALL = "all"
    ALL_UNLESS_EVERYONE = "all-unless-everyone"
    EARLIEST = "earliest"


class TopCardPays(StrEnum):
    """Whether the pack's highest card pays, when there is nothing lower but Fools."""

    ALWAYS = "always"
    UNLESS_WITH_A_FOOL = "unless-with-a-fool"
    NEVER = "never"


class TwoFools(StrEnum):
    SECOND_HIGHEST = "second-highest"
    GAIN = "gain"
    GAIN_BUT_SOMEONE_PAYS = "gain-but-someone-pays"  # with no other card, the earlier Fool
    BOTH_PAY_ALONE = "both-pay-alone"
    BOTH_PAY_TOO = "both-pay-too"  # with the lowest other card


class AllOut(StrEnum):
    """What happens when a showdown would leave nobody in."""

    PLAY_ON = "play-on"
    SPLIT = "split"
    ALL_RETURN = "all-return"
    FREE_RETURN = "free-return"


class MayReturn(StrEnum):
    NOBODY = "nobody"
    JUST_OUT = "just-out"  # in the hand that has just ended
    ANYONE_OUT = "anyone-out"


class ReturnWhile(StrEnum):
    """Who must still be in, for anyone to buy back."""

    VIRGIN_IN = "virgin-in"  # has never lost a counter, nor returned
    FIRST_LIFE_IN = "first-life-in"  # has never bought back
    ANYONE_IN = "anyone-in"


class Price(StrEnum):
    FLAT = "flat"
    DOUBLES_EACH_RETURN = "doubles-each-return"
    DOUBLES_EACH_ELIMINATION = "doubles-each-elimination"
    STAKE_HALF_POOL = "stake-half-pool"  # for a player's own first, second and last return


@dataclass(frozen=True)
class ShowdownRule:
    ties: Ties
    top_card_pays: TopCardPays
    two_fools: TwoFools
    all_out: AllOut


@dataclass(frozen=True)
class BuyBackRule:
    who: MayReturn
    open_while: ReturnWhile
    price: Price
    first_price: int  # in stakes
    shared_fee: bool


@dataclass(frozen=True)
class Words:
    """What the table says for the moves `sto` and `passo`."""

    sto: str = "Sto"
    passo: str = "Passo"
    sto_in_full: str = "Sto bene"


@dataclass(frozen=True, eq=False)
class Variant:
    """One revision of one data file. The loader makes each only once."""

    name: str
    revision: int
    title: Translated
    about: Translated
    note: Translated  # a custom that only the guide tells of
    pack_title: Translated
    clockwise: bool  # which changes only how the table is drawn
    players: range
    sides: int  # in a trick game, which has no exchange; otherwise 0
    words: Words
    place: int  # in the order in which variants are offered
    offered: bool  # otherwise it is played only by stored games, and by programs that name it
    house_rules: Mapping[str, tuple[Option, ...]]  # the first value of each is its default
    pack: Pack = field(repr=False)  # before any house rule
    demo: str = field(repr=False)  # a game's moves, with a line for each hand
    data: Mapping[str, Any] = field(repr=False)

    @property
    def edition(self) -> str:
        """The name, with the revision if it is not the first."""
        return self.name if self.revision == 1 else f"{self.name}.{self.revision}"


@dataclass(frozen=True)
class Rules:
    variant: Variant
    options: Mapping[str, Option]
    # The rest follows from those two.
    pack: Pack = field(compare=False, repr=False)
    counters: int
    dealt_from: str | None  # the top or the bottom, which only the guide needs
    pack_card: PackCard
    lone_showdown: bool  # a player who is left alone in mid-hand still faces it
    adjust_is_a_fine: bool  # and so a misdeal takes it back; otherwise it is a correction
    winner_deals: bool  # first, in the next game
    showdown: ShowdownRule
    buy_back: BuyBackRule
    # If the last two may agree to divide the pool: the lowest card that the non-dealer may keep.
    agreement_keeps: str | None

    @property
    def changed_options(self) -> dict[str, Option]:
        defaults = self.variant.house_rules
        return {name: value for name, value in self.options.items() if value != defaults[name][0]}
