"""Whatever the network does to a tap, it counts once and every device comes to show it."""

import random
import time
from collections import Counter
from itertools import cycle

import pytest
from playwright.sync_api import expect

from tests.browser.test_elite import squad_of, tokens
from tests.cast import Person

pytestmark = pytest.mark.thorough

MISHAPS = ["none", "none", "lost", "answer lost", "slow", "repeated", "hotspot"]
# What waits a second to try again does so at once.
HURRIED = """
    const later = setTimeout;
    window.setTimeout = (job, ms, ...rest) => later(job, ms <= 2000 ? ms / 8 : ms, ...rest);
"""


class Network:
    def __init__(self, seed, *devices):
        self.pick, self.suffered, self.echoes = random.Random(seed), Counter(), []
        # Dealt in turn, so that every one befalls a tap however the other requests are timed.
        self.deck = cycle(self.pick.sample(MISHAPS, len(MISHAPS)))
        for device in devices:
            device.page.add_init_script(HURRIED)
            device.page.reload()
            device.page.route("**/battles/**", self._carry)

    def _carry(self, route):
        request, mishap = route.request, self.pick.choice(MISHAPS)
        if request.is_navigation_request() or request.resource_type == "eventsource":
            is_cut = mishap != "none" and request.resource_type == "eventsource"
            return route.abort() if is_cut else route.continue_()
        if request.method != "POST":
            return route.abort() if mishap == "lost" else route.continue_()
        self.suffered[mishap := next(self.deck)] += 1
        if mishap in ("answer lost", "repeated"):
            route.fetch()
            self.echoes.append(
                (request.frame.page, request.url, request.headers, request.post_data)
            )
        time.sleep(0.15 * (mishap == "slow"))
        if mishap == "hotspot":
            return route.fulfill(body="<h1>Accept our terms</h1>", content_type="text/html")
        return route.abort() if "lost" in mishap else route.continue_()

    def echo(self):
        """Old requests arrive once more, long after their answers."""
        for page, url, headers, data in self.echoes:
            assert page.request.post(url, headers=headers, data=data).status in (200, 409)
        assert set(self.suffered) == set(MISHAPS)


def commands(person, battle):
    log = person.get(f"battles/{battle['id']}/log/").json()["results"]
    return [entry["command"]["type"] for entry in log if entry["command"]]


def agree(person, battle, *devices):
    seq = str(person.get(f"battles/{battle['id']}/").json()["seq"])
    for device in devices:
        expect(device.page.locator("#screen")).to_have_attribute("data-seq", seq)
        expect(device.page.locator("[data-pending], #waiting, .late")).to_have_count(0)
        content = device.page.locator(".content > :not(#missed)")
        shown = "".join(content.all_text_contents())
        device.page.reload()
        assert "".join(content.all_text_contents()).split() == shown.split()


def at_the_table(device):
    host, guest, phones = Person(), Person(), [device(), device()]
    battle = host.battle()
    guest.make("battles/join/", {"code": battle["code"], "seat": "b"})
    host.play(battle, "start_turn")
    for phone, person in zip(phones, (host, guest), strict=True):
        phone.become(person)
        phone.visit(battle["page"])
    return host, battle, phones


def test_a_battle(device):
    host, battle, phones = at_the_table(device)
    network, meant = Network(1, *phones), ["start_turn"]
    for turn in range(6):
        phone = phones[turn % 2]
        phone.shows("#head", "Your turn")
        phone.tap("Attack")
        for die in phone.sheet.get_by_label("Effect die").all():
            die.fill("1")
        phone.sheet.get_by_label("Ammo die").fill("6")
        for step in ("Roll", "End turn"):
            phone.tap(step)
        if network.pick.random() < 0.3:
            phone.page.reload()
        phone.lacks("#head", "Your turn")
        meant += ["attack", "end_turn"]
    network.echo()
    assert commands(host, battle) == meant
    agree(host, battle, *phones)


def test_a_mission(device):
    host, mission, phones = squad_of(device, 3, joined=2)
    network, left, meant = Network(2, *phones), [3, 3, 3], Counter(equip=3)
    for _ in range(30):
        phone = phones[hero := network.pick.randrange(2)]
        is_shot = left[hero] and network.pick.random() < 0.8
        phone.control("Minigun" if is_shot else "Reload at a crate").click()
        left[hero] = left[hero] - 1 if is_shot else 3
        meant["activate" if is_shot else "search"] += 1
        if network.pick.random() < 0.1:
            phone.page.reload()
        expect(phone.page.locator(".tokens .full")).to_have_count(left[hero])
    for phone in phones:
        phone.settle()
    network.echo()
    assert (tokens(host, mission), Counter(commands(host, mission))) == (left, meant)
    agree(host, mission, *phones)


def test_a_roll_whose_answer_is_lost_is_not_rolled_again_even_after_a_reload(device):
    def arrive_unanswered(route):
        if route.request.method != "POST":
            return route.continue_()
        route.fetch()
        return route.abort()

    host, battle, (phone, _) = at_the_table(device)
    phone.tap("Attack")
    phone.sheet.get_by_label("Ammo die").fill("5")
    phone.page.route("**/battles/*/?*", arrive_unanswered)
    phone.tap("Roll")
    phone.shows("#waiting", "1 tap is waiting")
    phone.page.reload()
    phone.sheet.get_by_label("Ammo die").fill("6")
    phone.tap("Roll")
    phone.page.unroute_all(behavior="ignoreErrors")
    phone.shows(".log", "fires at")
    phone.settle()
    assert commands(host, battle) == ["start_turn", "attack"]


def test_a_slow_refresh_does_not_bring_back_the_sheet_of_a_roll_that_has_counted(device):
    def carry(route):
        if route.request.method == "GET":
            return refreshes.append((route, route.fetch())) if not refreshes else route.continue_()
        answer = route.fetch()
        return route.fulfill(response=answer) if refreshes else route.abort()

    host, battle, (phone, _) = at_the_table(device)
    refreshes = []
    phone.tap("Attack")
    phone.page.route(lambda url: "attack=" in url, carry)
    phone.control("Roll").click()
    expect(phone.sheet).to_have_count(0)
    route, stale = refreshes[0]
    route.fulfill(response=stale)
    phone.settle()
    phone.tap("End turn")
    assert commands(host, battle) == ["start_turn", "attack", "end_turn"]


def test_what_is_built_offline_outlasts_done(phone):
    phone.copy_example()
    phone.tap("Edit Breakers")
    phone.page.context.set_offline(True)
    phone.type("Name", "Wreckers")
    phone.tap("Down", phone.sheet)
    phone.tap("Done")
    expect(phone.sheet).to_have_count(0)
    expect(phone.control("Battle", phone.dock)).to_be_visible()
    phone.shows("#waiting", "2 taps are waiting")
    phone.page.context.set_offline(False)
    expect(phone.page.get_by_role("article").nth(2)).to_contain_text("Wreckers")


@pytest.mark.parametrize("is_offline", [True, False])
def test_a_mission_ends_the_same_with_a_phone_offline(device, is_offline):
    host, mission, (ana,) = squad_of(device, 2, joined=1)
    host.play(mission, "set_options", refill_teammate=True)
    ana.tap("Start the clock")
    ana.page.wait_for_timeout(200)
    ana.page.context.set_offline(is_offline)

    def press(name, within=None):
        ana.control(name, within).click()
        if not is_offline:
            ana.settle()

    for _ in range(3):
        press("Minigun")
    ana.shows(".trigger.dry", "Out of ammo")
    press("Gear")
    press("Take a wound")
    ana.shows("#wounds-h1", "1")
    ana.type("A newly drawn weapon", "Flamer")
    press("Equip")
    for name in ("Flamer", "Flamer", "Reload at a crate", "Flamer"):
        press(name)
    expect(ana.page.locator(".ammo-state")).to_have_text(["3 tokens", "2 tokens", "Never runs out"])
    ana.page.wait_for_timeout(200)
    for type, fields in (("forbid_search", {}), ("finish", {"won": True})):
        host.play(mission, type, **fields)
    ana.page.context.set_offline(False)
    expect(ana.card("Ana").locator("dd").first).to_have_text("6")
    hero = host.get(f"battles/{mission['id']}/").json()["state"]["heroes"][0]
    assert ([weapon["tokens"] for weapon in hero["weapons"][1:]], hero["wounds"]) == ([3, 2], 1)
    expect(ana.page.locator(".late")).to_have_count(0)


def test_a_late_tap_that_cannot_fit_says_why_and_is_overruled(device):
    host, mission, (ana,) = squad_of(device, 2, joined=1)
    host.play(mission, "forbid_search")
    ana.tap("Minigun")
    ana.page.context.set_offline(True)
    ana.control("Search is forbidden").click()
    ana.visit("about:blank")
    ana.page.context.set_offline(False)
    ana.visit("/")
    ana.shows(".late", "A reload did not count. Search is forbidden")
    ana.tap("Overrule")
    ana.visit(mission["page"])
    ana.shows(".trigger:has(.tokens)", "3 tokens")


def test_a_stream_that_a_proxy_holds_back_gives_way_to_asking(device):
    host, battle, (_, phone) = at_the_table(device)
    phone.page.route(lambda url: "/updates/" in url and "poll" not in url, lambda route: None)
    phone.page.reload()
    host.play(battle, "end_turn", start_next=True)
    phone.shows("#head", "Your turn")


def test_a_freed_player_is_told_so(device):
    host, battle, (_, phone) = at_the_table(device)
    host.make(f"battles/{battle['id']}/leave/", {"seat": "b"})
    phone.shows(".late", "You no longer have a seat")
    expect(phone.page.locator("html")).to_have_attribute("data-link", "over")


def test_going_back_to_an_earlier_choice_counts_while_taps_wait(phone):
    phone.copy_example()
    phone.tap("Cinder")
    phone.page.context.set_offline(True)
    for ammo in ("AP", "HP", "AP"):
        phone.tap(ammo, phone.group("Load"))
    phone.tap("Done")
    phone.page.context.set_offline(False)
    expect(phone.control("Cinder")).to_contain_text("AP")
    expect(phone.page.locator("#waiting")).to_have_count(0)
    phone.tap("Undo", phone.dock)
    expect(phone.control("Cinder")).to_contain_text("HP")
    expect(phone.sheet).to_have_count(0)


def test_an_offline_pad_shows_an_undo_and_a_pause_even_after_a_reload(device):
    host, mission, (ana,) = squad_of(device, 2, joined=1)
    for name in ("Start the clock", "Minigun", "Minigun", "Reload at a crate"):
        ana.tap(name)
    ana.page.reload()
    ana.shows("#time", ":")
    ana.page.context.set_offline(True)
    for left in ("1 token", "2 tokens"):
        ana.control("Undo").click()
        ana.shows(".trigger:has(.tokens)", left)
    ana.control("Pause the clock").click()
    expect(ana.page.locator("html")).to_have_attribute("data-clock", "standing")
    ana.page.context.set_offline(False)
    expect(ana.control("Start the clock")).to_be_visible()
    assert tokens(host, mission)[0] == 2
