"""How the link stands, as the host's pages show it at the hub and at a box."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from companion.common.json_fields import JsonObject

if TYPE_CHECKING:
    from companion.tournament.formats.hub_news import HubStandings

SILENT_SECONDS = 10.0


class Heard(NamedTuple):
    seconds: int  # ago
    unsent: int  # results that the box still has


class HubStatus(NamedTuple):
    broker_is_up: bool | None  # None if this box runs none
    display_login: tuple[int, str] | None  # the port and the password
    asking: Mapping[str, str]  # the name of each box that wants to join, by its code
    heard: Mapping[str, Heard]  # by box


class LinkStatus(NamedTuple):
    state: str  # waiting, no-hub, up, down or refused
    host: str
    code: str
    standings: "HubStandings | None"


def hub_status_to_json(status: HubStatus) -> JsonObject:
    login = status.display_login
    return {
        "broker": status.broker_is_up,
        "display": login and {"port": login[0], "password": login[1]},
        "asking": [{"code": code, "name": name} for code, name in status.asking.items()],
    }


def heard_to_json(heard: Heard) -> JsonObject:
    return {"seconds": heard.seconds, "unsent": heard.unsent}


def link_status_to_json(status: LinkStatus) -> JsonObject:
    return {"state": status.state, "host": status.host, "code": status.code}
