"""The README's two pictures: the box, and a hand played on it. `scripts/pictures` takes them."""

import io
from pathlib import Path

from PIL import Image

from tests.support.browser import LAPTOP, Phone
from tests.support.games import NAMES

ROOT = Path(__file__).parents[2]
PICTURES = ROOT / "docs" / "pictures"
LID, SCREEN, MARGIN, FRAME_MS = 380, (320, 240), 14, 200


def the_case(_, browser):
    page = browser.new_page(viewport={"width": 560, "height": 560})
    page.set_content((ROOT / "hardware/round-table/case.svg").read_text())
    page.add_style_tag(content="svg { width: 520px; height: auto }")
    picture = Image.open(io.BytesIO(page.locator("svg").screenshot())).convert("RGB")
    picture.quantize(128).save(PICTURES / "case.png", optimize=True)


def a_hand(daemon, browser):
    daemon.api.start(NAMES[:6], stake=200, variant="campli")
    daemon.api.play("dealer 6")
    laptop = LAPTOP | {"viewport": {"width": 1100, "height": 620}, "color_scheme": "dark"}
    box, frames = Phone(browser, daemon.link() + "?box", **laptop), []

    def film(words, count):
        box.sees(words)
        box.page.wait_for_timeout(500)  # for the screen's picture
        frames.extend(_frame(box.page) for _ in range(count))

    def press(button):
        box.page.locator(f'[data-button="{button}"]').click()

    film("Fabio deals", 7)
    for button, words in (("sto", "Bruno to speak"), ("passo", "Carla to speak")):
        press(button)
        film(words, 7)
    daemon.api.play("block XIIII")
    film("Bruno pays", 13)
    daemon.api.play("showdown")
    film("Who pays?", 6)
    daemon.api.play("show 4=III 5=Fool", "rest")
    film("Dino pays with the lowest card", 18)
    frames[0].save(
        PICTURES / "hand.webp",
        save_all=True,
        append_images=frames[1:],
        duration=FRAME_MS,
        quality=60,
    )


def _frame(page):
    """The lid and the screen, without the page's help."""
    whole = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    size = (LID + SCREEN[0] + 3 * MARGIN, LID + 2 * MARGIN)
    frame = Image.new("RGB", size, whole.getpixel((2, 2)))
    for part, shape, corner in (
        (".lid", (LID, LID), (MARGIN, MARGIN)),
        (".screen img", SCREEN, (LID + 2 * MARGIN, (size[1] - SCREEN[1]) // 2)),
    ):
        at = page.locator(part).bounding_box()
        edges = (at["x"], at["y"], at["x"] + at["width"], at["y"] + at["height"])
        frame.paste(whole.resize(shape, Image.LANCZOS, edges), corner)
    return frame
