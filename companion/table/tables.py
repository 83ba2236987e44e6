"""All of a box's tables, and the date that their nights get."""

import threading
from collections.abc import Callable, Iterator
from datetime import date, datetime, timedelta
from sqlite3 import Connection

from companion.store import game_log
from companion.store.writer import Writer
from companion.table.table import Table

BOX_TABLE = 1  # the one that the buttons and the ring serve
MAX_TABLES = 64


class Tables:
    def __init__(
        self,
        count: int,
        writer: Writer,
        clock: Callable[[], float],
        knows_the_time: Callable[[], bool],
    ) -> None:
        self._writer = writer
        self._clock = clock
        self._knows_the_time = knows_the_time
        self._told: tuple[datetime, float] | None = None
        self._tables: tuple[Table, ...] = ()
        self._listeners: list[Callable[[Table], None]] = []
        self._growing = threading.Lock()
        self.wake = threading.Event()  # for `tend`
        self.grow(count)

    def __iter__(self) -> Iterator[Table]:
        return iter(self._tables)

    def __len__(self) -> int:
        return len(self._tables)

    def get(self, number: int) -> Table | None:
        return self._tables[number - 1] if 1 <= number <= len(self._tables) else None

    def listen(self, listener: Callable[[Table], None]) -> None:
        """As `Table.listen`, for every table that there is or will be."""
        self._listeners.append(listener)

    def grow(self, count: int) -> None:
        with self._growing:
            while len(self) < count:
                self._add(Table(len(self) + 1, self._writer, self._clock, self.today))

    def tend(self) -> float:
        return min(table.tend() for table in self)

    def today(self) -> str | None:
        """A Pi has no clock battery, so without the internet it relies on the host's phone."""
        if self._knows_the_time():
            return date.today().isoformat()
        if self._told is None:
            return None
        then, at = self._told
        return (then + timedelta(seconds=self._clock() - at)).date().isoformat()

    def tell_the_time(self, local_time: datetime) -> None:
        def date_tonight(db: Connection) -> None:
            for snapshot in (table.snapshot for table in self):
                if snapshot.night and not snapshot.undecided:
                    game_log.date_night(db, snapshot.night, today)

        self._told = (local_time, self._clock())
        today = self.today()
        self._writer.run(date_tonight)

    def _add(self, table: Table) -> None:
        def changed() -> None:
            if table.snapshot.opening:
                self.wake.set()
            for listener in self._listeners:
                listener(table)

        table.listen(changed)
        self._tables += (table,)
