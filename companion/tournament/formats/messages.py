"""Seatings and results, as they travel between boxes by MQTT or as files.

Each is whole and carries a revision, so that repeating one, or losing one, does no harm.

The first release ignores fields that it does not know, and would play any seating of format 1 as
`basic`. So only `basic` heats have that format, and all others one that it refuses.
"""

import re
from dataclasses import dataclass, replace

from companion.common.errors import Unreadable
from companion.common.json_fields import Fields, JsonObject
from companion.common.text import excerpt
from companion.game.rules import Rules
from companion.game.setup import (
    MAX_NAME_LENGTH,
    MAX_PLAYERS,
    check_has_heats,
    check_table_size,
    read_name,
)
from companion.game.variants.loader import DEFAULT_VARIANT, FIRST_RELEASE_VARIANT
from companion.game.variants.rules_json import rules_from_json, rules_to_json
from companion.store.players import fitted
from companion.tournament.state import Heat, Progress, Report, Tournament

FORMAT = 2


@dataclass(frozen=True)
class Seating:
    heat: str
    box: str
    revision: int
    title: str
    round: int
    number: int
    advance: int
    rules: Rules
    entries: tuple[int, ...]
    names: tuple[str, ...]  # '' for none
    closed_on: Progress | None
    walk_in_for: str | None = None  # the tournament, if the box made this heat itself
    players: tuple[str, ...] = ()  # the hub's id for each name
    result: Progress | None = None  # as the hub has decided it; with no places, it does not count

    def without_names(self) -> "Seating":
        """For storing: an erasure looks for names in one table only."""
        return replace(self, names=("",) * len(self.names), players=())


def seating_of(now: Tournament, heat: Heat) -> Seating:
    result = Progress() if heat.withdrawn else heat.result
    if heat.walk_in and result and result.places:  # its venue knows each entry by its seat
        seat = {entry: seat for seat, entry in enumerate(heat.seats, 1)}
        places = {seat[entry]: place for entry, place in result.places.items()}
        result = Progress(True, places, frozenset(seat[entry] for entry in result.through))
    return Seating(
        heat=heat.id,
        box=heat.venue or "",
        revision=heat.revision,
        title=now.plan.title,
        round=heat.round,
        number=heat.number,
        advance=heat.advance,
        rules=now.plan.rules,
        entries=tuple(range(1, len(heat.seats) + 1)) if heat.walk_in else heat.seats,
        names=tuple(fitted(now.entries[entry].name) for entry in heat.seats),
        closed_on=heat.closed_on or (Progress() if heat.walk_in else None),
        players=tuple(now.entries[entry].player for entry in heat.seats),
        result=result,
    )


def write_seating(seating: Seating) -> JsonObject:
    return {
        "format": _format_for(seating.rules.variant.name),
        **rules_to_json(seating.rules),
        "heat": seating.heat,
        "box": seating.box,
        "revision": seating.revision,
        "title": seating.title,
        "round": seating.round,
        "number": seating.number,
        "advance": seating.advance,
        "entries": list(seating.entries),
        "names": list(seating.names),
        "players": list(seating.players),
        "result": seating.result and write_progress(seating.result),
        "closed_on": seating.closed_on and write_progress(seating.closed_on),
        **({"walk_in_for": seating.walk_in_for} if seating.walk_in_for else {}),
    }


def read_seating(fields: Fields) -> Seating:
    check_format(fields)
    entries, names = _entries(fields), fields.list_of("names", str)
    closed_on = fields.nested("closed_on", read_progress)
    advance = fields.number("advance", 1, MAX_PLAYERS)
    rules = rules_from_json(fields, unnamed_variant(fields))
    check_has_heats(rules.variant)
    if closed_on is None:
        check_table_size(len(entries), rules.variant)
    if len(names) != len(entries) or (closed_on is None and advance >= len(entries)):
        raise Unreadable("bad-document", rule="entries")
    return Seating(
        read_id(fields, "heat"),
        read_id(fields, "box"),
        fields.number("revision", 1),
        read_name(fields.required("title", str), 1),
        fields.number("round", 1, 1000),
        fields.number("number", 1, 100_000),
        advance,
        rules,
        entries,
        tuple(name and read_name(name[:MAX_NAME_LENGTH], n) for n, name in enumerate(names, 1)),
        closed_on,
        fields.optional("walk_in_for", str),
        read_players(fields, len(names)),
        fields.nested("result", read_progress),
    )


def write_report(report: Report) -> JsonObject:
    return {
        "format": _format_for(report.variant),
        "variant": report.variant,
        "heat": report.heat,
        "box": report.box,
        "revision": report.revision,
        "seating": report.seating,
        "table": report.table,
        "entries": list(report.entries),
        "progress": write_progress(report.progress),
        "confirmed": report.confirmed,
    }


def read_report(fields: Fields) -> Report:
    check_format(fields)
    entries, progress = _entries(fields), read_progress(Fields(fields.required("progress", dict)))
    if progress.places and progress.places.keys() != set(entries):
        raise Unreadable("bad-document", rule="places")
    return Report(
        read_id(fields, "heat"),
        read_id(fields, "box"),
        fields.number("revision", 1),
        fields.number("seating", 1),
        None if fields.values.get("table") is None else fields.number("table", 1, 1000),
        entries,
        progress,
        fields.required("confirmed", bool),
        fields.defaulted("variant", unnamed_variant(fields)),
    )


def write_progress(progress: Progress) -> JsonObject:
    places = [
        {"entry": entry, "place": place, "through": entry in progress.through}
        for entry, place in sorted((progress.places or {}).items(), key=lambda pair: pair[::-1])
    ]
    return {"begun": progress.begun, "places": places}


def read_progress(fields: Fields) -> Progress:
    lines = [Fields(line) for line in fields.list_of("places", dict)]
    places = {line.number("entry", 1): line.number("place", 1, MAX_PLAYERS + 1) for line in lines}
    through = {line.number("entry", 1) for line in lines if line.required("through", bool)}
    if len(lines) > MAX_PLAYERS or (places and not through):
        raise Unreadable("bad-document", rule="places")
    return Progress(fields.required("begun", bool), places or None, frozenset(through))


def read_id(fields: Fields, name: str) -> str:
    return _checked_id(fields.required(name, str), name)


def read_players(fields: Fields, count: int) -> tuple[str, ...]:
    """An id for each seat, or none at all."""
    ids = _ids(fields, "players")
    if len(ids) not in (0, count):
        raise Unreadable("bad-document", rule="players")
    return tuple(ids)


def read_erased(fields: Fields) -> list[str]:
    """From a message or a file of seatings, which need not have any."""
    return _ids(fields, "erased")


def _ids(fields: Fields, name: str) -> list[str]:
    ids = fields.list_of(name, str) if fields.optional(name, list) else []
    return [_checked_id(one, name) for one in ids]


def _checked_id(value: str, name: str) -> str:
    """Fit to stand in a topic."""
    if not re.fullmatch(r"[0-9a-z]{1,32}", value):
        raise Unreadable("bad-document", rule=name)
    return value


def _entries(fields: Fields) -> tuple[int, ...]:
    entries = tuple(fields.list_of("entries", int))
    if len(set(entries)) != len(entries) or len(entries) > MAX_PLAYERS:
        raise Unreadable("bad-document", rule="entries")
    return entries


def _format_for(variant: str) -> int:
    return 1 if variant == FIRST_RELEASE_VARIANT else FORMAT


def unnamed_variant(fields: Fields) -> str:
    """What a document means if it names no variant."""
    return FIRST_RELEASE_VARIANT if fields.required("format", int) == 1 else DEFAULT_VARIANT


def check_format(fields: Fields) -> None:
    if not 1 <= fields.required("format", int) <= FORMAT:
        raise Unreadable("newer-document", text=excerpt(fields.values["format"]), high=FORMAT)
