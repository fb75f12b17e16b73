"""The main job in the engines of iPhones and of Firefox."""

import time

import pytest

from battles import writer
from tests.browser import webdriver
from tests.browser.webdriver import Driven

pytestmark = pytest.mark.thorough

TOPIC = "return document.querySelector('.coach h2').textContent"


@pytest.fixture(scope="module", params=[webdriver.webkit, webdriver.firefox])
def driver(request):
    with request.param() as opened:
        yield opened


@pytest.fixture
def phone(driver, site, roll_off):
    yield Driven(driver, site)
    driver.delete_all_cookies()
    driver.execute_script("localStorage.clear()")
    driver.get("about:blank")


def test_build_a_troop_and_fight_with_it(phone):
    phone.visit("/")
    assert phone.until("return !document.querySelector('.too-old').offsetHeight")
    for step in ("Build a troop", "Edit Alpha", "TRC", "Done"):
        phone.tap(step)
    phone.shows("article[aria-label*=Alpha]", "TRC")
    phone.tap("Battle", ".dock")
    phone.until("return document.querySelector('[value=both]').checked = true")
    phone.until("return document.querySelectorAll('[name=troops]')[1].value = 'canopy-guard'")
    for step in ("Start the battle", "Start turn"):
        phone.tap(step)
    phone.tap("Attack", "article[aria-label*=Alpha]")
    for step in ("Ringtails", "Roll"):
        phone.tap(step, ".sheet")
    phone.shows("#timed", "Accuracy")
    for whose in ("Round 1: Canopy Guard", "Round 2: New troop"):
        phone.tap("End turn")
        phone.shows("h1", whose)
    phone.tap("Undo", ".dock")
    phone.shows("h1", "Round 1: Canopy Guard")
    for step in ("Battle menu", "Call it a draw", "See the report"):
        phone.tap(step)
    phone.shows("main", "TRC")


def test_the_first_turn_of_the_lesson_on_the_map(phone):
    phone.visit("/")
    phone.tap("Learn to play")
    for topic in ("Moving", "Cover", "An attack", "Armor"):
        phone.shows(".coach h2", topic)
        while phone.driver.execute_script(TOPIC) == topic:
            phone.point_at(".coached")
    phone.shows(".coach h2", "Tracers")
    phone.shows("#log", "Gunners fires at Lookouts")


def test_run_an_elite_weapon_dry_on_a_slow_link(phone, monkeypatch):
    phone.visit("/")
    phone.tap("Play ELITE")
    phone.type("Hero 1", "Ana")
    for step in ("Start the mission", "Gear"):
        phone.tap(step)
    phone.type("A newly drawn weapon", "Minigun")
    for step in ("Equip", "Start the clock", "Minigun", "Minigun"):
        phone.tap(step)
    phone.shows(".ticker", "fires Minigun")
    play_once = writer.play_once

    def always_slow(*args):
        time.sleep(4.5)
        return play_once(*args)

    monkeypatch.setattr(writer, "play_once", always_slow)
    phone.tap("Minigun")
    phone.until(webdriver.IS_AT_REST)
    phone.shows(".trigger.dry", "Out of ammo")
    monkeypatch.setattr(writer, "play_once", play_once)
    phone.tap("Reload at a crate")
    phone.shows(".trigger:has(.tokens)", "3 tokens")
    phone.shows("#time", "1:")


def test_back_shows_no_stale_page_and_the_print_view_fits(phone):
    phone.visit("/troops/")
    phone.tap("Build a troop")
    phone.shows("h1", "New troop")
    phone.driver.execute_script("history.back()")
    phone.shows("a.card", "New troop")
    for step in ("New troop", "Share", "Print"):
        phone.tap(step)
    phone.shows(".squad-card", "Command")
    assert phone.until("return document.documentElement.scrollWidth <= innerWidth")
