from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.tasks import workers

MAX_GESTURES, MAX_WORDS = 30, 450


def tap_the_mark(phone):
    """As a thumb does, so that whatever lies over the mark would take the tap."""
    mark = phone.page.locator(".coached")
    box = mark.locator(".name").or_(mark).last.bounding_box()
    phone.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    phone.taps += 1
    phone.settle()


def test_a_newcomer_wins_the_lesson_by_tapping_what_the_coach_marks(device):
    phone, said = device(reduced_motion="reduce"), {}
    page = phone.page
    with workers():
        phone.visit("/")
        phone.tap("Learn to play")
        found = Axe().run(page, ".coach", {"resultTypes": ["violations"]})
        assert found.violations_count == 0, found.generate_report()
        while phone.taps <= MAX_GESTURES:
            expect(page.locator(".coached, .coach.over")).to_have_count(1)
            if page.locator(".coach.over").count():
                break
            said[page.inner_text(".coach p")] = page.inner_text(".coach h2")
            tap_the_mark(phone)
        phone.shows("h1", "Victory for Cadets")
    assert len(set(said.values())) == 10
    assert phone.taps <= MAX_GESTURES
    assert sum(len(text.split()) for text in said) <= MAX_WORDS
    phone.tap("Play the computer", page.locator(".coach"))
    phone.shows("h1", "New battle")
