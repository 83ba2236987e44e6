"""The guided game's hands. Each is stacked so that the learner meets one thing."""

from dataclasses import dataclass
from enum import StrEnum

from companion.game.cards import TAVERNS, Card, Effect
from companion.game.reports.guide import about_buying_back, about_card
from companion.game.rules import Rules

LEARNER = 1  # the seat
_PLAIN_CARDS = 5  # that a hand may need, all different: one for each seat, and one from the pack


class Topic(StrEnum):
    FIRST = "first"  # plain cards only
    ASK = "ask"  # the learner's neighbour holds the special card
    PASS_ON = "pass-on"  # it is one seat further, so a run of swaps reaches it
    HOLD = "hold"  # the learner holds it, and is asked
    SHOWDOWN = "showdown"  # the learner is dealt a card that is special only at the showdown
    TIE = "tie"  # the learner and one other hold the lowest card, which may be a picture
    BUY_BACK = "buy-back"  # everyone has one counter, so the loser goes out, and returns
    LAST = "last"  # the learner deals, and the last two have one counter each


@dataclass(frozen=True)
class Deal:
    topic: Topic
    special: Card | None
    dealer: int
    cards: tuple[Card, ...]  # by seat
    from_pack: Card
    others_pass_below: Card


def has_lesson(rules: Rules) -> bool:
    """A trick game has no exchange to teach."""
    return not rules.variant.sides


def deals(rules: Rules) -> list[Deal]:
    plain = [card for card in reversed(rules.pack.printed) if not about_card(card, rules)]
    return [
        _stacked(topic, special, plain, number, rules)
        for number, (topic, special) in enumerate(_topics(rules))
    ]


def forms_of(card: Card, rules: Rules) -> list[Card]:
    """The card as it is dealt, and then as it is once swapped, if that is different."""
    return [form for form in rules.pack.cards if form.copy_of == card.copy_of]


def _topics(rules: Rules) -> list[tuple[Topic, Card | None]]:
    *lower, highest = rules.pack.blockers
    topics: list[tuple[Topic, Card | None]] = [(Topic.FIRST, None)]
    topics += [(_best_way_to_meet(card), card) for card in lower or [highest]]
    topics.append((Topic.HOLD, highest))
    topics += [
        (Topic.SHOWDOWN, card)
        for card in rules.pack.printed
        if not card.effect and about_card(card, rules)
    ]
    topics.append((Topic.TIE, None))
    if about_buying_back(rules):
        topics.append((Topic.BUY_BACK, None))
    return [*topics, (Topic.LAST, None)]


def _best_way_to_meet(card: Card) -> Topic:
    if card.effect in TAVERNS:
        return Topic.HOLD  # its holder has a choice to make
    moves_no_card = card.effect in (Effect.STOP, Effect.SKIP, Effect.END)
    return Topic.ASK if moves_no_card else Topic.PASS_ON


def _stacked(
    topic: Topic, special: Card | None, plain: list[Card], number: int, rules: Rules
) -> Deal:
    numerals = [card for card in plain if card.number]  # a newcomer can tell which are low
    usual = numerals if len(numerals) >= _PLAIN_CARDS else plain
    half = len(usual) // 2
    lowest, low = _some(usual[:half], 2, number)
    fair, good, best = _some(usual[half:], 3, number)
    if topic is Topic.TIE:
        return Deal(topic, None, 4, (plain[0], fair, plain[0], good), low, rules.pack.cards[-1])
    if topic is Topic.LAST:
        return Deal(topic, None, LEARNER, (lowest, fair), best, fair)
    if special is None:
        return Deal(topic, None, 4, (lowest, fair, good, best), low, fair)
    if topic is Topic.ASK:
        return Deal(topic, special, 4, (lowest, special, good, fair), low, fair)
    if topic is Topic.PASS_ON:
        return Deal(topic, special, 3, (lowest, low, special, fair), good, fair)
    if topic is Topic.HOLD:
        askers = rules.pack.card(special.covers) if special.covers else lowest
        return Deal(topic, special, 3, (special, fair, good, askers), low, fair)
    # Nobody else passes, so the card cannot end up in the pack.
    return Deal(topic, special, 4, (special, good, fair, best), low, rules.pack.cards[-1])


def _some(cards: list[Card], count: int, number: int) -> list[Card]:
    """Different cards from hand to hand, from the lowest up."""
    return sorted(cards[(number + step) % len(cards)] for step in range(count))
