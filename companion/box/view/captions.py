"""What the box has to say now, in words: for the screen, the small display and the voice."""

from collections.abc import Iterable
from dataclasses import dataclass

from companion.box.inputs.card_buttons import token_on
from companion.box.view.box_view import BoxView, Stage
from companion.box.view.button_captions import ButtonCaption, button_captions
from companion.box.view.choices import Choice
from companion.box.view.game_lists import pointed_variant
from companion.box.view.join_codes import JoinCode
from companion.box.view.menu import CARD_ITEMS, Item
from companion.game.cards import in_language
from companion.game.facts import fact
from companion.game.reports.advice import advice, notices
from companion.game.reports.calls import taken_back
from companion.game.rules import Variant
from companion.game.state import Game, Phase
from companion.words.wording import Wording

_ENDINGS = ("wins", "wins-pool", "qualify", "abandoned")
_SAID_ELSEWHERE = (*_ENDINGS, "showdown", "shown", "deals-first", "asks")


@dataclass(frozen=True)
class Captions:
    stage: Stage
    title: str  # the phase
    pool: str
    headline: str
    details: tuple[str, ...]
    warning: str  # a refusal's cause, or else what is wrong with the box
    buttons: tuple[ButtonCaption, ...]
    neighbours: tuple[str, str] | None  # in a list, what stands before and after the headline
    code: JoinCode | None
    code_fills_the_screen: bool


def captions(view: BoxView, language: str) -> Captions:
    words, game, choice = Wording.of(language, view.game), view.game, view.choice
    shows_codes = choice is not None and choice.what == "codes"
    code = _code(view)
    playing = game if view.snapshot.under_way else None
    return Captions(
        stage=view.stage,
        title=title(view, words),
        pool=words.say("box.pool", money=playing.pool, stakes=playing.stakes) if playing else "",
        headline=headline(view, words),
        details=tuple(dict.fromkeys(code.lines if code and shows_codes else _details(view, words))),
        warning=_warning(view, words),
        buttons=button_captions(view, words),
        neighbours=_neighbours(view, words),
        code=code,
        code_fills_the_screen=shows_codes,
    )


def headline(view: BoxView, words: Wording) -> str:
    """What is being chosen, or else what the table is waiting for."""
    game, choice = view.game, view.choice
    if view.self_test_step:
        return words.say("box.ask.self-test")
    if choice and choice.what == "seats":
        title = _variant_title(view.next_variant, words)
        return words.say("box.ask.seats", text=title, number=view.counted_seats)
    if choice and choice.pointed is not None:
        return _pointed_at(view, choice, words)
    if game is None or view.in_the_lobby:
        count = len(view.snapshot.lobby.guests)
        return words.say("box.ask.playing", count=count) if count else words.say("box.ask.tap")
    if game.phase is Phase.OVER:
        endings = (words.fact(told) for told in game.news if told.kind in _ENDINGS)
        return next(endings, words.say("box.stage.over"))
    if view.open_showdown and (losers := view.open_showdown.result.losers):
        return words.say("box.ask.paid", seats=losers, count=len(losers))
    if game.awaits_sweep:
        return words.say("box.ask.alone", seat=game.still_in[0])
    if game.phase is Phase.SHOWDOWN:
        return words.say("box.ask.which-side" if game.rules.variant.sides else "box.ask.who-pays")
    if _has_words(game) and game.turn:
        return words.say("box.ask.turn", seat=game.turn)
    return words.say("box.ask.deals", seat=game.hand.dealer)


def title(view: BoxView, words: Wording) -> str:
    """The phase, or the question that a list asks."""
    game, stage = view.game, str(view.stage)
    if view.choice and view.choice.what in ("pack", "variant"):
        stage = view.choice.what
    elif game and game.rules.variant.sides and stage == Stage.SHOWDOWN:
        stage = Stage.HAND  # a trick game has no other phase
    return words.say(f"box.stage.{stage}", number=game.hand.number if game else 0)


def _pointed_at(view: BoxView, choice: Choice, words: Wording) -> str:
    assert choice.pointed is not None
    if choice.is_a_list:
        return _entry(view, choice, words)
    if choice.what == "codes":
        code = _code(view)
        return words.say(f"box.code.{code.kind}") if code else ""
    if choice.at_menu_stop:
        return words.say("box.stage.menu")
    if choice.what == "lose" and view.game and len(side := view.game.side_of(choice.pointed)) > 1:
        return words.say("box.ask.lose-side", seats=side)
    return words.say(f"box.ask.{choice.what}", seat=choice.pointed)


def _entry(view: BoxView, choice: Choice, words: Wording) -> str:
    """The line of a list that is pointed at."""
    if choice.what == "pack":
        return in_language(pointed_variant(choice).pack_title, words.language)
    if choice.what == "variant":
        return _variant_title(pointed_variant(choice), words)
    number = choice.pointed or 0
    if number in CARD_ITEMS:
        return words.card(token_on(view.snapshot.rules.pack, CARD_ITEMS[number]) or "")
    if number == Item.TRACKING:
        is_on = view.snapshot.preferences.tracking
        return words.say("box.tracking.stop" if is_on else "box.tracking.start")
    return words.say(f"box.item.{Item(number).name.lower()}")


def _neighbours(view: BoxView, words: Wording) -> tuple[str, str] | None:
    choice = view.choice
    if choice is None or not choice.is_a_list:
        return None
    return _entry(view, choice.stepped(-1), words), _entry(view, choice.stepped(+1), words)


def _details(view: BoxView, words: Wording) -> Iterable[str]:
    game, choice = view.game, view.choice
    if view.self_test_step or view.stage is Stage.MENU or (choice and choice.is_a_list):
        return
    if view.snapshot.undecided:
        yield words.say("box.note.undecided")
    if game is None or view.stage in (Stage.LOBBY, Stage.SETUP):
        yield from _lobby(view, words.language)
        return
    if view.seat_buttons_are_off:
        yield words.say("refusal.too-many-seats")
    if choice and choice.marked:
        yield words.say("box.note.marked", seats=sorted(choice.marked))
    if view.open_showdown and view.open_showdown.could_also_lose:
        yield words.say("box.note.anyone-else")
    if game.result and not game.hand.begun:
        # The headline has just named those who pay.
        skipped = ("named",) if view.open_showdown else ()
        yield from (words.fact(told) for told in game.result.reasons if told.kind not in skipped)
    if (history := view.snapshot.history) and history.just_undid:
        yield " ".join(map(words.fact, [fact("taken-back"), *taken_back(history)]))
    else:
        yield from (words.fact(told) for told in game.news if told.kind not in _SAID_ELSEWHERE)
    yield from map(words.fact, notices(game))
    if (game.turn and view.open_showdown) or (
        game.rules.variant.sides and view.stage is Stage.SHOWDOWN
    ):
        yield words.say("fact.deals", seat=game.hand.dealer)
    elif game.turn and not _has_words(game):
        yield words.say("box.note.speaks-first", seat=game.turn)
    elif (game.hand.ask or game.hand.tavern) and (what_to_do := advice(game)):
        yield words.fact(what_to_do)
        yield from _card_buttons(view, game, words)


def _lobby(view: BoxView, language: str) -> Iterable[str]:
    """What the phones show: the game, its stake and house rules, and the names."""
    setup, guests = view.snapshot.lobby.setup, view.snapshot.lobby.guests
    words, changes = Wording(language, setup), len(setup.rules.changed_options)
    if view.stage is Stage.LOBBY:
        yield words.say("box.note.next-game", text=_variant_title(view.next_variant, words))
    if setup.stake:
        yield words.say("box.note.stake", money=setup.stake)
    if changes:
        yield words.say("box.note.house-rules", count=changes)
    if any(guest.name for guest in guests):
        yield words.say("box.note.guests", seats=list(range(1, len(guests) + 1)))


def _card_buttons(view: BoxView, game: Game, words: Wording) -> Iterable[str]:
    """Which card each stands for, in a pack whose cards are not the ones on the lid."""
    tokens = {button: token_on(game.pack, button) for button in view.wiring.buttons}
    for button, token in tokens.items():
        if token and token != button:
            yield f"{button}: {words.card(token)}."


def _warning(view: BoxView, words: Wording) -> str:
    if view.refusal:
        return words.refusal(view.refusal)
    if view.snapshot.preferences.locked:
        return words.say("refusal.buttons-locked")
    return words.say(f"fact.alert-{view.alert}") if view.alert else ""


def _code(view: BoxView) -> JoinCode | None:
    """The one picked from the menu. Between games they take turns by themselves."""
    choice = view.choice
    if choice and choice.what == "codes":
        wifi_first = sorted(view.codes, key=lambda code: code.kind != "wifi")
        return wifi_first[(choice.index or 0) % len(wifi_first)] if wifi_first else None
    is_listing = choice is not None and choice.is_a_list
    return next(iter(view.codes), None) if not (view.snapshot.under_way or is_listing) else None


def _has_words(game: Game) -> bool:
    """Whether anyone has entered a word in this hand."""
    return game.hand.ask is not None or game.turn != game.next_in(game.hand.dealer)


def _variant_title(variant: Variant, words: Wording) -> str:
    return in_language(variant.title, words.language)
