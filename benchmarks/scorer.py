"""The scorer's page in Chromium: taps for each counter lost, and how soon a tap is answered."""

import random
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from pathlib import Path
from statistics import quantiles

from playwright.sync_api import Locator

from benchmarks.figures import Figure
from companion.game.exchange.verdict import judge
from companion.game.rules import Rules
from tests.support.browser import FULL_TABLE, Phone, chromium
from tests.support.client import UI
from tests.support.daemon import Daemon
from tests.support.games import rules_of

# One ask in ten meets a Cat or a Hunter, and about half of the players ask.
FINES_PER_PLAYER = 0.05
COUNT_TAPS = "window.taps = 0; addEventListener('click', () => window.taps++, true)"
# From the finger's lifting to the end of the next frame, and of the frame that has the saved state.
TIME_TAPS = """async () => {
  const script = document.querySelector("script[type=module]").src;
  const { watch } = await import(new URL("../lib/live-table.js", script));
  const channel = new MessageChannel();
  let tapped = null;
  channel.port1.onmessage = ({ data: [what, at] }) => times[what].push(performance.now() - at);
  const afterPaint = (...note) => requestAnimationFrame(() => channel.port2.postMessage(note));
  addEventListener("click", (tap) => afterPaint("answered", (tapped = tap.timeStamp)), true);
  watch(() => tapped && afterPaint("saved", tapped));
  window.restart = () => {
    window.times = { answered: [], saved: [] };
    tapped = null;
  };
}"""


def measure(folder: Path) -> Iterator[Figure]:
    with Daemon(folder) as daemon, chromium() as browser:
        phone = Phone(browser, daemon.link())
        phone.page.evaluate(TIME_TAPS)
        for way, taps in (("coins", _who_lost), ("words", _every_word)):
            _start(daemon, phone, FULL_TABLE, way, stake=200)
            yield from _time_taps(phone, way, taps(phone))
            daemon.api.play("abandon")
        yield _count_taps(daemon, phone)


def _start(daemon: Daemon, phone: Phone, names: Sequence[str], way: str, **terms: object) -> None:
    daemon.api.start(names, variant="campli", **terms)
    daemon.api.play(f"dealer {len(names)}")
    daemon.api.post(f"{UI}/preferences", way=way)
    phone.sees("Hand 1")
    if not daemon.api.state()["table"]["scorer"]:
        phone.tap("Keep score for everyone")
    phone.sees("Scorer")


def _who_lost(phone: Phone) -> Iterator[Locator]:
    """Of 24 hands, one in four has a fine and one in four a tie."""
    seats = map(phone.seat, cycle(range(1, 21)))
    for hand in range(24):
        if hand % 4 == 1:
            yield from (phone.button("Fine"), next(seats))
        yield from islice(seats, 2 if hand % 4 == 3 else 1)
        yield phone.button("Next hand")


def _every_word(phone: Phone) -> Iterator[Locator]:
    """Eight times over: a hand with five words and two cards, and one with only its loser."""
    words = ["sto", "passo", "block XIII", "passo", "sto", "showdown"]
    for hand in range(8):
        yield from (phone.page.locator(f'[data-move="{word}"]') for word in words)
        yield from (phone.card("III"), phone.card("X"), phone.page.locator('[data-move="rest"]'))
        yield from (phone.button("Next hand"), phone.seat(20 - hand))


def _time_taps(phone: Phone, way: str, targets: Iterator[Locator]) -> Iterator[Figure]:
    """Playwright's own searches would be slowed too, so each is over before its tap."""
    page, tools = phone.page, phone.context.new_cdp_session(phone.page)
    page.evaluate("restart()")
    tools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    for target in targets:
        box = target.bounding_box()
        page.wait_for_timeout(100)
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(500)
    times = page.evaluate("times")
    tools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    for what, name, most in (
        ("answered", "A tap is answered", 50),
        ("saved", "Saved and drawn", 100),
    ):
        cuts = quantiles(times[what], n=20)
        detail = f"median {cuts[9]:.0f} ms, of {len(times[what])} taps"
        yield Figure(f"{name}, {way}, 20 players, slowed 4×, p95", cuts[18], "ms", most, detail)


def _count_taps(daemon: Daemon, phone: Phone) -> Figure:
    """Campli games of 4, 8 and 12 from a shuffled pack, in which nobody enters a word."""
    rng, rules, lost = random.Random(0), rules_of("campli"), 0
    phone.page.evaluate(COUNT_TAPS)
    for players in (4, 8, 12):
        _start(daemon, phone, FULL_TABLE[:players], "coins", rules={"buy-back": "no"})
        while len(still_in := _still_in(daemon)) > 1:
            lost += _play_a_hand(phone, rng, rules, still_in)
            _let_the_showdown_close(daemon, phone)
    taps = phone.page.evaluate("taps")
    return Figure("Scorer's taps for each counter lost", taps / lost, "", 1.5, f"{lost} counters")


def _let_the_showdown_close(daemon: Daemon, phone: Phone) -> None:
    """At a table it closes by itself, while the next hand is dealt and played."""
    phone.page.wait_for_timeout(300)
    state = daemon.api.state()
    daemon.api.post(f"{UI}/next-hand", game=state["game"], hand=state["showdown"]["hand"])
    phone.page.locator(".seat.paid").first.wait_for(state="detached")
    phone.page.wait_for_timeout(400)  # seats take no tap just after another's change


def _still_in(daemon: Daemon) -> dict[int, int]:
    return {seat: held for seat, held in enumerate(daemon.api.counters(), 1) if held}


def _play_a_hand(phone: Phone, rng: random.Random, rules: Rules, counters: dict[int, int]) -> int:
    fined = [
        seat for seat, held in counters.items() if held > 1 and rng.random() < FINES_PER_PLAYER
    ]
    for seat in fined:
        phone.tap("Fine", phone.seat(seat))
    dealt = rng.sample(rules.pack.cards * 2, len(counters))
    losers = judge(dict(zip(counters, dealt, strict=True)), rules).losers
    phone.tap(*map(phone.seat, losers))
    return len(fined) + len(losers)
