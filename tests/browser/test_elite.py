import os
import random
from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

from battles import writer
from battles.elite.rules.dice import FACES
from core import moments
from tests.browser.battlefield import ON_SCREEN
from tests.cast import Person

NAMES = ["Ana", "Bo", "Cy", "Di", "Ed", "Flo"]
RECORD_BUZZES = (
    "window.buzzes = []; navigator.vibrate = (pattern) => buzzes.push(pattern.length / 2);"
)


def squad_of(device, count, joined=None, **options):
    """A mission whose heroes each have a Minigun, and a phone for each of the first `joined`."""
    host = Person()
    body = {"game": "elite", "heroes": NAMES[:count], "basic_weapon": "Pistol"}
    mission, phones = host.make("battles/", body), []
    for number in range(1, count + 1):
        host.play(mission, "equip", hero=f"h{number}", name="Minigun")
    for name in NAMES[:count][:joined]:
        phones.append(phone := device(**options))
        phone.page.add_init_script(RECORD_BUZZES)
        phone.visit(f"/join/?code={mission['code']}")
        phone.tap(f"Play {name}")
    return host, mission, phones


def tokens(host, mission):
    heroes = host.get(f"battles/{mission['id']}/").json()["state"]["heroes"]
    return [hero["weapons"][1]["tokens"] for hero in heroes]


class Tablet:
    """Two heroes on the board, whose start is at [5, 4] with crates at [6, 4] and [5, 5]."""

    def __init__(self, device, monkeypatch):
        self.device, self.page, self.loaded = device, device.page, []
        monkeypatch.setattr(writer, "roll_die", lambda: self.loaded.pop(0))
        device.visit("/battles/new/elite/")
        device.type("Hero 1", "Ana")
        device.type("Hero 2", "Bo")
        self.page.get_by_label("10 by 8").check()
        device.tap("Start the mission")
        device.tap("Gear", device.group("Ana"))
        for label, text in {
            "A newly drawn weapon": "Minigun",
            "Hit dice": "3",
            "To hit": "4",
        }.items():
            device.type(label, text)
        for die in ("Die 1", "Die 2"):
            self.page.get_by_label(die).select_option("weapon")
        device.tap("Equip")
        device.tap("Gear", device.group("Bo"))
        device.tap("Minigun", device.sheet)
        device.tap("Start the clock")

    def pad(self, hero):
        return self.device.group(hero)

    def roll(self, hero, *faces):
        self.loaded += (FACES.index(face) + 1 for face in faces)
        self.device.tap("Roll", self.pad(hero))
        assert self.loaded == []

    def fire(self, hero, *hit_dice):
        self.loaded += hit_dice
        self.device.tap("Minigun", self.pad(hero))

    def run_dry(self, hero):
        for _ in range(3):
            self.roll(hero, "weapon", "weapon", "wrench", "wrench")
            self.fire(hero, 1, 1, 1)
        self.has(hero, "Out of ammo")

    def tap(self, tool, *squares):
        self.page.get_by_label("What a tap on the board does").select_option(label=tool)
        for x, y in squares:
            self.page.mouse.click(*self.page.evaluate(ON_SCREEN, [x + 0.5, y + 0.5]))
        expect(self.page.locator("#overlay .ghost")).to_have_count(0)

    def has(self, hero, text):
        expect(self.pad(hero).locator(".trigger", has_text="Minigun")).to_contain_text(text)

    def shows_dice(self, hero, *faces):
        expect(self.pad(hero).locator(".action-die")).to_have_text(list(faces))


@pytest.fixture
def tablet(device, monkeypatch):
    return Tablet(device(1280), monkeypatch)


def test_the_rulebooks_first_example_one_activation_spends_one_token(tablet):
    tablet.roll("Ana", "weapon", "alien", "move", "hand")
    tablet.device.tap("Settle the alien")
    tablet.pad("Ana").get_by_label("Keep the weapon").check()
    tablet.roll("Ana", "weapon", "wrench", "move")
    tablet.shows_dice("Ana", "Weapon", "Weapon", "Wrench", "Move")
    tablet.has("Ana", "3 tokens")
    tablet.fire("Ana", 4, 5, 6)
    tablet.has("Ana", "2 tokens")
    tablet.has("Ana", "Rolled 4 5 6: 3 hits")
    tablet.shows_dice("Ana", "", "", "Wrench", "Move")


def test_the_rulebooks_second_example_move_search_and_fire(tablet):
    tablet.run_dry("Ana")
    tablet.tap("Place Ana by hand", (8, 4))
    tablet.roll("Ana", "weapon", "weapon", "move", "search")
    tablet.fire("Ana")
    tablet.device.shows("#notices", "out of ammo")
    expect(tablet.pad("Ana")).to_contain_text("Search, with no crate near")
    tablet.tap("Ana: move or push", (7, 4))
    tablet.shows_dice("Ana", "Weapon", "Weapon", "", "Search")
    tablet.device.tap("Reload at a crate", tablet.pad("Ana"))
    tablet.has("Ana", "3 tokens")
    tablet.shows_dice("Ana", "Weapon", "Weapon", "", "")
    tablet.fire("Ana", 1, 2, 6)
    tablet.has("Ana", "2 tokens")
    tablet.shows_dice("Ana", "", "", "", "")


@pytest.mark.parametrize("with_option", [True, False])
def test_the_rulebooks_third_example_refill_a_teammate_and_push_the_crate(tablet, with_option):
    tablet.run_dry("Bo")
    tablet.tap("Place Bo by hand", (9, 4))
    if with_option:
        for step in ("Mission menu", "Any one teammate too", "Close"):
            tablet.device.tap(step)
    tablet.roll("Ana", "wrench", "hand", "hand", "search")
    tablet.device.tap("Refill Bo" if with_option else "Reload at a crate", tablet.pad("Ana"))
    tablet.has("Bo", "3 tokens" if with_option else "Out of ammo")
    tablet.shows_dice("Ana", "Wrench", "Hand", "Hand", "")
    tablet.tap("Ana: move or push", (6, 4), (8, 4))
    expect(tablet.page.locator("#crate-1")).to_have_attribute("data-x", "8")
    tablet.shows_dice("Ana", "Wrench", "", "", "")
    if not with_option:
        tablet.roll("Bo", "search", "move", "move", "move")
        tablet.device.tap("Reload at a crate", tablet.pad("Bo"))
        tablet.has("Bo", "3 tokens")
    for step in ("Mission menu", "We won"):
        tablet.device.tap(step)
    expect(tablet.device.card("Bo").locator("dd")).to_contain_text(["3", "1", "0:"])


TAP_UNTIL_TIME_IS_UP = """(plan) => {
  const buttons = { fire: ".trigger:has(.tokens)", reload: ".reload" };
  window.made = 0;
  const timer = setInterval(() => {
    const state = document.documentElement.dataset.clock;
    if (state === "over") return clearInterval(timer);
    if (state === "standing") return;
    document.querySelector(buttons[plan[window.made++ % plan.length]]).click();
  }, 400);
}"""


@pytest.mark.thorough
def test_six_phones_tap_through_a_whole_action_phase_and_end_with_the_right_tokens(device):
    """ACTION_SECONDS=120 plays the phase at its full length."""
    host, mission, phones = squad_of(device, 6, joined=5)
    phones.append(device())
    phones[5].become(host)
    phones[5].visit(mission["page"])
    pick, cut = random.Random(1), 120 - int(os.environ.get("ACTION_SECONDS", "12"))
    plans = [pick.choices(["fire", "reload"], [3, 1], k=50) for _ in phones]
    for phone, plan in zip(phones, plans, strict=True):
        phone.page.evaluate(TAP_UNTIL_TIME_IS_UP, plan)
    if cut:
        host.play(mission, "shorten_clock", seconds=cut)
    phones[1].control("Start the clock").click()
    expected, fired = [], []
    for phone, plan in zip(phones, plans, strict=True):
        expect(phone.page.locator("html")).to_have_attribute("data-clock", "over", timeout=180_000)
        expect(phone.page.locator("[data-pending]")).to_have_count(0, timeout=120_000)
        left, shots = 3, 0
        for index in range(phone.page.evaluate("made")):
            is_shot = plan[index % len(plan)] == "fire"
            shots += is_shot and left > 0
            left = max(0, left - 1) if is_shot else 3
        expected.append(left)
        fired.append(shots)
    assert tokens(host, mission) == expected
    heroes = host.get(f"battles/{mission['id']}/report/").json()["heroes"]
    assert [hero["activations"] for hero in heroes] == fired
    assert min(fired) > 3
    for phone, left in zip(phones, expected, strict=True):
        expect(phone.page.locator(".tokens .full")).to_have_count(left)
        expect(phone.page.locator(".mate.dry")).to_have_count(expected.count(0) - (left == 0))


@pytest.mark.parametrize("minutes", [5, -5])
def test_a_late_joiner_whose_clock_is_five_minutes_wrong_shows_the_right_time(device, minutes):
    host, mission, _ = squad_of(device, 2, joined=1)
    since = host.play(mission, "start_clock")["state"]["clock"]["since"]
    late = device()
    late.page.clock.set_system_time(datetime.now() + timedelta(minutes=minutes))
    late.visit(f"/join/?code={mission['code']}")
    late.tap("Play Bo")
    assert abs(late.page.evaluate("Date.now()") - moments.now()) > 4 * 60_000
    late.shows("#time", ":")
    for _ in range(3):
        # What it shows was true at some moment between asking and hearing, to a quarter second.
        earliest, shown, latest = moments.now(), late.page.inner_text("#time"), moments.now()
        seconds = 60 * int(shown[0]) + int(shown[2:])
        assert since + 120_000 - latest - 250 <= 1000 * seconds
        assert since + 120_000 - earliest + 250 > 1000 * (seconds - 1)
        late.page.wait_for_timeout(330)


def test_a_pad_fits_one_screen_and_a_dry_weapon_is_seen_felt_and_shown_to_teammates(device):
    host, mission, (ana, bo) = squad_of(device, 6, joined=2)
    ana.page.set_viewport_size({"width": 360, "height": 600})
    bo.shows(".briefing", "Place the 2 ammo crates")
    bo.shows(".briefing", "3 ammo tokens on each weapon that isn't basic: 18 tokens for 6 weapons")
    ana.tap("Done")
    expect(bo.page.locator(".briefing")).to_have_count(0)
    ana.control("Minigun").click(click_count=3)
    expect(ana.page.locator(".trigger.dry")).to_contain_text("Out of ammo")
    bo.shows(".mate.dry", "Ana")
    assert (ana.page.evaluate("buzzes"), bo.page.evaluate("buzzes")) == ([2], [])
    assert ana.page.evaluate("document.documentElement.scrollHeight") == 600
    expect(ana.control("Reload at a crate")).to_be_in_viewport(ratio=1)

    bo.tap("Minigun")
    ana.tap("Start the clock")
    ana.tap("Undo")
    expect(ana.control("Pause the clock")).to_be_visible()
    ana.shows(".trigger:has(.tokens)", "1 token")
    assert tokens(host, mission)[:2] == [1, 2]


def test_the_clock_warns_and_gives_a_final_signal(device):
    host, mission, (ana,) = squad_of(device, 2, joined=1)
    ana.tap("Start the clock")
    expect(ana.page.locator("html")).to_have_attribute("data-clock", "running")
    for seconds, state in ((106, "warning"), (30, "over")):
        host.play(mission, "shorten_clock", seconds=seconds)
        expect(ana.page.locator("html")).to_have_attribute("data-clock", state)
    assert ana.page.evaluate("buzzes") == [2, 3]
    ana.tap("Start round 2")
    expect(ana.page.locator("html")).to_have_attribute("data-clock", "running")
    expect(ana.page.locator(".phase")).to_have_text(
        "Round 2 Action", use_inner_text=True, ignore_case=True
    )
    host.play(mission, "shorten_clock", seconds=120)
    ana.tap("Next phase")
    ana.shows(".phase", "Alien Activation")
    for step in ("Round 2", "On to round 3's Event", "30 s"):
        ana.tap(step)
    ana.shows("#time", "1:30")
    host.play(mission, "set_phase", phase="activation", round=8)
    for step in ("End the mission", "We lost"):
        ana.tap(step)
    ana.shows("h1", "Mission lost")


def height(locator):
    return locator.bounding_box()["height"]


def test_the_big_screen_leads_with_tokens_and_the_clock_stays_over_many_pads(device):
    host, mission, _ = squad_of(device, 5, joined=0)
    host.play(mission, "discard", weapon="w5")
    host.play(mission, "equip", hero="h1", name="Shotgun")
    host.play(mission, "start_clock")
    screen = device()
    screen.become(host)
    screen.visit(mission["page"])
    screen.tap("Reload at a crate", screen.group("Ed"))
    assert screen.page.evaluate("scrollY") > 0
    expect(screen.control("Pause the clock")).to_be_in_viewport(ratio=1)
    screen.tap("Gear", screen.group("Ed"))
    assert screen.sheet.bounding_box()["y"] >= height(screen.page.locator(".clock-bar")) - 1

    screen.page.set_viewport_size({"width": 1280, "height": 720})
    screen.visit(f"{mission['page']}screen/")
    screen.shows("#time", ":")
    assert height(screen.page.locator("#time")) > 150
    counts = [height(each) for each in screen.page.locator(".tokens").all()]
    assert (len(counts), min(counts) > 60) == (5, True)
    assert height(screen.page.locator(".mate", has_text="Ed")) < 50
    assert screen.page.evaluate("document.documentElement.scrollHeight") == 720
    host.play(mission, "finish", won=True)
    screen.shows(".phase", "Mission won")


CUT_SHORT = """() => [...document.querySelectorAll(".trigger :is(b, .slots, small)")]
  .filter((text) => {
    const [own, card] = [text, text.closest(".trigger")].map((each) => each.getBoundingClientRect());
    return !own.height || own.bottom > card.bottom || own.right > card.right || text.scrollWidth > text.clientWidth;
  }).map((text) => text.textContent)"""  # noqa: E501


def test_on_our_board_several_cards_show_their_names_and_dice_on_a_phone(phone):
    phone.become(host := Person())
    mission = host.make("battles/", {"game": "elite", "heroes": ["Ana"], "board": [10, 8]})
    card = {"dice": ["weapon", "weapon", "hand"], "range": 3, "hit_dice": 4, "to_hit": 3}
    for name in ("Minigun", "Heavy Plasma Flamethrower", "Shotgun", "Rocket Launcher"):
        host.play(mission, "equip", hero="h1", name=name, card=card)
    host.play(mission, "start_clock")
    host.play(mission, "roll_dice", hero="h1", faces=["weapon", "hand", "move", "search"])
    phone.visit(mission["page"])
    assert phone.page.evaluate(CUT_SHORT) == []
    slots = phone.control("Shotgun").locator(".slots > *")
    expect(slots).to_have_text(["weapon, rolled", "weapon", "hand, rolled"])
    expect(phone.page.locator(".within-reach")).to_have_count(6)
    expect(phone.control("Reload at a crate")).to_be_in_viewport(ratio=1)


def test_a_big_board_opens_close_enough_for_a_thumb(phone):
    host = Person()
    mission = host.make("battles/", {"game": "elite", "heroes": ["Ana", "Bo"], "board": [20, 16]})
    host.play(mission, "start_clock")
    phone.become(host)
    phone.visit(mission["page"])
    expect(phone.page.locator("#token-h1")).to_be_in_viewport()
    assert phone.page.evaluate("document.getElementById('map').getScreenCTM().a") > 36


def test_offline_taps_show_at_once_and_outlast_the_page_and_a_refused_one_says_so(device):
    host, mission, (ana,) = squad_of(device, 2, joined=1)
    context = ana.page.context
    context.set_offline(True)
    pending_in_the_same_tick = "(button) => (button.click(), button.dataset.pending)"
    assert [ana.control("Minigun").evaluate(pending_in_the_same_tick) for _ in range(5)] == list(
        "12345"
    )
    ana.control("Undo").click()
    expect(ana.control("Minigun")).to_have_attribute("data-pending", "4")
    expect(ana.page.locator(".tokens")).to_have_attribute("data-left", "0")
    expect(ana.page.locator(".trigger.dry")).to_contain_text("Out of ammo")
    ana.control("Reload at a crate").click()
    ana.control("Minigun").click()
    ana.page.close()
    assert tokens(host, mission) == [3, 3]

    context.set_offline(False)
    reopened = context.new_page()
    reopened.goto("/")
    expect(reopened.get_by_role("alert")).to_contain_text(
        "Minigun did not count. Ana's Minigun is out of ammo"
    )
    reopened.goto(mission["page"])
    expect(reopened.locator("[data-pending]")).to_have_count(0)
    expect(reopened.locator(".tokens .full")).to_have_count(2)
    assert host.get(f"battles/{mission['id']}/report/").json()["heroes"][0]["activations"] == 4


def test_a_tap_whose_answer_is_lost_counts_once(device):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    host, mission, (ana,) = squad_of(device, 2, joined=1)
    ana.page.route(f"**{mission['page']}", lose_the_answer, times=2)
    ana.control("Minigun").click(click_count=2)
    ana.settle()
    assert tokens(host, mission) == [1, 3]


def test_two_fingers_on_one_tablet_both_count(device):
    host, mission, _ = squad_of(device, 3, joined=1)
    tablet = device(1280, has_touch=True)
    tablet.become(host)
    tablet.visit(mission["page"])
    boxes = [tablet.control("Minigun", tablet.group(hero)).bounding_box() for hero in ("Bo", "Cy")]
    fingers = [{"x": box["x"] + 30, "y": box["y"] + 30, "id": id} for id, box in enumerate(boxes)]
    session = tablet.page.context.new_cdp_session(tablet.page)
    session.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": fingers})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(tablet.page.get_by_text("2 tokens")).to_have_count(2)
    tablet.tap("Undo for Bo")
    assert tokens(host, mission) == [3, 3, 2]


UNCOVERED = """() => [...document.querySelectorAll(".pad button")].every((button) => {
  const { x, y, width, height } = button.getBoundingClientRect();
  const corners = [[x + 6, y + 6], [x + width - 6, y + height - 6]];
  return corners.every((point) => button.contains(document.elementFromPoint(...point)));
})"""


@pytest.mark.parametrize(("width", "height"), [(360, 560), (844, 340), (667, 320)])
def test_nothing_covers_a_button_on_a_small_or_sideways_phone(device, width, height):
    host, mission, _ = squad_of(device, 2, joined=1)
    host.play(mission, "equip", hero="h2", name="Shotgun")
    host.play(mission, "start_clock")
    bo = device()
    bo.become(host)
    bo.page.set_viewport_size({"width": width, "height": height})
    bo.visit(mission["page"])
    bo.control("Minigun").click(click_count=4)
    bo.shows("#notices", "out of ammo")
    assert bo.page.evaluate(UNCOVERED)
    bo.tap("Reload at a crate")
    bo.lacks("#notices", "out of ammo")


def test_a_sheet_closes_and_a_wound_waits_with_no_connection(device):
    host, mission, (ana,) = squad_of(device, 2, joined=1)
    ana.tap("Gear")
    ana.page.context.set_offline(True)
    for name, within in (("Take a wound", None), ("Close", ana.dock), ("Minigun", None)):
        ana.control(name, within).click()
    ana.page.context.set_offline(False)
    ana.shows(".pad", "1 wound")
    ana.shows(".pad", "2 tokens")
    ana.settle()
    assert tokens(host, mission) == [2, 3]
