"""player.py KEY: plays for ever, and tells the witness each move that the box acknowledged."""

import json
import random
import sys
from pathlib import Path
from urllib.request import Request, urlopen

TABLE = "http://127.0.0.1/api/v1/tables/1"
HEADERS = {"Authorization": f"Bearer {sys.argv[1]}", "Content-Type": "application/json"}


def ask(path, body=None):
    with urlopen(Request(TABLE + path, body and json.dumps(body).encode(), HEADERS)) as reply:
        return json.load(reply)


def next_move(state):
    if state["phase"] == "exchange":
        return random.choice([word for word in ("sto", "passo") if word in state["legal"]])
    # A counter is given before it is lost, so that the game never ends.
    seat = max(state["seats"], key=lambda seat: (seat["counters"], random.random()))
    return f"lose {seat['seat']}" if seat["counters"] > 2 else f"adjust {seat['seat']} +1"


with (
    Path("/dev/virtio-ports/witness").open("wb", buffering=0) as witness,
    Path("/bench/never-synced").open("wb", buffering=0) as control,
):
    state = ask("")
    while True:
        move = next_move(state)
        state = ask("/moves", {"move": move, "seen": state["version"]})
        control.write(f"{move}\n".encode())
        witness.write(f"{move}\n".encode())
