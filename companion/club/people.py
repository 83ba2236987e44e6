"""Erasing a person's name from the club's history."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from sqlite3 import Connection

from companion.common.errors import Illegal
from companion.store import players
from companion.store.copies.backups import Backups
from companion.store.copies.erasure import begin_erasure
from companion.store.database import transaction
from companion.store.writer import Writer
from companion.table.tables import Tables


class People:
    def __init__(
        self,
        writer: Writer,
        backups: Backups,
        tables: Tables,
        changing: Callable[[], AbstractContextManager[None]],
    ) -> None:
        self._writer = writer
        self._backups = backups
        self._tables = tables
        self._changing = changing

    def erase(self, player: str) -> None:
        """Takes the name out of every stored file. Their games and sums stay, under no name."""

        def job(db: Connection) -> None:
            if players.name_of(db, player) is None:
                raise Illegal("no-such-player")
            with transaction(db):
                players.erase(db, player)
                begin_erasure(db)
            for table in self._tables:
                table.refresh(db)

        with self._changing():
            self._writer.run(job)
        self._backups.finish_erasure()
