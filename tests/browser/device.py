import re

from django.conf import settings
from playwright.sync_api import expect

expect.set_options(timeout=10_000)


class Device:
    """A browser tab, driven in a player's verbs. It counts their taps."""

    def __init__(self, page):
        self.page, self.taps, self.errors = page, 0, []
        page.set_default_timeout(10_000)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._note)

    def _note(self, message):
        is_network = message.text.startswith(
            ("Failed to load resource", "htmx:", "Response Status")
        )
        if message.type == "error" and not is_network:
            self.errors.append(message.text)

    def visit(self, address):
        self.page.goto(address)

    def become(self, person):
        name = settings.SESSION_COOKIE_NAME
        cookie = {
            "name": name,
            "value": person.browser.cookies[name].value,
            "domain": "127.0.0.1",
            "path": "/",
        }
        self.page.context.add_cookies([cookie])

    def settle(self):
        self.page.wait_for_load_state()
        expect(self.page.locator("[aria-busy], [data-pending]")).to_have_count(0)

    def control(self, name, within=None):
        """The first link or button whose name starts so."""
        starts, area = re.compile(rf"^\s*{re.escape(name)}"), within or self.page
        buttons = area.get_by_role("button", name=starts)
        return buttons.or_(area.get_by_role("link", name=starts)).first

    def tap(self, name, within=None):
        self.taps += 1
        self.control(name, within).click()
        self.settle()

    def tick(self, label):
        self.taps += 1
        self.sheet.get_by_label(label).first.check()
        self.settle()

    def type(self, label, text):
        self.page.get_by_label(label, exact=True).fill(text)

    def card(self, name, nth=0):
        return self.page.get_by_role("article", name=name).nth(nth)

    def group(self, name):
        return self.page.get_by_role("group", name=name)

    @property
    def sheet(self):
        return self.page.locator(".sheet")

    @property
    def dock(self):
        return self.page.locator(".dock")

    def shows(self, selector, text):
        expect(self.page.locator(selector)).to_contain_text(text)

    def lacks(self, selector, text):
        expect(self.page.locator(selector)).not_to_contain_text(text)

    def copy_example(self, name="Red Fangs"):
        self.visit("/")
        self.tap("Copy", self.card(name))
        self.shows("h1", name)

    def set_up_battle(self, first="red-fangs", second="canopy-guard"):
        """With its settings unfolded. With no `second`, it is for a friend to join."""
        self.visit(f"/battles/new/?troop={first}")
        self.face(second)
        self.page.locator("#settings").evaluate("fold => fold.open = true")

    def face(self, troop):
        """At set-up, plays that one too. With none, waits for a friend's."""
        self.page.get_by_role("radio", name="Both sides" if troop else "A friend").check()
        if troop:
            self.page.get_by_label("Their troop").select_option(troop)

    def fight_example(self):
        self.visit("/battles/new/?troop=red-fangs&against=both")
        self.tap("Start the battle")
        self.tap("Start turn")
