"""A tournament's standings, for sharing."""

from companion.club.sharing.phrases import isolated
from companion.club.sharing.summary import Line, Listing, Summary
from companion.common.money import EURO
from companion.tournament.standings import Standing, standings
from companion.tournament.state import Tournament
from companion.words.wording import Wording


def of_tournament(now: Tournament, words: Wording) -> Summary:
    def result(one: Standing) -> str:
        if one.prize:
            return words.money_in(EURO, one.prize)
        return words.say("share.still-in") if one.still_in else ""

    table = standings(now)
    lines = [
        Line(isolated(one.name) or "–", result(one), one.place, bool(one.prize)) for one in table
    ]
    stage = words.say("share.finished" if now.champion else "share.under-way")
    return Summary(
        words.say("share.title", text=isolated(now.plan.title)),
        f"{words.say('share.entrants', count=len(table))} · {stage}",
        [Listing(words.say("share.standings"), lines)],
    )
