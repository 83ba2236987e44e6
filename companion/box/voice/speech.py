"""What is worth saying aloud, now that the box has gone from one view to the next."""

from companion.box.view.box_view import BoxView
from companion.box.view.captions import headline, title
from companion.game.cards import in_language
from companion.game.facts import Fact, fact
from companion.game.reports.calls import calls
from companion.words.wording import Wording


def to_say(before: BoxView, after: BoxView) -> list[Fact] | None:
    """In place of whatever is being said. None lets that go on, and an empty list stops it."""
    was, now = before.snapshot, after.snapshot
    if now.preferences.muted:
        return None if was.preferences.muted else []
    if now.history and now.version != was.version:
        told = calls(now.history)
        if after.seat_buttons_are_off and not before.seat_buttons_are_off:
            told.append(_plain(_words(after).say("refusal.too-many-seats")))
        return told or None
    if now.preferences.variant != was.preferences.variant:
        name = in_language(after.next_variant.title, now.preferences.language)
        return [fact("variant-chosen", text=name)]
    return None if after.has_display else _in_place_of_a_screen(before, after)


def _in_place_of_a_screen(before: BoxView, after: BoxView) -> list[Fact] | None:
    """A refusal's cause, and each entry of the menu and of the lists that it opens."""
    words, old, new = _words(after), before.choice, after.choice
    if after.refusal and after.refusal is not before.refusal:
        return [_plain(words.refusal(after.refusal))]
    is_same = new == old and after.counted_seats == before.counted_seats
    if new is None or is_same or not (new.opened or new.at_menu_stop or new.what == "seats"):
        return None
    if old and old.what in ("pack", "variant") and new.what == "seats":  # the game is being named
        return None
    entry = _plain(headline(after, words))
    if new.is_a_list and not (old and old.what == new.what):
        return [_plain(title(after, words)), entry, fact("menu-hint")]
    return [entry]


def _words(view: BoxView) -> Wording:
    return Wording.of(view.snapshot.preferences.language, view.game, aloud=True)


def _plain(text: str) -> Fact:
    return fact("plain", text=text)
