import pytest
from playwright.sync_api import expect

from tests.browser.battlefield import Map
from tests.browser.test_main_job import roll


@pytest.fixture
def board(phone):
    return Map.of_a_new_battle(phone)


def shoot(board, shooter, target):
    """The cover of each shot, as the log tells it. Every shot misses."""
    phone = board.phone
    board.tap_marker(shooter)
    board.tap_marker(target)
    phone.tap("Odds")
    shots = phone.sheet.locator("#dice .shot", has_text="Defense")
    expect(shots.first).to_be_visible()
    covers = {"in cover from smoke" in text for text in shots.all_inner_texts()}
    roll(phone, effect="1")
    board.page.locator("svg.map").press("Escape")
    return covers


def test_a_shot_into_out_of_and_across_smoke_has_cover_and_one_beside_it_has_none(board):
    phone = board.phone
    for leader, square in {
        "a1s1p1": (6, 48),
        "a1s2p1": (24, 44),
        "a1s3p1": (15, 32),
        "b1s2p1": (24, 22),
        "b1s3p1": (16, 24),
    }.items():
        board.bring(leader, *square)
    phone.shows("#notices", "Outside the deployment zone")
    phone.tap("Start turn")
    board.tap_marker("a1s1")
    phone.tap("Smoke from Smudge")
    board.tap(24, 32)
    phone.tap("Smoke here")
    expect(phone.page.locator(".map .cloud")).to_have_attribute("transform", "translate(24 32)")

    assert shoot(board, "a1s2", "b1s2") == {True}, "across"
    assert shoot(board, "a1s3", "b1s3") == {False}, "beside"
    board.bring("a1s3p1", 23, 31)
    phone.shows("#timed", "Smoke over Spotters")
    phone.tap("End turn")
    assert shoot(board, "b1s2", "a1s3") == {True}, "into"
    phone.tap("End turn")
    assert shoot(board, "a1s3", "b1s3") == {True}, "out of"
    phone.tap("End turn")
    expect(phone.page.locator(".map .cloud")).to_have_count(0)
    assert shoot(board, "b1s2", "a1s3") == {False}, "lifted"


def test_terrain_is_painted_and_a_move_is_measured_and_warned_of_but_made(board):
    phone = board.phone
    board.use("Paint terrain", "Rough")
    board.drag((0, 56), (47, 58))
    phone.shows("#log", "144 squares painted as rough")
    phone.tap("Start turn")
    board.use("Just one")
    x, y = board.square_of("a1s2p1")
    board.tap_token("a1s2p1")
    board.tap(x + 0.5, y - 10.5)
    phone.shows("#map-status", "Sergeant Boulder of Breakers: 14 of 12 squares")
    phone.tap("Move here")
    board.has("a1s2p1", x, y - 11)
    phone.shows(
        "#notices", "Further than Speed allows: Sergeant Boulder (14 of 12). Out of cohesion"
    )
    expect(phone.page.locator(".token.stray")).to_have_count(4)


def test_a_squad_moves_and_fires_and_terrain_is_painted_by_keyboard(board):
    phone, keys = board.phone, board.page.locator("svg.map")
    board.bring("b1s3p1", 18, 48)
    phone.tap("Start turn")
    marker = phone.page.locator("#marker-a1s2")
    x, y = (int(marker.get_attribute(f"data-{axis}")) for axis in "xy")
    for key in ("n", "Shift+ArrowUp", "ArrowLeft", "Enter"):
        keys.press(key)
    board.has("a1s2p1", x - 1, y - 6)
    phone.settle()
    for _ in range(4):
        if "Ringtails" not in board.confirm.inner_text():
            keys.press("t")
    keys.press("f")
    phone.shows("#log", "Breakers fires at Ringtails")
    board.use("Paint terrain")
    for key in ("ArrowUp", "Enter", "ArrowRight", "ArrowDown", "Enter"):
        keys.press(key)
    phone.shows("#log", "4 squares painted as cover")


def test_fingers_drag_pinch_and_pan_and_anothers_move_keeps_the_view(device):
    board = Map.of_a_new_battle(device(has_touch=True))
    x, y = board.square_of("a1s1p1")
    board.touch(*([board.pixel(x + 0.5, y + 0.5 - step)] for step in (0, 2, 4)))
    board.has("a1s1p1", x, y - 4)
    (left, top), whole = board.pixel(24, 30), board.view[2]
    board.touch(*([(left - gap, top), (left + gap, top)] for gap in (30, 45, 60)))
    assert board.view[2] == pytest.approx(whole / 2, abs=1)
    before = board.view
    board.touch(*([(left, top + step)] for step in (0, 30, 60)))
    assert board.view[1] < before[1]

    before, other = board.view, device(storage_state=board.page.context.storage_state())
    other.visit(board.page.url)
    other.tap("New battlefield")
    expect(board.page.locator(".map path.blocking")).to_have_count(1)
    assert board.view == before


def test_the_map_still_works_once_someone_joins_and_a_drag_outlasts_their_move(board, device):
    phone, guest = board.phone, device()
    phone.tap("Players")
    guest.visit(f"/join/?code={phone.page.locator('.code').first.inner_text()}")
    guest.tap("Play Canopy Guard")
    phone.tap("Close", phone.dock)
    phone.tap("Start turn")
    other = device(storage_state=phone.page.context.storage_state())
    other.visit(phone.page.url)
    x, y = board.square_of("a1s3p1")
    end = board.pixel(x + 0.5, y - 7.5)
    phone.page.mouse.move(*board.pixel(x + 0.5, y + 0.5))
    phone.page.mouse.down()
    phone.page.mouse.move(*end, steps=3)
    for step in ("Breakers", "More for Breakers", "Sergeant Boulder", "Killed"):
        other.tap(step)
    guest.shows("#piles", "Killed")
    phone.page.mouse.move(end[0] + 1, end[1])
    phone.page.mouse.up()
    board.has("a1s3p1", x, y - 8)
    expect(phone.control("Move here")).to_be_hidden()
