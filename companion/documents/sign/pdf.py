"""The table sign: how to join, the cards and the ring, on one page for each language."""

from companion.access.qr_codes import qr_modules, wifi_code
from companion.documents.sign.cards import draw_cards, face
from companion.documents.sign.ring_legend import draw_ring_legend
from companion.documents.sign.sheet import (
    ASIDE,
    HEADING,
    HEIGHT,
    PLAIN,
    SCALES,
    WHITE,
    WIDTH,
    Sheet,
)
from companion.game.cards import in_language
from companion.game.setup import Setup
from companion.game.variants.loader import DEFAULT_VARIANT, find_variant, read_rules
from companion.words.wording import Wording

PAPERS = tuple(SCALES)
PAGES = {"both": ("it", "en"), "it": ("it",), "en": ("en",)}

_LEFT, _RIGHT = 15, WIDTH - 15
_WIFI_MIDDLE, _PAGE_MIDDLE, _COLUMN = 58.5, 151.5, 85
_CODE_TOP, _CODE_SIDE = 54, 46
_LABEL, _LETTER = 19, 3.2  # the widths of "Password" and of one typed character
_NOTES_TOP = 123.5


def sign_pdf(
    *,
    link: str,
    wifi_name: str | None,
    wifi_password: str,
    table: int | None = None,
    paper: str = "a4",
    language: str = "both",
    variant: str = DEFAULT_VARIANT,
) -> bytes:
    """With no `wifi_name`, the sign says to join whichever Wi-Fi the box is on."""
    if paper not in PAPERS:
        raise ValueError(f"paper is one of {', '.join(PAPERS)}, not {paper!r}")
    if language not in PAGES:
        raise ValueError(f"language is one of {', '.join(PAGES)}, not {language!r}")
    rules = read_rules(find_variant(variant))
    pages = [Wording(each, Setup((), rules=rules)) for each in PAGES[language]]
    sheet = Sheet(paper, pages[0].say("sign.title"))
    for words in pages:
        sheet.new_page()
        _masthead(sheet, words, table)
        _wifi_step(sheet, words, wifi_name, wifi_password)
        sheet.rule(WIDTH / 2, 42, WIDTH / 2, 136)
        _page_step(sheet, words, link)
        _heading(
            sheet,
            145,
            words.say(
                "sign.cards-in-tricks" if rules.variant.sides else "sign.cards",
                text=in_language(rules.variant.title, words.language),
            ),
        )
        draw_cards(sheet, words, _LEFT, 150, _RIGHT - _LEFT)
        _heading(sheet, 230, words.say("sign.ring"))
        draw_ring_legend(sheet, words, _LEFT, 233.3, _RIGHT - _LEFT)
    return sheet.output()


def _masthead(sheet: Sheet, words: Wording, table: int | None) -> None:
    pack = words.setup.rules.pack
    pictures = [card.picture for card in pack.cards if card.picture]
    sheet.frame(9, 9, WIDTH - 18, HEIGHT - 18, weight=0.7, corner=5)
    sheet.picture(_LEFT + 1, 13, 21, face(pack.name, pictures[0]))
    sheet.line(WIDTH / 2, 26.5, words.say("sign.title"), HEADING, 50, centred=True)
    sheet.line(WIDTH / 2, 33.5, words.say("sign.tagline"), ASIDE, 13, centred=True)
    if table is None:
        sheet.picture(_RIGHT - 22, 13, 21, face(pack.name, pictures[-1]))
    else:
        middle = _RIGHT - 12
        sheet.frame(middle - 12, 13, 24, 21, weight=0.5, corner=2.5)
        sheet.line(middle, 18.5, words.say("sign.table"), HEADING, 13, centred=True)
        sheet.line(middle, 31.3, str(table), HEADING, 44, centred=True, within=21)
    sheet.rule(_LEFT, 37, _RIGHT, 37, 0.6)
    sheet.rule(_LEFT, 38, _RIGHT, 38)


def _wifi_step(sheet: Sheet, words: Wording, name: str | None, password: str) -> None:
    middle = _WIFI_MIDDLE
    _step(sheet, middle, 1, words.say("sign.wifi"))
    sheet.paragraph(middle, _NOTES_TOP, _COLUMN, words.say("sign.no-internet"), 10.5)
    if name is None:
        sheet.frame(middle - 34, _CODE_TOP, 68, _CODE_SIDE, weight=0.25, corner=2.5)
        sheet.paragraph(middle, _CODE_TOP + 12, 60, words.say("sign.wifi-same"), 17, ASIDE)
        return
    _code(sheet, middle, wifi_code(name, password))
    # Longer texts start further left, to keep the pair under the middle of the code.
    left = middle - min(_COLUMN, _LABEL + _LETTER * max(len(name), len(password))) / 2
    whole = _labelled(sheet, left, 109.5, words.say("sign.wifi-name"), name)
    if password:
        whole &= _labelled(sheet, left, 115.8, words.say("sign.wifi-password"), password)
    else:
        sheet.line(left, 115.8, words.say("sign.wifi-open"), PLAIN, 10.5)
    if not whole:
        sheet.line(middle, 121.8, words.say("sign.unprintable"), ASIDE, 10, centred=True)


def _labelled(sheet: Sheet, left: float, y: float, label: str, text: str) -> bool:
    """Returns whether every character could be printed."""
    printed, font = sheet.typeable(text)
    room = _COLUMN - _LABEL
    sheet.line(left, y, label, PLAIN, 10.5)
    if len(printed) <= 32:
        sheet.line(left + _LABEL, y, printed, font, 15, within=room)
    else:
        half = (len(printed) + 1) // 2
        sheet.line(left + _LABEL, y - 1.7, printed[:half], font, 9.5, within=room)
        sheet.line(left + _LABEL, y + 1.7, printed[half:], font, 9.5, within=room)
    return printed == text


def _page_step(sheet: Sheet, words: Wording, link: str) -> None:
    middle = _PAGE_MIDDLE
    _step(sheet, middle, 2, words.say("sign.page"))
    _code(sheet, middle, link)
    sheet.line(middle, 109, words.say("sign.address"), PLAIN, 10.5, centred=True)
    printed, font = sheet.typeable(link)
    site, join, key = printed.partition("/join/")
    for y, part in ((114.5, site + join), (119.5, key)):
        sheet.line(middle, y, part, font, 13, centred=True, within=_COLUMN)
    sheet.paragraph(middle, _NOTES_TOP, _COLUMN, words.say("sign.browser"), 10.5)


def _step(sheet: Sheet, middle: float, number: int, title: str) -> None:
    width = sheet.line(middle + 5, 47, title, HEADING, 19, centred=True)
    badge = middle - width / 2 - 1.5
    sheet.dot(badge, 44.8, 3.7)
    sheet.line(badge, 46.8, str(number), HEADING, 17, centred=True, shade=WHITE)


def _code(sheet: Sheet, middle: float, text: str) -> None:
    # The layout leaves the quiet zone, so both codes come out the same size.
    sheet.squares(middle - _CODE_SIDE / 2, _CODE_TOP, _CODE_SIDE, qr_modules(text, border=0))


def _heading(sheet: Sheet, y: float, title: str) -> None:
    gap = sheet.line(WIDTH / 2, y, title, HEADING, 16, centred=True) / 2 + 3
    sheet.rule(_LEFT, y - 1.5, WIDTH / 2 - gap, y - 1.5, 0.6)
    sheet.rule(WIDTH / 2 + gap, y - 1.5, _RIGHT, y - 1.5, 0.6)
