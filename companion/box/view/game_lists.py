"""Choosing a game: first the cards that the table has, and then one of that pack's games."""

from functools import cache

from companion.box.view.choices import Choice
from companion.game.rules import Variant
from companion.game.variants.loader import offered_variants


@cache
def games_by_pack() -> tuple[tuple[Variant, ...], ...]:
    packs: dict[str, list[Variant]] = {}
    for variant in offered_variants():
        packs.setdefault(variant.pack.name, []).append(variant)
    return tuple(map(tuple, packs.values()))


def pack_choice(chosen: Variant, back: Choice | None) -> Choice:
    """Each pack is its number in the list, from 1."""
    packs = games_by_pack()
    index = [games[0].pack.name for games in packs].index(chosen.pack.name)
    return Choice("pack", tuple(range(1, len(packs) + 1)), index, opened=True, back=back)


def variant_choice(chosen: Variant, pack: Choice) -> Choice:
    games = games_of(pack)
    index = games.index(chosen) if chosen in games else 0
    return Choice("variant", tuple(range(1, len(games) + 1)), index, opened=True, back=pack)


def games_of(pack: Choice) -> tuple[Variant, ...]:
    return games_by_pack()[pack.index or 0]


def pointed_variant(choice: Choice) -> Variant:
    """In the list of packs, that pack's first game."""
    if choice.what == "variant" and choice.back:
        return games_of(choice.back)[choice.index or 0]
    return games_of(choice)[0]
