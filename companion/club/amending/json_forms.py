"""Amendments, their previews and their trail as JSON, for the pages."""

from companion.club.amending.amender import Preview
from companion.club.amending.consequences import Difference
from companion.club.amending.telling import Told
from companion.club.history_json import night_to_json, season_to_json
from companion.common.json_fields import JsonObject
from companion.store.amendments import TrailEntry


def preview_to_json(preview: Preview) -> JsonObject:
    return _told_to_json(preview.told) | {
        "changes": list(map(_change_to_json, preview.differences))
    }


def entry_to_json(entry: TrailEntry, told: Told) -> JsonObject:
    return _told_to_json(told) | {
        "number": entry.number,
        "date": entry.date,
        "by_host": entry.by_host,
        "taken_back": entry.taken_back,
    }


def _told_to_json(told: Told) -> JsonObject:
    subject = told.amendment.subject
    return {
        "kind": told.amendment.kind,
        "names": told.names,
        "night": told.night and night_to_json(told.night),
        "game": told.game,
        "season": told.season and season_to_json(told.season),
        "count": subject.count,
        "stake": subject.stake,
        "unit": subject.unit,
    }


def _change_to_json(one: Difference) -> JsonObject:
    return {
        "name": one.name,
        "cause": one.party.cause or None,
        "unit": one.party.unit,
        "games": one.after.games - one.before.games,
        "wins": one.after.wins - one.before.wins,
        "amount": one.after.balance - one.before.balance,
    }
