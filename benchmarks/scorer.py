"""The scorer's page in Chromium: taps for each counter lost, and how soon a tap is answered."""

import random
from collections.abc import Iterator
from pathlib import Path
from statistics import quantiles

from benchmarks.figures import Figure
from companion.game.exchange.verdict import judge
from companion.game.rules import Rules
from tests.support.browser import FULL_TABLE, Phone, chromium
from tests.support.daemon import Daemon
from tests.support.games import rules_of

# One ask in ten meets a Cat or a Hunter, and about half of the players ask.
FINES_PER_PLAYER = 0.05
HANDS_TIMED = 8
COUNT_TAPS = "window.taps = 0; addEventListener('click', () => window.taps++, true)"
# From the finger's lifting to the end of the next frame, and of the frame that has the saved state.
TIME_TAPS = """async () => {
  const script = document.querySelector("script[type=module]").src;
  const { watch } = await import(new URL("../lib/live-table.js", script));
  const times = { answered: [], saved: [] }, channel = new MessageChannel();
  let tapped = null;
  channel.port1.onmessage = ({ data: [what, at] }) => times[what].push(performance.now() - at);
  const afterPaint = (...note) => requestAnimationFrame(() => channel.port2.postMessage(note));
  addEventListener("click", (tap) => afterPaint("answered", (tapped = tap.timeStamp)), true);
  watch((before, state) => state.version > before.version && afterPaint("saved", tapped));
  window.times = times;
}"""


def measure(folder: Path) -> Iterator[Figure]:
    with Daemon(folder) as daemon, chromium() as browser:
        daemon.api.start(FULL_TABLE, variant="campli", stake=200)
        daemon.api.play("dealer 20")
        phone = Phone(browser, daemon.link())
        phone.tap("Keep score for everyone")
        yield from _time_taps(phone)
        daemon.api.play("abandon")
        yield _count_taps(daemon, phone)


def _time_taps(phone: Phone) -> Iterator[Figure]:
    """Playwright's own searches would be slowed too, so each is over before its tap."""
    page = phone.page
    phone.sees("Scorer")
    page.evaluate(TIME_TAPS)
    phone.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
    for hand in range(HANDS_TIMED):
        words = ["sto", "passo", "block XIII", "passo", "sto", "showdown"]
        targets = [f'[data-move="{word}"]' for word in words]
        targets += ['[data-card="III"]', '[data-card="X"]', '[data-move="rest"]']
        for target in [*targets, f'[data-seat="{20 - hand}"]']:
            box = page.locator(target).bounding_box()
            page.wait_for_timeout(100)
            page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            page.wait_for_timeout(500)
    times = page.evaluate("times")
    phone.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 1})
    for what, name, most in (
        ("answered", "A tap is answered", 50),
        ("saved", "Saved and drawn", 100),
    ):
        cuts = quantiles(times[what], n=20)
        detail = f"median {cuts[9]:.0f} ms, of {len(times[what])} taps"
        yield Figure(f"{name}, 20 players, slowed 4×, p95", cuts[18], "ms", most, detail)


def _count_taps(daemon: Daemon, phone: Phone) -> Figure:
    """Campli games of 4, 8 and 12 from a shuffled pack, in which nobody enters a word."""
    rng, rules, lost = random.Random(0), rules_of("campli"), 0
    phone.page.clock.install()
    phone.page.evaluate(COUNT_TAPS)
    for players in (4, 8, 12):
        daemon.api.start(FULL_TABLE[:players], variant="campli", rules={"buy-back": "no"})
        daemon.api.play("dealer 1")
        phone.sees("Hand 1")
        while len(still_in := _still_in(daemon)) > 1:
            lost += _play_a_hand(phone, rng, rules, still_in)
            phone.page.wait_for_timeout(300)
            phone.page.clock.fast_forward(5100)  # until a tap is the next hand's
    taps = phone.page.evaluate("taps")
    return Figure("Scorer's taps for each counter lost", taps / lost, "", 1.5, f"{lost} counters")


def _still_in(daemon: Daemon) -> dict[int, int]:
    return {seat: held for seat, held in enumerate(daemon.api.counters(), 1) if held}


def _play_a_hand(phone: Phone, rng: random.Random, rules: Rules, counters: dict[int, int]) -> int:
    fined = [
        seat for seat, held in counters.items() if held > 1 and rng.random() < FINES_PER_PLAYER
    ]
    for seat in fined:
        phone.tap("Counters", phone.page.get_by_role("button", name="Fine").nth(seat - 1))
    dealt = rng.sample(rules.pack.cards * 2, len(counters))
    losers = judge(dict(zip(counters, dealt, strict=True)), rules).losers
    phone.tap(*map(phone.seat, losers))
    return len(fined) + len(losers)
