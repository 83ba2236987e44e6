"""Leaving the data folder with two sound and equal copies of the best database that it has."""

import shutil
from contextlib import closing
from dataclasses import replace

from companion.store.atomic_files import put_in_place, write_whole
from companion.store.copies import erasure
from companion.store.copies.backups import newest_first
from companion.store.copies.copying import copy_database
from companion.store.copies.examination import AT_REST, Copy, TrialLoad, examine
from companion.store.copies.mirror import Mirrored
from companion.store.copies.tally import Tally, begin_tally, read_tally
from companion.store.data_folder import DataFolder
from companion.store.database import MIGRATIONS, migrate, open_database
from companion.store.recovery import incidents
from companion.store.recovery.incidents import Incident
from companion.store.recovery.notes import mend_notes
from companion.store.recovery.restoring import (
    drop_free_space,
    finish_restoring,
    jump_versions,
    stage,
)
from companion.store.recovery.setting_aside import parts_of, set_aside

# A larger database is read whole only once it is suspect, so that history never slows the start.
ALWAYS_CHECKED_BYTES = 1_000_000


def mend(folder: DataFolder, trial_load: TrialLoad) -> Mirrored:
    """Mends every stored file, and opens the database. The caller holds the folder's lock."""
    _delete_leftovers(folder)
    mend_notes(folder)
    finish_restoring(folder)
    if is_new(folder):
        with folder.draft() as draft:
            open_database(draft).close()
            put_in_place(draft, folder.database)
    _mend_copies(folder, trial_load)
    db = open_database(folder.database, folder.mirror)
    _count_what_is_missing(folder, db)
    erasure.remember(db, folder)  # in case the plug was pulled just after an erasure
    folder.forget("suspect")
    return db


def open_without_room(folder: DataFolder) -> Mirrored | None:
    """Opens the best copy, and the other if it is as good, for a disk on which none can be made.

    Nothing but this process can then read the database. None if no copy can be used as it is.
    """
    copies = [
        examine(path, "vfs=unix-excl", whole=False) for path in (folder.database, folder.mirror)
    ]
    if _are_equal(*copies) and not folder.noted("suspect"):
        return open_database(folder.database, folder.mirror, alone=True)
    checked = [examine(copy.path, "vfs=unix-excl", whole=True) for copy in copies]
    best = _best(checked)
    return open_database(best.path, alone=True) if best else None


def is_small(folder: DataFolder) -> bool:
    copies = (folder.database, folder.mirror)
    return all(path.stat().st_size <= ALWAYS_CHECKED_BYTES for path in copies if path.exists())


def _delete_leftovers(folder: DataFolder) -> None:
    for draft in folder.path.glob("draft-*"):
        shutil.rmtree(draft, ignore_errors=True)
    for draft in folder.path.glob("recovering.sqlite*"):  # the first release's name for one
        draft.unlink()


def is_new(folder: DataFolder) -> bool:
    stored = parts_of(folder.database) + parts_of(folder.mirror) + newest_first(folder)
    return not stored and not folder.tally.exists()


def _mend_copies(folder: DataFolder, trial_load: TrialLoad) -> None:
    paths = (folder.database, folder.mirror)
    is_trusted = not is_small(folder) and not folder.noted("suspect")
    if is_trusted and _are_equal(*(examine(path, whole=False) for path in paths)):
        return
    first, second = (examine(path, whole=True) for path in paths)
    if _are_equal(first, second):
        return
    if first.is_sound and not first.seal and second.seal:
        # The first release has run here since, and knows nothing of the mirror that it left behind.
        set_aside(folder, [folder.tally, *parts_of(folder.mirror)])
        second = Copy(folder.mirror)
    first = _upgraded(first, trial_load)
    best = _best([first, second])
    # The last commit is acknowledged only once it is in both copies, which the tally then shows.
    tally, furthest = read_tally(folder), max(first.commits, second.commits)
    acknowledged = furthest if tally and tally.commits >= furthest else furthest - 1
    if best is None or best.commits < acknowledged:
        _salvage(folder, [first, second], trial_load)
        finish_restoring(folder)
        _copy_over(folder, Copy(folder.database), Copy(folder.mirror), is_expected=True)
    elif best is first:
        is_first_start = best.commits == 0 and not folder.tally.exists()
        is_interrupted = second.is_sound and second.commits >= acknowledged
        is_expected = is_interrupted or (is_first_start and not parts_of(second.path))
        _copy_over(folder, best, second, is_expected=is_expected)
    else:
        if first.seal and first.commits > best.commits:
            _raise_the_tally(folder, Tally.of_seal(first.seal))
        _copy_over(folder, best, first, is_expected=False)


def _are_equal(first: Copy, second: Copy) -> bool:
    return (
        first.is_sound
        and second.is_sound
        and first.format == second.format == len(MIGRATIONS)
        and first.seal == second.seal
    )


def _best(copies: list[Copy]) -> Copy | None:
    return max((one for one in copies if one.is_sound), key=lambda one: one.commits, default=None)


def _upgraded(copy: Copy, trial_load: TrialLoad) -> Copy:
    """Format 1 has no checksums, so it is sound only if every game in it can be read."""
    if not copy.is_sound or copy.seal:
        return copy
    with closing(Mirrored(copy.path)) as db:
        db.executescript("\n".join(["BEGIN;", *MIGRATIONS[copy.format :]]))
        faults = trial_load(db, every_game=True)
        db.rollback()
    if faults:
        return replace(copy, is_sound=False)
    drop_free_space(copy.path)
    with closing(Mirrored(copy.path)) as db:
        migrate(db)
    return examine(copy.path, whole=False)


def _copy_over(folder: DataFolder, good: Copy, bad: Copy, *, is_expected: bool) -> None:
    """What is expected is no damage: a first start, or a plug pulled between the two commits."""
    with folder.draft() as draft:
        with closing(Mirrored(good.path, "mode=ro")) as source:
            source.execute("BEGIN")
            copy_database(source, draft)
        if not is_expected:
            incidents.report(folder, incidents.about_files(incidents.MENDED, folder, [bad.path]))
            set_aside(folder, parts_of(bad.path))
        elif parts_of(bad.path):
            with closing(Mirrored(bad.path)) as behind:
                behind.empty_the_logs()  # which must never meet the new copy
        put_in_place(draft, bad.path)


def _salvage(folder: DataFolder, copies: list[Copy], trial_load: TrialLoad) -> None:
    from companion.store.recovery.salvage import salvage

    copies = sorted(copies, key=lambda copy: (copy.commits, copy.is_sound), reverse=True)
    seal = copies[0].seal
    tallies = (read_tally(folder), Tally.of_seal(seal) if seal else None)
    had = max((tally for tally in tallies if tally), default=None)
    readable = [one.path for one in copies if one.path.exists() and one.path.stat().st_size]
    backups = newest_first(folder)
    sound = next((one for one in backups if examine(one, AT_REST, whole=True).is_sound), None)
    with folder.draft() as draft:
        got = salvage(draft, readable, [sound] if sound else backups, seal, trial_load)
        found = []
        if had and (had.games > got.games or had.moves > got.moves):
            found.append(_loss(had, got.games, got.moves))
        if not got.games and (found or not had):
            found.append(Incident(incidents.STARTED_AFRESH))
        elif not had:
            found.append(Incident(incidents.RECOVERED))
        elif got.unchecked:
            found.append(Incident(incidents.UNCHECKED, got.unchecked))
        files = [copy.path for copy in copies]
        incidents.report(folder, *found or [incidents.about_files(incidents.MENDED, folder, files)])
        stage(folder, draft)


def _raise_the_tally(folder: DataFolder, tally: Tally) -> None:
    """So that a commit that only the damaged copy had is counted as missing."""
    write_whole(folder.tally, max(tally, read_tally(folder) or tally).to_bytes())


def _count_what_is_missing(folder: DataFolder, db: Mirrored) -> None:
    """Finds what both copies have lost, such as the ends of their logs."""
    had, has = read_tally(folder), Tally.of_database(db)
    if had and had.commits > has.commits:
        incidents.report(folder, _loss(had, has.games, has.moves))
        jump_versions(folder, db)
    elif not had and (has.commits or folder.tally.exists()):
        incidents.report(folder, incidents.about_files(incidents.MENDED, folder, [folder.tally]))
    begin_tally(folder, db)


def _loss(had: Tally, games: int, moves: int) -> Incident:
    games, moves = max(0, had.games - games), max(0, had.moves - moves)
    return Incident(incidents.MOVES_LOST, (), games, moves, had.commits)
