"""What the organiser's page needs beyond the hall's: above all, the one next step."""

from companion.common.json_fields import JsonObject
from companion.tournament.formats import views
from companion.tournament.formats.stored import plan_to_json
from companion.tournament.standings import Standing
from companion.tournament.state import Tournament

_MOST_LIKENED = 20


def next_step(now: Tournament) -> str:
    statuses = {heat.status for heat in now.last_round}
    if now.champion:
        return "over"
    if now.plan.qualifying and now.plan.qualifying.is_open:
        return "qualify"
    if now.doubts:
        return "identify"
    if "drawn" in statuses:
        return "send"
    if statuses - {"confirmed"}:
        return "play"
    due = len(now.due_in(len(now.rounds) + 1, final=True))
    return "draw" if due > (0 if now.rounds else 1) else "enter"


def organiser_view(now: Tournament, ranked: list[Standing], round: int, start: int) -> JsonObject:
    round = min(round or len(now.rounds), len(now.rounds))
    heats = now.rounds[round - 1][start : start + views.HEATS_AT_A_TIME] if round else []
    disputed = [heat for heat in now.heats.values() if heat.disputed]
    asked = list(now.doubts.items())[:1]
    return {
        "step": next_step(now),
        "plan": plan_to_json(now.plan),
        "round": round,
        "from": start,
        "heats": [views.heat_view(now, heat) for heat in heats],
        "at_a_time": views.HEATS_AT_A_TIME,
        "disputed": [views.heat_view(now, heat) for heat in disputed[: views.HEATS_AT_A_TIME]],
        "drawn": sum(heat.status == "drawn" for heat in now.last_round),
        "due": len(now.due_in(len(now.rounds) + 1)),
        "title_holders": len(now.title_holders),
        "open": [[heat.id, heat.number] for heat in now.last_round if not heat.played],
        "unseated": views.entrant_views(now, ranked, now.unseated[: views.MOST_FOUND]),
        "takings": views.takings(now),
        "doubts": len(now.doubts),
        # The entry in doubt, and then those that it may be.
        "question": [
            views.entry_view(now, one)
            for entry, others in asked
            for one in [entry, *{now.person(other): other for other in others}.values()]
        ][:_MOST_LIKENED],
    }
