"""Stands where the speaker does, and notes what it is given to say."""

from companion.box.box_view import ViewSource
from companion.box.profile import load_profile
from companion.box.voice import Voice
from companion.words.sounds import NOTES, card_sound


class Ear:
    def __init__(self, club, box=None):
        views = box.views if box else ViewSource(club.table, load_profile().wiring, club.clock)
        self.voice = Voice(views, self)
        self.heard = []
        self.while_playing = lambda dropped: None

    def device(self):
        return "ear"

    def render(self, text, language, volume):
        return text

    def play(self, sound, dropped):
        self.heard.append(next((name for name in NOTES if card_sound(name, 80) == sound), sound))
        self.while_playing(dropped)

    def listen(self):
        self.heard = []
        while self.voice.speak() == 0:
            pass
        return self.heard
