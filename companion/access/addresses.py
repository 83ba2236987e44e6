"""The address at which a phone finds this box."""

import ipaddress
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
