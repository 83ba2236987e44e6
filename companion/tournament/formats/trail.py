"""A correction as JSON, in the hub's own database."""

import json
from collections.abc import Callable

from companion.common.json_fields import Fields, JsonObject
from companion.game.facts import Fact
from companion.tournament.formats.stored import (
    heat_from_json,
    heat_to_json,
    plan_from_json,
    plan_to_json,
)
from companion.tournament.state import Entry
from companion.tournament.taking_back import Patch


def write_changes(changes: list[Fact]) -> str:
    return json.dumps([[one.kind, one.details] for one in changes])


def read_changes(text: str) -> list[Fact]:
    return [Fact(kind, details) for kind, details in json.loads(text)]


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


def read_patch(text: str, name_of: Callable[[str, bool], tuple[str, str]]) -> Patch:
    """`name_of` gives a player's present id and name. It is told whether they walked in."""

    def entry(values: JsonObject) -> Entry:
        fields = Fields(values)
        venue = fields.optional("venue", str)
        return Entry(
            fields.required("number", int),
            *name_of(fields.required("player", str), venue is not None),
            first_round=fields.required("first_round", int),
            absent=fields.required("absent", bool),
            removed=fields.required("removed", bool),
            venue=venue,
            same_as=fields.optional("same_as", int),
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
        "same_as": entry.same_as,
    }
