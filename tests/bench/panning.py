"""How long the frames take while a finger pans a map with five platoons a side."""

from itertools import pairwise
from math import cos, sin

from playwright.sync_api import sync_playwright

from tests.bench.client import Client
from tests.bench.games import in_the_jungle
from tests.browser.conftest import launch_options

SCREENS = {"a phone": (390, 844, 2), "a laptop": (1280, 800, 1)}
RECORD = """() => {
    window.times = [];
    const note = (time) => { times.push(time); requestAnimationFrame(note); };
    requestAnimationFrame(note);
}"""


def frames(server):
    client = Client(server.port)
    battle = in_the_jungle(client, 5)
    cookies = [{"name": k, "value": v, "url": server.site} for k, v in client.cookies.items()]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(**launch_options("chromium-headless-shell"))
        for name, (width, height, density) in SCREENS.items():
            size = {"width": width, "height": height}
            page = browser.new_page(viewport=size, device_scale_factor=density, has_touch=True)
            page.context.add_cookies(cookies)
            page.goto(server.site + battle["page"])
            for zoom in ("markers", "tokens"):
                for _ in range(2):
                    page.locator("svg.map").press("+")
                page.wait_for_timeout(1000)
                yield f"{zoom} on {name}", circle(page)
            page.close()


def circle(page):
    """From a corner of the map, where no squad that could be dragged is in view."""
    finger, start = page.context.new_cdp_session(page), (30, 90)
    view = page.locator("svg.map").get_attribute("viewBox")

    def touch(type, *points):
        touches = [{"x": x, "y": y} for x, y in points]
        finger.send("Input.dispatchTouchEvent", {"type": type, "touchPoints": touches})

    touch("touchStart", start)
    page.evaluate(RECORD)
    for step in range(200):
        touch("touchMove", (start[0] + 120 - 120 * cos(step / 15), 250 + 150 * sin(step / 15)))
    times = page.evaluate("times.splice(0)")
    touch("touchEnd")
    assert page.locator("svg.map").get_attribute("viewBox") != view, "It didn't pan."
    times = sorted(set(times))
    return [later - earlier for earlier, later in pairwise(times)]
