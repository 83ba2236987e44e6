"""A tournament's corrections, as steps for the club's one corrector and trail."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from sqlite3 import Connection
from typing import TYPE_CHECKING

from companion.club.corrections import names
from companion.club.corrections.corrector import Agreed, Corrector, Step
from companion.club.corrections.preview import Preview
from companion.common.errors import Illegal
from companion.game.facts import Fact, fact
from companion.store import players, trail
from companion.store.players import Name
from companion.store.trail import Correction, Edit, edit
from companion.store.writer import Writer
from companion.tournament import organising, stored_state
from companion.tournament.changes import changes
from companion.tournament.entrants import identify
from companion.tournament.formats.patches import read_patch, write_patch
from companion.tournament.state import Entry, Tournament
from companion.tournament.taking_back import patch_between, take_back

if TYPE_CHECKING:  # the hub loads after the first move can be made
    from companion.tournament.hub import Hub


class TournamentCorrections:
    def __init__(self, hub: "Hub", writer: Writer, corrector: Corrector) -> None:
        self._hub = hub
        self._writer = writer
        self._corrector = corrector

    def correct(
        self,
        step: Callable[[Tournament], Tournament],
        agreed: Agreed,
        warnings: Sequence[Fact] = (),
    ) -> Preview | None:
        with self._hub.held() as now:
            return self._corrector.make(self._saving(now, step(now), warnings=warnings), agreed)

    def enter(
        self, typed: Sequence[str], first_round: int | None, request_id: str | None, agreed: Agreed
    ) -> Preview | None:
        """A name that is entered already is a namesake. A repeated `request_id` enters nobody."""
        with self._hub.held() as now:
            with self._writer.reading() as db:
                if not typed or (request_id and trail.has_request(db, request_id)):
                    return None
            if agreed is True:  # a whole roster, which is refused before anyone joins the club
                organising.check_room(now, len(typed))
                organising.open_round(now, first_round)
                after = organising.enter(now, identify(self._writer, now, typed), first_round)
                return self._corrector.make(self._saving(now, after, request_id), agreed)

            def enter_late(db: Connection) -> Correction:
                """Here, so that a preview adds nobody to the club."""
                found = players.identify(db, typed, now.entries_of)
                people = [(player, players.label_of(db, player)) for player in found]
                return self._saving(now, organising.enter(now, people, first_round), request_id)(db)

            return self._corrector.make(enter_late, agreed)

    def identify(
        self, step: Callable[[Connection, Tournament], Correction], agreed: Agreed
    ) -> Preview | None:
        """For one that says who an entry is. The hub's seats and games then follow."""
        with self._hub.held() as now:
            return self._corrector.make(lambda db: step(db, now), agreed)

    def take_back(self, number: int, agreed: Agreed) -> Preview | None:
        with self._hub.held() as now:
            with self._writer.reading() as db:
                made = trail.standing(db, number)
                if made.tournament != now.number:
                    raise Illegal("tournament-ended")
                after = take_back(now, read_patch(db, now, made.patch or ""))
            return self._corrector.take_back(number, self._saving(now, after), agreed)

    def _saving(
        self,
        now: Tournament,
        after: Tournament,
        request_id: str | None = None,
        warnings: Sequence[Fact] = (),
    ) -> Step:
        patch, today = patch_between(now, after), self._hub.today()
        if not (patch.plans or patch.entries or patch.heats):
            raise Illegal("nothing-changes")
        told = Correction(
            "tournament",
            tournament=now.number,
            facts=changes(now, after),
            patch=write_patch(patch),
            request_id=request_id,
            warnings=warnings,
        )
        return lambda db: replace(told, games=stored_state.save(db, after, patch, today))


def rename(db: Connection, now: Tournament, entry: int, name: str) -> Correction:
    """A regular's entries pass to whoever has that name, so that their other games stay theirs."""
    was = now.entry(entry)
    kept = players.stored_name(db, was.player)
    if players.name_key(name) in map(players.name_key, (was.name, kept.name)):
        return names.rename(db, was.player, _recapitalised(kept, name))
    if players.is_known_only_in(db, was.player, now.number):
        known = players.exact_matches(db, name)
        if len(known) == 1 and known[0] not in now.entries_of:
            return names.merge(db, was.player, known[0])
        return names.rename(db, was.player, Name(name))
    player = players.find_or_add(db, name, now.entries_of)
    edits = [_edit(db, now, one, player_id=player) for one in now.entries_of[was.player]]
    return Correction("tournament", edits=edits)


def merge(db: Connection, now: Tournament, entry: int, other: int) -> Correction:
    """Two entries are one person. The other's name stays, unless only this one is of the club."""
    pair = (now.entry(entry), now.entry(other))
    if now.plan.qualifying is None:
        raise Illegal("no-qualifying")
    edits = [_edit(db, now, one, settled=1) for one in pair]
    if pair[0].player == pair[1].player:
        return Correction("tournament", edits=edits, facts=[fact("one-person", entry=entry)])
    gone, kept = sorted(pair, key=lambda one: not players.is_a_visitor(db, one.player))
    merged = names.merge(db, gone.player, kept.player)
    return replace(merged, edits=[*merged.edits, *edits])


def tell_apart(db: Connection, now: Tournament, entry: int) -> Correction:
    """The entry is none of those that it was likened to, or shared a person with."""
    was = now.entry(entry)
    edits = [_edit(db, now, now.entries[n], settled=1) for n in (entry, *now.doubts.get(entry, ()))]
    theirs = {one.number for one in now.entries_of[was.player]} - {entry}
    if theirs.intersection(now.doubts.get(entry, theirs)):
        edits.append(_edit(db, now, was, player_id=players.add_namesake(db, was.player)))
    return Correction("tournament", edits=edits, facts=[fact("own-person", entry=entry)])


def _edit(db: Connection, now: Tournament, entry: Entry, **cells: int | str) -> Edit:
    return edit(db, "entries", {"tournament": now.number, "number": entry.number}, cells)


def _recapitalised(name: Name, typed: str) -> Name:
    """`typed` is the name, or the whole label, in other capitals."""
    words = typed.split()
    count = len(name.name.split())
    note = " ".join(words[count:])[1:-1] if name.note else ""
    return Name(" ".join(words[:count]), note or name.note)
