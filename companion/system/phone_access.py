"""How a phone gets to the box: the Wi-Fi to join, and the address to open."""

from dataclasses import dataclass
from typing import Literal

from companion.access.links import join_link, page_link, phone_address, wifi_code
from companion.store.data_folder import DataFolder
from companion.system.network import Wifi


@dataclass(frozen=True)
class PhoneAccess:
    address: str
    port: int
    wifi_name: str | None = None
    wifi_password: str = ""

    @property
    def page(self) -> str:
        return page_link(self.address, self.port)

    def link(self, key: str) -> str:
        return join_link(self.address, self.port, key)


def phone_access(folder: DataFolder, wifi: Wifi, bind: str, port: int) -> PhoneAccess:
    known = folder.noted(wifi.mode)
    address = wifi.address or phone_address(bind)
    return PhoneAccess(address, port, known.get("ssid"), known.get("password", ""))


def phone_access_for_print(folder: DataFolder, wifi: Wifi, bind: str, port: int) -> PhoneAccess:
    """A box is on its hotspot from the next boot on, unless its host has chosen a network."""
    hotspot = folder.noted("hotspot")
    if hotspot and wifi.mode != "venue":
        wifi = Wifi("hotspot", address=hotspot.get("address"))
    return phone_access(folder, wifi, bind, port)


def note_sign_printed(folder: DataFolder, way: PhoneAccess, table: int) -> None:
    """Remembers what a table's sign says, so that the host is told when it stops being true."""
    others = [number for number in outdated_signs(folder) if number != table]
    folder.note("printed", page=way.page, outdated=others)


def note_signs_outdated(folder: DataFolder, tables: int) -> None:
    """Remembers that the keys were renewed, if a sign was ever made."""
    if page := folder.noted("printed").get("page"):
        folder.note("printed", page=page, outdated=list(range(1, tables + 1)))


def outdated_signs(folder: DataFolder) -> list[int]:
    """The tables whose sign has not been made again since the keys were renewed."""
    return list(folder.noted("printed").get("outdated", ()))


@dataclass(frozen=True)
class JoinCode:
    kind: Literal["wifi", "page"]
    content: str
    lines: tuple[str, ...]


def join_codes(way: PhoneAccess, key: str) -> tuple[JoinCode, ...]:
    page = JoinCode("page", way.link(key), (way.page.removeprefix("http://"),))
    if not way.wifi_name:
        return (page,)
    network = (way.wifi_name, way.wifi_password)
    return (JoinCode("wifi", wifi_code(*network), network), page)
