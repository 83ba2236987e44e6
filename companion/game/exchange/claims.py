"""Who is known to hold each card, and whether the pack could have dealt that."""

from collections.abc import Mapping, Sequence

from companion.common.errors import Illegal
from companion.game.cards import Card, Pack
from companion.game.moves import UNKNOWN, Entries
from companion.game.state import PACK


def claims(cards: Mapping[int, Card], aside: Sequence[Card] = ()) -> dict[str, list[int]]:
    """By the token of the printed card."""
    holders: dict[str, list[int]] = {}
    for seat, card in [*cards.items(), *((PACK, card) for card in aside)]:
        holders.setdefault(card.copy_of, []).append(seat)
    return holders


def with_entries(
    pack: Pack, known: Mapping[int, Card], entries: Entries, aside: Sequence[Card] = ()
) -> dict[int, Card]:
    """The known cards after `entries`, each of which replaces its seat's earlier one."""
    entered = dict(entries)
    cards = {seat: card for seat, card in known.items() if seat not in entered}
    for seat, token in entered.items():
        if token == UNKNOWN:
            continue
        card = pack.card(token)
        check_available(card, cards, aside)
        cards[seat] = card
    return cards


def check_available(card: Card, known: Mapping[int, Card], aside: Sequence[Card]) -> None:
    holders = claims(known, aside).get(card.copy_of, [])
    if len(holders) >= card.copies:
        raise Illegal("card-exhausted", card=card.token, seats=holders, count=card.copies)
