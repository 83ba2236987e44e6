"""The QR codes that let a phone in, each with the same in words."""

from dataclasses import dataclass
from typing import Literal

from companion.access.qr_codes import wifi_code
from companion.system.phone_access import PhoneAccess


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
