import csv
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

WALK_INS = ["Cy", "Di", "Eve", "Fay", "Gus", "Hal", "Ida"]


def pairings(device):
    rows = device.page.locator("#tables .row").all()
    return [[name.split()[0] for name in r.locator(".player").all_inner_texts()] for r in rows]


@pytest.mark.thorough
def test_nine_players_play_four_swiss_rounds_with_a_drop_to_a_podium(device):
    olga, wall, phones = device(), device(width=1280), {"Ana": device(), "Bo": device()}
    olga.visit("/campaigns/")
    olga.type("Its name", "Friday Open")
    olga.type("Your name in it", "Olga")
    olga.page.get_by_label("A tournament").check()
    olga.tap("Start it")
    wall.page.context.add_cookies(olga.page.context.cookies())
    wall.visit(f"{olga.page.url}screen/")
    expect(wall.page.locator(".qr")).to_be_visible()
    olga.tap("Invite")
    invitation = olga.page.get_by_label("The link").input_value()
    olga.tap("Close")
    for name, phone in phones.items():
        phone.visit(invitation)
        phone.type("Your name in it", name)
        for step in ("Join the tournament", "Hand in your list", "Red Fangs"):
            phone.tap(step)
    olga.tap("Enter players")
    olga.type("Players with no device", "\n".join(WALK_INS))
    olga.tap("Enter them")
    olga.tap("Close")
    wall.shows("main", "9 players")
    olga.tap("Pair round 1")
    olga.tap("Go ahead")
    olga.tap("Start the clock")
    wall.shows("#round-clock", "59:5")

    met, byes = [], []
    for number in range(1, 5):
        tables = pairings(olga)
        met += map(frozenset, tables)
        byes += {"Ana", "Bo", *WALK_INS[: 7 - (number > 2)]} - {n for t in tables for n in t}
        wall.shows("header .label", f"Round {number} of 4")
        for table, (first, second) in enumerate(tables, 1):
            winner, loser = sorted([first, second])
            if phone := phones.get(winner):
                phone.shows(".content > header", f"Round {number}")
                phone.shows("#your-table", re.compile(rf"Table {table}\s*You play {loser}"))
                phone.tap("I won")
            if phone and (rival := phones.get(loser)):
                rival.tap("Confirm the result")
            else:
                olga.page.locator("#tables .row").nth(table - 1).click()
                olga.tap(f"{winner} won", olga.sheet)
        olga.shows("#round", "Every table has a result")
        if number == 2:
            olga.tap("Players")
            olga.sheet.locator("summary", has_text="Ida").click()
            for step in ("Drop out", "Go ahead"):
                olga.tap(step)
        olga.tap("Pair round" if number < 4 else "Name the champion")

    assert (len(met), len(set(met)), len(byes), len(set(byes))) == (16, 16, 2, 2)
    for screen in (olga, wall, phones["Bo"]):
        screen.shows("#podium .place-1", re.compile(r"Ana\s*12 points\s*Champion"))
    phones["Bo"].tap("Ana", phones["Bo"].page.locator("#lists"))
    phones["Bo"].shows("main", "Cinder")
    with olga.page.expect_download() as download:
        olga.control("The standings as CSV").click()
    rows = list(csv.DictReader(Path(download.value.path()).read_text("utf-8-sig").splitlines()))
    assert (len(rows), rows[0]["Player"], rows[-1]["Player"]) == (9, "Ana", "Ida")
