"""The small OLED: the real luma driver, on a bus that keeps what an SSD1306 would."""

from PIL import Image, ImageOps

from companion.box.oled import Oled, oled_page, open_oled
from tests.support.browser import read_code
from tests.support.join_codes import BOTH, CODES


class Ssd1306:
    def __init__(self):
        self.memory, self.plugged_in = b"", True

    def write_i2c_block_data(self, address, mode, data):
        if not self.plugged_in or address != 0x3C:
            raise OSError(121, "Remote I/O error")
        if mode == 0x40:
            self.memory = (self.memory + bytes(data))[-1024:]

    def picture(self):
        lit = (self.memory[y // 8 * 128 + x] >> y % 8 & 1 for y in range(64) for x in range(128))
        picture = Image.frombytes("L", (128, 64), bytes(255 * dot for dot in lit))
        return ImageOps.expand(picture.resize((768, 384), Image.NEAREST), 30)


def display_on(chip, box):
    box.views.set_codes(CODES)
    return Oled(box.views, lambda: open_oled(chip))


def test_between_games_both_codes_take_turns_and_can_be_scanned(box):
    chip, codes = Ssd1306(), set()
    display = display_on(chip, box)
    for _ in range(12):
        box.wait(1)
        display.draw()
        if oled_page(box.views.current()).code:
            codes.add(read_code(chip.picture()))
    assert codes == BOTH


def test_in_a_game_the_menu_has_the_codes_with_the_password_and_the_address(box):
    box.views.set_codes(CODES)
    box.start()
    box.pick(25)
    box.press("sto")
    assert oled_page(box.views.current()).lines == ("Wi-Fi", "Cuccu-TEST", "abcdefgh23")
    box.press("passo")
    assert oled_page(box.views.current()).lines == ("La pagina", "10.42.0.1")


def test_the_captions_show_the_taps_then_the_holds_and_a_refusals_cause(box):
    box.club.prefer(language="en")
    box.start()
    box.press("sto")
    lines = [oled_page(box.views.current()).lines]
    box.wait(2)
    lines.append(oled_page(box.views.current()).lines)
    box.press("XV")
    assert lines == [
        ("HAND 1 8.00", "Bruno to speak", "", "Sto: Sto", "Passo: Passo", "Undo: Undo"),
        ("Bruno to speak", "", "Hold:", "Sto: Cards down", "Passo: Menu", "Undo: Undo"),
    ]
    assert " ".join(oled_page(box.views.current()).lines) == box.says.warning != ""


def test_a_missing_display_is_reported_and_found_once_plugged_in(box):
    chip = Ssd1306()
    chip.plugged_in = False
    display = display_on(chip, box)
    display.draw()
    assert display.finding().level == "warning"
    chip.plugged_in = True
    box.wait(30)
    display.draw()
    assert display.finding().level == "fine"


def test_it_follows_a_game_that_is_played_by_phone_with_no_press_at_all(box):
    display = display_on(Ssd1306(), box)
    box.start()
    display.draw()
    assert display.finding().level == "fine"
