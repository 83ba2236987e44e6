"""A variant in words: for the guide, and for pages that must name its cards and house rules."""

from collections.abc import Iterable
from typing import Any

from companion.game.cards import Card, in_language
from companion.game.facts import Fact
from companion.game.reports.guide import about_card, how_to_play, ranks
from companion.game.rules import Rules, Variant
from companion.game.setup import Setup
from companion.game.variants.loader import read_rules
from companion.words.card_names import card_words
from companion.words.wording import Wording


def variant_to_json(variant: Variant, language: str) -> dict[str, Any]:
    return {
        "name": variant.name,
        "title": in_language(variant.title, language),
        "about": in_language(variant.about, language),
        "pack": variant.pack.name,
        "winner_deals": read_rules(variant).winner_deals,
        "options": list(variant.house_rules.items()),
        "cards": {card.token: _card_to_json(card, language) for card in variant.pack.cards},
        "blockers": [card.token for card in variant.pack.blockers],
    }


def guide_to_json(rules: Rules, language: str) -> dict[str, Any]:
    words = Wording(language, Setup((), rules=rules))

    def paragraph(facts: Iterable[Fact]) -> str:
        return " ".join(words.say(f"guide.{told.kind}", **told.details) for told in facts)

    def entry(cards: list[Card]) -> dict[str, str]:
        card, names = cards[0], card_words(cards[0], language)
        if card.number:
            heading = f"{card.token} … {cards[-1].token}"
            return {"card": card.token, "heading": heading, "text": words.say("guide.numbers")}
        notes = [card.token] * bool(card.effect) + [names["common"]] * (
            names["common"] != names["name"]
        )
        heading = names["name"] + (f" ({', '.join(notes)})" if notes else "")
        call = [f"“{names['call']}”"] if names["call"] else []
        text = " ".join([*call, paragraph(about_card(card, rules))]).strip()
        return {"card": card.token, "heading": heading, "text": text}

    return {
        "variant": rules.variant.name,
        "rules": rules.options,
        "paragraphs": list(map(paragraph, how_to_play(rules))),
        "cards": list(map(entry, ranks(rules.pack))),
    }


def _card_to_json(card: Card, language: str) -> dict[str, Any]:
    face = {"picture": card.picture, "number": card.number, **card_words(card, language)}
    return {name: value for name, value in face.items() if value and value != card.token}
