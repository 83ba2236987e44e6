"""A phone's taps at the showdown, which need more care than a plain move."""

from dataclasses import replace

from companion.game.moves import Move
from companion.store.database import transaction
from companion.table.commands import Change, Conflict, Request
from companion.table.permissions import check_may_act
from companion.table.request_digests import move_digest
from companion.table.snapshot import Snapshot


def score(change: Change, move: Move, *, replacing: bool) -> Snapshot:
    """Plays `move` with the cards put down, whatever words have or have not been entered.

    `replacing` first undoes the last step, in the same transaction: a second loser joins the
    showdown of the first, even if that ended the game, and one undo takes back both.
    """
    asked = move_digest(move)
    if change.is_retry(asked):
        return change.now
    check_may_act(change.now, change.request.source)
    if change.request.seen != change.now.version:
        raise Conflict("stale")
    with transaction(change.db):
        if replacing:
            undo = replace(change, request=Request(change.request.source))
            change = replace(change, now=undo.play((Move("undo"),), ""))
        return change.play(change.now.with_implied(move, by_button=True), asked)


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
    return change.play(now.with_implied(move), asked)
