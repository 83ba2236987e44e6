"""Where a phone finds this box: its address, the links to it, and their QR codes."""

import ipaddress
import re
from collections.abc import Iterable

import ifaddr

_EVERYWHERE = {"0.0.0.0": "127.0.0.1", "::": "::1"}
_NOT_FOR_PHONES = ("docker", "br-", "veth", "virbr", "vmnet", "tun", "utun", "tailscale", "wg")


def phone_address(bind: str, reached_at: str | None = None) -> str:
    """Where to send a phone. One that has reached us is on the right network already."""
    if reached_at and not is_loopback(reached_at):
        return reached_at
    return best_address(ifaddr.get_adapters()) if bind in _EVERYWHERE else bind


def own_address(bind: str) -> str:
    """Where the box finds itself."""
    return _EVERYWHERE.get(bind, bind)


def best_address(adapters: Iterable[ifaddr.Adapter]) -> str:
    """Wi-Fi before cable, and both before a tunnel or a container's bridge."""
    ranked = []
    for adapter in adapters:
        for ip in adapter.ips:
            if isinstance(ip.ip, str) and not is_loopback(ip.ip):
                virtual = adapter.name.startswith(_NOT_FOR_PHONES)
                self_assigned = ipaddress.ip_address(ip.ip).is_link_local
                ranked.append((virtual, self_assigned, not adapter.name.startswith("wl"), ip.ip))
    return min(ranked)[-1] if ranked else "127.0.0.1"


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def join_link(host: str, port: int, key: str) -> str:
    return f"{page_link(host, port)}/join/{key}"


def page_link(host: str, port: int) -> str:
    host = f"[{host}]" if ":" in host else host
    return f"http://{host}{'' if port == 80 else f':{port}'}"


def wifi_code(name: str, password: str) -> str:
    name, password = (re.sub(r'([\\;,:"])', r"\\\1", text) for text in (name, password))
    return f"WIFI:T:WPA;S:{name};P:{password};;" if password else f"WIFI:T:nopass;S:{name};;"


def qr_modules(text: str, *, border: int = 4, small: bool = False) -> list[list[bool]]:
    """True for dark. A `small` code gives up error correction to have fewer squares."""
    import qrcode

    correction = qrcode.ERROR_CORRECT_L if small else qrcode.ERROR_CORRECT_M
    code = qrcode.QRCode(border=border, error_correction=correction)
    code.add_data(text)
    return [[bool(dark) for dark in row] for row in code.get_matrix()]
