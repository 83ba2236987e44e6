"""A window of WebKitGTK, as near to a phone's size as it will go."""

import os
import time

import pytest
from selenium.common.exceptions import (
    ElementNotInteractableException,
    StaleElementReferenceException,
    TimeoutException,
)
from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.browser import BETWEEN_TAPS

_NOTE_FAULTS = """
  window.faults = [];
  addEventListener("error", (event) => faults.push(event.message));
  addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
  addEventListener("securitypolicyviolation", (event) => faults.push(event.violatedDirective));"""
_FAULTS = """
  const { scrollWidth, clientWidth } = document.documentElement;
  return [...faults, ...(scrollWidth > clientWidth ? ["the page spills sideways"] : [])];"""


class Window:
    def __init__(self, driver, name):
        self.driver = driver
        self._name, self._pictures = name, 0

    def open(self, link):
        # WebKit's driver may answer while the last page is still there.
        self.driver.execute_script("window.left = true")
        self.driver.get(link)
        loaded = "return !window.left && document.readyState === 'complete'"
        WebDriverWait(self.driver, 20, 0.1).until(lambda driver: driver.execute_script(loaded))
        self.driver.execute_script(_NOTE_FAULTS)

    def resize(self, width, height):
        """Of the page, without the browser's own bars."""
        bars = self.driver.execute_script("return outerHeight - innerHeight")
        self.driver.set_window_size(width, height + bars)

    def find(self, selector, text=""):
        """Waits for the first such element that can be seen and used."""

        def found(driver):
            for element in driver.find_elements(By.CSS_SELECTOR, selector):
                usable = element.is_enabled() and element.get_attribute("aria-disabled") != "true"
                name = f"{element.get_attribute('aria-label') or ''} {element.text}"
                if usable and element.is_displayed() and text in name:
                    return element
            return None

        wait = WebDriverWait(self.driver, 20, 0.1, [StaleElementReferenceException])
        try:
            return wait.until(found)
        except TimeoutException:
            shown = self.driver.execute_script("return document.body.innerText")
            pytest.fail(f"No {selector} with {text!r}. The page says: {shown!r}")

    def tap(self, selector, text=""):
        time.sleep(BETWEEN_TAPS)
        # The pad takes no taps for a moment after somebody else has changed it.
        wait = WebDriverWait(self.driver, 5, 0.1, [ElementNotInteractableException])
        wait.until(lambda _: self.find(selector, text).click() or True)

    def say(self, *moves):
        for move in moves:
            self.tap(f'[data-move="{move}"]')

    def type(self, label, text):
        self.find("label", label).find_element(By.TAG_NAME, "input").send_keys(text)

    def sees(self, text, where="body"):
        self.find(where, text)
        assert self.driver.execute_script(_FAULTS) == []
        if folder := os.environ.get("PICTURES"):
            self._pictures += 1
            time.sleep(1.5)  # for the animations to end
            self.driver.save_screenshot(f"{folder}/{self._name}-{self._pictures:02}.png")


@pytest.fixture
def window(request):
    driver = WebKitGTK(WebKitGTKOptions(), WebKitGTKService())
    try:
        window = Window(driver, request.node.name)
        window.resize(450, 640)  # its toolbar allows no narrower
        yield window
    finally:
        driver.quit()
