import os
import random
from functools import partial
from math import dist
from statistics import mean

import pytest
from django_tasks_db.models import DBTaskResult
from playwright.sync_api import expect

from battles import writer
from battles.models import Battle
from tests.browser.battlefield import Map
from tests.servers import wait_until
from tests.tasks import workers


@pytest.fixture(autouse=True)
def _workers(site):
    with workers():
        yield


def let_the_computer_finish(phone):
    """Start turn can show just before it declares its win."""
    unfinished = DBTaskResult.objects.filter(queue_name="live", status__in=["READY", "RUNNING"])
    wait_until(lambda: not unfinished.exists())
    expect(phone.page.locator("#latest")).to_have_attribute(
        "data-seq", str(Battle.objects.get().seq)
    )


def test_a_player_fights_the_computer_to_the_report(phone, roll_off):
    roll_off("b")
    phone.visit("/")
    phone.tap("Play the computer")
    assert phone.taps == 1
    phone.shows(".turn", "The computer goes first.")
    phone.shows("#timed", "Score: Ember Company 2, Iron Silverbacks 0")
    phone.tap("Ready", phone.dock)
    phone.tap("Start turn", phone.dock)
    phone.shows(".log", "Iron Silverbacks ends its turn")

    phone.tap("Hint")
    phone.shows(".sheet", "Move ")
    phone.tap("Do it")
    phone.shows(".log li >> nth=0", "squares")
    phone.tap("End turn")
    expect(phone.control("Start turn", phone.dock)).to_be_visible()
    phone.tap("Undo", phone.dock)
    phone.shows(".log", "The computer's answer goes with it.")
    phone.shows("h1", "Round 1: Ember Company")

    report = phone.control("See the report")
    while True:
        phone.tap("End turn", phone.dock)
        expect(phone.control("Start turn", phone.dock).or_(report)).to_be_visible()
        let_the_computer_finish(phone)
        if "Victory" in phone.page.inner_text("h1"):
            break
        phone.tap("Start turn", phone.dock)
    phone.tap("See the report")
    phone.shows("main", "Victory for Iron Silverbacks")


def next_gestures(board):
    """Takes what the screen offers: a morale roll, its best attack, or else a move to a flag."""
    phone, page = board.phone, board.page
    if phone.control("Roll morale").is_visible():
        return phone.tap("Roll morale")
    if not page.locator(".panel.chosen").count():
        return phone.tap("End turn", phone.dock)
    if board.confirm.is_enabled():
        return phone.tap("Fire at")
    squad = page.locator(".panel.chosen").get_attribute("data-squad")
    flags = page.locator(".point")
    flag = flags.nth(int(squad[-1]) % flags.count())
    goal = [int(flag.get_attribute(f"data-{axis}")) for axis in "xy"]
    here = [int(page.locator(f"#marker-{squad}").get_attribute(f"data-{axis}")) for axis in "xy"]
    before = page.locator("#latest").get_attribute("data-seq")
    if dist(goal, here) > 2:
        board.drag_marker(squad, goal)
        if page.locator("#map-cancel").is_visible():
            phone.taps += 1
            board.confirm.click()
            phone.settle()
    if page.locator("#latest").get_attribute("data-seq") == before:
        waiting = page.locator(f"#tab-{squad} ~ .tab:not(.spent, :disabled)")
        phone.tap(waiting.first.locator(".name").inner_text() if waiting.count() else "End turn")
    return None


@pytest.mark.thorough
@pytest.mark.parametrize("seed", range(int(os.environ.get("GAMES", "1"))))
def test_a_whole_game_takes_under_twelve_gestures_a_turn(
    device, monkeypatch, record_property, seed
):
    monkeypatch.setattr(writer, "roll_die", partial(random.Random(seed).randint, 1, 6))
    board = Map(phone := device(reduced_motion="reduce"))
    phone.visit("/")
    phone.tap("Play the computer")
    start, end = phone.control("Start turn", phone.dock), phone.control("See the report")
    turns = []
    while True:
        expect(start.or_(end).or_(phone.control("End the battle")).first).to_be_visible()
        let_the_computer_finish(phone)
        if not start.is_visible() or phone.page.locator(".verdict").count():
            break
        before = phone.taps
        phone.tap("Start turn", phone.dock)
        while phone.control("End turn", phone.dock).is_visible():
            next_gestures(board)
            assert phone.taps < before + 30
        turns.append(phone.taps - before)
    record_property("gestures", turns)
    phone.visit(f"{phone.page.url}log/")
    assert len(turns) >= 3
    assert "Torches fires at" in phone.page.inner_text("main")
    assert mean(turns) < 12


def test_a_troop_is_tried_out_stopped_early_and_replayed(phone):
    phone.copy_example("Road Hogs")
    phone.tap("How would it fight?")
    phone.tap("Play them")
    phone.tap("Stop, and report on these")
    phone.shows("#outcome", "Road Hogs wins")
    phone.shows("main", "of 100, stopped early")
    expect(phone.page.get_by_role("region", name="The ammo of Road Hogs")).to_contain_text("TRC")
    phone.tap("Replay a typical game")
    phone.tap("Next")
    phone.shows(".step", "starts its turn")


def test_a_draft_gets_a_balance_report(phone):
    phone.visit("/rules/")
    phone.tap("Fork it")
    phone.tap("Test its balance")
    phone.tap("Play them")
    phone.tap("Stop, and report on these")
    phone.shows("h1", "The balance of a draft of House rules")
    phone.shows("#targets", "The side that goes first wins")
