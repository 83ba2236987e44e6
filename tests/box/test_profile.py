import pytest

from companion.box.profile import ProfileError, load_profile
from companion.common.shipped_files import shipped
from companion.words.wording import Wording


@pytest.fixture
def load(tmp_path):
    def from_text(text, encoding="utf-8"):
        path = tmp_path / "box.toml"
        path.write_bytes(text.encode(encoding))
        return load_profile(path)

    return from_text


@pytest.mark.parametrize(
    ("profile", "buttons", "leds"),
    [("standard", 8, 60), ("three-buttons", 3, 24), ("large-rgbw", 8, 112)],
)
def test_the_profiles_that_we_ship(profile, buttons, leds):
    wiring = load_profile(shipped("hardware") / f"{profile}.toml").wiring
    assert (len(wiring.buttons), wiring.ring.leds) == (buttons, leds)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_profile_reads_however_it_is_typed_and_saved(load, encoding):
    text = '# Cuccù\r\n[Ring]\r\nTYPE = “SK6812”\r\nmax_milliamps = "900"\r\n'
    text += "[buttons]\r\nSto = 2\r\npasso = 3\r\nundo = 4\r\nGnao = 5\r\n"
    wiring = load(text, encoding).wiring
    assert (wiring.ring.type, wiring.ring.max_milliamps, wiring.ring.leds) == ("sk6812", 900, 60)
    assert wiring.buttons == {"sto": 2, "passo": 3, "undo": 4, "XII": 5}


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("[ring", "not valid TOML"),
        ("ring = 3", "must be a section"),
        ("[ring]\nled = 60", "“ring.led” is not a setting"),
        ("[ring]\nleds = 23", "from 24 to 150"),
        ("[ring]\nleds = 114\ntype = 'sk6812'", "from 24 to 113"),
        ("[ring]\noffset = 60", "from 0 to 59"),
        ("[ring]\nbrightness = 0.5", "from 1 to 100"),
        ("[ring]\ndirection = 'left'", "clockwise, anticlockwise"),
        ("[server]\nport = true", "server.port"),
        ("[buttons]\nsto = 17\npasso = 27", "buttons.undo is missing"),
        ("[buttons]\nsto = 17\npasso = 17", "so does another button"),
        ("[buttons]\nsto = 10", "belong to SPI"),
        ("[buttons]\nX = 4", "is not a setting"),
        ("#" * 70_000, "larger than the limit"),
    ],
    ids=lambda value: value[:30],
)
def test_a_wrong_profile_is_explained(load, text, reason):
    with pytest.raises(ProfileError) as error:
        load(text)
    assert reason in Wording().refusal(error.value.refusal)
