import pytest
from playwright.sync_api import expect

from tests.tasks import workers


@pytest.fixture(autouse=True)
def _workers(site):
    with workers():
        yield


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
        phone.page.wait_for_timeout(300)  # The computer may be about to declare its win.
        if "Victory" in phone.page.inner_text("h1"):
            break
        phone.tap("Start turn", phone.dock)
    phone.tap("See the report")
    phone.shows("main", "Victory for Iron Silverbacks")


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
