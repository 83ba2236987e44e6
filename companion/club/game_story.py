"""The game under way, hand by hand, with who entered what."""

from itertools import pairwise
from sqlite3 import Connection
from typing import Any

from companion.game.reports.calls import AFTER_THE_VERDICT, fresh_verdict
from companion.game.state import Game
from companion.store.stored_games import stored_game
from companion.table.snapshot import Snapshot
from companion.words.wording import Wording


def story(db: Connection, snapshot: Snapshot, language: str) -> list[dict[str, Any]]:
    """Each step says how many undos would take the table back to just before it."""
    stored = stored_game(db, snapshot.game_id or "")
    if stored is None or snapshot.history is None:
        return []
    logged, _ = stored.follow(until=snapshot.version)
    games = [step.game for step in snapshot.history.steps()]
    hands: dict[int, list[dict[str, Any]]] = {}
    for index, (entry, (before, game)) in enumerate(zip(logged, pairwise(games), strict=True)):
        words = Wording.of(language, game)
        told = [news for news in game.news if news.kind not in AFTER_THE_VERDICT]
        told += [
            *fresh_verdict(before, game),
            *(news for news in game.news if news.kind in AFTER_THE_VERDICT),
        ]
        hands.setdefault(before.hand.number, []).append(
            {
                "text": " ".join(map(words.fact, told)),
                "by": _author(entry.source, game, words),
                "undos": len(logged) - index,
            }
        )
    return [{"hand": hand, "steps": steps} for hand, steps in hands.items()]


def _author(source: str, game: Game, words: Wording) -> str:
    kind, name, *entrant = source.split(":")
    if entrant:
        return words.say("story.by.seat", seat=game.entrants.index(int(entrant[0])) + 1)
    return words.say(f"story.by.{kind}", text=name[:3].upper())
