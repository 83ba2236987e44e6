"""What days, nights, seasons, people and scores are called, in whatever is sent out."""

import unicodedata
from datetime import date
from sqlite3 import Connection

from companion.club.history import Night
from companion.club.settling_up import GoodCause, Party
from companion.store import players, seasons
from companion.store.seasons import League, Season
from companion.words.wording import Wording

_DIRECTION_CONTROLS = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)])


def isolated(name: str) -> str:
    """Keeps a name from turning round the words and sums beside it."""
    name = name.translate(_DIRECTION_CONTROLS)
    runs_leftwards = any(unicodedata.bidirectional(c) in ("R", "AL") for c in name)
    return f"\u2068{name}\u2069" if runs_leftwards else name


def season_name(season: Season, words: Wording) -> str:
    return season.name or words.say("season.numbered", number=season.number)


def night_name(night: Night, words: Wording) -> str:
    """As `nightName` words it in web/static/club/titles.js."""
    name = (
        day_name(words, night.date) if night.date else words.say("club.night", number=night.number)
    )
    if night.names_table:
        where = "page.table" if night.table else "club.tournament"
        name += f" · {words.say(where, number=night.table)}"
    return f"{name} ({night.twin})" if night.twin > 1 else name


def holder_names(db: Connection, season: int) -> dict[str, str]:
    """The name of whoever holds each cause's share."""
    held = seasons.holders(db, season)
    return {cause: isolated(players.label_of(db, player)) for cause, player in held.items()}


def with_holder(text: str, holder: str | None, words: Wording) -> str:
    return words.say("night.held-by", text=text, holder=holder) if holder else text


def party_name(party: Party, words: Wording) -> str:
    if isinstance(party, GoodCause):
        return words.say(f"cause.{party.cause}")
    key = "night.nameless-in" if party.game else "night.nameless"
    key = key if party.seat else "change.nameless"
    return isolated(party.name) or words.say(key, number=party.seat, game=party.game)


def score_text(score: float, rules: League, words: Wording) -> str:
    if rules.ranked_by != "chance":
        return f"{score:.0f}"
    rounded = round(score, 2)
    sign = "+" if rounded > 0 else "−" if rounded else ""
    return sign + f"{abs(rounded):.2f}".replace(".", words.say("word.point"))


def day_name(words: Wording, iso_date: str) -> str:
    when = date.fromisoformat(iso_date)
    return f"{when.day} {words.say('share.months').split()[when.month - 1]} {when.year}"
