"""A variant in words: for the guide, and for pages that must name its cards and house rules."""

from collections.abc import Iterable
from typing import Any

from companion.game.cards import Card, in_language
from companion.game.facts import Fact
from companion.game.lesson.deals import has_lesson
from companion.game.reports.guide import (
    about_card,
    chance_of_lowest,
    how_to_play,
    rank_label,
    ranks,
)
from companion.game.rules import Rules, Variant
from companion.game.setup import Setup
from companion.game.variants.loader import read_rules
from companion.words.wording import Wording, card_words


def variant_to_json(variant: Variant, language: str) -> dict[str, Any]:
    return {
        "name": variant.name,
        "offered": variant.offered,
        "title": in_language(variant.title, language),
        "about": in_language(variant.about, language),
        "pack": variant.pack.name,
        "pack_title": in_language(variant.pack_title, language),
        "clockwise": variant.clockwise,
        "players": [variant.players[0], variant.players[-1]],
        "sides": variant.sides,
        "words": {"sto": variant.words.sto, "passo": variant.words.passo},
        "winner_deals": read_rules(variant).winner_deals,
        "options": list(variant.house_rules.items()),
        "cards": {
            card.token: _card_to_json(card, variant, language) for card in variant.pack.cards
        },
        "blockers": [card.token for card in variant.pack.blockers],
    }


def guide_to_json(rules: Rules, language: str) -> dict[str, Any]:
    words = Wording(language, Setup((), rules=rules))
    paragraphs = [paragraph(facts, words) for facts in how_to_play(rules)]
    return {
        "variant": rules.variant.name,
        "rules": rules.options,
        "paragraphs": list(filter(None, [*paragraphs, in_language(rules.variant.note, language)])),
        "cards": [_group_entry(cards, words) for cards in ranks(rules)],
        "lesson": words.say("lesson.title") if has_lesson(rules) else None,
        "odds": None if rules.variant.sides else _odds_to_json(words),
    }


def card_entry(card: Card, words: Wording) -> dict[str, str]:
    """Its names, its call and what it does."""
    names = card_words(card, words.language)
    numbered = rank_label(card, words.setup.rules.variant) == card.token
    notes = [card.token] * numbered + [names["common"]]
    notes = [note for note in dict.fromkeys(notes) if note != names["name"]]
    heading = names["name"] + (f" ({', '.join(notes)})" if notes else "")
    call = [f"“{names['call']}”"] if names["call"] else []
    does = paragraph(about_card(card, words.setup.rules), words)
    text = " ".join(filter(None, [*call, does, names["note"]]))
    return {"card": card.token, "heading": heading, "text": text}


def chance_in_words(card: Card, players: int, words: Wording) -> str:
    """To a tenth of a percent. Only what is certain or impossible is called 100% or 0%."""
    chance = chance_of_lowest(card, words.setup.rules.pack, players)
    if chance in (0, 1):
        return f"{chance * 100}%"
    rounded = round(chance * 1000)
    tenths = min(max(rounded, 1), 999)
    sign = "" if tenths == rounded else "<" if rounded < tenths else ">"
    return f"{sign}{tenths // 10}{words.say('word.point')}{tenths % 10}%"


def paragraph(facts: Iterable[Fact], words: Wording) -> str:
    return " ".join(words.say(f"guide.{told.kind}", **told.details) for told in facts)


def _group_entry(cards: list[Card], words: Wording) -> dict[str, str]:
    if len(cards) == 1:
        entry = card_entry(cards[0], words)
        above_numbers = any(
            other.number and other < cards[0] for other in words.setup.rules.pack.cards
        )
        if above_numbers and not entry["text"]:
            entry["text"] = words.say("guide.must-swap")
        return entry
    heading = f"{cards[0].token} … {cards[-1].token}"
    return {"card": cards[0].token, "heading": heading, "text": words.say("guide.numbers")}


def _odds_to_json(words: Wording) -> dict[str, Any]:
    cards = words.setup.rules.pack.printed
    labels = {key: words.say(f"guide.odds.{key}") for key in ("title", "players", "card", "chance")}
    notes = [words.say("guide.odds.about")]
    notes += [words.say("guide.odds.fool", card=card.token) for card in cards if card.wild]
    return {
        "words": {**labels, "note": " ".join(notes)},
        "cards": [card.token for card in cards],
        "by_players": {
            str(players): [chance_in_words(card, players, words) for card in cards]
            for players in words.setup.rules.variant.players
        },
    }


def _card_to_json(card: Card, variant: Variant, language: str) -> dict[str, Any]:
    face = {
        "picture": card.picture,
        "number": card.number,
        "half_points": card.half_points,
        "recount": card.recount,
        "copies": (card.half_points or card.recount) and card.copies,  # for the score sheet
        **card_words(card, language),
    }
    face = {name: value for name, value in face.items() if value and value != card.token}
    rank = card.picture and rank_label(card, variant)
    return face | ({"rank": rank} if rank else {})
