"""What a correction touched in a tournament, as JSON for the trail."""

import json
from sqlite3 import Connection

from companion.common.json_fields import Fields, JsonObject
from companion.store import players
from companion.tournament.formats.stored import (
    heat_from_json,
    heat_to_json,
    plan_from_json,
    plan_to_json,
)
from companion.tournament.state import Entry, Tournament
from companion.tournament.taking_back import Patch


def write_patch(patch: Patch) -> str:
    return json.dumps(
        {
            "plans": patch.plans and list(map(plan_to_json, patch.plans)),
            "entries": [
                [was and _entry_to_json(was), _entry_to_json(made)] for was, made in patch.entries
            ],
            "heats": [[was and heat_to_json(was), heat_to_json(made)] for was, made in patch.heats],
            "rounds": patch.rounds,
        }
    )


def read_patch(db: Connection, now: Tournament, text: str) -> Patch:
    """With each player's present id and label."""

    def entry(values: JsonObject) -> Entry:
        fields = Fields(values)
        same_as = fields.optional("same_as", int)  # as 0.2.0 said whose entry it was
        player = now.entries[same_as].player if same_as else fields.required("player", str)
        player = players.present_id(db, player) or player
        return Entry(
            fields.required("number", int),
            player,
            players.label_of(db, player),
            first_round=fields.required("first_round", int),
            absent=fields.required("absent", bool),
            removed=fields.required("removed", bool),
            venue=fields.optional("venue", str),
            settled=fields.defaulted("settled", same_as is not None),
        )

    stored = json.loads(text)
    plans = [plan_from_json(Fields(plan)) for plan in stored["plans"] or ()]
    return Patch(
        (plans[0], plans[1]) if plans else None,
        [(was and entry(was), entry(made)) for was, made in stored["entries"]],
        [
            (was and heat_from_json(Fields(was)), heat_from_json(Fields(made)))
            for was, made in stored["heats"]
        ],
        stored["rounds"],
    )


def _entry_to_json(entry: Entry) -> JsonObject:
    return {
        "number": entry.number,
        "player": entry.player,
        "first_round": entry.first_round,
        "absent": entry.absent,
        "removed": entry.removed,
        "venue": entry.venue,
        "settled": entry.settled,
    }
