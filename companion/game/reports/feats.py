"""What people brag about, for the season's statistics."""

from collections.abc import Iterator

from companion.game.cards import Pack
from companion.game.state import PACK, Result


def feats(result: Result, pack: Pack) -> Iterator[tuple[int, str]]:
    """Each as a seat, and the feat's name in the pack's data."""
    deeds = [(seat, card, "held") for seat, card in result.cards.items()]
    for fine in (told.details for told in result.fines if told.kind in ("fine", "fine-many")):
        card = pack.card(fine["card"])
        deeds += [(fine["other"], card, "fined"), (fine["seat"], card, "fined-another")]
    for seat, card, deed in deeds:
        if seat != PACK and deed in card.feats:
            yield seat, card.feats[deed]
