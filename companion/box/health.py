"""Looks the box over every two seconds, and tells the table of any trouble."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress

from companion.box.box import Box
from companion.box.chords import HostChords
from companion.box.voice import Voice
from companion.game.facts import fact
from companion.store import incidents
from companion.store.writer import NotSaved
from companion.system.appliance import Appliance
from companion.system.doctor import FAULT, Finding
from companion.table.table import Table

ROUND_SECONDS = 2.0
_FOR_THE_BOX_TABLE = ("buttons", "seat-buttons", "knob")

Examination = Callable[[], Finding | None]  # of one device


class BoxHealth:
    def __init__(
        self,
        tables: Iterable[Table],
        box: Box,
        appliance: Appliance,
        chords: HostChords,
        voice: Voice | None = None,
        devices: Sequence[Examination] = (),
    ) -> None:
        self.guide_self_test = box.guide_self_test
        self.say_the_address = chords.say_the_address
        self._tables = tables
        self._table = box.views.table
        self._box = box
        self._appliance = appliance
        self._voice = voice
        self._devices = devices

    def findings(self) -> Iterator[Finding]:
        yield from self._of_the_box()
        yield from [self._voice.finding()] if self._voice else []
        yield from self._appliance.findings()

    def check_health(self) -> float:
        """Returns the seconds until the next round."""
        self._appliance.watch_the_voltage()
        found = [*self._of_the_box(), *self._appliance.storage_findings()]
        found += self._appliance.card_findings()
        codes = (f.code for f in found if f.level == FAULT or f.code in incidents.KINDS)
        alerts = tuple(dict.fromkeys([*codes, *self._appliance.update_news()]))
        elsewhere = tuple(code for code in alerts if code not in _FOR_THE_BOX_TABLE)
        snapshot = self._table.snapshot
        new = [fact(f"alert-{code}") for code in alerts if code not in snapshot.alerts]
        with suppress(NotSaved):
            for table in self._tables:
                table.alert(alerts if table is self._table else elsewhere)
            if new and self._voice and not snapshot.preferences.muted:
                self._voice.announce(new)
        return ROUND_SECONDS

    def _of_the_box(self) -> Iterator[Finding]:
        yield from self._box.findings()
        yield from filter(None, (examine() for examine in self._devices))
