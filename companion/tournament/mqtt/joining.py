"""A box asks a hub, over HTTP, to be let onto its broker. Both hosts are shown the same code."""

import hashlib
import json
import re

from companion.common.errors import Refusal, Unreadable
from companion.common.json_fields import Fields
from companion.common.text import excerpt


def join_code(box: str, password: str) -> str:
    return hashlib.sha256(f"{box}/{password}".encode()).hexdigest()[:6].upper()


def read_address(typed: str) -> tuple[str, int]:
    """As it stands in a browser, with or without what comes before and after."""
    found = re.fullmatch(
        r"(?i)\s*(?:http://)?([a-z0-9][a-z0-9.-]{0,60})(?::([0-9]{1,5}))?(?:/\S*)?\s*", typed
    )
    if not found or ".." in found[1] or not 0 < int(found[2] or 80) < 65536:
        raise Unreadable("bad-hub-address", text=excerpt(typed))
    return found[1], int(found[2] or 80)


def ask_the_hub(host: str, port: int, request: dict[str, object]) -> Fields | None:
    """None if no hub answers there."""
    import http.client

    line = http.client.HTTPConnection(host, port, timeout=5)
    try:
        line.request("POST", "/api/v1/link/join", json.dumps(request))
        answer = line.getresponse()
        return Fields.read(answer.read(1000)) if answer.status == 200 else None
    except (OSError, http.client.HTTPException, Refusal):
        return None
    finally:
        line.close()
