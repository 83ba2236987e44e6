"""Erasing a person's name from the club's history."""

import json
from collections.abc import Callable, Collection
from contextlib import AbstractContextManager, suppress
from itertools import chain
from pathlib import Path
from sqlite3 import Connection

from companion.common.errors import Illegal
from companion.common.text import fold
from companion.store import erasure, players
from companion.store.backups import Backups
from companion.store.data_folder import DataFolder
from companion.store.database import transaction
from companion.store.set_aside import delete_folder, folders_holding
from companion.store.writer import NotSaved, Writer, disk_errors_explained
from companion.table.tables import Tables


class People:
    """Erases people, from the database and from every other file that could hold their names."""

    def __init__(
        self,
        folder: DataFolder,
        writer: Writer,
        backups: Backups,
        tables: Tables,
        changing: Callable[[], AbstractContextManager[None]],
    ) -> None:
        self._folder = folder
        self._writer = writer
        self._backups = backups
        self._tables = tables
        self._changing = changing

    def set_aside_with(self, people: Collection[str]) -> list[Path]:
        """The folders that erasing them deletes."""
        with self._writer.reading() as db:
            known = players.names_by_id(db, people)
        # As `players` and a lobby store a name. Alone, Anna would be found in Giovanna.
        stored = [(name + fold(name), json.dumps(name)) for name in known.values() if name]
        return folders_holding(self._folder, {*people, *known, *chain(*stored)})

    def erase(self, player: str) -> None:
        """Takes the name out of every stored file. Their games and sums stay, under no name."""
        with self._writer.reading() as db:
            if players.name_of(db, player) is None:
                raise Illegal("no-such-player")
        self._erase([player])

    def erase_for_hub(self, ids: Collection[str]) -> None:
        """`ids` are all that the hub has ever erased."""
        with self._writer.reading() as db:
            people = players.as_known_here(db, set(ids).difference(players.erased_ids(db)))
        if people:
            self._erase(people)

    def _erase(self, people: Collection[str]) -> None:
        def job(db: Connection) -> None:
            with transaction(db):
                known = players.names_by_id(db, people)
                if any(known.values()):
                    erasure.begin_erasure(db)
                erasure.blank_names(db, {*people, *known})
            erasure.remember(db, self._folder)
            self._tables.refresh(db)

        # First, since afterwards there is no name to look for.
        with disk_errors_explained():
            for kept in self.set_aside_with(people):
                delete_folder(kept)
            with suppress(FileNotFoundError):
                delete_folder(self._folder.uploads)
        with self._changing():
            self._writer.run(job, patient=True)
        try:
            self._backups.finish_erasure()
        except NotSaved as refusal:
            raise NotSaved("erasure-unfinished") from refusal
