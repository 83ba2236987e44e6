"""Who pays in one showdown, and why."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from companion.game.cards import Card
from companion.game.facts import Fact, fact
from companion.game.rules import Rules, Ties, TopCardPays, TwoFools
from companion.game.state import Ask

Cards = Mapping[int, Card]  # by seat, in the order of play


@dataclass(frozen=True)
class Verdict:
    losers: tuple[int, ...]
    reasons: tuple[Fact, ...]
    gainers: tuple[int, ...] = ()
    cost: int = 1  # to each loser

    def __add__(self, other: "Verdict") -> "Verdict":
        losers = tuple(sorted({*self.losers, *other.losers}))
        return Verdict(losers, self.reasons + other.reasons, self.gainers + other.gainers)


def judge(cards: Cards, rules: Rules, covers: Sequence[Ask] = (), unseen: int = 0) -> Verdict:
    """`unseen` counts the players whose cards are only known to be higher."""
    fools = [seat for seat, card in cards.items() if card.wild]
    lowest = min((card for card in cards.values() if not card.wild), default=None)
    everyone_ties = not unseen and set(cards.values()) == {lowest}
    if lowest and everyone_ties and rules.showdown.ties is Ties.ALL_UNLESS_EVERYONE:
        return Verdict((), (fact("all-equal", card=lowest.token),))
    if len(fools) == 2:
        return _with_two_fools(cards, rules, covers, fools, lowest)
    if fools and lowest:
        return _with_one_fool(cards, rules, covers, fools[0], lowest)
    return _lowest_pays(cards, rules, covers, lowest or cards[fools[0]])


def _lowest_pays(cards: Cards, rules: Rules, covers: Sequence[Ask], lowest: Card) -> Verdict:
    holders = [seat for seat, card in cards.items() if card == lowest]
    if lowest == rules.pack.cards[0] and rules.showdown.top_card_pays is TopCardPays.NEVER:
        return Verdict((), (fact("never-pays", card=lowest.token),))
    spared = holders[1:] if rules.showdown.ties is Ties.EARLIEST else []
    losing = sorted(set(holders) - set(spared))
    taverns = {
        ask.asker: ask.holder
        for ask in covers
        if ask.holder in cards and cards[ask.holder].covers == lowest.token
    }
    own = [seat for seat in losing if seat not in taverns]
    reasons = [fact("lowest", seats=own, card=lowest.token, count=len(own))] if own else []
    for seat in (seat for seat in losing if seat in taverns):
        by = cards[taverns[seat]].token
        reasons.append(
            fact("tavern-pays", seat=taverns[seat], other=seat, card=lowest.token, by=by)
        )
    if spared:
        reasons.append(fact("later-spared", seats=spared, count=len(spared)))
    if lowest.costs > 1:
        reasons.append(fact("costs-more", card=lowest.token, count=lowest.costs))
    payers = sorted({taverns.get(seat, seat) for seat in losing})
    return Verdict(tuple(payers), tuple(reasons), cost=lowest.costs)


def _with_one_fool(
    cards: Cards, rules: Rules, covers: Sequence[Ask], fool: int, lowest: Card
) -> Verdict:
    by = cards[fool].token
    if lowest == rules.pack.cards[0] and rules.showdown.top_card_pays is not TopCardPays.ALWAYS:
        return Verdict((fool,), (fact("fool-alone", seat=fool, card=lowest.token, by=by),))
    holders = [seat for seat, card in cards.items() if card == lowest]
    partner = holders[0] if rules.showdown.ties is Ties.EARLIEST else min(holders)
    reason = fact("fool-as-lowest", seat=fool, other=partner, card=lowest.token, by=by)
    return _lowest_pays(cards, rules, covers, lowest) + Verdict((fool,), (reason,))


def _with_two_fools(
    cards: Cards, rules: Rules, covers: Sequence[Ask], fools: list[int], lowest: Card | None
) -> Verdict:
    rule, both, by = rules.showdown.two_fools, sorted(fools), cards[fools[0]].token
    if rule is TwoFools.SECOND_HIGHEST:
        if lowest is None or lowest == rules.pack.cards[0]:
            return Verdict(tuple(both), (fact("fools-lowest", seats=both, by=by),))
        safe = Verdict((), (fact("fools-safe", seats=both, by=by),))
        return _lowest_pays(cards, rules, covers, lowest) + safe
    if rule is TwoFools.BOTH_PAY_ALONE:
        return Verdict(tuple(both), (fact("fools-pay-alone", seats=both, by=by),))
    if rule is TwoFools.BOTH_PAY_TOO:
        pair = Verdict(tuple(both), (fact("fools-pay-too", seats=both, by=by),))
        return (
            _lowest_pays(cards, rules, covers, lowest) + pair
            if lowest and lowest != rules.pack.cards[0]
            else pair
        )
    gain = Verdict((), (fact("fools-gain", seats=both, by=by),), tuple(both))
    if lowest:
        return _lowest_pays(cards, rules, covers, lowest) + gain
    if rule is TwoFools.GAIN_BUT_SOMEONE_PAYS:
        return gain + Verdict((fools[0],), (fact("earlier-fool-pays", seat=fools[0]),))
    return gain
