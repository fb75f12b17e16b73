import os

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.device import Device
from tests.needs import program

LAN_HOST = "bandolier.test"
CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {LAN_HOST} 127.0.0.1",
]
UNGUARDED = """
    document.adoptedStyleSheets = [new CSSStyleSheet()];
    document.adoptedStyleSheets[0].replaceSync(":root { --double-tap: 0ms }");
"""


def launch_options(*preferred):
    names = *preferred, "chromium", "chromium-browser", "google-chrome"
    path = os.environ.get("CHROMIUM") or program(*names)
    return {"executable_path": path, "args": CHROMIUM_FLAGS}


@pytest.fixture(scope="package")
def chromium():
    # The same engine without the windows around it, which takes a third less time.
    options = launch_options("chromium-headless-shell")
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright runs an event loop in this thread, which Django takes for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        yield playwright.chromium.launch(**options)


@pytest.fixture
def device(site, chromium, roll_off):
    """Opens a new browser. A script error or a breach of the CSP in it fails the test.

    Playwright can't route the requests of a service worker, so a test has to ask for one.
    So too for the guard against double taps, since tests tap faster than any thumb.
    """
    devices = []

    def open_device(width=390, guarded=False, **options):
        viewport = {"width": width, "height": 844}
        options = {"base_url": site, "service_workers": "block"} | options
        context = chromium.new_context(viewport=viewport, **options)
        if not guarded:
            context.add_init_script(UNGUARDED)
        devices.append(Device(context.new_page()))
        return devices[-1]

    yield open_device
    for opened in devices:
        opened.page.context.close()
    assert [error for opened in devices for error in opened.errors] == []


@pytest.fixture
def phone(device):
    return device()
