"""Open qualifying between boxes: the hub's invitation, and a heat that a venue made for itself."""

from dataclasses import dataclass

from companion.common.errors import Unreadable
from companion.common.json_fields import Fields, JsonObject
from companion.common.money import MAX_STAKE
from companion.game.rules import Rules
from companion.game.setup import (
    MAX_PLAYERS,
    MIN_PLAYERS,
    check_has_heats,
    check_table_size,
    read_name,
)
from companion.game.variants.rules_json import rules_from_json, rules_to_json
from companion.tournament.formats.messages import (
    FORMAT,
    check_format,
    read_id,
    read_players,
    read_progress,
    unnamed_variant,
    write_progress,
)
from companion.tournament.state import Progress, Tournament


@dataclass(frozen=True)
class Invitation:
    """All that a venue needs in order to hold qualifying heats. It names no player."""

    tournament: str
    box: str
    revision: int
    title: str
    rules: Rules
    table_size: int
    advance: int
    fee: int
    is_open: bool


@dataclass(frozen=True)
class WalkInHeat:
    """It is sent once its venue has confirmed it, and so never changes."""

    tournament: str
    box: str
    heat: str
    revision: int
    advance: int
    names: tuple[str, ...]  # in seat order; '' for one that was erased
    progress: Progress  # whose entries are seats
    players: tuple[str, ...] = ()  # the venue's id for each name


def invitation_to(now: Tournament | None, box: str) -> Invitation | None:
    if now is None or (qualifying := now.plan.qualifying) is None:
        return None
    return Invitation(
        tournament=qualifying.id,
        box=box,
        revision=qualifying.revision,
        title=now.plan.title,
        rules=now.plan.rules,
        table_size=now.plan.table_size,
        advance=qualifying.advance,
        fee=now.plan.fee,
        is_open=qualifying.is_open,
    )


def write_invitation(invitation: Invitation) -> JsonObject:
    return {
        "format": FORMAT,
        "tournament": invitation.tournament,
        "box": invitation.box,
        "revision": invitation.revision,
        "title": invitation.title,
        **rules_to_json(invitation.rules),
        "table_size": invitation.table_size,
        "advance": invitation.advance,
        "fee": invitation.fee,
        "open": invitation.is_open,
    }


def read_invitation(fields: Fields) -> Invitation:
    check_format(fields)
    rules = rules_from_json(fields, unnamed_variant(fields))
    check_has_heats(rules.variant)
    size = check_table_size(fields.required("table_size", int), rules.variant)
    return Invitation(
        tournament=read_id(fields, "tournament"),
        box=read_id(fields, "box"),
        revision=fields.number("revision", 1),
        title=read_name(fields.required("title", str), 1),
        rules=rules,
        table_size=size,
        advance=fields.number("advance", 1, size - 1),
        fee=fields.number("fee", 0, MAX_STAKE),
        is_open=fields.required("open", bool),
    )


def write_walk_in(heat: WalkInHeat) -> JsonObject:
    return {
        "format": FORMAT,
        "tournament": heat.tournament,
        "box": heat.box,
        "heat": heat.heat,
        "revision": heat.revision,
        "advance": heat.advance,
        "names": list(heat.names),
        "players": list(heat.players),
        "progress": write_progress(heat.progress),
    }


def read_walk_in(fields: Fields) -> WalkInHeat:
    check_format(fields)
    names = fields.list_of("names", str)
    progress = read_progress(Fields(fields.required("progress", dict)))
    if not MIN_PLAYERS <= len(names) <= MAX_PLAYERS:
        raise Unreadable("bad-document", rule="names")
    if sorted(progress.places or ()) != list(range(1, len(names) + 1)):
        raise Unreadable("bad-document", rule="places")
    return WalkInHeat(
        tournament=read_id(fields, "tournament"),
        box=read_id(fields, "box"),
        heat=read_id(fields, "heat"),
        revision=fields.number("revision", 1),
        advance=fields.number("advance", 1, len(names) - 1),
        names=tuple(name and read_name(name, seat) for seat, name in enumerate(names, 1)),
        progress=progress,
        players=read_players(fields, len(names)),
    )


def walk_ins_in(message: Fields) -> list[WalkInHeat]:
    """Those that a message or a file of results holds, if any."""
    listed = message.list_of("walk_ins", dict) if message.optional("walk_ins", list) else []
    return [read_walk_in(Fields(one)) for one in listed]
