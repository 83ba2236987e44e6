"""A card's names and calls in one language, from its variant's data."""

import re

from companion.game.cards import Card, in_language

_ARTICLE = re.compile(r"^\((.*?)\) *")


def card_words(card: Card, language: str) -> dict[str, str]:
    """By form: `name` for a label, `the` within a sentence, `common`, `plural`, `call`, `reply`."""
    words = {form: in_language(text, language) for form, text in card.words.items()}
    words["the"] = words["name"].replace("(", "").replace(")", "")
    for form in ("name", "common"):
        words[form] = _ARTICLE.sub("", words[form])
    return words
