"""A table on a real database, with a clock that the test moves."""

import threading
from contextlib import contextmanager
from dataclasses import replace

import pytest

from companion.common.errors import Refusal
from companion.game.notation.moves import read_move
from companion.store.database import open_database
from companion.store.writer import Writer
from companion.table.commands import Request
from companion.table.permissions import Source
from companion.table.table import Table
from tests.support.games import setup_for

PROGRAM = Source("key", "table")


class Clock:
    def __init__(self):
        self.now = 1000.0

    def __call__(self):
        return self.now


def phone(name):
    return Source("device", name)


class Club:
    def __init__(self, path, **writer_options):
        self.path = path
        self.clock = Clock()
        self._writer_options = writer_options
        self._open()

    def restart(self):
        self.writer.close()
        self._open()

    def start(self, players=4, *, dealer=True, by=PROGRAM, **options):
        self.table.start(setup_for(players, **options), Request(by))
        if dealer:
            self.say(f"dealer {players}")

    def say(self, *moves, by=PROGRAM, **request):
        for move in moves:
            self.table.play(read_move(move, self.table.snapshot.rules), Request(by, **request))

    def refuses(self, move, **request):
        before = self.table.snapshot
        with pytest.raises(Refusal) as refused:
            self.say(move, **request)
        assert self.table.snapshot is before
        return refused.value.code

    def tap(self, seat, by, state=None, hand=None):
        """As a page does, by the `state` that it last had. Returns a refusal's code."""
        state = state or self.state
        try:
            self.table.report_losers(state["game"], hand or state["tap_hand"], (seat,), Request(by))
        except Refusal as refusal:
            return refusal.code
        return None

    def wait(self, seconds):
        self.clock.now += seconds
        self.table.tend()

    def prefer(self, **changes):
        self.table.prefer(lambda now: replace(now.preferences, **changes), PROGRAM)

    def seat(self, seat, device):
        player = self.table.snapshot.seated[seat - 1]
        self.table.prefer(lambda now: now.preferences.seating(device, player), PROGRAM)
        return phone(device)

    def sql(self, statement):
        return self.writer.run(lambda db: db.execute(statement).fetchall())

    @property
    def state(self):
        return self.table.snapshot.state

    @property
    def counters(self):
        return [seat["counters"] for seat in self.state["seats"]]

    @contextmanager
    def stalled_disk(self):
        stalled, freed = threading.Event(), threading.Event()
        job = threading.Thread(
            target=self.writer.run, args=[lambda _: (stalled.set(), freed.wait())]
        )
        job.start()
        stalled.wait()
        try:
            yield
        finally:
            freed.set()
            job.join()

    def _open(self):
        self.writer = Writer(open_database(self.path), **self._writer_options)
        self.table = Table(1, self.writer, self.clock)
