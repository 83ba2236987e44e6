"""The manual's screenshots, taken from the running product by `scripts/pictures`."""

import io
import tempfile
from pathlib import Path

import pypdfium2
from PIL import Image

from companion.documents.sign import sign_pdf
from companion.words.wording import LANGUAGES, Wording
from tests.browser.readme_pictures import a_hand, the_case
from tests.support.box import ROUND_TABLE
from tests.support.browser import LAPTOP, OWN_SCREEN, Phone, chromium
from tests.support.daemon import Daemon
from tests.support.games import NAMES
from tests.support.tournament import Organiser, play_heat

PICTURES = Path(__file__).parents[2] / "docs" / "pictures"
GAP = 16
BOX = ("--config", ROUND_TABLE)
LOCALES = {"en": "en-GB", "it": "it-IT"}
SMALL_LAPTOP = LAPTOP | {"viewport": {"width": 1100, "height": 620}}


class Camera:
    """Opens pages in one language, and saves their pictures in that language's folder."""

    def __init__(self, browser, language):
        self.browser, self.language, self.say = browser, language, Wording(language).say
        self.folder = PICTURES if language == "en" else PICTURES / language

    def open(self, link, theme, **options):
        locale = LOCALES[self.language]
        options |= {"locale": locale, "color_scheme": theme, "timezone_id": "Europe/Rome"}
        return Phone(self.browser, link, **options)

    def sit_down(self, phone, name):
        phone.page.get_by_label(self.say("lobby.your-name"), exact=True).fill(name)
        phone.tap(self.say("lobby.sit"))

    def save(self, name, *shots):
        width = sum(shot.width + GAP for shot in shots) - GAP
        sheet, left = Image.new("RGB", (width, shots[0].height), "white"), 0
        for shot in shots:
            sheet.paste(shot, (left, 0))
            left += shot.width + GAP
        self.folder.mkdir(exist_ok=True)
        sheet.quantize(kmeans=1).save(self.folder / f"{name}.png", optimize=True)


def shot(phone):
    phone.page.wait_for_timeout(3000)  # until the ring and the page have stopped blinking
    return Image.open(io.BytesIO(phone.page.screenshot()))


def a_table(daemon, camera):
    say, anna = camera.say, camera.open(daemon.link(), "dark")
    camera.sit_down(anna, NAMES[0])
    anna.paste(say("lobby.others"), ", ".join(NAMES[1:4]))
    second = camera.open(daemon.link(), "dark")
    arriving = shot(second)
    camera.sit_down(second, NAMES[1])
    second.tap(say("lobby.that-is-me", text=NAMES[1], number=2))
    anna.page.get_by_label(say("setup.stake")).fill("2")
    terms = anna.page.get_by_role("heading", name=say("setup.variant"))
    terms.evaluate("(one) => one.scrollIntoView()")
    camera.save("lobby", arriving, shot(second), shot(anna))

    anna.paste(say("lobby.others"), ", ".join(NAMES[4:]))
    anna.tap(say("setup.start", count=len(NAMES)), anna.seat(len(NAMES)))
    coins = shot(anna)
    anna.tap(say("way.words"))
    anna.say("passo")
    asked = shot(second)
    daemon.api.play("block Cat", "showdown", "show 6=Pail 7=Fool", "rest")
    third = camera.open(daemon.link(), "light")
    third.tap(third.seat(3))
    camera.save("phone", coins, asked, shot(third))


def a_game(daemon, camera):
    say, anna = camera.say, camera.open(daemon.link(), "dark")
    camera.sit_down(anna, NAMES[0])
    anna.paste(say("lobby.others"), ", ".join(NAMES[1:5]))
    anna.page.get_by_label(say("setup.stake")).fill("1")
    anna.tap(say("setup.start", count=5), anna.seat(5))
    dealt = shot(anna)
    anna.tap(anna.seat(3))
    paid = shot(anna)
    for seat in (3, 2, 4, 5, 2, 4, 5, 1, 3, 2, 4, 5):
        daemon.api.play("showdown", f"lose {seat}")
    camera.save("score", dealt, paid, shot(anna))


def a_laptop(daemon, camera):
    screen = OWN_SCREEN | {"viewport": {"width": 1280, "height": 720}}
    laptop = camera.open(daemon.link("host"), "light", **screen)
    for name in NAMES[:3]:
        camera.sit_down(camera.open(daemon.link(), "light"), name)
    laptop.paste(camera.say("lobby.others"), ", ".join(NAMES[3:5]))
    camera.save("laptop", shot(laptop))


def a_round_table(daemon, camera):
    daemon.api.start(NAMES[:6], stake=200, variant="campli")
    daemon.api.play("dealer 6", "showdown", "lose 5", "showdown", "show 2=III 5=Fool", "rest")
    camera.save("box", shot(camera.open(daemon.link() + "?box", "dark", **SMALL_LAPTOP)))


def three_games_and_a_hand(daemon):
    for winner in ("Carla", "Ivo", "Carla"):
        daemon.api.game_won_by(winner, NAMES[2:], stake=200, share=10)
    daemon.api.start(NAMES, stake=200, variant="campli")
    daemon.api.play("dealer 8", "passo", "block Hunter", "showdown", "show 3=Lion 5=Fool", "rest")


def a_television(daemon, camera):
    three_games_and_a_hand(daemon)
    tv = LAPTOP | {"viewport": {"width": 960, "height": 540}}
    camera.save("board", shot(camera.open(daemon.link() + "?board", "dark", **tv)))


def an_evening(daemon, camera):
    three_games_and_a_hand(daemon)
    phone, shots = camera.open(daemon.link(), "light"), []
    for sheet in ("menu.night", "menu.story"):
        phone.tap(camera.say("page.menu"), camera.say(sheet))
        shots.append(shot(phone))
        phone.tap(camera.say("page.close"))
    phone.page.goto(phone.page.url + "club")
    camera.save("evening", *shots, shot(phone))


def a_tournament(daemon, camera):
    organiser = Organiser(daemon.stranger.with_key(daemon.keys["host"]))
    organiser.do("tables", count=3)
    surnames = ("Rossi", "Di Marco", "D'Alò")
    organiser.open([f"{name} {surname}" for surname in surnames for name in NAMES], 6)
    organiser.draw(2)
    play_heat(organiser.host, 1)
    play_heat(organiser.host, 2, until=lambda state: state["hand"] == 4)
    host = camera.open(daemon.link("host"), "light", **SMALL_LAPTOP)
    host.page.goto(host.page.url + "tournament")
    camera.save("tournament", shot(host))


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


def take(scene, taker, *options, port=0):
    with tempfile.TemporaryDirectory() as data:
        daemon = Daemon(Path(data), *options)
        daemon.port = port
        with daemon:
            scene(daemon, taker)


if __name__ == "__main__":
    the_sign()
    with chromium() as browser:
        for scene in (the_case, a_hand):
            take(scene, browser, *BOX)
        for scene in (a_round_table, a_television):
            take(scene, Camera(browser, "en"), *BOX)
        for language in LANGUAGES:
            for scene in (a_table, a_game, an_evening, a_tournament):
                take(scene, Camera(browser, language))
            take(a_laptop, Camera(browser, language), "--address", "192.168.1.37", port=8080)
