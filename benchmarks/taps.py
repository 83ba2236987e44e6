"""Presses and taps for each hand, in games of eight that are played out with a shuffled pack.

Here the buttons enter every word. `gestures.py` measures a table that enters none.
"""

import random
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from benchmarks.figures import Figure
from companion.game.state import PACK, Phase
from tests.support.games import Evening, rules_of

GAMES = 300
TAVERN, CAT, HUNTER, FOOL = map(rules_of().pack.card, ("XI", "XII", "XIIII", "Fool"))
KEEPS_FROM = rules_of().pack.card("VI")  # a player passes anything lower


def measure(folder: Path) -> Iterator[Figure]:
    rng, counts, hands = random.Random(0), Counter(), 0
    for _ in range(GAMES):
        evening = Evening(8)
        while evening.game.phase is not Phase.OVER:
            counts.update(_play_a_hand(rng, evening))
            hands += 1
    for way, count in counts.items():
        yield Figure(f"For each hand: {way}", count / hands, "")
    yield Figure("Hands in a game of eight", hands / GAMES, "")


def _play_a_hand(rng: random.Random, evening: Evening) -> dict[str, float]:
    game = evening.game
    pack = rng.sample(game.pack.cards * 2, 40)
    held, number = {seat: pack.pop() for seat in game.still_in}, game.hand.number
    order = [seat for seat in game.round_after(game.hand.dealer) if seat in held]
    words, cards_shown, fined = 0, [], []

    def under_way(phase: Phase) -> bool:
        return evening.game.phase is phase and evening.game.hand.number == number

    while under_way(Phase.EXCHANGE):
        words, ask, turn = words + 1, evening.game.hand.ask, evening.game.turn
        card = ask and (pack.pop() if ask.holder == PACK else held[ask.holder])
        if ask and card >= TAVERN:
            cards_shown.append(card)
            fined += [ask.asker] * (card in (CAT, HUNTER))
            for later, earlier in pairwise(reversed(evening.game.hand.run * (card is CAT))):
                held[later], held[earlier] = held[earlier], held[later]
            evening.say(f"block {card.token}")
            continue
        if ask:
            held[ask.holder], held[ask.asker] = held[ask.asker], card
        evening.say("sto" if evening.game.asking_the_pack or held[turn] >= KEEPS_FROM else "passo")

    unknown, low, steps = [], [], 0
    if under_way(Phase.SHOWDOWN):
        still_in = [seat for seat in order if evening.game.is_in(seat)]
        unknown = [seat for seat in still_in if seat not in evening.game.hand.cards]
        lowest = min((held[s] for s in still_in if held[s] is not FOOL), default=FOOL)
        low = [seat for seat in unknown if held[seat] <= lowest]
        losers = evening.say(
            "show " + " ".join(f"{s}={held[s].token}" for s in unknown)
        ).game.result.losers
        # A sweep to each who pays, Sto to mark if there are several, and a hold.
        steps = len(losers) + len(losers) * (len(losers) > 1) + 1
    scoring = 2 * len(low) + (
        0 < len(unknown) > len(low)
    )  # a seat and a card each, then "the rest"
    by_menu = sum(card.rank - TAVERN.rank + 1 for card in cards_shown)  # a hold and steps, then Sto
    return {
        "presses, eight buttons": words + steps,
        "presses, three buttons": words + by_menu + steps,
        "taps, one scorer": words + scoring,
        "taps, one scorer, cards but no words": 2 * len(fined) + scoring,
        "taps, each player on their own phone": (words + len(unknown)) / len(order),
    }
