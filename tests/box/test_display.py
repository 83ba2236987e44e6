"""The real luma driver, on a bus that keeps what an SSD1306 would."""

from PIL import Image, ImageOps

from companion.box.screen.oled import Display, open_oled, screens
from companion.system.phone_access import PhoneAccess
from tests.support.browser import read_code

KEY = "abcdefghjkmnpqrstuvwxy"
WAY = PhoneAccess("10.42.0.1", 80, "Cuccu-TEST", "abcdefgh23")


class Oled:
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


def display_on(oled, club):
    return Display(
        lambda: screens(WAY, KEY, club.table.snapshot), club.clock, lambda: open_oled(oled)
    )


def test_both_codes_take_turns_and_can_be_scanned(club):
    oled, codes = Oled(), set()
    display = display_on(oled, club)
    for _ in range(2):
        club.clock.now += 6
        display.draw()
        codes.add(read_code(oled.picture()))
    assert codes == {"WIFI:T:WPA;S:Cuccu-TEST;P:abcdefgh23;;", f"http://10.42.0.1/join/{KEY}"}


def test_the_password_the_address_and_the_pool_stand_beside_the_codes(club):
    club.start()
    assert [screen.lines for screen in screens(WAY, KEY, club.table.snapshot)] == [
        ("Wi-Fi", "Cuccu-TEST", "abcdefgh23", "Piatto", "8,00"),
        ("La pagina", "10.42.0.1", "Piatto", "8,00"),
    ]


def test_a_missing_display_is_reported_and_found_once_plugged_in(club):
    oled = Oled()
    oled.plugged_in = False
    display = display_on(oled, club)
    display.draw()
    assert display.finding().level == "warning"
    oled.plugged_in = True
    club.clock.now += 30
    display.draw()
    assert display.finding().level == "fine"
