"""What the host can do to the people in the club's history."""

from collections.abc import Callable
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
        self, writer: Writer, backups: Backups, tables: Tables, changed: Callable[[], None]
    ) -> None:
        self._writer = writer
        self._backups = backups
        self._tables = tables
        self._changed = changed

    def rename(self, player: str, name: str) -> None:
        self._change(lambda db: players.rename(db, player, name), player)

    def merge(self, player: str, into: str) -> None:
        def merge(db: Connection) -> None:
            if player == into or players.have_met(db, player, into):
                raise Illegal("two-people")
            players.merge(db, player, into)

        self._change(merge, player, into)

    def erase(self, player: str) -> None:
        """Takes the name out of every stored file. Their games and sums stay, under no name."""

        def blank(db: Connection) -> None:
            players.rename(db, player, "")
            begin_erasure(db)

        self._change(blank, player)
        self._backups.finish_erasure()

    def _change(self, change: Callable[[Connection], None], *people: str) -> None:
        def job(db: Connection) -> None:
            if any(players.name_of(db, player) is None for player in people):
                raise Illegal("no-such-player")
            with transaction(db):
                change(db)
            for table in self._tables:
                if table.snapshot.lobby or set(people) & set(table.snapshot.player_ids):
                    table.refresh(db)

        self._writer.run(job)
        self._changed()
