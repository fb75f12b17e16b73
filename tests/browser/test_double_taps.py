"""A double tap does nothing that one tap would not, on any control but the fast ones.

Unless EXHAUSTIVE is set, only the busiest screens are tried, and only one of the controls that
differ just in whom they are for.
"""

import os
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.campaigns.club import Club
from tests.campaigns.event import Event
from tests.cast import Person

# The page's time moves only as it is pressed: 120, 280 and 450 ms after the first tap.
THUMB = """
    let now = 0;
    window.steps = [];
    performance.now = () => now;
    addEventListener("pointerdown", () => { now += steps.shift() ?? 160; }, { capture: true });
    addEventListener("submit", (event) => { window.isLeaving ||= !event.defaultPrevented; });
    addEventListener("click", ({ target, defaultPrevented }) => {
        const link = target.closest("a");
        window.isLeaving ||= link && !defaultPrevented && link.pathname !== location.pathname;
    });
"""
ARM = "steps = [1000, 120, 160, 170]"
CONTROLS = """[...document.querySelectorAll("main :is(a[href], button, summary, label:has([type=checkbox], [type=radio]))")]
    .filter((each) => each.checkVisibility() && !each.closest("[inert], :disabled, [data-repeat], [download], .scrim"))"""  # noqa: E501
KINDS = f"""{CONTROLS}.map((each) => [
    each.localName, each.className, each.parentElement.className, each.control?.name.split(".")[0],
    each.getAttribute("href")?.replace(/\\w{{16}}|=[^&]*|#.*/g, ""), each.value?.match(/"type":"\\w+/),
].join())"""  # noqa: E501
AIM = f"""(index) => {{
    const control = {CONTROLS}[index];
    control.scrollIntoView({{ block: "center" }});
    const {{ x, y, width, height }} = [...control.getClientRects()].at(-1);
    return [x + width / 2, y + height / 2, control.textContent.trim() || control.ariaLabel];
}}"""
STATE = """[location.href, [...document.querySelectorAll(":checked, [open], .late, .field-error")]
    .map((each) => each.id + each.name + each.value)]"""


def builder(person, query=""):
    troop = person.troop()
    trooper = troop["platoons"][0]["squads"][2]["primates"][-1]["id"]
    return troop["page"] + query.format(trooper)


def battle(person, query="", commands=("start_turn",)):
    made = person.battle()
    for command in commands:
        person.play(made, command)
    return made["page"] + query


def in_range(person):
    made = person.battle(map=True, battlefield="empty")
    person.play(made, "place", to={"b1s3p1": [12, 54]})
    person.play(made, "start_turn")
    return made["page"]


def mission(person, query=""):
    made = person.mission()
    person.play(made, "equip", hero="h1", name="Minigun")
    person.play(made, "start_clock")
    return made["page"] + query


def campaign(club, query=""):
    return club.olga.page + query


SCREENS = {
    "home": lambda person: "/",
    "builder": builder,
    "stack": lambda person: builder(person, "?open={}&all=1"),
    "platoons": lambda person: builder(person, "?open=platoon"),
    "before the battle": lambda person: battle(person, commands=()),
    "battle": battle,
    "attack": lambda person: battle(person, "?attack=a1s2"),
    "by hand": lambda person: battle(person, "?attack=a1s2&mode=hand"),
    "map": in_range,
    "mission": mission,
    "gear": lambda person: mission(person, "?hero=h1"),
}
BUSIEST = ["builder", "stack", "battle", "attack", "map", "mission"]


class Thumb:
    def __init__(self, device, person):
        self.device, self.page, self.posts, self.held = device, device.page, 0, None
        device.become(person)
        self.page.add_init_script(THUMB)
        self.page.route(lambda url: "/static/" not in url and "/updates/" not in url, self._pass)

    def _pass(self, route):
        self.posts += route.request.method == "POST"
        if self.held is None:
            route.continue_()
        else:
            self.held.append(route)

    def _rest(self):
        self.page.wait_for_function("() => !window.isLeaving")
        self.page.wait_for_timeout(30)
        self.device.settle()
        return self.posts, self.page.evaluate(STATE)

    def slips_at(self, index):
        """The second tap comes before the answer, and two more after it."""
        x, y, name = self.page.evaluate(AIM, index)
        self.page.evaluate(ARM)
        self.posts, self.held = 0, []
        self.page.mouse.click(x, y)
        self.page.mouse.click(x, y)
        held, self.held = self.held, None
        for route in held:
            route.continue_()
            if route.request.is_navigation_request():
                route.request.response()
                self.page.wait_for_function("() => steps.length === 0")
        once = self._rest()
        for _ in range(2):
            self.page.mouse.click(x, y)
        return [name] * (once[0] > 1 or self._rest() != once)

    def slips(self, fresh_page):
        self.device.visit(fresh_page())
        kinds = self.page.evaluate(KINDS)
        assert kinds
        for kind, count in Counter(kinds).items():
            for nth in range(count if os.environ.get("EXHAUSTIVE") else 1):
                # A campaign's page is not made anew, so an earlier tap may have moved a control.
                places = [i for i, each in enumerate(self.page.evaluate(KINDS)) if each == kind]
                if nth >= len(places):
                    break
                yield from self.slips_at(places[nth])
                self.page.goto("about:blank")
                self.device.visit(fresh_page())


@pytest.mark.thorough
@pytest.mark.parametrize("name", SCREENS if os.environ.get("EXHAUSTIVE") else BUSIEST)
def test_no_control_takes_a_second_tap(device, name):
    thumb = Thumb(device(guarded=True), person := Person())
    assert list(thumb.slips(lambda: SCREENS[name](person))) == []


@pytest.mark.thorough
def test_nor_in_a_campaign(device):
    club = Club().start()
    thumb = Thumb(device(guarded=True), club.olga)
    assert list(thumb.slips(lambda: campaign(club))) == []
    kinds = [line["kind"] for line in club.olga.listed("activity/?after=0")]
    assert [kind for kind in kinds if "turn" in kind] == ["next_turn"] * 2 + ["take_back_turn"]


@pytest.mark.thorough
def test_nor_in_a_tournament(device):
    event = Event().with_lists().next_round()
    for person in (event.players[0], event.olga):
        thumb = Thumb(device(guarded=True), person)
        assert list(thumb.slips(lambda: event.olga.page)) == []


@pytest.mark.thorough
def test_without_the_guard_it_finds_what_players_found(device):
    thumb = Thumb(device(), person := Person())
    assert "End turn" in next(s for s in thumb.slips(lambda: battle(person)) if "turn" in s)


def test_signing_up_is_sent_once(device):
    thumb = Thumb(phone := device(), Person())
    phone.visit("/account/sign-up/")
    phone.type("Username", "kim")
    for field in phone.page.locator("[type=password]").all():
        field.fill("a long banana")
    assert thumb.slips_at(phone.page.evaluate(f"{CONTROLS}.findIndex((c) => c.form)")) in (
        [],
        ["Sign up"],
    )
    phone.visit("/account/")
    phone.shows("main", "kim")


def test_a_teammates_pause_does_not_turn_mine_into_next(device):
    ana, person = device(guarded=True), Person()
    page = mission(person)
    ana.become(person)
    ana.page.add_init_script(THUMB)
    ana.visit(page)
    box = ana.control("Pause the clock").bounding_box()
    ana.page.evaluate("steps = [1000, 200]")
    ana.page.mouse.click(1, 1)
    person.make(f"{page[1:]}commands/", {"type": "pause_clock"})
    ana.control("Start the clock").wait_for()
    ana.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    ana.settle()
    assert person.get(f"{page[1:]}log/").json()["results"][-1]["seq"] == 3


def test_firing_steppers_and_undo_are_as_fast_as_the_thumb(device):
    phone, person = device(guarded=True), Person()
    phone.become(person)
    phone.page.add_init_script(THUMB)
    for page, taps, selector, text in (
        (mission(person), ["Minigun"] * 3 + ["Undo for Ana"] * 2, ".trigger", "2 tokens"),
        (builder(person, "?open={}&all=1"), ["One more"] * 3 + ["Undo"] * 2, "output", "5"),
    ):
        phone.visit(page)
        phone.page.evaluate("steps = [1000]")
        for name in taps:
            phone.control(name).click()
        phone.settle()
        phone.shows(selector, text)


def test_a_tap_after_a_scroll_counts_though_the_page_has_just_changed(device):
    phone, person = device(guarded=True), Person()
    phone.become(person)
    phone.page.add_init_script(THUMB)
    phone.visit(page := battle(person))
    phone.page.evaluate("steps = [1000, 100]")
    phone.page.mouse.click(1, 400)
    person.make(f"{page[1:]}commands/", {"type": "move", "squad": "a1s1"})
    phone.shows("#notices", "moves")
    phone.page.mouse.wheel(0, 130)
    phone.page.wait_for_timeout(300)
    phone.tap("Attack", phone.card("Breakers"))
    expect(phone.sheet).to_be_visible()
