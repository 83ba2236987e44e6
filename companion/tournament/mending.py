"""Corrections: each is shown before it is made, joins the trail, and can be taken back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from companion.common.errors import Illegal
from companion.game.facts import Fact
from companion.store import players, tournaments
from companion.store.tournaments import CorrectionRow
from companion.store.writer import Writer
from companion.tournament import organising
from companion.tournament.changes import changes
from companion.tournament.entrants import identify
from companion.tournament.formats import trail
from companion.tournament.organising import Person
from companion.tournament.state import Tournament
from companion.tournament.taking_back import patch_between, take_back

if TYPE_CHECKING:  # the hub loads after the first move can be made
    from companion.tournament.hub import Hub

Agrees = Callable[[list[Fact]], bool]  # to these changes, whose facts have their names


@dataclass(frozen=True)
class Correction:
    number: int
    changes: list[Fact]
    takes_back: int | None
    taken_back: bool


class Mending:
    def __init__(self, hub: "Hub", writer: Writer) -> None:
        self._hub = hub
        self._writer = writer

    def correct(self, step: Callable[[Tournament], Tournament], agrees: Agrees) -> None:
        with self._hub.held() as now:
            if self._is_agreed(now, after := step(now), agrees):
                self._make(now, after)

    def enter(
        self, names: Sequence[str], first_round: int | None, request_id: str | None, agrees: Agrees
    ) -> None:
        """A name that is entered already is a namesake. A repeated `request_id` enters nobody."""
        with self._hub.held() as now:
            with self._writer.reading() as db:
                if request_id and tournaments.has_request(db, request_id):
                    return
            step = partial(organising.enter, now, first_round=first_round)
            if self._is_agreed(now, step([("", name) for name in names]), agrees):
                self._make(now, step(identify(self._writer, now, names)), request_id=request_id)

    def rename(self, entry: int, name: str, agrees: Agrees) -> None:
        """The entry passes to whoever has that name, so nobody's other games change."""
        with self._hub.held() as now:
            if players.name_key(name) == players.name_key(now.entry(entry).name):
                raise Illegal("name-unchanged")
            if self._is_agreed(now, organising.rename(now, entry, ("", name)), agrees):
                ((player, label),) = identify(self._writer, now, [name])
                shown = name if now.entry(entry).venue else label
                self._make(now, organising.rename(now, entry, (player, shown)))

    def take_back(self, number: int, agrees: Agrees) -> None:
        with self._hub.held() as now:
            with self._writer.reading() as db:
                patch = tournaments.patch_to_take_back(db, now.number, number)
                if patch is None:
                    raise Illegal("changed-since")

                def person(player: str, walked_in: bool) -> Person:
                    player = players.present_id(db, player) or player
                    name = (players.name_of if walked_in else players.label_of)(db, player)
                    return player, name or ""

                after = take_back(now, trail.read_patch(patch, person))
            if self._is_agreed(now, after, agrees):
                self._make(now, after, takes_back=number)

    def trail(self, now: Tournament, most: int) -> list[Correction]:
        """The latest first."""
        found = []
        with self._writer.reading() as db:
            for number, text, takes_back, undone in tournaments.corrections(db, now.number, most):
                told = trail.read_changes(text)
                ids = {p for one in told if one.kind == "renamed" for p in one.details.values()}
                names = {p: players.label_of(db, players.present_id(db, p) or p) for p in ids}
                found.append(Correction(number, _named(told, now, names), takes_back, undone))
        return found

    def _is_agreed(self, now: Tournament, after: Tournament, agrees: Agrees) -> bool:
        names = {e.player: e.name for one in (now, after) for e in one.entries.values()}
        return agrees(_named(changes(now, after), after, names))

    def _make(
        self,
        now: Tournament,
        after: Tournament,
        request_id: str | None = None,
        takes_back: int | None = None,
    ) -> None:
        told = changes(now, after)
        patch = trail.write_patch(patch_between(now, after))
        row = CorrectionRow(request_id, takes_back, trail.write_changes(told), patch)
        self._hub.change(lambda _: after, row if told or takes_back else None)


def _named(told: list[Fact], now: Tournament, names: Mapping[str, str]) -> list[Fact]:
    def shown(slot: str, value: int | str) -> int | str:
        if slot in ("entry", "with_entry"):
            return now.entries[int(value)].name or "…"
        return names[str(value)] or "…" if slot in ("was", "now") else value

    return [
        Fact(one.kind, {slot: shown(slot, value) for slot, value in one.details.items()})
        for one in told
    ]
