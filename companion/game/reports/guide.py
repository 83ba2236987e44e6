"""The rules in force as facts, which the page's guide and the printed sign put into words."""

import re
from fractions import Fraction
from math import comb

from companion.game.cards import Card, Effect, Pack
from companion.game.facts import Fact, fact
from companion.game.rules import MayReturn, Rules, TopCardPays, Variant
from companion.game.score_sheet import in_halves


def how_to_play(rules: Rules) -> list[list[Fact]]:
    """A paragraph each for the aim, the deal, the exchange, the showdown and the ending."""
    variant = rules.variant
    if variant.sides:
        return [[fact(f"sides.{topic}")] for topic in ("aim", "tricks", "points")]
    deal = [fact("draw"), *[fact(f"dealt-from.{rules.dealt_from}")] * bool(rules.dealt_from)]
    deal += [fact("winner-deals")] * rules.winner_deals
    exchange = [
        fact(
            "turn-left" if variant.clockwise else "turn",
            sto=variant.words.sto.lower(),
            passo=variant.words.passo.lower(),
        ),
        fact(f"pack-card.{rules.pack_card}"),
    ]
    showdown = [*about_ties(rules), fact(f"all-out.{rules.showdown.all_out}")]
    showdown += [fact("lone-showdown")] * rules.lone_showdown
    return [told for told in ([fact("aim")], deal, exchange, showdown, _ending(rules)) if told]


def about_card(card: Card, rules: Rules) -> list[Fact]:
    """What it does when it is asked for, and at the showdown."""
    if rules.variant.sides:
        return [fact("sides.card", points=in_halves(card.half_points), count=card.recount)]
    told = [fact("costs", count=card.costs)] * (card.costs > 1)
    if card.effect:
        told.append(fact(f"effect.{card.effect}", card=card.token, by=card.covers))
    if card.effect is Effect.PERSUADE and card.covers:
        told.append(fact("covers", by=card.covers))
    if card.fine:
        told.insert(0, fact("fine", count=card.fine))
    if card == rules.pack.cards[0] and rules.showdown.top_card_pays is TopCardPays.NEVER:
        told.append(fact("never-pays"))
    if card.wild:
        told += [fact("one-fool"), fact(f"two-fools.{rules.showdown.two_fools}")][: card.copies]
    return told


def about_ties(rules: Rules) -> list[Fact]:
    return [fact(f"ties.{rules.showdown.ties}")]


def about_buying_back(rules: Rules) -> list[Fact]:
    rule = rules.buy_back
    if rule.who is MayReturn.NOBODY:
        return []
    price = fact(f"price.{rule.price}", count=rule.first_price)
    return [fact(f"who.{rule.who}"), fact(f"while.{rule.open_while}"), price]


def rank_label(card: Card, variant: Variant) -> str | None:
    """The rank for a picture card's corner: its Roman numeral, if it has one.

    Any other counts on from the plain numerals, so an Italian King is 10 and an Ace is 1.
    """
    if re.fullmatch("[IVX]+", card.token):
        return card.token
    if card.wild or variant.sides:
        return None
    numeral = next(other for other in variant.pack.cards if other.number)
    return str(card.rank - numeral.rank + (numeral.number or 0)).replace("-", "−")


def ranks(rules: Rules) -> list[list[Card]]:
    """From the highest, with the plain numerals together."""
    if rules.variant.sides:
        return [[card] for card in sorted(rules.pack.cards, key=_place_in_tricks, reverse=True)]
    groups: list[list[Card]] = []
    for card in rules.pack.cards:
        if groups and card.number is not None and groups[-1][-1].number is not None:
            groups[-1].append(card)
        else:
            groups.append([card])
    return groups


def _place_in_tricks(card: Card) -> tuple[bool, int, int]:
    """The pictures are a suit apart, and rank by what they count in a recount."""
    is_picture = card.number is None
    return is_picture, card.recount * is_picture, card.rank


def _ending(rules: Rules) -> list[Fact]:
    if told := about_buying_back(rules):
        told += [fact("shared-fee")] * rules.buy_back.shared_fee
    if rules.agreement_keeps:
        told.append(fact("agreement", card=rules.agreement_keeps))
    return told


def chance_of_lowest(card: Card, pack: Pack, players: int) -> Fraction:
    """For the holder of `card`, before any swap, the chance that nobody was dealt a lower one.

    A tie counts as lowest. A Fool has no rank, so it is never the lower card. Its own chance is
    that of being the only Fool dealt, since one alone counts as the lowest card.
    """
    if card.wild:
        spoilers = card.copies - 1
    else:
        spoilers = sum(other.copies for other in pack.printed if other < card and not other.wild)
    others = sum(other.copies for other in pack.printed) - 1
    return Fraction(comb(others - spoilers, players - 1), comb(others, players - 1))
