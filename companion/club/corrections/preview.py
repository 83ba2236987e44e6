"""What a correction does, with today's names: shown before it is made, and listed in the trail."""

import hashlib
import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from sqlite3 import Connection

from companion.club.history_json import night_to_json, season_to_json
from companion.common.json_fields import JsonObject
from companion.game.facts import Fact, fact
from companion.store import players, seasons, statistics, tournaments
from companion.store.statistics import Takings
from companion.store.trail import Correction
from companion.words.wording import Wording

_MOST_FACTS = 60
_ALWAYS_SHOWN = ("champion", "no-champion", "fees-change")

# By unit, player and cause, with the player's name. A cause has no player.
Totals = Mapping[tuple[str, str, str], tuple[str, Takings]]


@dataclass(frozen=True)
class Told:
    subject: JsonObject  # which the page makes a sentence of
    facts: list[Fact]

    def to_json(self, words: Wording) -> JsonObject:
        first, rest = self.facts[:_MOST_FACTS], self.facts[_MOST_FACTS:]
        kept = [one for one in rest if one.kind in _ALWAYS_SHOWN]
        more = [fact("more-changes", number=len(rest) - len(kept))] if rest != kept else []
        return self.subject | {"facts": list(map(words.fact, first + kept + more))}


@dataclass(frozen=True)
class Preview:
    told: Told
    changes: list[JsonObject]  # to each person's money and wins

    @property
    def digest(self) -> str:
        """The same for the same changes, in any language, however many are shown."""
        night = self.told.subject["night"]
        subject = self.told.subject | {"night": night and night["number"]}
        whole = json.dumps([subject, [one.as_data() for one in self.told.facts], self.changes])
        return hashlib.sha256(whole.encode()).hexdigest()

    def to_json(self, words: Wording) -> JsonObject:
        return self.told.to_json(words) | {"changes": self.changes, "digest": self.digest}


def tell(db: Connection, correction: Correction) -> Told:
    subject, tournament = correction.subject, correction.tournament or 0

    def named(slot: str, value: int | str) -> int | str:
        if slot in ("entry", "with_entry"):  # the second is in what 0.2.0 stored
            value = tournaments.player_of(db, tournament, int(value))
        elif slot not in ("was", "now"):
            return value
        return players.label_of(db, str(value)) or "…"

    night = statistics.night(db, subject.night)
    season = next((one for one in seasons.all_seasons(db) if one.number == subject.season), None)
    about = {
        "kind": correction.kind,
        "names": [players.label_of(db, player) for player in subject.people],
        "night": night and night_to_json(night),
        "game": statistics.place_in_its_night(db, subject.game),
        "season": season and season_to_json(season),
        "tournament": tournaments.titles(db).get(tournament),
        "count": subject.count,
        "stake": subject.stake,
        "unit": subject.unit,
    }
    facts = [
        Fact(one.kind, {slot: named(slot, value) for slot, value in one.details.items()})
        for one in (*correction.warnings, *correction.facts)
    ]
    return Told(about, facts)


def games_in(correction: Correction) -> set[str]:
    key_of = {"games": "id", "seats": "game_id"}
    edited = (str(one.key[key_of[one.table]]) for one in correction.edits if one.table in key_of)
    return {*edited, *correction.games}


def totals(db: Connection, games: Collection[str]) -> Totals:
    found = {
        (unit, player, ""): (players.label_of(db, player), sums)
        for (player, unit), sums in statistics.takings_from(db, games).items()
    }
    for cause, unit, amount in statistics.given_by(db, games):
        found[unit, "", cause] = ("", Takings(balance=amount))
    return found


def differences(before: Totals, after: Totals) -> list[JsonObject]:
    """Those who gain most are first."""
    found = []
    for party, (name, _) in {**before, **after}.items():
        was, now = (one[party][1] if party in one else Takings() for one in (before, after))
        if was != now:
            found.append(
                {
                    "unit": party[0],
                    "name": name,
                    "cause": party[2] or None,
                    "games": now.games - was.games,
                    "wins": now.wins - was.wins,
                    "amount": now.balance - was.balance,
                }
            )
    return sorted(found, key=lambda one: (one["unit"], -one["amount"], -one["wins"], one["name"]))
