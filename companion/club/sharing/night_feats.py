"""What stood out in a night, from who paid and who finished where. No card need be entered."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile
from sqlite3 import Connection
from typing import NamedTuple

from companion.club import history
from companion.club.history import PastGame
from companion.store.stored_games import stored_game

# The least that is worth telling, in hands or in games. The rarer feats come first.
_LEAST = {"unscathed": 4, "winning-run": 3, "last-counter": 2, "run-unpaid": 5, "runner-up": 3}
_MOST_FEATS = 4
_MOST_SHARING = 2

_Score = tuple[str, str, int]  # a kind of feat, a player, and their count


@dataclass(frozen=True)
class Feat:
    kind: str
    players: list[str]
    count: int


class _Hand(NamedTuple):
    """One seat's part in it."""

    shown: bool  # it was in the showdown
    paid: bool
    before: int  # counters
    after: int


_Hands = Mapping[int, Sequence[_Hand]]  # by entrant


def feats_of(db: Connection, games: Sequence[PastGame]) -> list[Feat]:
    """The night's best of each kind, unless it is slight or too many share it."""
    played = [(game, _hands(db, game)) for game in games]
    scores = [*_runs_unpaid(played), *_by_places(games)]
    scores += [score for game, hands in played for score in _manner_of_winning(game, hands)]
    found = {}
    for kind, least in _LEAST.items():
        best = max((count for of, _, count in scores if of == kind), default=0)
        holders = dict.fromkeys(who for of, who, count in scores if (of, count) == (kind, best))
        if best >= least and len(holders) <= _MOST_SHARING:
            found[kind] = Feat(kind, list(holders), best)
    run, unscathed = found.get("run-unpaid"), found.get("unscathed")
    if run and unscathed and run.players == unscathed.players:  # it would say the same twice
        del found["run-unpaid"]
    return list(found.values())[:_MOST_FEATS]


def _hands(db: Connection, game: PastGame) -> _Hands:
    """None of a game with one counter each, in which not to pay is merely to be still in."""
    stored = stored_game(db, game.id) if game.hands and not game.void else None
    if stored is None or (first := stored.setup.rules.counters) == 1:
        return {}
    found: dict[int, list[_Hand]] = {}
    for number, hand in enumerate(history.hands_of(db, game.id)):
        # In a card's fine, `seat` showed the card and `other` paid.
        fined = [fine.get("other", fine.get("seat")) for fine in hand["fines"]]
        for seat, entrant in enumerate(hand["entrants"], 1):
            own, after = found.setdefault(entrant, []), hand["counters"][seat - 1]
            before = own[-1].after if own else 0 if number else first
            # A fine between two hands is in neither's list, and shows only in the counters.
            paid = seat in hand["losers"] or seat in fined or after < before
            own.append(_Hand(seat in hand["players"], paid, before, after))
    return found


def _runs_unpaid(played: Sequence[tuple[PastGame, _Hands]]) -> Iterator[_Score]:
    """A winner's run goes on into their next game. One whose hands are not known ends it."""
    runs = Counter[str]()
    for game, hands in played:
        for seat in sorted(game.seats, key=lambda one: one.entrant):
            for hand in hands.get(seat.entrant, ()):
                runs[seat.player] = 0 if hand.paid else runs[seat.player] + hand.shown
                yield "run-unpaid", seat.player, runs[seat.player]
            if not hands or not seat.winner or game.awarded:
                runs[seat.player] = 0


def _manner_of_winning(game: PastGame, hands: _Hands) -> Iterator[_Score]:
    """Only of one who was left alone by the last hand, and not by the host or by others leaving."""
    left_in = [entrant for entrant, own in hands.items() if own[-1].after]
    if len(left_in) != 1 or [seat.entrant for seat in game.winners] != left_in:
        return
    player, own = game.winners[0].player, hands[left_in[0]]
    if own[0].before and all(hand.before and not hand.paid for hand in own):
        yield "unscathed", player, len(own)
    held = takewhile(lambda hand: hand.before == hand.after == 1, reversed(own))
    yield "last-counter", player, len(list(held))


def _by_places(games: Sequence[PastGame]) -> Iterator[_Score]:
    runs, seconds, have_won = Counter[str](), Counter[str](), set[str]()
    for game in (game for game in games if game.winners):
        winners = {seat.player for seat in game.winners}
        have_won |= winners
        for player in dict.fromkeys(seat.player for seat in game.seats):
            runs[player] = runs[player] + 1 if player in winners else 0
            yield "winning-run", player, runs[player]
        second = [seat.player for seat in game.seats if seat.place == 2]
        if len(second) == 1 and len(game.seats) > 2:
            seconds[second[0]] += 1
    yield from (("runner-up", who, n) for who, n in seconds.items() if who not in have_won)
