"""Who paid, and the cards: reports that several people may send at the same moment."""

from contextlib import suppress
from dataclasses import replace

from companion.common.errors import Illegal
from companion.game.moves import Move
from companion.game.state import Game
from companion.store.database import transaction
from companion.table.commands import Change, Conflict, Request
from companion.table.duplicate_moves import counters_lost, move_digest
from companion.table.permissions import NotYours, check_may_act, only_seat
from companion.table.showdown import Showdown
from companion.table.snapshot import Snapshot

# These mean something only for those to whom the hand was dealt.
_OF_THE_DEAL = ("sto", "passo", "block", "give", "cover", "turn", "showdown", "show")


def report_losers(change: Change, hand: int, seats: tuple[int, ...]) -> Snapshot:
    """Those seats lost that hand. The first report scores it, and any later one joins it."""
    now, source = change.now, change.request.source
    lose, showdown = Move("lose", seats), now.showdown
    asked = f"{lose} in {hand}"
    if change.is_retry(asked):
        return now
    game = change.game_in_play()
    for seat in seats:
        game.check_seat(seat)
    if (own := only_seat(now, source)) and seats != (own,):
        raise NotYours("not-your-seat", seat=seats[0])
    if showdown and hand == showdown.result.hand:
        return _join(change, showdown, seats, asked)
    if hand != game.hand.number:
        raise Conflict("stale")
    return change.save(now.with_implied(lose, always=True), asked).opened(change.at)


def close_showdown(change: Change, hand: int) -> Snapshot:
    now = change.now
    check_may_act(now, change.request.source)
    is_that_one = now.showdown is not None and now.showdown.result.hand == hand
    return replace(now, opening=None) if is_that_one else now


def enter_card(change: Change, move: Move, replaces: str | None) -> Snapshot:
    """A `show` of one card, which never overwrites a card that its sender has not seen."""
    now, seen, asked = change.now, change.request.seen, move_digest(move)
    if change.is_retry(asked):
        return now
    check_may_act(now, change.request.source)
    if seen is None or not now.is_current_for(move, seen):
        raise Conflict("stale")
    seat, token = move.entries[0]
    held = now.game.hand.cards.get(seat) if now.game else None
    if held and held.token not in (replaces, token):
        raise Conflict("card-entered", seat=seat, card=held.token)
    asks_the_pack = now.game is not None and now.game.asking_the_pack
    return change.play(now.with_implied(move, always=not asks_the_pack), asked)


def _join(change: Change, showdown: Showdown, seats: tuple[int, ...], asked: str) -> Snapshot:
    """Takes the showdown back and scores it again, so that it stays one step for undo."""
    was, more = change.now, tuple(seat for seat in seats if not showdown.has_paid(seat))
    if not more:
        raise Conflict("has-paid", seat=seats[0])
    if not showdown.was_named:
        raise Conflict("scored-by-cards")
    for seat in more:
        if seat not in showdown.result.players:
            raise Illegal("seat-is-out", seat=seat)
    unasked = replace(change, request=Request(change.request.source))
    with transaction(change.db):
        now = unasked.save((Move("undo"),) * (1 + len(showdown.since)))
        now = replace(change, now=now).save(showdown.with_losers(more), asked)
        now = _play_again(replace(unasked, now=now), showdown, was.player_ids)
        if was.open_showdown(change.at) is None:  # until then, a win is not final
            change.note_result_taken_back(now)
    return replace(now, opening=was.opening)


def _play_again(change: Change, showdown: Showdown, player_ids: tuple[str, ...]) -> Snapshot:
    """The moves since. If other players are in, all that stands of the words is what they cost."""
    now, before = change.now, showdown.step.game
    same_players = now.game is not None and now.game.still_in == before.still_in
    for step in showdown.since:
        is_void = not same_players and step.moves[-1].verb in _OF_THE_DEAL
        # Such as a sweep, if everyone has now returned free.
        with suppress(Illegal):
            if moves := _fines_between(before, step.game) if is_void else step.moves:
                latecomer = player_ids[len(step.game.seats) - 1]
                now = replace(change, now=now).save(moves, latecomer=latecomer)
        before = step.game
    return now


def _fines_between(before: Game, after: Game) -> tuple[Move, ...]:
    return tuple(Move("fine", (seat,)) for seat in counters_lost(before, after))
