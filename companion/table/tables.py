"""All of a box's tables, and the date that their nights get."""

import threading
from collections.abc import Callable, Iterator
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
        today: Callable[[], str | None],
    ) -> None:
        self._writer = writer
        self._clock = clock
        self.today = today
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
                self._add(Table(len(self) + 1, self._writer, self._clock, self.today, self))

    def refresh(self, db: Connection) -> None:
        """As `Table.refresh`, for them all."""
        for table in self:
            table.refresh(db)

    def tend(self) -> float:
        return min(table.tend() for table in self)

    @property
    def tonight(self) -> int | None:
        """The night that is going on, which one left open by the last pulled plug may not be."""
        open_at = (table.snapshot for table in self)
        return max((now.night for now in open_at if now.night and not now.undecided), default=None)

    def date_tonight(self) -> None:
        """Gives today's date to the open nights that began before it was known."""

        def date_them(db: Connection) -> None:
            for snapshot in (table.snapshot for table in self):
                if snapshot.night and not snapshot.undecided:
                    game_log.date_night(db, snapshot.night, today)

        today = self.today()
        self._writer.run(date_them)

    def _add(self, table: Table) -> None:
        def changed() -> None:
            if table.snapshot.opening:
                self.wake.set()
            for listener in self._listeners:
                listener(table)

        table.listen(changed)
        self._tables += (table,)
