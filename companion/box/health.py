"""What the box does besides the game: its chords, and telling the table of trouble."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from companion.access.host_pairing import HostPairing
from companion.box.box import Box
from companion.box.screen.oled import Display
from companion.box.voice.announcer import Voice
from companion.box.wiring import ADDRESS_CHORD, HOST_CHORD, OFF_CHORD, PASSO, UNDO
from companion.common.errors import Refusal
from companion.game.facts import Fact, fact
from companion.store.recovery import incidents
from companion.store.writer import NotSaved
from companion.system.appliance import Appliance
from companion.system.doctor import FAULT, FINE, Finding
from companion.table.table import Table
from companion.words.wording import Wording

_ROUND_SECONDS = 2.0


class BoxHealth:
    def __init__(
        self,
        tables: Iterable[Table],
        box: Box,
        appliance: Appliance,
        host_pairing: HostPairing,
        voice: Voice | None = None,
        display: Display | None = None,
    ) -> None:
        self.guide_self_test = box.guide_self_test
        self._tables = tables
        self._table = next(iter(tables))  # the box's own
        self._box = box
        self._appliance = appliance
        self._host_pairing = host_pairing
        self._voice = voice
        self._display = display
        box.panel.chords = {
            ADDRESS_CHORD: self._take_address_chord,
            HOST_CHORD: self._take_host_chord,
            OFF_CHORD: appliance.power_off,
        }

    def findings(self) -> Iterator[Finding]:
        yield from self._box.findings()
        yield from (part.finding() for part in (self._voice, self._display) if part)
        yield from self._appliance.findings()

    def check_health(self) -> float:
        """Returns the seconds until the next round."""
        self._appliance.watch_the_voltage()
        found = [*self._box.findings(), *self._appliance.storage_findings()]
        alerts = tuple(f.code for f in found if f.level == FAULT or f.code in incidents.KINDS)
        snapshot = self._table.snapshot
        new = [fact(f"alert-{code}") for code in alerts if code not in snapshot.alerts]
        with suppress(NotSaved):
            for table in self._tables:
                table.alert(
                    tuple(code for code in alerts if code != "buttons" or table is self._table)
                )
            if new and self._voice and not snapshot.preferences.muted:
                self._voice.announce(new)
        return _ROUND_SECONDS

    def say_the_address(self) -> None:
        """Even when muted, since this may be the only way in."""
        if self._voice is None or self._voice.finding().level != FINE:
            raise Refusal("no-speaker")
        words = Wording(self._table.snapshot.preferences.language)
        self._voice.announce(_directions(self._appliance, words))

    def _take_host_chord(self) -> None:
        if self._appliance.site.virtual:  # whose buttons any player's phone can press
            raise Refusal("real-buttons-only")
        self._host_pairing.enter(PASSO)

    def _take_address_chord(self) -> None:
        if self._host_pairing.is_being_entered:
            self._host_pairing.enter(UNDO)
        else:
            self.say_the_address()


def _directions(appliance: Appliance, words: Wording) -> list[Fact]:
    way, told = appliance.phone_access(), []
    if way.wifi_name:
        told.append(fact("wifi-name", text=way.wifi_name))
        if appliance.network.wifi.mode == "hotspot":  # a venue's password is not ours to tell
            told.append(fact("wifi-password", text=". ".join(way.wifi_password.upper())))
    address = way.page.removeprefix("http://")
    for mark, name in ((".", "dot"), (":", "colon")):
        address = address.replace(mark, f", {words.say(f'voice.{name}')}, ")
    return [*told, fact("address", text=address)]
