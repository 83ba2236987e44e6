"""The sign's ranks, with the page's own card faces in grey."""

import re
from functools import cache
from xml.etree import ElementTree

from companion.common.shipped_files import shipped
from companion.documents.sign.sheet import ASIDE, HEADING, PLAIN, Sheet
from companion.game.cards import Card
from companion.game.rules import TopCardPays
from companion.game.score_sheet import in_halves
from companion.words.wording import Wording


def draw_cards(sheet: Sheet, words: Wording, left: float, top: float, width: float) -> None:
    """Those with an effect are large. In a trick game, those that count most are."""
    middle, rules = left + width / 2, words.setup.rules
    note = "sign.points-note" if rules.variant.sides else "sign.cards-note"
    sheet.line(middle, top, words.say(note), ASIDE, 11.5, centred=True)
    # A card that is only another in a different state is not in the box.
    cards = [card for card in rules.pack.cards if card.copy_of == card.token]
    high = cards[: next(place for place, card in enumerate(cards) if not card.picture)]
    step = width / max(len(high), 5)
    for place, card in enumerate(high):
        across = middle + step * (place - (len(high) - 1) / 2)
        _high_card(sheet, words, card, across, top + 2.5, step - 2)
    low = cards[len(high) :]
    shares = [1.6 if card.picture else 1 for card in low]
    x, gap = left + 1, 1
    for card, share in zip(low, shares, strict=True):
        step = (width - 2 + gap) * share / sum(shares)
        _low_card(sheet, words, card, x, top + 47, step - gap)
        x += step
    sheet.paragraph(middle, top + 65, width, _showdown(words), 10)


def _what_it_does(words: Wording, card: Card) -> str:
    rules = words.setup.rules
    if rules.variant.sides:
        return _points(card)
    said = [words.say("sign.fine", count=card.fine)] if card.fine else []
    said.append(words.say(f"sign.effect.{card.effect or 'none'}", by=card.covers))
    return " ".join(said)


def _points(card: Card) -> str:
    return f"{in_halves(card.half_points)} ({card.recount})"


def _showdown(words: Wording) -> str:
    rules = words.setup.rules
    if rules.variant.sides:
        return words.say("sign.sides")
    rule, top = rules.showdown, rules.pack.cards[0].token
    lowest = [words.say(f"sign.ties.{rule.ties}")]
    if rule.top_card_pays is TopCardPays.NEVER:
        lowest.append(words.say("sign.never-pays", card=top))
    dear = (card for card in rules.pack.cards if card.costs > 1)
    lowest += [words.say("sign.costs", card=card.token, count=card.costs) for card in dear]
    fools = (card.token for card in rules.pack.cards if card.wild)
    lines = [words.say(f"sign.fools.{rule.two_fools}", by=by, card=top) for by in fools]
    return "\n".join([" ".join(lowest), *lines])


@cache
def face(pack: str, name: str) -> bytes:
    """One symbol of a pack's pictures, as an SVG of its own."""
    faces = ElementTree.parse(shipped("web") / "static" / "packs" / f"{pack}.svg").getroot()
    symbol = next(each for each in faces if each.get("id") == name)
    svg = ElementTree.Element("svg", xmlns="http://www.w3.org/2000/svg")
    svg.set("viewBox", symbol.attrib.pop("viewBox"))
    for shape in symbol:
        ElementTree.SubElement(svg, shape.tag.partition("}")[2], symbol.attrib | shape.attrib)
    return re.sub(rb"#([0-9a-f]{6})", _grey, ElementTree.tostring(svg))


def _grey(colour: re.Match[bytes]) -> bytes:
    red, green, blue = bytes.fromhex(colour[1].decode())
    # Stretched, so that the ink prints black, the cream white, and outlines show on dark fills.
    level = max(0.0, (0.3 * red + 0.59 * green + 0.11 * blue - 32) / 200)
    return b"#" + b"%02x" % min(255, round(255 * level**0.5)) * 3


def _high_card(
    sheet: Sheet, words: Wording, card: Card, middle: float, top: float, width: float
) -> None:
    sheet.frame(middle - width / 2, top, width, 42.5, weight=0.4, corner=2.5)
    if card.picture:
        sheet.picture(middle - 9.5, top + 2, 19, face(words.setup.rules.pack.name, card.picture))
    name = words.card(card.token)
    if re.fullmatch("[IVX]+", card.token):  # it is printed on the card
        name = f"{card.token}  {name}"
    sheet.line(middle, top + 26.5, name, HEADING, 13.5, centred=True, within=width - 3)
    sheet.paragraph(middle, top + 28.3, width - 2.5, _what_it_does(words, card), 9.6)


def _low_card(
    sheet: Sheet, words: Wording, card: Card, left: float, top: float, width: float
) -> None:
    middle = left + width / 2
    sheet.frame(left, top, width, 16.5, weight=0.3, corner=1.3)
    if not card.picture:
        sheet.line(middle, top + 8.3, card.token, HEADING, 11, centred=True, within=width - 1.2)
        caption = str(card.number) if card.token != str(card.number) else ""
    else:
        sheet.picture(
            middle - 5.2, top + 1.2, 10.4, face(words.setup.rules.pack.name, card.picture)
        )
        caption = words.card(card.token)
    if words.setup.rules.variant.sides:
        caption = _points(card)
    sheet.line(middle, top + 15, caption, PLAIN, 9, centred=True, within=width - 1.2)
