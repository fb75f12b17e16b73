from axe_playwright_python.sync_playwright import Axe

from tests.tasks import workers

MAX_GESTURES, MAX_WORDS = 30, 450
# In one look, since the tutor's moves change the page between any two.
COACHING = """() => {
    const coach = document.querySelector(".coach"), marks = document.querySelectorAll(".coached");
    if (coach.matches(".over")) return { over: true };
    if (marks.length !== 1) return null;
    const mark = marks[0].querySelector(".name") ?? marks[0];
    const { x, y, width, height } = mark.getBoundingClientRect();
    const [topic, text] = ["h2", "p"].map((part) => coach.querySelector(part).innerText);
    return width && { topic, text, at: [x + width / 2, y + height / 2] };
}"""


def test_a_newcomer_wins_the_lesson_by_tapping_what_the_coach_marks(device):
    phone, said = device(reduced_motion="reduce"), {}
    page = phone.page
    with workers():
        phone.visit("/")
        phone.tap("Learn to play")
        found = Axe().run(page, ".coach", {"resultTypes": ["violations"]})
        assert found.violations_count == 0, found.generate_report()
        while phone.taps <= MAX_GESTURES:
            if (now := page.wait_for_function(COACHING).json_value()).get("over"):
                break
            said[now["text"]] = now["topic"]
            # As a thumb does, so that whatever lies over the mark would take the tap.
            page.mouse.click(*now["at"])
            phone.taps += 1
            phone.settle()
        phone.shows("h1", "Victory for Cadets")
    assert len(set(said.values())) == 10
    assert phone.taps <= MAX_GESTURES
    assert sum(len(text.split()) for text in said) <= MAX_WORDS
    phone.tap("Play the computer", page.locator(".coach"))
    phone.shows("h1", "New battle")
