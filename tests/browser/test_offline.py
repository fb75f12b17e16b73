import json
import logging
import shutil
import threading
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.core.management import call_command
from django.http import HttpResponse
from playwright.sync_api import Error, expect

from core.templatetags import ui
from roster.views import troops
from tests.accounts.people import PASSWORD, signed_up
from tests.browser.conftest import LAN_HOST, launch_options
from tests.cast import Person

pytestmark = pytest.mark.thorough

STORED = """async (prefix) => {
    const names = (await caches.keys()).filter((name) => name.startsWith(prefix));
    const keys = await Promise.all(names.map(async (name) => (await caches.open(name)).keys()));
    return keys.flat().map(({ url }) => new URL(url).pathname);
}"""


@pytest.fixture
def phone(device):
    phone = device(service_workers="allow")
    phone.visit("/")
    phone.page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    return phone


def stored(phone, prefix="copies:"):
    return phone.page.evaluate(STORED, prefix)


def wait_until(phone, condition):
    for _ in range(200):
        if condition():
            return
        phone.page.wait_for_timeout(50)
    pytest.fail(f"The caches hold {stored(phone, '')}")


def keeps(phone, *paths):
    wait_until(phone, lambda: stored(phone) == list(paths))


def here(phone):
    return urlsplit(phone.page.url).path


def disconnect(phone):
    """The HTTP cache would hide a file that the worker lacks."""
    phone.page.context.new_cdp_session(phone.page).send("Network.clearBrowserCache")
    phone.page.context.set_offline(True)


def open_troop(phone, person):
    path = f"/troops/{person.troop()['id']}/"
    phone.visit(path)
    keeps(phone, path)
    return path


def test_chromium_finds_the_site_installable(site, chromium, tmp_path):
    # A private window, which is what the other tests have, installs nothing.
    with chromium.browser_type.launch_persistent_context(tmp_path, **launch_options()) as context:
        page = context.new_page()
        page.goto(site)
        tools = context.new_cdp_session(page)
        manifest = tools.send("Page.getAppManifest")
        assert manifest["errors"] == []
        assert tools.send("Page.getInstallabilityErrors") == {"installabilityErrors": []}
        for icon in json.loads(manifest["data"])["icons"]:
            page.goto(site + icon["src"])
            size = page.locator("img").evaluate("i => `${i.naturalWidth}x${i.naturalHeight}`")
            assert size == icon["sizes"]


def test_a_troop_is_read_offline_as_last_seen_and_cannot_be_changed(phone):
    phone.copy_example()
    troop, failed = here(phone), []
    phone.visit(f"{troop}print/")
    keeps(phone, troop, f"{troop}print/")
    phone.visit(troop)
    phone.tap("Cinder")
    phone.tap("FMJ")
    phone.shows("#scrap-left", "57.5")
    summary = phone.page.locator("main header p").first.text_content()

    disconnect(phone)
    phone.page.on("requestfailed", lambda sent: sent.service_worker or failed.append(sent.url))
    phone.visit("/")
    phone.shows("h1", "No connection")
    assert Axe().run(phone.page).violations_count == 0
    phone.page.locator(f"a[href='{troop}']").click()
    phone.shows(".dock", "Offline copy")
    phone.shows("main", summary)
    expect(phone.sheet).to_have_count(0)
    phone.tap("Cinder")
    phone.shows(".toast", "nothing was changed")
    phone.tap("Troops")
    phone.tap("Red Fangs, to print")
    phone.shows(".paper", "Cinder")
    phone.shows(".dock", "Offline copy")
    assert failed == []


def test_online_a_page_is_never_the_copy(phone):
    person = Person()
    phone.become(person)
    troop = open_troop(phone, person)
    person.make(f"{troop[1:]}edits/", {"type": "describe_troop", "name": "Renamed"})
    disconnect(phone)
    phone.visit(troop)
    phone.shows("h1", "Red Fangs")
    phone.page.context.set_offline(False)
    phone.tap("Try again")
    phone.shows("h1", "Renamed")
    phone.lacks(".dock", "Offline copy")


def test_the_worker_leaves_edits_battles_and_the_api_alone(phone):
    phone.copy_example()
    phone.tap("Cinder")
    answers = []
    phone.page.context.on("response", lambda answer: answers.append(answer))
    phone.tap("FMJ")
    sent = [answer for answer in answers if "/static/" not in answer.url]
    assert [(a.request.method, a.from_service_worker) for a in sent] == [("POST", False)]

    phone.fight_example()
    battle = here(phone)
    phone.visit("/api/v1/time/")
    seen = [a for a in answers if urlsplit(a.url).path.startswith(("/battles/", "/api/"))]
    assert any("/updates/" in answer.url for answer in seen)
    assert not any(answer.from_service_worker for answer in seen)
    disconnect(phone)
    with pytest.raises(Error, match="ERR_INTERNET_DISCONNECTED"):
        phone.visit(battle)


def test_only_the_forty_pages_seen_last_are_kept(phone):
    person, older = Person(), [f"/troops/{number:016}/" for number in range(40)]
    phone.become(person)
    fill = """async ([user, paths]) => {
        const copies = await import("/static/scripts/offline-copies.js");
        for (const path of paths) await copies.keep(await copies.openFor(user), { path });
    }"""
    phone.page.evaluate(fill, [person.user.pk, [*older, older[0]]])
    phone.visit(troop := f"/troops/{person.troop()['id']}/")
    keeps(phone, *older[2:], older[0], troop)


@pytest.mark.parametrize("how", ["sign out", "switch user", "delete the account"])
def test_copies_leave_with_their_user(phone, how):
    phone.become(ana := signed_up("ana"))
    open_troop(phone, ana)
    if how == "sign out":
        phone.tap("Account")
        phone.tap("Sign out")
    elif how == "switch user":
        signed_up("bo")
        phone.visit("/account/sign-in/")
        phone.type("Username", "bo")
        phone.type("Password", PASSWORD)
        phone.tap("Sign in", phone.page.locator("main"))
    else:
        phone.visit("/account/delete/")
        phone.page.locator("[type=password]").fill(PASSWORD)
        phone.tap("Delete my account")
    keeps(phone)
    disconnect(phone)
    phone.visit("/")
    phone.shows("main", "None is stored yet")


@pytest.mark.parametrize("how", ["visit", "tap"])
def test_a_troop_that_is_no_longer_shared_loses_its_copies(phone, how):
    phone.become(reader := Person())
    own, author = open_troop(phone, reader), Person()
    shared = f"/troops/{author.troop()['id']}/"
    author.patch(shared[1:], visibility="link")
    phone.visit(f"{shared}print/")
    keeps(phone, own, f"{shared}print/")
    phone.visit(shared)
    keeps(phone, own, f"{shared}print/", shared)
    author.patch(shared[1:], visibility="private")
    phone.visit(shared) if how == "visit" else phone.tap("Share")
    keeps(phone, own)


@pytest.fixture
def release(settings, tmp_path):
    """Serves static files by their hashes, as `serve` does. Each release has other icons."""
    files = shutil.copytree(settings.STATICFILES_DIRS[0], tmp_path / "static")
    settings.STATICFILES_DIRS = [files]
    settings.STORAGES = {"staticfiles": {"BACKEND": "hosting.storage.StaticStorage"}}

    def publish():
        with (files / "icons.svg").open("a") as icons:
            icons.write("\n")
        unused = ["admin", "drf_spectacular_sidecar", "ext", "htmax-*", "htmx-4*"]
        call_command("collectstatic", interactive=False, clear=True, verbosity=0, ignore=unused)
        ui.icon.cache_clear()

    publish()
    yield publish
    shutil.rmtree(settings.STATIC_ROOT)
    ui.icon.cache_clear()


def test_an_upgrade_drops_the_old_files_and_the_copies_still_read(release, phone):
    phone.become(person := Person())
    troop = open_troop(phone, person)
    [old_icons] = [path for path in stored(phone, "static:") if "/icons." in path]
    release()
    phone.page.evaluate("navigator.serviceWorker.ready.then((it) => it.update()).then(() => {})")
    wait_until(phone, lambda: old_icons not in stored(phone, "static:"))
    disconnect(phone)
    phone.visit(troop)
    phone.shows("h1", "Red Fangs")
    icon = phone.page.locator(f"main use[href^='{old_icons}']").first
    wait_until(phone, lambda: icon.evaluate("use => use.getBBox().width") > 0)


def test_over_plain_http_a_troop_is_built_without_a_worker(device, site, settings):
    settings.ALLOWED_HOSTS = [LAN_HOST]
    phone = device(base_url=site.replace("127.0.0.1", LAN_HOST), service_workers="allow")
    phone.copy_example()
    assert phone.page.evaluate("'serviceWorker' in navigator || 'caches' in window") is False
    phone.tap("Cinder")
    phone.tap("FMJ")
    phone.shows("#scrap-left", "57.5")
    # Chromium remarks that it ignores this header of Django's over plain HTTP.
    phone.errors = [error for error in phone.errors if "Cross-Origin-Opener-Policy" not in error]


@pytest.mark.parametrize("mishap", ["hang", "502"])
def test_the_copy_stands_in_for_a_server_that_hangs_or_is_down(phone, monkeypatch, mishap):
    def broken(*args):
        if mishap == "hang":
            is_over.wait(30)
        return HttpResponse(status=502)

    phone.become(owner := Person())
    path, is_over = open_troop(phone, owner), threading.Event()
    monkeypatch.setattr(troops, "_troop_screen", broken)
    monkeypatch.setattr(logging.getLogger("django.request"), "disabled", True)
    phone.visit(path)
    expect(phone.page.locator(".dock time")).to_be_visible()
    phone.shows("h1", "Red Fangs")
    is_over.set()
