"""The box's Wi-Fi: its own hotspot, or the venue's network. NetworkManager does the work."""

import logging
import re
import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from companion.common.errors import Illegal, Unreadable
from companion.store.data_folder import DataFolder
from companion.system.machine import Machine

HOTSPOT, VENUE = "cuccu-hotspot", "cuccu-venue"
ANSWER_FIRST_SECONDS = 2.0  # the phone that asked for a change is about to lose the box
ADRIFT_SECONDS = 90.0  # with no network for this long, the hotspot comes back
_LOOK_SECONDS = 30.0
_JOIN_SECONDS = 45

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Wifi:
    mode: str = "none"  # "hotspot", "venue", "other" (set up by someone else) or "none"
    ssid: str | None = None
    address: str | None = None
    phones: int = 0  # on the hotspot


class Network:
    """Changes take up to a minute, so they are only asked for here, and `tend` makes them."""

    def __init__(self, folder: DataFolder, machine: Machine, clock: Callable[[], float]) -> None:
        self.wifi = Wifi()
        self.failed: str | None = None  # the network that could not be joined
        self.failed_on_wpa3 = False
        self.wake = threading.Event()
        self._folder = folder
        self._machine = machine
        self._clock = clock
        self._change: Callable[[], None] | None = None
        self._due_at = self._online_at = clock()

    @property
    def is_ours(self) -> bool:
        """Only the installer's box has its network managed, and never somebody's laptop."""
        return bool(self._folder.noted("hotspot"))

    @property
    def switching(self) -> bool:
        return self._change is not None

    def at_start(self, *, hotspot_wanted: bool) -> None:
        boot = self._machine.read("/proc/sys/kernel/random/boot_id")
        first_start = self._folder.noted("boot") != {"id": boot}
        self._folder.note("boot", id=boot)
        if hotspot_wanted:
            self._change = self._back_to_the_hotspot
        elif first_start and self._folder.noted("venue"):
            # NetworkManager may have raised the hotspot before its scan had found the venue.
            self._change = self._try_the_venue_again

    def join(self, ssid: str, password: str) -> None:
        if not 0 < len(ssid.encode(errors="replace")) <= 32 or not ssid.isprintable():
            raise Unreadable("bad-ssid")
        if not re.fullmatch(r"|[ -~]{8,63}|[0-9a-fA-F]{64}", password):
            raise Unreadable("bad-wifi-password")
        self._ask_for(partial(self._join, ssid, password))

    def use_hotspot(self) -> None:
        self._ask_for(self._back_to_the_hotspot)

    def tend(self) -> float:
        if self._clock() >= self._due_at:
            if change := self._change:
                change()
            self.look()
            if change:
                self._change = None
            if self.wifi.mode != "none":
                self._online_at = self._clock()
            elif self._clock() - self._online_at >= ADRIFT_SECONDS:
                self._up(HOTSPOT)
                self._online_at = self._clock()
            if not self.switching:
                self._due_at = self._clock() + _LOOK_SECONDS
        return self._due_at - self._clock()

    def look(self) -> None:
        active = self._nmcli("-g", "TYPE,DEVICE,NAME", "connection", "show", "--active")
        found = re.search(r"(?m)^802-11-wireless:([^:]+):(.*)$", active or "")
        if found is None:
            self.wifi = Wifi()
            return
        device, name = found.groups()
        mode = {HOTSPOT: "hotspot", VENUE: "venue"}.get(name, "other")
        shown = self._nmcli("-g", "IP4.ADDRESS", "device", "show", device) or ""
        stations = mode == "hotspot" and self._machine.run("iw", "dev", device, "station", "dump")
        phones = len(re.findall(r"(?m)^Station ", stations or ""))
        ssid = self._folder.noted(mode).get("ssid")
        self.wifi = Wifi(mode, ssid, shown.partition("/")[0].strip() or None, phones)

    def _ask_for(self, change: Callable[[], None]) -> None:
        if not self.is_ours:
            raise Illegal("not-a-box")
        if self.switching:
            raise Illegal("wifi-switching")
        self.failed = None
        self._due_at = self._clock() + ANSWER_FIRST_SECONDS
        self._change = change
        self.wake.set()

    def _join(self, ssid: str, password: str) -> None:
        self._forget_the_venue()
        settings = {"ssid": ssid, "connection.autoconnect-priority": "200", "wifi.hidden": "yes"}
        # Not by itself until it has worked, or a pulled plug could leave a wrong password in force.
        settings |= {"connection.autoconnect": "no", "wifi.powersave": "2"}
        if password:
            settings |= {"wifi-sec.key-mgmt": "wpa-psk", "wifi-sec.psk": password}
        words = [word for setting in settings.items() for word in setting]
        self._nmcli("connection", "add", "type", "wifi", "con-name", VENUE, *words)
        if self._up(VENUE):
            self._nmcli("connection", "modify", VENUE, "connection.autoconnect", "yes")
            self._folder.note("venue", ssid=ssid, password=password)
        else:
            self._note_failure(ssid)
            self._back_to_the_hotspot()

    def _try_the_venue_again(self) -> None:
        self.look()
        if self.wifi.mode != "venue" and not self._up(VENUE):
            self._note_failure(self._folder.noted("venue").get("ssid"))
            self._up(HOTSPOT)

    def _note_failure(self, ssid: str | None) -> None:
        """Before the hotspot is back, while the radio still knows what is on the air."""
        fields = ("--escape", "no", "-g", "SECURITY,SSID")
        heard = self._nmcli(*fields, "device", "wifi", "list", "--rescan", "no") or ""
        networks = (line.partition(":") for line in heard.splitlines())
        self.failed_on_wpa3 = any(name == ssid and "WPA3" in kinds for kinds, _, name in networks)
        self.failed = ssid

    def _back_to_the_hotspot(self) -> None:
        self._forget_the_venue()
        self.look()
        if self.wifi.mode != "hotspot":
            self._up(HOTSPOT)

    def _forget_the_venue(self) -> None:
        self._folder.forget("venue")
        self._nmcli("connection", "delete", VENUE)

    def _up(self, name: str) -> bool:
        if self._nmcli("--wait", str(_JOIN_SECONDS), "connection", "up", name) is None:
            _log.warning("The Wi-Fi connection %s did not come up", name)
            return False
        return True

    def _nmcli(self, *words: str) -> str | None:
        return self._machine.run("nmcli", *words, seconds=_JOIN_SECONDS + 15)
