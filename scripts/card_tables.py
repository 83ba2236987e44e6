"""Writes the manual's tables of cards from the variants' data. `scripts/drawings` runs it."""

import re
from pathlib import Path

from companion.game.cards import Card
from companion.game.reports.guide import about_card, ranks
from companion.game.setup import Setup
from companion.game.variants.loader import find_variant, read_rules
from companion.words.wording import Wording, card_words

PAGES = sorted((Path(__file__).parents[1] / "docs").rglob("*.md"))
_TABLE = re.compile(r"(<!-- cards: ([\w-]+) -->\n).*?(<!-- end -->)", re.S)


def with_tables(page: str) -> str:
    return _TABLE.sub(lambda found: found[1] + _table(found[2]) + found[3], page)


def _table(variant: str) -> str:
    rules = read_rules(find_variant(variant))
    words = Wording("en", Setup((), rules=rules))

    def row(cards: list[Card]) -> str:
        card, names = cards[0], card_words(cards[0], "en")
        copies = card.copies if card.copy_of == card.token else ""
        if len(cards) > 1:
            return f"| `{card.token}` down to `{cards[-1].token}` | | {copies} each | | |"
        does = [words.say(f"guide.{told.kind}", **told.details) for told in about_card(card, rules)]
        name = names["name"] if names["name"] != card.token else ""
        call = names["call"] and f"*{names['call']}*"
        said = " ".join([names["note"], *does]).strip()
        return f"| `{card.token}` | {name} | {copies} | {call} | {said} |"

    head = ["| Card | Name | Copies | Call | What it does |", "|---|---|---|---|---|"]
    return "\n".join([*head, *map(row, ranks(rules)), ""])


if __name__ == "__main__":
    for file in PAGES:
        file.write_text(with_tables(file.read_text(encoding="utf-8")), encoding="utf-8")
