"""Odd inputs that a quick run of the fuzzers is unlikely to make."""

from base64 import b64encode

import pytest
from django.test import Client

from tests.battles.test_files import bring, export
from tests.cast import refusal


@pytest.mark.parametrize("kind", ["troops", "rulebooks", "battles"])
def test_half_a_character_as_a_repeated_field(owner, kind):
    text = r'{"\ud800": 1, "\ud800": 2}'
    response = owner.browser.post(f"/api/v1/{kind}/import/", {"text": text})
    assert refusal(response) == (400, "malformed")


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"name":"Red Fangs"', r'"name":"Red\u0000Fangs"', "It holds a NUL character"),
        ('"dealt":["ap"', '"dealt":["banana"', "There is no ammo “banana”"),
        ('"events":[', '"seat":"far-too-long-a-seat","events":[', "Entry 0 doesn't fit"),
        ('"round":1', f'"round":{2**64}', "The number 18446744073709551616 is too big"),
    ],
)
def test_a_battle_file_with_what_its_pages_or_its_rows_cannot_hold(owner, old, new, words):
    battle = owner.battle()
    owner.play(battle, "start_turn")
    owner.play(battle, "attack", weapons=["a1s2p1w1"], target="b1s3")
    response = bring(owner, export(owner, battle["id"]).decode().replace(old, new, 1).encode())
    assert refusal(response) == (400, "malformed")
    assert words in response.json()["detail"]


def test_a_hero_whose_id_fits_no_seat(owner):
    content = export(owner, owner.mission()["id"]).replace(b'"h1"', b'"the first hero"')
    assert "A seat's id must be" in bring(owner, content).json()["detail"]


def test_a_cursor_at_a_time_that_cannot_be(owner):
    cursor = b64encode(b"p=9999-12-31 23:59-23:00").decode()
    assert refusal(owner.get(f"troops/?cursor={cursor}")) == (400, "malformed")


@pytest.mark.parametrize("route", ["troops/", "battles/", "tokens/"])
def test_a_browser_sends_a_form_where_json_is_meant(owner, route):
    browser = Client(enforce_csrf_checks=True)
    browser.force_login(owner.user)
    browser.cookies["csrftoken"] = token = "a" * 32
    response = browser.post(f"/api/v1/{route}", {"name": "A"}, headers={"X-CSRFToken": token})
    assert refusal(response) == (400, "malformed")


def test_blank_lines_above_pasted_text_are_counted(owner):
    text = "\n\n\nSquad: A\nBaboon: Banana Gun"
    response = owner.browser.post("/api/v1/troops/import/", {"text": text})
    assert [error["line"] for error in response.json()["errors"]] == [5]
