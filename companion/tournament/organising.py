"""The organiser's steps: entries, draws, seats and open qualifying.

Each gives a new tournament, and rewrites no played heat.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import cycle, zip_longest

from companion.common.errors import Illegal
from companion.game.setup import check_table_size
from companion.store.database import random_id
from companion.tournament.draw import begun_again, draw_tables, reseated, with_byes
from companion.tournament.messages import HERE, Progress, WalkInHeat
from companion.tournament.state import FINAL, Entry, Heat, Plan, Tournament

MAX_ENTRANTS = 10_000
MAX_ROUNDS = 30

Person = tuple[str, str]  # a player's id, and their label


def enter(
    now: Tournament, people: Sequence[Person], first_round: int | None, groups: Sequence[str] = ()
) -> Tournament:
    """Late entries are seated at once. `groups` has one for each person, or is empty."""
    check_room(now, len(people))
    first_round = open_round(now, first_round)
    numbered = enumerate(zip_longest(people, groups), len(now.entries) + 1)
    entries = (
        Entry(number, player, name, first_round, group=group or "")
        for number, ((player, name), group) in numbered
    )
    return reseated(now.with_entries(entries))


def change_plan(now: Tournament, plan: Plan) -> Tournament:
    """A box keeps the rules that it was sent, so they stand while it has a heat to play."""
    if plan.rules != now.plan.rules and any(h.venue and not h.result for h in now.last_round):
        raise Illegal("rules-in-use")
    for heat in (heat for heat in now.last_round if not heat.result and len(heat.seats) > 1):
        check_table_size(len(heat.seats), plan.rules.variant)
    if plan.qualifying:
        if plan.qualifying.is_open and not now.is_qualifying_round:
            raise Illegal("no-qualifying")
        if plan.rules != now.plan.rules and plan.qualifying.is_open and now.last_round:
            raise Illegal("rules-in-use")
        if plan.qualifying.advance >= plan.table_size:
            raise Illegal("bad-advance", high=plan.table_size - 1)
    return now.with_plan(plan)


def check_room(now: Tournament, more: int) -> None:
    if len(now.entries) + more > MAX_ENTRANTS:
        raise Illegal("too-many-entrants", high=MAX_ENTRANTS)


def place_in_round(now: Tournament, entry: int, round: int) -> Tournament:
    round, entry = open_round(now, round), now.person(now.entry(entry).number)
    if now.latest_played(entry) >= round:
        raise Illegal("has-played")
    return reseated(now.with_entries([replace(now.entry(entry), first_round=round)]))


def mark_absent(now: Tournament, entry: int, absent: bool) -> Tournament:
    theirs = now.entries_of[now.entry(entry).player]
    return reseated(now.with_entries(replace(one, absent=absent) for one in theirs))


def remove(now: Tournament, entry: int) -> Tournament:
    if now.latest_played(now.entry(entry).number):
        raise Illegal("remove-after-playing")
    if any(heat.round < len(now.rounds) for heat in now.seats_of.get(entry, ())):
        raise Illegal("remove-after-playing")  # by a bye
    return reseated(now.without_entries([entry]))


def draw_round(now: Tournament, advance: int, table_size: int) -> Tournament:
    """One table with one going through is the final, and any title holder joins it."""
    round = len(now.rounds) + 1
    if any(heat.result is None for heat in now.last_round):
        raise Illegal("round-unconfirmed")
    if now.plan.qualifying and now.plan.qualifying.is_open:
        raise Illegal("qualifying-open")
    if now.doubts:
        raise Illegal("doubts-first")
    check_table_size(table_size, now.plan.rules.variant)
    due = now.due_in(round)
    final = len(due) <= table_size and advance == 1 and not now.waiting_after(round)
    due = now.due_in(round, final=final)
    if now.champion or not due or round > MAX_ROUNDS:
        raise Illegal("nobody-to-draw")
    if final and len(due) > table_size:
        raise Illegal("final-too-large", number=len(due))
    tables = draw_tables(due, table_size, now.plan.seed, round, list(map(now.group_of, due)))
    if not 1 <= advance < max(2, len(tables[0])):
        raise Illegal("bad-advance", high=max(1, len(tables[0]) - 1))
    return now.with_heats(
        Heat(random_id(), round, n, advance, tuple(seats), size=table_size, final=final)
        for n, seats in enumerate(tables, 1)
    )


def undo_draw(now: Tournament) -> Tournament:
    if any(heat.played for heat in now.last_round):
        raise Illegal("heat-played")
    return reseated(now.with_heats(heat.closed(None) for heat in now.last_round))


def call_off(now: Tournament) -> Tournament:
    """The heats that are out come back, to be sent again or entered by hand."""
    out = (heat for heat in now.last_round if heat.venue and not heat.result)
    return reseated(now.with_heats(one for heat in out for one in begun_again(heat, None)))


def send(now: Tournament, tables: Mapping[str, int], *, any_box: bool = False) -> Tournament:
    """Shares the heats that have no venue among these, by their tables. A final stays here."""
    if now.final and HERE in tables:
        tables = {HERE: 1}
    turns = sorted(
        (table / count, venue) for venue, count in tables.items() for table in range(count)
    )
    drawn = [heat for heat in now.last_round if heat.status == "drawn"]
    sent = (replace(h, venue=v, any_box=any_box) for h, (_, v) in zip(drawn, cycle(turns)))
    return with_byes(now.with_heats(sent))


def send_one(now: Tournament, heat_id: str, venue: str) -> Tournament:
    heat = replace(_unplayed(now, heat_id), any_box=False)
    if heat.venue in (None, venue):
        return with_byes(now.with_heats([replace(heat, venue=venue)]))
    return with_byes(now.with_heats(begun_again(heat, venue)))


def move(now: Tournament, entry: int, heat_id: str) -> Tournament:
    """From another heat of the round, or from no seat at all."""
    target = _unplayed(now, heat_id)
    sources = [] if entry in now.unseated else [_unplayed(now, _heat_of(now, entry).id)]
    if target in sources:
        return now
    if len(target.seats) >= (most := now.plan.rules.variant.players[-1]):
        raise Illegal("table-full", high=most)
    left = [replace(h, seats=tuple(seat for seat in h.seats if seat != entry)) for h in sources]
    return reseated(now.with_heats([*left, replace(target, seats=(*target.seats, entry))]))


def swap(now: Tournament, one: int, other: int) -> Tournament:
    heats = [_unplayed(now, _heat_of(now, entry).id) for entry in (one, other)]
    instead = {one: other, other: one}
    swapped = (replace(h, seats=tuple(instead.get(seat, seat) for seat in h.seats)) for h in heats)
    return with_byes(now.with_heats(swapped))


def take_walk_ins(
    now: Tournament, played: Sequence[WalkInHeat], people: Sequence[Person]
) -> Tournament:
    """Every seat is a new entry. `people` has a person for each, in the heats' order."""
    check_room(now, len(people))
    entries: list[Entry] = []
    heats = []
    last = max((heat.number for heat in now.heats.values() if heat.walk_in), default=0)
    for number, one in enumerate(played, last + 1):
        before = len(now.entries) + len(entries)
        seated = people[len(entries) : len(entries) + len(one.names)]
        entries += [
            Entry(before + seat, player, name, venue=one.box)
            for seat, (player, name) in enumerate(seated, 1)
        ]
        places = {before + seat: place for seat, place in (one.progress.places or {}).items()}
        result = Progress(True, places, frozenset(before + s for s in one.progress.through))
        seats = tuple(sorted(places))
        heats.append(
            Heat(one.heat, 1, number, one.advance, seats, one.box, result=result, walk_in=True)
        )
    return reseated(now.with_entries(entries).with_heats(heats))


def set_qualifying_open(now: Tournament, is_open: bool) -> Tournament:
    if (qualifying := now.plan.qualifying) is None or not now.is_qualifying_round:
        raise Illegal("no-qualifying")
    return now.with_plan(replace(now.plan, qualifying=replace(qualifying, is_open=is_open)))


def strike_out(now: Tournament, heat_id: str) -> Tournament:
    """A walk-in heat that should not count, such as a trial. Its entries go with it."""
    heat = now.heat(heat_id)
    if not heat.walk_in:
        raise Illegal("no-such-heat")
    if any(now.latest_played(entry) > 1 for entry in heat.seats):
        raise Illegal("has-played")
    return reseated(now.without_entries(heat.seats).with_heats([heat.closed(None)]))


def open_round(now: Tournament, round: int | None) -> int:
    """The round in which someone may start: by default the earliest."""
    if now.final and now.final.played:
        raise Illegal("final-begun")
    first = max(2 if now.plan.qualifying else 1, len(now.rounds))
    if round is not None and round != FINAL and not first <= round <= MAX_ROUNDS:
        raise Illegal("bad-number", rule="round", text=round, low=first, high=MAX_ROUNDS)
    return round or first


def _heat_of(now: Tournament, entry: int) -> Heat:
    for heat in now.last_round:
        if entry in heat.seats:
            return heat
    raise Illegal("not-seated")


def _unplayed(now: Tournament, heat_id: str) -> Heat:
    heat = now.heat(heat_id)
    if heat.played or heat.withdrawn or heat.round < len(now.rounds):
        raise Illegal("heat-played")
    return heat
