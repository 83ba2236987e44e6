import io
import threading
import wave

import pytest

from companion.box.drivers.audio_output import EspeakOutput
from companion.words.sounds import NOTES, card_sound
from tests.support.ear import Ear
from tests.support.pi import Pi

CARDS = """\
 0 [vc4hdmi0       ]: vc4-hdmi - vc4-hdmi-0
                      vc4-hdmi-0
 1 [Headphones     ]: bcm2835_headpho - bcm2835 Headphones
                      bcm2835 Headphones
 2 [Device         ]: USB-Audio - USB Audio Device
                      C-Media USB Audio Device at usb-0000:01:00.0-1.3, full speed
"""


@pytest.fixture
def ear(club):
    club.prefer(language="en")
    return Ear(club)


def test_the_box_calls_a_whole_game(club, ear):
    club.start(3, dealer=False, stake=250, counters=1)
    assert ear.listen() == ["The pool is 7 euros and 50 cents."]
    club.say("dealer 3")
    assert ear.listen() == ["Carla deals."]
    club.say("passo")
    assert ear.listen() == []
    club.say("block Hunter")
    assert ear.listen() == ["shot", "Bruno shows the Hunter: Anna pays a counter.", "Anna is out."]
    club.prefer(language="it")
    club.say("sto", "show 3=VIIII")
    assert ear.listen() == [
        "Paga Carla: ha la carta più bassa (9).",
        "Carla è fuori.",
        "Bruno vince il piatto di 7 euro e 50 centesimi!",
    ]


def test_what_an_undo_or_a_later_move_has_outdated_is_dropped(club, ear):
    club.start()
    club.say("showdown", "lose 2", "undo")
    assert ear.listen() == ["Taken back:", "Bruno pays."]
    club.say("lose 2", "showdown", "lose 3", "sto")
    assert ear.listen() == ["Carla pays."]


def test_an_undo_cuts_a_sentence_short_without_waiting_for_it(club, ear):
    club.start()
    club.say("showdown", "lose 2")
    cut = []
    ear.while_playing = lambda dropped: cut or (club.say("undo"), cut.append(dropped.is_set()))
    assert (ear.listen(), cut) == (["Bruno pays.", "Taken back:", "Bruno pays."], [True])


def test_a_muted_box_is_silent_at_once(club, ear):
    club.start()
    club.prefer(muted=True)
    club.say("showdown", "lose 2")
    assert ear.listen() == []


def test_a_speaker_that_fails_is_reported_once(club, ear, caplog):
    ear.while_playing = lambda _: 1 / 0
    club.start()
    club.say("showdown", "lose 2")
    assert len(ear.listen()) == 2
    assert (ear.voice.finding().level, len(caplog.records)) == ("warning", 1)


def test_the_sound_card_is_chosen_by_name_and_is_never_the_screen(tmp_path):
    pi, lines = Pi.at(tmp_path), CARDS.splitlines(keepends=True)
    for cards, device in ((3, "plughw:CARD=Device"), (2, "plughw:CARD=Headphones"), (1, None)):
        pi.write("/proc/asound/cards", "".join(lines[: 2 * cards]))
        assert EspeakOutput(pi).device() == device


def loudness_and_seconds(sound):
    with wave.open(io.BytesIO(sound)) as file:
        samples = memoryview(file.readframes(10**7)).cast("h")
        return max(samples), len(samples) / file.getframerate()


def test_espeak_says_a_name_as_text_whatever_it_holds_and_obeys_the_volume(tmp_path):
    speaker = EspeakOutput(Pi(tmp_path))
    loud, seconds = loudness_and_seconds(speaker.render("--help [[Niccolò]] paga.", "it", 80))
    quiet, same = loudness_and_seconds(speaker.render("--help   Niccolò   paga.", "it", 20))
    assert 1 < seconds == same
    assert loud > 2 * quiet > 0


def test_aplay_is_handed_the_sound_and_its_failure_is_noticed(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    speaker, heard = EspeakOutput(Pi(tmp_path)), tmp_path / "heard.raw"
    (tmp_path / ".asoundrc").write_text(
        f'pcm.!default {{ type file; slave.pcm null; file "{heard}" }}'
    )
    speaker.play(card_sound("cuckoo"), threading.Event())
    assert heard.read_bytes().startswith(card_sound("cuckoo")[44:])
    (tmp_path / ".asoundrc").write_text("pcm.!default { type hw; card Missing }")
    with pytest.raises(OSError, match="aplay"):
        speaker.play(card_sound("cuckoo"), threading.Event())


def test_the_five_sounds_are_short_and_differ():
    sounds = set(map(card_sound, NOTES))
    assert len(sounds) == 5
    assert all(0.3 < loudness_and_seconds(sound)[1] < 0.8 for sound in sounds)
