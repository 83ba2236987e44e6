"""What the ring shows. Brightness, shape or movement carries each meaning; hue only helps."""

from dataclasses import dataclass

from companion.box.ring import canvas as ink
from companion.box.ring import signals
from companion.box.ring.arcs import Arc, seat_arcs
from companion.box.ring.canvas import Canvas, Colour
from companion.box.ring.recent_changes import RecentChanges
from companion.box.view.choices import CARD_ITEMS, Choice
from companion.box.view.press_feedback import Feedback
from companion.game.buy_back import offers, offers_lapse
from companion.game.state import PACK, Game, Phase
from companion.table.snapshot import Snapshot

PAID_SECONDS = 2.8
ALL_RETURN_SECONDS = 4.5
POOL_SECONDS = 2.5
SEATING_SECONDS = 2.5
WINNER_SECONDS = 8.0
UNDECIDED_SECONDS = 60.0
BROKEN_SECONDS = 10.0  # after which a game played by phone gets the ring back

_COUNTER = 0.22
_GLOW = 0.015


@dataclass(frozen=True)
class Scene:
    snapshot: Snapshot
    choice: Choice | None
    cues: RecentChanges
    self_test_step: str | None = None

    def arcs(self, leds: int) -> tuple[Arc, ...]:
        game, choice = self.snapshot.game, self.choice
        choice = choice and (choice.back or choice)
        seats = choice.pointed if choice and choice.what == "seats" else game and len(game.seats)
        assert seats
        return seat_arcs(leds, seats, self.snapshot.preferences)


def paint(canvas: Canvas, scene: Scene, feedback: Feedback) -> None:
    game, choice, cues = scene.snapshot.game, scene.choice, scene.cues
    arcs = scene.arcs(canvas.leds)
    # The table comes back at once for whoever presses on.
    pool_wanted = cues.pool_at >= feedback.heard_at and canvas.during(cues.pool_at, POOL_SECONDS)
    broken = feedback.broken_since
    if scene.self_test_step:
        _trial(canvas, scene.self_test_step, arcs)
    elif broken is not None and (
        canvas.during(broken, BROKEN_SECONDS) or not scene.snapshot.under_way
    ):
        signals.fault(canvas)
    elif choice and choice.what in ("menu", "variant") and choice.pointed:
        canvas.tally(choice.pointed, ink.VIOLET if choice.pointed in CARD_ITEMS else ink.CYAN)
    elif game is None or (choice and choice.what == "seats"):
        _seating(canvas, arcs)
    elif pool_wanted:
        canvas.tally(game.stakes, ink.GOLD)
    elif canvas.during(cues.seating_at, SEATING_SECONDS):
        _seating(canvas, arcs)
    elif game.result and canvas.during(cues.all_returned_at, ALL_RETURN_SECONDS):
        _all_return(canvas, game, arcs, (canvas.now - cues.all_returned_at) / ALL_RETURN_SECONDS)
    else:
        _table(canvas, game, arcs, scene)
    if scene.snapshot.undecided and canvas.during(cues.started_at, UNDECIDED_SECONDS):
        canvas.paint([int(canvas.cycle(6) * canvas.leds)], ink.VIOLET)
    signals.presses(canvas, feedback)


def _trial(canvas: Canvas, step: str, arcs: tuple[Arc, ...]) -> None:
    if step == "seat":
        _seating(canvas, arcs)
    elif step == "direction":
        canvas.paint([int(canvas.cycle(3) * canvas.leds)], ink.WHITE)
    elif step != "buttons":
        colour = {"red": ink.RED, "green": (0, 1, 0), "blue": (0, 0, 1)}[step]
        canvas.paint(range(canvas.leds), colour, 0.5)


def _seating(canvas: Canvas, arcs: tuple[Arc, ...]) -> None:
    for seat, arc in enumerate(arcs, 1):
        canvas.paint(arc, ink.AMBER if seat % 2 else ink.TEAL, 0.08)
        canvas.paint([_middle(arc)], ink.AMBER if seat % 2 else ink.TEAL, 0.35)
    canvas.paint(arcs[0], ink.WHITE)


def _all_return(canvas: Canvas, game: Game, arcs: tuple[Arc, ...], done: float) -> None:
    """The last players pay, the ring is dark because nobody is in, and then every arc returns."""
    assert game.result is not None
    if done < 0.3:
        for seat in game.result.losers:
            canvas.paint(arcs[seat - 1], ink.RED)
    elif done > 0.5:
        seats = game.still_in
        back = len(seats) if canvas.calm else int((done - 0.5) * 3 * len(seats)) + 1
        for seat in seats[:back]:
            canvas.paint(arcs[seat - 1], ink.GREEN)


def _table(canvas: Canvas, game: Game, arcs: tuple[Arc, ...], scene: Scene) -> None:
    if game.phase is Phase.OVER:
        _winners(canvas, game, arcs, scene.cues.over_at)
    else:
        crowded = canvas.leds < len(arcs) * (len(arcs[0]) + 1)
        for seat in game.drawing or game.still_in:
            _seat(canvas, game, seat, arcs[seat - 1], crowded)
    for seat in offers(game) if offers_lapse(game) else ():
        if canvas.cycle(1.2) < 0.5:
            canvas.paint([_middle(arcs[seat - 1])], ink.GOLD)
    if ask := game.hand.ask:
        start, step = _middle(arcs[ask.asker - 1]), -1 if ask.backwards else 1
        to_pack = ask.holder == PACK
        way = (
            canvas.leds if to_pack else (_middle(arcs[ask.holder - 1]) - start) * step % canvas.leds
        )
        gone = 0.5 if canvas.calm else canvas.cycle(1.5 if to_pack else 0.7)
        canvas.paint([start + step * int(gone * (way + 1))], ink.CYAN)
    paid_at = scene.cues.paid_at
    if canvas.during(paid_at, PAID_SECONDS) and canvas.cycle(signals.BLINK_SECONDS, paid_at) < 0.5:
        for seat in scene.cues.paid:
            canvas.paint(arcs[seat - 1], ink.RED)
    if choice := scene.choice:
        for seat in choice.marked:
            canvas.paint(arcs[seat - 1], ink.RED, 0.6)
        if choice.pointed:
            colour = ink.RED if choice.pointed in choice.marked else ink.CYAN
            # Unmarked, the pointer dips almost to dark; marked, it never falls below a mark.
            level = canvas.pulse(0.5)
            dip = (
                0.6 + 0.4 * level
                if choice.pointed in choice.marked
                else level ** (0 if canvas.calm else 2)
            )
            canvas.paint(arcs[choice.pointed - 1], colour, dip)


def _seat(canvas: Canvas, game: Game, seat: int, arc: Arc, crowded: bool) -> None:
    colour, level = _look(canvas, game, seat, crowded)
    counters = game.counters[seat - 1]
    if crowded:
        lit = arc[:counters]
        canvas.paint(lit, colour, level)
        # With no gap between arcs, a brighter first LED shows where each one starts.
        if level == _COUNTER and len(arc) > 1:
            canvas.paint(lit, colour, _COUNTER / 2.5)
            canvas.paint(lit[:1], colour, _COUNTER * 1.5)
    else:
        step = 2 if len(arc) >= 2 * max(counters, game.rules.counters) - 1 else 1
        span = min(len(arc), (counters - 1) * step + 1)
        first = (len(arc) - span) // 2
        lit = arc[first : first + span : step]
        canvas.paint(arc, colour, _GLOW if level == _COUNTER else level * 0.07)
        canvas.paint(lit, colour, level)
    if counters > len(arc) and (len(arc) > 1 or level == _COUNTER):
        canvas.paint(lit[-1:], ink.VIOLET, 0.7 if level == _COUNTER else level / 3)


def _look(canvas: Canvas, game: Game, seat: int, crowded: bool) -> tuple[Colour, float]:
    deals = seat == game.hand.dealer
    if seat == game.turn:
        return (ink.WHITE if deals else ink.GREEN), canvas.pulse(1.1)
    if deals:
        return ink.WHITE, 1
    if game.hand.ask and seat == game.hand.ask.asker:
        return ink.BLUE, 0.35 if canvas.calm else 0.6
    return (ink.TEAL if crowded and seat % 2 == 0 else ink.AMBER), _COUNTER


def _winners(canvas: Canvas, game: Game, arcs: tuple[Arc, ...], over_at: float) -> None:
    for arc in arcs:
        canvas.paint([_middle(arc)], ink.AMBER, _GLOW * 2)
    if game.winnings and canvas.during(over_at, WINNER_SECONDS):
        # Coins run round both sides of the ring, towards the winner.
        goal, half = _middle(arcs[min(game.winnings) - 1]), canvas.leds // 2
        for away in range(half - int(canvas.cycle(0.4) * 5), 0, -5):
            canvas.paint([goal + away, goal - away], ink.GOLD, 0.15 + 0.6 * (1 - away / half))
    for seat in game.winnings:
        canvas.paint(arcs[seat - 1], ink.GOLD)


def _middle(arc: Arc) -> int:
    return arc[(len(arc) - 1) // 2]
