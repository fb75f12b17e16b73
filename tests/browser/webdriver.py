"""WebKit and Firefox, through Selenium, since Playwright drives only its own builds of them."""

import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.support.wait import WebDriverWait

from tests.needs import program

FIND = """
    const [name, within] = arguments;
    const words = (each) => (each.getAttribute("aria-label") ?? each.textContent).trim();
    const found = [...document.querySelectorAll(`${within} :is(a, button, label)`)]
        .filter((each) => each.offsetWidth && !each.closest("[inert]"))
        .find((each) => words(each).startsWith(name));
    found?.scrollIntoView({ block: "center" });
    return found;
"""
MIDDLE = """
    const { x, y, width, height } = document.querySelector(arguments[0]).getBoundingClientRect();
    return [x + width / 2, y + height / 2].map(Math.round);
"""
IS_AT_REST = """
    return document.readyState === "complete"
        && !document.querySelector("[aria-busy], [data-pending]")
"""


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    options, driver = webdriver.WebKitGTKOptions(), program("WebKitWebDriver")
    browsers = Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser")
    options.binary_location = program("MiniBrowser", *map(str, browsers))
    options.add_argument("--automation")
    options.page_load_strategy = "none"
    xvfb = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(xvfb, stdout=subprocess.PIPE, text=True) as display:
        try:
            own = {"DISPLAY": f":{display.stdout.readline().strip()}"}
            env = os.environ | own | {"WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
            with webdriver.WebKitGTK(
                options, webdriver.WebKitGTKService(driver, env=env)
            ) as opened:
                yield opened
        finally:
            display.terminate()


class Driven:
    """As `Device`, but with the guard against double taps on, and so at a thumb's pace."""

    def __init__(self, driver, site):
        self.driver, self.site = driver, site
        self._wait = WebDriverWait(driver, 20, 0.05, ignored_exceptions=[WebDriverException])
        driver.set_window_size(500, 900)

    def until(self, script, *args):
        return self._wait.until(lambda d: d.execute_script(script, *args), f"{script} {args}")

    def visit(self, address):
        self.driver.get(self.site + address)
        self.until("return location.href === arguments[0]", self.site + address)

    def _find(self, name, within):
        for _ in range(2):
            self.until(IS_AT_REST)
            found = self.until(FIND, name, within)
            self.driver.execute_async_script("setTimeout(arguments[0], 280)")
        return found

    def tap(self, name, within=""):
        self._find(name, within).click()

    def point_at(self, selector):
        """Whatever lies on top there takes the tap."""
        x, y = self.until(MIDDLE, selector)
        actions = ActionBuilder(self.driver, duration=0)
        actions.pointer_action.move_to_location(x, y).click()
        actions.perform()
        self.driver.execute_async_script("setTimeout(arguments[0], 600)")
        self.until(IS_AT_REST)

    def type(self, label, text):
        self._find(label, "").find_element("css selector", "input").send_keys(text)

    def shows(self, selector, text):
        script = "return document.querySelector(arguments[0])?.textContent.includes(arguments[1])"
        self.until(script, selector, text)
