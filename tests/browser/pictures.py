"""The manual's screenshots, taken from the running product by `scripts/pictures`."""

import io
import tempfile
from pathlib import Path

import pypdfium2
from PIL import Image

from companion.documents.sign import sign_pdf
from tests.browser.readme_pictures import a_hand, the_case
from tests.support.box import ROUND_TABLE
from tests.support.browser import LAPTOP, Phone, chromium
from tests.support.daemon import Daemon
from tests.support.games import NAMES
from tests.support.tournament import Organiser, play_heat

PICTURES = Path(__file__).parents[2] / "docs" / "pictures"
GAP = 16
BOX = ("--config", ROUND_TABLE)


def shot(phone):
    phone.page.wait_for_timeout(3000)  # until the ring and the page have stopped blinking
    return Image.open(io.BytesIO(phone.page.screenshot()))


def save(name, *shots):
    width = sum(shot.width + GAP for shot in shots) - GAP
    sheet, left = Image.new("RGB", (width, shots[0].height), "white"), 0
    for shot in shots:
        sheet.paste(shot, (left, 0))
        left += shot.width + GAP
    sheet.save(PICTURES / f"{name}.png", optimize=True)


def a_table(daemon, browser):
    anna = Phone(browser, daemon.link(), color_scheme="dark")
    anna.sit_down(NAMES[0])
    anna.add_players(", ".join(NAMES[1:4]))
    second = Phone(browser, daemon.link(), color_scheme="dark")
    arriving = shot(second)
    second.sit_down(NAMES[1])
    second.tap(f"Yes, I am {NAMES[1]}, in seat 2")
    anna.page.get_by_label("Stake for each").fill("2")
    anna.page.get_by_role("heading", name="The game").evaluate("(one) => one.scrollIntoView()")
    save("lobby", arriving, shot(second), shot(anna))

    anna.add_players(", ".join(NAMES[4:]))
    anna.tap(f"Start with {len(NAMES)} players", anna.seat(len(NAMES)))
    coins = shot(anna)
    anna.tap("Follow words")
    anna.say("passo")
    asked = shot(second)
    daemon.api.play("block Cat", "showdown", "show 6=Pail 7=Fool", "rest")
    italian = Phone(browser, daemon.link(), locale="it-IT")
    italian.tap(italian.seat(3))
    save("phone", coins, asked, shot(italian))


def a_round_table(daemon, browser):
    daemon.api.start(NAMES[:6], stake=200, variant="campli")
    daemon.api.play("dealer 6", "showdown", "lose 5", "showdown", "show 2=III 5=Fool", "rest")
    laptop = LAPTOP | {"viewport": {"width": 1100, "height": 620}, "color_scheme": "dark"}
    save("box", shot(Phone(browser, daemon.link() + "?box", **laptop)))


def an_evening(daemon, browser):
    for winner in ("Carla", "Ivo", "Carla"):
        daemon.api.game_won_by(winner, NAMES[2:], stake=200, share=10)
    daemon.api.start(NAMES, stake=200, variant="campli")
    daemon.api.play("dealer 8", "passo", "block Hunter", "showdown", "show 3=Lion 5=Fool", "rest")
    tv = LAPTOP | {"viewport": {"width": 960, "height": 540}}
    save("board", shot(Phone(browser, daemon.link() + "?board", color_scheme="dark", **tv)))
    phone, shots = Phone(browser, daemon.link(), color_scheme="light"), []
    for sheet in ("Tonight's account", "The story of this game"):
        phone.tap("Menu", sheet)
        shots.append(shot(phone))
        phone.tap("Close")
    phone.page.goto(phone.page.url + "club")
    save("evening", *shots, shot(phone))


def a_tournament(daemon, browser):
    organiser = Organiser(daemon.stranger.with_key(daemon.keys["host"]))
    organiser.do("tables", count=3)
    surnames = ("Rossi", "Di Marco", "D'Alò")
    organiser.open([f"{name} {surname}" for surname in surnames for name in NAMES], 6)
    organiser.draw(2)
    play_heat(organiser.host, 1)
    play_heat(organiser.host, 2, until=lambda state: state["hand"] == 4)
    laptop = LAPTOP | {"viewport": {"width": 1100, "height": 620}, "color_scheme": "light"}
    host = Phone(browser, daemon.link("host"), **laptop)
    host.page.goto(host.page.url + "tournament")
    save("tournament", shot(host))


def the_sign():
    sign = sign_pdf(
        link="http://10.42.0.1/join/q7hm2cxv9ekdr4tyw8zpag",
        wifi_name="Cuccu-4F2A",
        wifi_password="gatto-salta-47",
        table=1,
        language="en",
    )
    page = pypdfium2.PdfDocument(sign)[0].render(scale=100 / 72).to_pil()
    page.quantize(16).save(PICTURES / "sign.png", optimize=True)


if __name__ == "__main__":
    the_sign()
    with chromium() as browser:
        for scene in (the_case, a_hand, a_table, a_round_table, an_evening, a_tournament):
            with tempfile.TemporaryDirectory() as data, Daemon(Path(data), *BOX) as daemon:
                scene(daemon, browser)
