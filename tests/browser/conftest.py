import os

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.device import Device
from tests.needs import program

CHROMIUM_FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture(scope="package")
def chromium():
    path = os.environ.get("CHROMIUM") or program("chromium", "chromium-browser", "google-chrome")
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright runs an event loop in this thread, which Django takes for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        yield playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)


@pytest.fixture
def device(site, chromium):
    """Opens a new browser. A script error or a breach of the CSP in it fails the test."""
    devices = []

    def open_device(width=390, **options):
        viewport = {"width": width, "height": 844}
        context = chromium.new_context(base_url=site, viewport=viewport, **options)
        devices.append(Device(context.new_page()))
        return devices[-1]

    yield open_device
    for opened in devices:
        opened.page.context.close()
    assert [error for opened in devices for error in opened.errors] == []


@pytest.fixture
def phone(device):
    return device()
