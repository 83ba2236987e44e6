"""kill_at_each_step.py JOB DATA EVERY [BACKUP]: does a job on copies of DATA, and dies in each.

A step is anything that changes a file: a sync, a rename, a deletion, a commit to either copy, or a
checkpoint. The copy DATA-N is left as a kill -9 just before step N leaves it.
"""

import os
import shutil
import signal
import sys
import time
from contextlib import closing, nullcontext
from itertools import count
from pathlib import Path

from companion.cli.backup import restore
from companion.club.people import People
from companion.store.data_folder import DataFolder
from companion.store.mirror import Mirrored
from companion.store.storage import Storage
from companion.system.trial_load import trial_load
from companion.table.tables import Tables


def start(data):
    """A start also takes the backup that is due, recovers, and migrates."""
    Storage(DataFolder.at(data), trial_load, lambda: None).close()


def erase(data):
    with closing(Storage(DataFolder.at(data), trial_load, lambda: None)) as storage:
        query = "SELECT id FROM players WHERE name = 'Zebedeo'"
        (player,) = storage.writer.run(lambda db: db.execute(query).fetchone())
        tables = Tables(0, storage.writer, time.monotonic, lambda: None)
        people = People(DataFolder.at(data), storage.writer, storage.backups, tables, nullcontext)
        people.erase(player)


def restore_the_backup(data):
    restore.callback(data, sys.argv[4])


def die_at(last_step):
    steps = count(1)

    def after_a_step(function, is_a_step=lambda *_: True):
        def stepping(*arguments, **options):
            if is_a_step(*arguments) and next(steps) == last_step:
                os.kill(os.getpid(), signal.SIGKILL)
            return function(*arguments, **options)

        return stepping

    for name in ("fsync", "rename", "replace", "link", "unlink"):
        setattr(os, name, after_a_step(getattr(os, name)))
    Mirrored.empty_the_logs = after_a_step(Mirrored.empty_the_logs)
    Mirrored.execute = after_a_step(
        Mirrored.execute, lambda _, sql, *__: sql.startswith(("COMMIT", "VACUUM", "DELETE"))
    )


def main(job, original, every):
    for step in count(every // 2 + 1, every):
        data = shutil.copytree(original, f"{original}-{step}")
        if not (child := os.fork()):
            die_at(step)
            job(Path(data))
            os._exit(0)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        if status != -signal.SIGKILL:
            sys.exit(status)


if __name__ == "__main__":
    jobs = {"start": start, "erase": erase, "restore": restore_the_backup}
    main(jobs[sys.argv[1]], sys.argv[2], int(sys.argv[3]))
