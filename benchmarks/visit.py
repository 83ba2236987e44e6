"""A phone's first visit, and a later one, with a processor slowed four times and 1 Mbit/s."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.figures import Figure
from tests.support.browser import HOST, PHONE, chromium
from tests.support.daemon import Daemon
from tests.support.games import NAMES

NETWORK = {
    "offline": False,
    "latency": 20,
    "downloadThroughput": 125_000,
    "uploadThroughput": 125_000,
}
# The page reports by itself: asking it would have Playwright load its own scripts in mid-visit.
PLAYABLE = """new MutationObserver((_, observer) => {
  if (document.querySelector("main button")) {
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => console.info(performance.now()))); // once painted
  }
}).observe(document, { childList: true, subtree: true })"""
KEEP_SCORE = """fetch("/ui/tables/1/scorer", {
  method: "POST", body: JSON.stringify({ scorer: true, take_over: true })
}).then(() => {})"""


def measure(folder: Path) -> Iterator[Figure]:
    with Daemon(folder) as daemon, chromium() as browser:
        link = daemon.link().replace("127.0.0.1", HOST)
        yield from _figures("to the lobby", browser, link)
        daemon.api.start(NAMES, variant="campli")
        daemon.api.play("dealer 8", "passo")
        yield from _figures("in mid-game", browser, link)


def _figures(when: str, browser: object, link: str) -> Iterator[Figure]:
    visits = [_visit_twice(browser, link) for _ in range(3)]
    first_kb, first_ms, later_kb, later_ms = map(median, zip(*visits, strict=True))
    yield Figure(f"A first visit {when}", first_kb, "kB", 80)
    yield Figure(f"A first visit {when}, until playable", first_ms, "ms", 2000)
    yield Figure(f"A later visit {when}", later_kb, "kB", detail=f"playable in {later_ms:.0f} ms")


def _visit_twice(browser: object, link: str) -> list[float]:
    context = browser.new_context(**PHONE)
    page = context.new_page()
    page.add_init_script(PLAYABLE)
    tools, received, figures = context.new_cdp_session(page), {}, []
    tools.send("Network.enable")
    tools.send("Network.emulateNetworkConditions", NETWORK)
    tools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    tools.on(
        "Network.dataReceived",
        lambda part: received.update(
            {part["requestId"]: received.get(part["requestId"], 0) + part["encodedDataLength"]}
        ),
    )
    tools.on(
        "Network.loadingFinished",
        lambda whole: received.update({whole["requestId"]: whole["encodedDataLength"]}),
    )
    for _ in range(2):
        received.clear()
        with page.expect_console_message(lambda message: message.type == "info") as report:
            page.goto(link, wait_until="commit")
        playable = float(report.value.text)
        page.evaluate(KEEP_SCORE)  # which brings up the cards' pictures
        page.wait_for_timeout(1000)
        figures += [sum(received.values()) / 1000, playable]
        page.goto("about:blank")
    context.close()
    return figures
