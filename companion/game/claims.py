"""Who is known to hold each card, and whether the pack could have dealt that."""

from collections.abc import Mapping, Sequence

from companion.common.errors import Illegal
from companion.game.cards import Card, Pack
from companion.game.state import PACK


def claims(cards: Mapping[int, Card], aside: Sequence[Card] = ()) -> dict[Card, list[int]]:
    holders: dict[Card, list[int]] = {}
    for seat, card in [*cards.items(), *((PACK, card) for card in aside)]:
        holders.setdefault(card, []).append(seat)
    return holders


def with_entries(
    pack: Pack,
    known: Mapping[int, Card],
    entries: Sequence[tuple[int, Card]],
    aside: Sequence[Card] = (),
) -> dict[int, Card]:
    """The known cards after `entries`, each of which replaces its seat's earlier one."""
    entered = dict(entries)
    cards = {seat: card for seat, card in known.items() if seat not in entered}
    for seat, card in entered.items():
        check_available(pack, card, cards, aside)
        cards[seat] = card
    return cards


def check_available(
    pack: Pack, card: Card, known: Mapping[int, Card], aside: Sequence[Card]
) -> None:
    if card not in pack.cards:
        raise Illegal("not-in-pack", card=card.token)
    holders = claims(known, aside).get(card, [])
    if len(holders) >= pack.copies:
        raise Illegal("card-exhausted", card=card.token, seats=holders)
