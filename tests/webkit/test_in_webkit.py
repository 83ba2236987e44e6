"""What Chromium's tests cannot say: that the pages work in Safari's engine too."""

from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

from tests.support.games import LONG_NAMES

# Whatever is not wholly on the screen, or has something else on top of its middle.
HIDDEN = """return [...document.querySelectorAll(arguments[0])].filter((part) => {
  const { left, top, right, bottom } = part.getBoundingClientRect();
  const onTop = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
  return left < 0 || top < 0 || right > innerWidth || bottom > innerHeight || !part.contains(onTop);
}).map((part) => part.textContent)"""


def hidden(window, selector="[data-seat], [data-move], [data-card]"):
    assert window.driver.find_elements(By.CSS_SELECTOR, selector)
    return window.driver.execute_script(HIDDEN, selector)


def test_a_game_from_the_lobby_to_the_pool(daemon, window):
    window.open(daemon.link())
    window.type("Your name", "Anna" + Keys.ENTER)
    window.type("Players with no phone", "Bruno, Carla" + Keys.ENTER)
    window.sees("Start with 3 players")
    window.type("Stake for each", "2,50")
    window.tap("button", "Start with 3 players")
    window.tap('[data-seat="3"]')
    window.sees("Carla deals first.")

    assert hidden(window) == []
    window.tap("button", "Follow words")
    window.say("passo")
    window.sees("Bruno, swap with Anna")
    assert hidden(window) == []
    window.say("passo", "block XII")
    window.sees("The card goes back to Anna")
    assert hidden(window) == []
    window.tap('[data-card="III"]')
    window.tap('[data-card="Fool"]')
    window.sees("Bruno pays: the Matto counts as the lowest card")
    assert daemon.api.counters() == [2, 1, 3]

    window.tap("button", "Guide")
    window.sees("Should I pass this card?", "dialog")
    window.driver.back()
    window.say("undo")
    window.tap('[data-card="II"]')
    window.sees("Bruno pays with the lowest card: II.")

    # These come from elsewhere, by the stream.
    daemon.api.play(*["showdown", "lose 1"] * 2, "showdown", "lose 2")
    window.sees("Bruno is out.")
    daemon.api.play("showdown", "lose 1")
    window.say("sweep")
    window.sees("Carla wins the pool of €7.50!")


def test_twenty_long_names_fit_a_phone_and_a_television(daemon, window):
    daemon.api.start(LONG_NAMES, variant="campli", stake=100)
    daemon.api.play("dealer 20", "showdown")
    window.open(daemon.link())
    window.tap("button", "Keep score for everyone")
    window.sees("Enter cards")
    assert hidden(window) == []
    window.tap("button", "Enter cards")
    window.sees("Tap the card of")
    window.find(".game:not(.settling, .settling-seats)")
    assert hidden(window) == []

    window.resize(1920, 1080)
    window.open(daemon.link() + "?board")
    daemon.api.play("show 3=Pail", "rest")
    window.sees("pays with the lowest card")
    assert hidden(window, "[data-seat]") == []


def test_two_hands_of_the_guided_game(daemon, window):
    window.open(daemon.link())
    window.open(f"http://127.0.0.1:{daemon.port}/learn")
    for step in ("passo", "turn-over", "next", "block", "cover", "turn-over"):
        window.tap(f'[data-step="{step}"]')
    window.sees("Anna pays in Dario's place")
