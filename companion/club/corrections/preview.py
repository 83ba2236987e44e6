"""What a correction does, with today's names: shown before it is made, and listed in the trail."""

import hashlib
import json
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from sqlite3 import Connection
from typing import Annotated

from companion.club import history, statistics
from companion.club.history import Night
from companion.club.statistics import Takings
from companion.common.json_converter import JsonObject, override, to_json
from companion.game.facts import Fact, fact
from companion.store import players, seasons
from companion.store.seasons import Season
from companion.store.trail import Correction
from companion.words.wording import Wording

_MOST_FACTS = 60
_ALWAYS_SHOWN = ("champion", "no-champion", "fees-change")

# By unit, player and cause, with the player's name. A cause has no player.
_Totals = Mapping[tuple[str, str, str], tuple[str, Takings]]


@dataclass(frozen=True)
class Description:
    """What a correction is about. The page makes a sentence of it."""

    kind: str
    names: list[str]
    night: Night | None
    game: int  # its place in that night
    season: Season | None
    tournament: str | None  # its title
    count: int
    stake: int
    unit: str
    facts: Annotated[list[Fact], override(omit=True)]

    def to_json(self, words: Wording) -> JsonObject:
        """Its JSON, with the facts as sentences."""
        first, rest = self.facts[:_MOST_FACTS], self.facts[_MOST_FACTS:]
        kept = [one for one in rest if one.kind in _ALWAYS_SHOWN]
        more = [fact("more-changes", number=len(rest) - len(kept))] if rest != kept else []
        return {**to_json(self), "facts": list(map(words.fact, first + kept + more))}


@dataclass(frozen=True)
class Difference:
    """What one person or good cause would gain or lose."""

    unit: str
    name: str
    cause: str | None
    games: int
    wins: int
    amount: int


@dataclass(frozen=True)
class Preview:
    description: Description
    differences: list[Difference]

    @property
    def digest(self) -> str:
        """The same for the same changes, in any language, however many are shown."""
        night, facts = self.description.night, self.description.facts
        # Only the night's number counts, since its games may go on while the host reads.
        about = replace(self.description, night=None)
        whole = to_json([about, night and night.number, facts, self.differences])
        return hashlib.sha256(json.dumps(whole).encode()).hexdigest()

    def to_json(self, words: Wording) -> JsonObject:
        more = {"changes": to_json(self.differences), "digest": self.digest}
        return self.description.to_json(words) | more


def preview_of(db: Connection, step: Callable[[Connection], Correction], *, back: bool) -> Preview:
    """Makes the correction, looks at it, and rolls it back."""
    db.execute("BEGIN IMMEDIATE")
    try:
        correction = step(db)
        games = _games_in(correction)
        description, after = describe(db, correction), _totals(db, games)
    finally:
        db.rollback()
    if back:  # what it was about may be gone afterwards, as a season is
        as_it_stands = describe(db, replace(correction, facts=()))
        description = replace(as_it_stands, facts=description.facts)
    return Preview(description, _differences(_totals(db, games), after))


def describe(db: Connection, correction: Correction) -> Description:
    subject, tournament = correction.subject, correction.tournament or 0

    def named(slot: str, value: int | str) -> int | str:
        if slot in ("entry", "with_entry"):  # the second is in what 0.2.0 stored
            value = history.player_of(db, tournament, int(value))
        elif slot not in ("was", "now"):
            return value
        return players.label_of(db, str(value)) or "…"

    return Description(
        kind=correction.kind,
        names=[players.label_of(db, player) for player in subject.people],
        night=history.night(db, subject.night),
        game=history.place_in_its_night(db, subject.game),
        season=seasons.find(db, subject.season),
        tournament=history.titles(db).get(tournament),
        count=subject.count,
        stake=subject.stake,
        unit=subject.unit,
        facts=[
            Fact(one.kind, {slot: named(slot, value) for slot, value in one.details.items()})
            for one in (*correction.warnings, *correction.facts)
        ],
    )


def _games_in(correction: Correction) -> set[str]:
    key_of = {"games": "id", "seats": "game_id"}
    edited = (str(one.key[key_of[one.table]]) for one in correction.edits if one.table in key_of)
    return {*edited, *correction.games}


def _totals(db: Connection, games: Collection[str]) -> _Totals:
    found = {
        (unit, player, ""): (players.label_of(db, player), sums)
        for (player, unit), sums in statistics.takings_from(db, games).items()
    }
    for given in statistics.given_by(db, games):
        found[given.unit, "", given.cause] = ("", Takings(balance=given.amount))
    return found


def _differences(before: _Totals, after: _Totals) -> list[Difference]:
    """Those who gain most are first."""
    found = []
    for party, (name, _sums) in {**before, **after}.items():
        unit, _, cause = party
        was, now = (one[party][1] if party in one else Takings() for one in (before, after))
        if was != now:
            games, wins, amount = (new - old for new, old in zip(now, was, strict=True))
            found.append(Difference(unit, name, cause or None, games, wins, amount))
    return sorted(found, key=lambda one: (one.unit, -one.amount, -one.wins, one.name))
