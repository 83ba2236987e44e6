"""After any run of entries, absences, results and corrections, the tournament still adds up."""

import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace

from companion.common.errors import Illegal
from companion.tournament import organising, results
from companion.tournament.changes import changes
from companion.tournament.draw import reseated
from companion.tournament.hub import seating_of
from companion.tournament.messages import Progress, Report, WalkInHeat
from companion.tournament.standings import fees, standings
from companion.tournament.state import FINAL, Plan, Qualifying, Tournament
from companion.tournament.taking_back import is_sound, patch_between, take_back

NAMES = [
    f"{first} {last}" for first in ("Anna", "Ugo", "Ivo") for last in ("Ferri", "Conti", "Poli")
]


def people(rng, count):
    return [(f"{rng.getrandbits(48):x}", rng.choice(NAMES)) for _ in range(count)]


def finished(rng, seats, advance):
    order = rng.sample(list(seats), len(seats))
    return Progress(True, {e: n for n, e in enumerate(order, 1)}, frozenset(order[:advance]))


def walk_in(rng, now):
    seated = people(rng, rng.randint(2, 4))
    names, progress = tuple(name for _, name in seated), finished(rng, range(1, len(seated) + 1), 1)
    heat = WalkInHeat("t", "bar", f"{rng.getrandbits(48):x}", 1, 1, names, progress)
    return organising.take_walk_ins(now, [heat], seated)


def report(rng, now, sent):
    """From a box that plays some seating that it was once sent, which may be out of date."""
    heat = rng.choice(sent)
    revision = (known.revision if (known := now.heats[heat.id].report) else 0) + 1
    progress = rng.choice([Progress(True), finished(rng, heat.seats, heat.advance)])
    confirmed = rng.random() < 0.5
    told = Report(heat.id, "bar", revision, heat.revision, 1, heat.seats, progress, confirmed)
    return results.take_reports(now, [told])


def finish_round(rng, now):
    for heat in [heat.id for heat in now.last_round if not heat.result]:
        if not now.heats[heat].withdrawn:
            seats = now.heats[heat].seats
            now = results.enter_result(now, heat, rng.sample(seats, len(seats)))
    return now


def identified(now, entry, person, *others):
    """As the hub follows a rename, a merge or a parting of the club's people."""
    entries = [now.entry(entry), *others]
    after = reseated(
        now.with_entries(
            replace(e, player=person[0], name=person[1], settled=True) for e in entries
        )
    )
    return after if is_sound(after) else now


def joined(now, entry, other):
    kept = now.entry(other)
    return identified(
        now, other, (kept.player, kept.name), *now.entries_of[now.entry(entry).player]
    )


def takes_part(now, entry):
    return not (entry.absent or entry.removed) and now.person(entry.number) == entry.number


def random_step(rng, now, patches, sent):
    def entry():
        return rng.choice(list(now.entries))

    heat = rng.choice([h for heats in now.rounds for h in heats] or [None])
    steps = [
        lambda: organising.enter(now, people(rng, rng.randint(1, 3)), rng.choice([None, None, 3])),
        lambda: organising.enter(now, people(rng, 1), rng.choice([None, FINAL])),
        lambda: organising.mark_absent(now, entry(), rng.random() < 0.6),
        lambda: organising.remove(now, entry()),
        lambda: identified(now, entry(), people(rng, 1)[0]),
        lambda: organising.place_in_round(now, entry(), rng.choice([2, 3, FINAL])),
        lambda: organising.swap(now, entry(), entry()),
        lambda: organising.send(now, {"bar": 1}),
        lambda: rng.choice([organising.undo_draw, organising.call_off])(now),
        *[lambda: organising.draw_round(now, rng.choice([1, 1, 2]), rng.randint(3, 6))] * 4,
        *[lambda: finish_round(rng, now)] * 2,
    ]
    if heat:
        steps += [
            lambda: organising.move(now, entry(), heat.id),
            *[lambda: results.enter_result(now, heat.id, rng.sample(heat.seats, 1))] * 2,
        ]
    if patches:
        steps += [lambda: take_back(now, rng.choice(patches[-4:]))] * 3
    if sent:
        steps += [lambda: report(rng, now, sent)] * 2
    for disputed in (heat.id for heat in now.heats.values() if heat.disputed):
        steps += [lambda id=disputed: results.settle_dispute(now, id, as_played=rng.random() < 0.7)]
    if now.plan.qualifying:
        steps += [
            lambda: walk_in(rng, now),
            lambda: organising.set_qualifying_open(now, False),
            lambda: joined(now, entry(), entry()),
            lambda: organising.strike_out(now, heat.id) if heat else now,
        ]
    for asked, others in now.doubts.items():
        steps += [lambda a=asked, o=others: joined(now, a, o[0])]
        steps += [lambda a=asked: identified(now, a, people(rng, 1)[0])]
    return rng.choice(steps)()


def check(now):
    for round, heats in enumerate(now.rounds, 1):
        seats = [seat for heat in heats for seat in heat.seats]
        sitters = seats if round == 1 and now.plan.qualifying else map(now.person, seats)
        assert max(Counter(sitters).values(), default=1) == 1, "someone is seated twice"
        assert not any(now.entries[seat].removed for seat in seats)
    ranked = standings(now)
    listed = [one.entry for one in ranked]
    assert len(set(listed)) == len(listed)
    assert {e.number for e in now.entries.values() if takes_part(now, e)} <= set(listed), (
        "someone is lost"
    )
    if now.rounds and not now.is_qualifying_round:
        seated = {now.person(seat) for heat in now.last_round for seat in heat.seats}
        assert set(now.due_in(len(now.rounds))) <= seated | {*now.unseated, *now.doubts}
        if now.unseated:
            waiting = [heat for heat in now.last_round if not heat.played]
            assert all(len(heat.seats) >= heat.size for heat in waiting), (
                "a free seat was not given"
            )
    for heat in (heat for heat in now.last_round if not heat.played):
        assert all(takes_part(now, now.entries[seat]) for seat in heat.seats)
    for heat in (heat for heat in now.heats.values() if heat.venue):
        assert seating_of(now, heat)  # which refuses what a box could not play
    present = sum(not (e.absent or e.removed) for e in now.entries.values())
    assert 7_01 * present <= fees(now) <= 7_01 * len(now.entries)
    due = [fees(now) * percent // 100 for percent in (50, 30, 15)][: len(ranked)]
    assert sum(one.prize for one in ranked) == (sum(due) if now.champion else 0)
    if now.champion and not now.entries[now.champion].absent:
        assert [one.entry for one in ranked if one.place == 1] == [now.champion]


def run(seed):
    rng, plan = random.Random(seed), Plan("Natale", 5, seed, fee=7_01, prizes=(50, 30, 15))
    if seed % 2:
        now = Tournament(1, replace(plan, qualifying=Qualifying("t", 1)))
        for _ in range(8):
            now = walk_in(rng, now)
    else:
        now = organising.enter(Tournament(1, plan), people(rng, rng.randint(3, 18)), None)
    patches, sent = [], []
    for _ in range(70):
        with suppress(Illegal):
            after = random_step(rng, now, patches, sent)
            if changes(now, after):
                patches.append(patch_between(now, after))
            now = after
            sent += [h for h in now.last_round if h.status == "queued" and h not in sent]
            check(now)
    return now


def test_nobody_is_seated_twice_or_lost_and_the_prizes_add_up():
    ends = [
        run(seed) for seed in (*range(150), 274, 380, 486, 1164, 1712)
    ]  # the last five found faults
    assert sum(end.champion is not None for end in ends) > 30
