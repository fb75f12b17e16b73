import re
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from campaigns.models import Campaign, Hex
from tests.campaigns.club import Club, Player

PLACES = {"Ana": ["A1", "A3"], "Bo": ["B1", "D4"], "Cy": ["D1", "C4"]}


def move(phone, name):
    """Ana attacks when she can, and everyone else takes open ground."""
    reachable = phone.page.locator(".hex.reachable")
    enemy = reachable.filter(has_text="Red Fangs").filter(has_text="held by Bo")
    is_attack = name == "Ana" and enemy.count()
    (enemy if is_attack else reachable.filter(has_not_text=":")).first.click()
    phone.tap("Move ", phone.sheet)


def do(phone, name, title):
    """What the page that a waiting item leads to asks for."""
    if title.startswith("Enroll"):
        phone.tap("Canopy Guard" if "second" in title else "Red Fangs", phone.sheet)
    elif title.startswith("Set"):
        phone.page.locator(f"#hex-{PLACES[name]['Red Fangs' not in title]}").click()
        phone.tap("Set ", phone.sheet)
    elif title.startswith("Move"):
        move(phone, name)
        phone.tap("I'm done")
    elif title.startswith("Fight"):
        phone.tap("Report it by hand")
        phone.sheet.get_by_role("radio", name="Ana").check()
        phone.sheet.get_by_role("radio", name="Wounded").first.check()
        phone.tap("Propose this result")
    elif title.startswith("Confirm"):
        phone.tap("Confirm the result")
    else:
        phone.tap(re.search(r"(Start|End) turn \d", title)[0])


@pytest.mark.thorough
def test_three_who_are_never_online_together_are_led_through_two_turns(device):
    ana = Player("Ana")
    ana.enter(ana.make("campaigns/", {"name": "Banana War", "player": "Ana", "map": [4, 4]}))
    players, done = [ana, Player("Bo").join(ana), Player("Cy").join(ana)], []
    ana.order("enroll", troop="red-fangs")
    Hex.objects.update(terrain="grassland")
    phone, waiting = device(), "#waiting-list a"
    while ana.campaign["turn"] < 3:
        before = len(done)
        for player in players:
            phone.page.goto("about:blank")
            phone.become(player)
            phone.visit("/")
            while ana.campaign["turn"] < 3 and (count := phone.page.locator(waiting).count()):
                assert phone.page.title().startswith(f"({count}) ")
                done.append(phone.page.locator(f"{waiting} b").first.inner_text())
                phone.page.locator(waiting).first.click()
                phone.settle()
                do(phone, player.name, done[-1])
                phone.visit("/")
        assert len(done) > before, "Nothing waits for anyone."
    assert {"Fight Bo for B1", "Everyone is done. End turn 2"} <= set(done)
    assert ana.standing["won"] == players[1].standing["lost"] > 0


def test_an_open_page_hears_of_an_attack_and_shows_a_deadline_in_its_own_zone(device, time_machine):
    time_machine.move_to(datetime(2031, 3, 25, tzinfo=UTC))
    club, bo = Club().start(), device(timezone_id="Asia/Tokyo")
    olga = device(timezone_id="America/New_York")
    for phone, person in ((bo, club.bo), (olga, club.olga)):
        phone.become(person)
        phone.visit(person.page)
    bo.shows("#waiting-badge", "1")
    club.meet()
    bo.shows("#errands", "Fight Ana for B1")
    bo.shows("#waiting-badge", "2")
    expect(bo.page).to_have_title(re.compile(r"^\(2\) Banana War"))

    olga.tap("Set a deadline")
    olga.type("It ends on", "2031-03-28T19:00")
    club.ana.order("done")
    olga.shows("#turn", "turn 1: Bo.")
    olga.tap("Set the deadline")
    assert Campaign.objects.get().deadline == datetime(2031, 3, 28, 23, tzinfo=UTC)
    bo.shows("#turn", re.compile("Sat,? 29 Mar,? 08:00"))
    olga.tap("Change the deadline")
    expect(olga.page.get_by_label("It ends on")).to_have_value("2031-03-28T19:00")
