"""Players with a real, shuffled pack, who tell the companion only what is said and shown.

They move their own cards and count their own counters by the written rules, and share no code
with the rules under test.
"""

import random
from collections import Counter
from dataclasses import dataclass

from companion.game.buy_back import offers
from companion.game.state import Phase
from tests.support.games import Evening

LADDER = "Fool Lion Mask Pail 0 I II III IIII V VI VII VIII VIIII X XI XII XIII XIIII XV".split()  # noqa: SIM905
HIGH = TAVERN, CAT, HORSE, HUNTER, CUCKOO = LADDER[-5:]
BUYS_BACK = 0.3  # the chance that someone who may, does


@dataclass(frozen=True)
class Hand:
    fines: list[tuple[int, str]]  # each seat that paid one, with the card that it had asked for
    losers: tuple[int, ...]
    counters: list[int]
    returning: list[int]
    next_dealer: int


def played_hands(size, seed):
    """What each hand of a game of Campli cost whom."""
    rng, evening = random.Random(seed), Evening(size, variant="campli")
    while evening.game.phase is not Phase.OVER and not evening.game.awaits_sweep:
        CardTable(evening, rng).play_a_hand()
        result, counters = evening.game.result, list(evening.game.counters)
        fines = [(f.details["other"], f.details["card"]) for f in result.fines if f.kind == "fine"]
        returning = [seat for seat in offers(evening.game) if rng.random() < BUYS_BACK]
        evening.say(*(f"buyback {seat}" for seat in returning))
        yield Hand(fines, result.losers, counters, returning, evening.game.hand.dealer)


class CardTable:
    def __init__(self, evening, rng):
        self.evening, self.rng = evening, rng
        self.variant = evening.game.rules.variant.name
        self.counters = dict(enumerate(evening.counters, 1))
        self.shown, self.held = set(), {}  # the cards that the companion knows of, and every card

    def play_a_hand(self):
        game = self.evening.game
        self.pack = [(token, copy) for token in LADDER for copy in (1, 2)]
        self.rng.shuffle(self.pack)
        seats = [*game.seats[game.hand.dealer :], *game.seats[: game.hand.dealer]]
        self.order = [seat for seat in seats if self.counters[seat]]
        self.held = {seat: self.pack.pop() for seat in self.order}
        self.shown, self.bought, self.covers, self.run = set(), set(), {}, []
        speaker = self.order[0]
        while speaker and len(self.still_in) > 1:
            speaker = self._speak(speaker)
        if len(self.still_in) > 1 or self.variant == "campli":
            self._showdown()

    @property
    def still_in(self):
        return [seat for seat in self.order if self.counters[seat]]

    def _say(self, move, by=None):
        assert by is None or self.evening.game.turn == by
        self.evening.say(move)

    def _speak(self, seat):
        """Returns who speaks next."""
        if self.rng.random() < 0.35 or self.held[seat] in self.shown:
            self._say("sto", by=seat)
            self.run = []
            return self._after(seat)
        self._say("passo", by=seat)
        return self._ask(seat, self._after(seat))

    def _ask(self, asker, holder):
        if holder is None:
            return self._ask_the_pack(asker)
        token = self.held[holder][0]
        if token not in HIGH:
            return self._pass_on(asker, holder)
        self._show(holder)
        if token == HORSE:
            return self._ask(asker, self._after(holder))
        if token == TAVERN and self.rng.random() < 0.4:
            self._say("give")
            self.bought.add(self.held[holder])
            self._pass_on(asker, holder)
            self.run = [] if self.variant == "basic" else self.run
            return holder
        if token == TAVERN and self.variant == "campli" and self.rng.random() < 0.7:
            self._say("cover")
            self.covers[asker] = holder
        if token == TAVERN and self.variant == "lu-stu":
            self.covers[asker] = holder
        self._pay_for(token, asker)
        self.run = []
        return self._after(holder)

    def _ask_the_pack(self, asker):
        card = self.pack.pop()
        if self.variant != "basic" or card[0] not in HIGH:
            self.held[asker] = card
            return self._say("sto") if self.variant == "basic" else None
        self._say(f"block {card[0]}")
        return self._ask_the_pack(asker) if card[0] == HORSE else self._pay_for(card[0], asker)

    def _pay_for(self, token, asker):
        self.counters[asker] -= token in (HUNTER, CAT)
        if token != CAT or (self.variant == "lu-stu" and not self.counters[asker]):
            return
        for earlier in reversed(self.run):
            self._swap(asker, earlier)
            asker = earlier
        if self.variant == "lu-stu":
            self._run_back(asker)

    def _run_back(self, has_it):
        for holder in reversed(self.still_in[: self.still_in.index(has_it)]):
            card = self.held[holder]
            if card[0] not in HIGH or card in self.bought:
                if card not in self.shown:
                    self._say(self.rng.choice(["sto", "passo"]), by=holder)
                self._swap(has_it, holder)
                has_it = holder
                continue
            if card not in self.shown:
                self._show(holder)
            if card[0] != HORSE:
                self.counters[has_it] -= card[0] in (HUNTER, CAT)
                return

    def _showdown(self):
        unknown = [seat for seat in self.still_in if self.held[seat] not in self.shown]
        if unknown:
            self._say("show " + " ".join(f"{seat}={self.held[seat][0]}" for seat in unknown))
        tokens = {seat: self.held[seat][0] for seat in self.still_in}
        scored = self.evening.game.result.cards
        assert {seat: scored[seat].token for seat in tokens} == tokens
        after = Counter(self.counters)
        after.update(self._changes(tokens))
        if any(after.values()):
            self.counters = dict(after)
        elif self.variant != "basic":
            self.counters = dict.fromkeys(self.counters, self.evening.game.rules.counters)

    def _changes(self, tokens):
        fools = [seat for seat, token in tokens.items() if token == "Fool"]
        others = [token for token in tokens.values() if token != "Fool"]
        lowest = min(others, key=LADDER.index, default=None)
        losers = [seat for seat, token in tokens.items() if token == lowest]
        changes = Counter()
        if self.variant == "lu-stu":
            losers = (losers or fools)[:1]
            changes.update(dict.fromkeys(fools, 1 if len(fools) == 2 else -1))
        elif fools and lowest in (None, CUCKOO):
            losers = fools
        elif lowest == CUCKOO and self.variant == "campli":
            losers = []
        elif len(fools) == 1:
            losers += fools
        changes.subtract(
            self.covers.get(seat, seat) if tokens[seat] == "0" else seat for seat in losers
        )
        return changes

    def _show(self, holder):
        self.shown.add(self.held[holder])
        self._say(f"block {self.held[holder][0]}", by=holder)

    def _pass_on(self, asker, holder):
        self._swap(asker, holder)
        self.run.append(asker)
        return holder

    def _swap(self, one, other):
        self.held[one], self.held[other] = self.held[other], self.held[one]

    def _after(self, seat):
        return next((s for s in self.order[self.order.index(seat) + 1 :] if self.counters[s]), None)
