"""How the seats are drawn: their names, their marks, and the screen that they fill."""

from itertools import combinations

from playwright.sync_api import expect

from tests.support.browser import FULL_TABLE, TELEVISION
from tests.support.client import UI

# Once the page has been drawn for its present size.
SEATS = """async () => {
  await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
  return [...document.querySelectorAll(".seat")].map((seat) => {
    const { left, top, right, bottom } = seat.getBoundingClientRect();
    const name = seat.querySelector(".name"), text = new Range();
    text.selectNodeContents(name);
    const { width } = text.getBoundingClientRect();
    const tall = name.offsetHeight + seat.querySelector(".holdings").offsetHeight;
    const fits = width <= right - left && tall <= bottom - top;
    const type = Number.parseFloat(getComputedStyle(name).fontSize);
    return { label: name.textContent, left, top, right, bottom, fits, type };
  });
}"""
LABELS = """async ([names, letters]) => {
  const script = document.querySelector("script[type=module]").src;
  const { shortened } = await import(new URL("../lib/labels.js", script));
  const seats = names.map((name, index) => ({ name, seat: index + 1 }));
  return seats.map((player) => shortened(player, seats, (label) => label.length <= letters));
}"""


def overlap(one, other):
    across = min(one["right"], other["right"]) - max(one["left"], other["left"])
    down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
    return min(across, down) > 0.5


def marked(screen, mark):
    return screen.page.locator(f".seat.{mark} .name, .seat:has(.{mark}) .name")


def test_a_browser_translates_no_name_and_no_card(daemon, scorer):
    daemon.api.play("showdown", "show 1=I 2=V", "rest")
    scorer.sees("Anna", ".verdict")
    everything = scorer.page.locator("body *")
    assert everything.evaluate_all("all => all.filter(one => one.translate)") == []


def test_a_name_is_shortened_only_to_fit_and_never_to_somebody_elses(daemon, new_phone):
    daemon.api.start()
    page = new_phone().page
    for letters, labels in (
        (12, {"Zio Peppe": "Zio Peppe", "Anna": "Anna", "Anna Maria Rossi": "Anna M."}),
        (12, {"Zio Massimiliano": "Zio M.", "Massimiliano Rossi": "Massimiliano"}),
        (16, {"Francesco De Amicis": "Francesco De A.", "Francesco De Luca": "Francesco De L."}),
        (16, {"Francesco De Amicis": "F. De Amicis", "Francesco De Angelis": "F. De Angelis"}),
        (14, {"Anna Rossi (Teramo)": "Anna (Teramo)", "Anna Rossi (Campli)": "Anna (Campli)"}),
        (9, {"Pierfrancesco": "Pierfran…", "Ivo": "Ivo"}),
        (9, {"Mariagrazia": "Mari… (1)", "Mariagraziella": "Mari… (2)"}),
    ):
        assert page.evaluate(LABELS, [list(labels), letters]) == list(labels.values())


def test_any_number_of_seats_fills_any_screen_with_names_that_can_be_read(daemon, new_phone):
    phone = new_phone(reduced_motion="reduce")
    for count in (2, 7, 20):
        daemon.api.start(FULL_TABLE[:count], variant="campli", stake=200)
        daemon.api.play("dealer 1")
        expect(phone.page.locator(".seat")).to_have_count(count)
        for way in ("words", "coins"):
            daemon.api.post(f"{UI}/preferences", way=way)
            expect(marked(phone, "turn" if way == "words" else "first")).to_have_count(1)
            for width, height in ((360, 640), (740, 360), (844, 390), (768, 1024)):
                phone.page.set_viewport_size({"width": width, "height": height})
                seats, case = phone.page.evaluate(SEATS), (count, way, width)
                assert phone.page.evaluate("document.documentElement.scrollHeight") == height, case
                assert not any(overlap(*pair) for pair in combinations(seats, 2)), case
                for seat in seats:
                    assert min(seat["right"] - seat["left"], seat["bottom"] - seat["top"]) > 43.9
                    assert seat["fits"], (case, seat)
                    assert seat["type"] >= 11, (case, seat)
            assert [seat["label"] for seat in seats] == list(FULL_TABLE[:count])
            assert phone.page.locator(".circle").bounding_box()["width"] > 750
        daemon.api.play("abandon")


def test_twenty_seats_keep_their_places_and_labels_through_every_phase(daemon, new_phone):
    daemon.api.start(FULL_TABLE, variant="campli", stake=200, rules={"counters": 1})
    daemon.api.post(f"{UI}/preferences", way="words")
    phone = new_phone(reduced_motion="reduce")
    board = new_phone(daemon.link() + "?board", reduced_motion="reduce", **TELEVISION)
    phone.tap("Keep score for everyone")
    phone.sees("Scorer")
    board.sees("The draw")
    first = [screen.page.evaluate(SEATS) for screen in (phone, board)]
    assert all(seat["fits"] for seats in first for seat in seats)
    for moves, shown in (
        (["dealer 20", "passo"], "answers"),
        (["showdown", "show 3=I 9=I 12=Fool"], "Cards down"),
        (["rest"], "are out"),
        (["abandon"], "Game over"),
    ):
        daemon.api.play(*moves)
        for screen, seats in zip((phone, board), first, strict=True):
            screen.sees(shown, ".centre")
            assert screen.page.evaluate(SEATS) == seats
            assert screen.page.evaluate("document.getAnimations().length") == 0
        assert phone.page.evaluate("document.documentElement.scrollHeight") == 640


def test_seats_show_the_dealer_who_speaks_first_and_who_has_just_paid(daemon, new_phone):
    daemon.api.start(variant="campli")
    daemon.api.play("dealer 4")
    screens = new_phone(), new_phone(daemon.link() + "?board", **TELEVISION)

    def see(**marks):
        for screen in screens:
            for mark, names in marks.items():
                expect(marked(screen, mark)).to_have_text(names)

    see(dealer=["Dino"], first=["Anna"], turn=[], paid=[])
    hand = {"game": daemon.api.state()["game"], "hand": 1}
    for seat in (2, 3):
        daemon.api.post(f"{UI}/lost", seat=seat, **hand)
    see(dealer=["Anna"], first=["Bruno"], turn=[], paid=["Bruno", "Carla"])
    daemon.api.post(f"{UI}/next-hand", **hand)
    see(paid=[], first=["Bruno"])
    daemon.api.play("sto")
    see(turn=["Carla"], first=[])


def test_the_cards_make_room_for_the_verdict_on_a_small_phone(daemon, new_phone):
    daemon.api.start(["Anna", "Bruno", "Carla", "Dino", "Elena"], variant="campli", stake=200)
    daemon.api.play("dealer 1")
    phone = new_phone()
    phone.tap("Keep score for everyone", "Enter cards")
    phone.tap(phone.seat(2))
    phone.tap(phone.card("II"))
    phone.tap(phone.page.get_by_role("button", name="The rest are higher"))
    phone.sees("Bruno pays with the lowest card", ".verdict")
    phone.sees("The showdown is open")
    expect(phone.page.locator(".verdict")).to_be_in_viewport(ratio=0.95)
