"""What the map shows before a player commits, and after they have been away."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.browser.battlefield import Map
from tests.cast import Person, example
from tests.troops import file, platoon, primate, squad

BOXES = """(selector) => [...document.querySelectorAll(selector)]
    .filter((each) => each.checkVisibility({ visibilityProperty: true }))
    .map((each) => each.getBoundingClientRect().toJSON())"""


def opened(phone, person, battle, part=""):
    phone.become(person)
    phone.visit(battle["page"] + part)
    return Map(phone)


def on_the_map(person, **setup):
    return person.battle(map=True, battlefield="empty", **setup)


def overlaps(boxes):
    def shared(a, b, low, high):
        return min(a[high], b[high]) - max(a[low], b[low]) > 1

    pairs = combinations(boxes, 2)
    return [p for p in pairs if shared(*p, "left", "right") and shared(*p, "top", "bottom")]


@pytest.mark.parametrize(("width", "axis", "toward_own"), [(390, 1, 1), (1280, 0, -1)])
def test_the_map_fills_the_screen_with_each_players_own_side_nearest(
    device, width, axis, toward_own
):
    host, guest = Person(), Person()
    battle = on_the_map(host, player="Ana")
    guest.make("battles/join/", {"code": battle["code"], "seat": "b"})
    for person, own, enemy in ((host, "a1s2", "b1s2"), (guest, "b1s2", "a1s2")):
        board = opened(device(width), person, battle)
        assert toward_own * (board.pixel_of(own)[axis] - board.pixel_of(enemy)[axis]) > 300
        pane = board.page.locator("#map-pane").bounding_box()
        assert pane["width"] * pane["height"] > 0.6 * width * 844
        assert min(box["width"] for box in board.page.evaluate(BOXES, ".marker .disc")) >= 36


@pytest.mark.parametrize("platoons", [1, 5])
def test_no_marker_or_name_lies_on_another_at_any_zoom(phone, platoons):
    host = Person()
    files = (example(key) for key in ("red-fangs", "canopy-guard"))
    troops = [host.troop(each | {"platoons": each["platoons"] * platoons})["id"] for each in files]
    board = opened(phone, host, on_the_map(host, troops=troops))
    whole = board.page.locator("#map-pane[data-whole]")
    expect(whole, "A crowded board starts close up.").to_have_count(int(platoons == 1))
    board.page.locator("svg.map").press("-")
    board.page.locator("svg.map").press("-")
    for _ in range(4):
        boxes = board.page.evaluate(BOXES, ".marker :is(.disc, .name)")
        assert (len(boxes) >= 8 * platoons, overlaps(boxes)) == (True, [])
        phone.tap("Zoom in")
    expect(board.token("a1s2p1").locator(".arm")).to_be_visible()


def test_a_squad_shows_its_reach_and_its_odds_and_a_long_drag_is_offered_as_a_double_move(phone):
    host = Person()
    battle = on_the_map(host)
    host.play(battle, "start_turn")
    host.play(battle, "place", to={"b1s3p1": [28, 29]})
    board = opened(phone, host, battle)
    board.tap_marker("a1s3")
    expect(phone.page.locator("#underlay :is(.one-action, .two-action, .range)")).to_have_count(3)
    expect(phone.page.locator("#odds-b1s3")).to_be_empty()
    x, y = board.square_of("a1s3p1")
    board.drag_marker("a1s3", (x, y - 30))
    expect(phone.page.locator("#odds-b1s3")).not_to_be_empty()
    board.has("a1s3p1", x, y)
    phone.tap("Double move")
    board.has("a1s3p1", x, y - 30)
    phone.shows("#tab-a1s3", "0 actions left")
    phone.lacks("#log", "Further than")
    expect(phone.page.locator("#tab-a1s4")).to_have_attribute("aria-pressed", "true")
    phone.tap("Undo", phone.dock)
    expect(phone.page.locator("#tab-a1s3")).to_have_attribute("aria-pressed", "true")


def test_a_squad_that_cannot_act_says_why_and_shows_no_others_orders(phone):
    host = Person()
    battle = on_the_map(host)
    host.play(battle, "start_turn")
    for number in range(1, 6):
        host.play(battle, "set_condition", unit=f"a1s2p{number}", condition="pinned")
    opened(phone, host, battle)
    expect(phone.group("Orders for Command")).to_be_visible()
    phone.tap("Breakers Pinned")
    expect(phone.page.locator(".panel:visible")).to_have_count(0)


def test_a_player_who_comes_back_is_told_once_what_they_missed(phone):
    host, guest = Person(), Person()
    battle = on_the_map(host, player="Ana")
    guest.make("battles/join/", {"code": battle["code"], "seat": "b"})
    host.play(battle, "start_turn")
    host.play(battle, "end_turn", start_next=True)
    opened(phone, host, battle)
    phone.visit("/")
    guest.play(battle, "move", squad="b1s2", toward=[24, 14])
    for fallen in ("b1s3p2", "b1s3p3"):
        guest.play(battle, "set_condition", unit=fallen, condition="kia")
    guest.play(battle, "undo")
    guest.play(battle, "end_turn")
    phone.visit(battle["page"])
    missed = phone.page.get_by_role("region", name="While you were away")
    expect(missed).to_contain_text("Ringtails lost 1.")
    phone.shows("#latest", "In the turn of Canopy Guard, Ringtails lost 1.")
    missed.get_by_text("Step by step").click()
    expect(missed.get_by_text("Ironbacks moves")).to_be_visible()
    phone.tap("Got it")
    expect(missed).to_be_hidden()
    phone.page.reload()
    phone.settle()
    expect(missed).to_be_hidden()


@pytest.mark.parametrize(("motion", "is_moving"), [("no-preference", True), ("reduce", False)])
def test_a_move_plays_out_unless_motion_is_reduced(device, motion, is_moving):
    host = Person()
    battle = on_the_map(host)
    host.play(battle, "start_turn")
    board = opened(device(reduced_motion=motion), host, battle)
    board.page.evaluate("""() => {
        const { animate } = Element.prototype;
        Element.prototype.animate = function (...how) {
            window.hasWalked ||= this.matches(".token");
            return animate.apply(this, how);
        };
    }""")
    host.play(battle, "move", squad="a1s2", toward=[20, 56])
    board.has("a1s2p1", 20, 56)
    assert board.page.evaluate("Boolean(window.hasWalked)") == is_moving


def test_a_primates_notes_show_in_battle(phone):
    host, note = Person(), "The model with the <b>red</b> hat"
    troop = host.troop(file(platoon(squad(primate("baboon", notes=note)))))
    opened(phone, host, host.battle(troops=[troop["id"], "canopy-guard"]), "?squad=a1s1")
    phone.shows(".sheet", note)


@pytest.mark.parametrize("has_map", [True, False])
def test_the_big_screen_shows_the_verdict_and_then_the_result(device, has_map):
    host, screen = Person(), device(1280)
    loner = host.troop(file(platoon(squad(primate("baboon")))))
    battle = host.battle(troops=["red-fangs", loner["id"]], map=has_map)
    opened(screen, host, battle, "screen/")
    host.play(battle, "start_turn")
    host.play(battle, "set_condition", unit="b1s1p1", condition="kia")
    expect(screen.page.locator(".verdict")).to_be_in_viewport()
    screen.shows(".verdict", "Victory for Red Fangs")
    host.play(battle, "finish", winner="a")
    screen.shows("h1", "Victory for Red Fangs")
