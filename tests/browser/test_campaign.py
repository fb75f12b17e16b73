import re

import pytest
from playwright.sync_api import expect

from campaigns.models import Hex

TROOPS = ("Red Fangs", "Canopy Guard")


def tap_hex(device, name):
    device.page.locator(f"#hex-{name}").click()
    device.settle()


def muster(device, *places):
    for troop in TROOPS:
        device.control("Enroll a troop").or_(device.control("Play too")).click()
        device.tap(troop, device.sheet)
    for troop, place in zip(TROOPS, places, strict=True):
        tap_hex(device, place)
        device.tap(f"Set {troop} down here")


def found(device, name="Ana"):
    device.visit("/campaigns/")
    device.type("Its name", "Banana War")
    device.type("Your name in it", name)
    device.tap("Start it")
    Hex.objects.update(terrain="grassland", scenario="battle")
    device.page.reload()
    return device.page.url


def march_to_battle(device, home, place):
    device.visit(home)
    tap_hex(device, place)
    device.tap("Move Red Fangs here")
    device.tap("Red Fangs vs", device.page.locator("#coming"))
    device.tap("Start it in the tracker")
    device.tap("Go to the table")
    device.tap("Start turn")


def accuracy(device, squad, who):
    device.tap(squad)
    device.sheet.get_by_role("link", name=who).first.click()
    device.shows(".sheet > header", "Accuracy")
    figure = re.search(r"Accuracy (\S+)", device.sheet.locator("header").inner_text())[1]
    device.tap("Close")
    return int(figure.replace("−", "-"))


@pytest.mark.thorough
def test_three_players_play_two_turns_and_a_hollow_point_wound_lasts(device):
    ana, bo, cy = device(), device(), device(width=1280)
    home = found(ana)
    muster(ana, "A1", "A3")
    ana.tap("Invite")
    invitation = ana.page.get_by_label("The link").input_value()
    for player, name, places in ((bo, "Bo", ("F6", "B1")), (cy, "Cy", ("D1", "D3"))):
        player.visit(invitation)
        player.type("Your name in it", name)
        player.tap("Join the campaign")
        muster(player, *places)
    ana.visit(home)
    ana.tap("Start turn 1")

    march_to_battle(ana, home, "B1")
    table = ana.page.url
    ana.tap("Attack", ana.card("Breakers"))
    ana.tick("Ringtails")
    ana.tick("Record by hand")
    hit, killed = (
        ana.sheet.locator(f".outcome:has(legend :text('{ammo}'))").first for ammo in ("HP", "AP")
    )
    hurt, dead = (outcome.locator("legend > b").first.inner_text() for outcome in (hit, killed))
    hit.get_by_label("Wounded").check()
    killed.get_by_label("Killed").check()
    ana.tap("Record the attack")
    bo.visit(table)
    fit = accuracy(bo, "Ringtails", hurt)
    bo.tap("Battle menu")
    bo.tap("Concede")
    # Of a hollow point's two dice the worse stands: a 5 is a bad eye, and a 1 would have healed.
    bo.type(f"Die 1 for {hurt} of Ringtails", "1")
    bo.type(f"Die 2 for {hurt} of Ringtails", "5")
    bo.tap("Roll this pile")
    ana.tap("Settle it in the campaign")
    ana.shows("#result", "Bad eye")
    ana.tap("Confirm the result")
    ana.tap("Banana War")
    ana.shows("#memorial", dead)
    ana.shows("#hex-B1", "held by Ana")
    ana.tap("End turn 1")

    bo.visit(home)
    bo.tap("Canopy Guard", bo.page.locator("#tribe"))
    expect(bo.card("Ringtails")).to_contain_text("Bad eye")
    march_to_battle(cy, home, "C1")
    bo.visit(cy.page.url)
    assert accuracy(bo, "Ringtails", hurt) == fit - 1
    bo.visit(home)
    bo.tap("Red Fangs vs", bo.page.locator("#coming"))
    bo.tap("Report it by hand")
    bo.sheet.get_by_role("radio", name="Bo").check()
    bo.tap("Propose this result")
    cy.visit(bo.page.url)
    cy.tap("Confirm the result")
    ana.shows("#standings", "1–0–1")
    ana.tap("End turn 2")
    ana.shows(".content > header", "Turn 3")
    standings = ana.page.locator("#standings tbody tr")
    expect(standings).to_contain_text(["1–0–0", "1–0–1", "0–0–1"])
