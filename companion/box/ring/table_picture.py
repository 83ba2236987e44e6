"""What the ring shows. Brightness, shape or movement carries each meaning; hue only helps."""

from companion.box.ring import canvas as ink
from companion.box.ring import signals
from companion.box.ring.arcs import shown_arcs
from companion.box.ring.canvas import Canvas
from companion.box.ring.game_picture import paint_game
from companion.box.ring.seating_picture import paint_lobby, paint_seating
from companion.box.ring.self_test_picture import paint_self_test
from companion.box.view.box_view import BoxView
from companion.box.view.choices import Choice
from companion.box.view.menu import CARD_ITEMS

POOL_SECONDS = 2.5
SEATING_SECONDS = 2.5
UNDECIDED_SECONDS = 60.0
BROKEN_SECONDS = 10.0  # after which a game played by phone gets the ring back


def paint(canvas: Canvas, view: BoxView) -> None:
    game, choice, changes, arcs = view.game, view.choice, view.changes, shown_arcs(view)
    heard_at, broken = view.presses.heard_at, view.presses.broken_since

    def passing(since: float, seconds: float) -> bool:
        """The table comes back at once for whoever presses on."""
        return since >= heard_at and canvas.during(since, seconds)

    if view.self_test_step:
        paint_self_test(canvas, view, arcs)
    elif broken is not None and (
        canvas.during(broken, BROKEN_SECONDS) or not view.snapshot.under_way
    ):
        signals.fault(canvas)
    elif passing(changes.seating_at, SEATING_SECONDS) and arcs:
        paint_seating(canvas, arcs)
    elif choice and (choice.is_a_list or choice.at_menu_stop):
        _menu(canvas, choice)
    elif view.counted_seats:
        paint_seating(canvas, arcs)
    elif game and passing(changes.pool_at, POOL_SECONDS):
        canvas.tally(game.stakes, ink.GOLD)
    elif game is None or view.in_the_lobby:
        paint_lobby(canvas, view, arcs)
    else:
        paint_game(canvas, view, game, arcs)
    if view.snapshot.undecided and canvas.during(changes.started_at, UNDECIDED_SECONDS):
        canvas.paint([int(canvas.cycle(6) * canvas.leds)], ink.VIOLET)
    signals.presses(canvas, view, arcs)


def _menu(canvas: Canvas, choice: Choice) -> None:
    """A number on a glowing ring, which tells it from the pool. The menu's stop has no number."""
    number = choice.pointed or 0
    is_a_card = choice.what == "menu" and number in CARD_ITEMS
    canvas.tally(number, ink.VIOLET if is_a_card else ink.CYAN)
    canvas.glow(ink.TEAL, 0.06)
