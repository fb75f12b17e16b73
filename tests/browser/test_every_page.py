import os

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.campaigns.club import Club
from tests.campaigns.event import Event
from tests.tasks import run_tasks

SMALL_TARGETS = """() => [...document.querySelectorAll("button, a.button, a.row, .tick, summary")]
    .filter((control) => control.checkVisibility() && control.getBoundingClientRect().height < 43.5)
    .map((control) => control.outerHTML)"""
VIOLATIONS = """async (options) => {
    const behindIsInert = document.querySelector(".sheet") && document.querySelector("[inert]");
    return (await axe.run(behindIsInert ? ".sheet, .dock" : document, options)).violations;
}"""
THEMES = ["light", "dark"]
"""The stops take them in turn, unless EXHAUSTIVE is set."""


def tour(phone):
    """Stops at each page and sheet."""
    for page in ("/", "/armory/", "/troops/", "/battles/new/", "/battles/new/elite/", "/join/"):
        yield phone.visit(page)
    yield phone.copy_example()
    yield phone.tap("Firepower")
    yield phone.tap("Compare the squads")
    for steps in (
        ["Done", "Cinder"],
        ["Assault Rifle"],
        ["Done", "Edit Breakers"],
        ["Done", "Share"],
    ):
        for step in steps:
            phone.tap(step)
        yield
    yield phone.tap("By link")
    troop = phone.page.url.partition("?")[0]
    yield phone.tap("Print")
    yield phone.visit(f"{troop}advice/?enemy=canopy-guard")
    yield phone.visit("/lab/")
    yield phone.page.get_by_text("Change", exact=True).click()
    yield phone.tap("Shooters from a troop")
    yield phone.visit("/troops/import/")
    phone.type("Or paste a list", "Hello\nSquad: A\nBaboon with a launcher")
    yield phone.tap("Read the list")
    phone.visit("/carry/")
    yield phone.tap("Show my code")
    yield phone.visit("/rules/#T4")
    yield phone.visit("/rules/?q=smoke")
    yield phone.visit("/rulebooks/")
    yield phone.tap("Fork")
    yield phone.visit(f"{phone.page.url}vehicles/buggy/")
    yield phone.fight_example()
    yield phone.tap("Attack", phone.card("Spotters"))
    yield phone.tap("Roll")
    yield phone.tap("Dice", phone.page.locator("#notices"))
    phone.tap("Close", phone.dock)
    yield phone.tap("Breakers")
    yield phone.tap("Test morale")
    for step in ("Close", "Breakers", "Cinder"):
        phone.tap(step)
    yield
    for step in (
        "Wounded",
        "Victory points",
        "Close",
        "Players",
        "Free the seat",
        "Players",
        "Keep it",
        "Close",
    ):
        yield phone.tap(step)
    for step in ("Battle menu", "Call it a draw", "See the report", "Replay"):
        yield phone.tap(step)
    yield phone.visit(phone.page.url.replace("replay", "log"))
    yield phone.set_up_battle(second="")
    yield phone.tap("Start the battle")
    yield phone.visit(f"/join/?code={phone.page.locator('.code').inner_text()}")
    phone.set_up_battle()
    phone.page.get_by_label("Play on a map").check()
    for step in ("Start the battle", "Start turn", "Breakers", "Zoom in", "Hint", "Close"):
        yield phone.tap(step)
    yield phone.page.get_by_label("Map tools").click()
    for step in ("Battle menu", "Big screen"):
        yield phone.tap(step)
    yield phone.visit("/learn/")
    phone.visit("/")
    yield phone.tap("Learn to play")
    for form in (f"{troop}duel/", "/lab/balance/"):
        yield phone.visit(form)
        yield phone.tap("Play them")
        run_tasks(1)
        phone.tap("Stop, and report on these")
        run_tasks()
        yield phone.visit(phone.page.url)
    yield phone.visit("/battles/import/")
    yield phone.visit("/")
    yield phone.tap("All games")
    yield phone.tap("Rename or archive")
    phone.visit("/battles/new/elite/")
    phone.type("Hero 1", "Ana")
    phone.type("Hero 2", "Bo")
    phone.page.get_by_label("10 by 8").check()
    for step in (
        "Start the mission",
        "Gear",
        "Close",
        "Round 1",
        "Close",
        "Start the clock",
        "Roll",
    ):
        yield phone.tap(step)
    for step in ("Mission menu", "We won", "Share the summary", "Replay"):
        yield phone.tap(step)
    yield from campaign_tour(phone)
    for page in ("", "tokens/", "delete/", "sign-up/", "sign-in/", "forgotten/"):
        yield phone.visit(f"/account/{page}")


def campaign_tour(phone):
    club = Club().start()
    club.olga.order("set_organizer", member=club.ana.id)
    club.olga.order("paint", hexes=[[2, 2]], terrain="jungle", scenario="ambush")
    yield phone.visit(f"/campaigns/join/{club.olga.campaign['invitation']}/")
    phone.become(club.ana)
    yield phone.visit("/campaigns/")
    for query in (
        "paint=1",
        "hex=B1",
        "open=settings",
        "open=members",
        "open=pair",
        "open=deadline",
        "open=enroll",
    ):
        yield phone.visit(f"{club.ana.page}?{query}")
    yield phone.visit(f"{club.ana.page}battles/{club.meet()}/")
    yield phone.tap("Report it by hand")
    phone.sheet.get_by_role("radiogroup", name="Smudge").first.get_by_label("Killed").check()
    phone.sheet.get_by_role("radio", name="Ana").check()
    for step in ("Propose this result", "Confirm the result", "Ana's Red Fangs", "Banana War"):
        yield phone.tap(step)
    yield phone.visit(f"{club.ana.page}ledger/?member={club.ana.id}")
    yield phone.visit("/")
    club.olga.make(f"{club.olga.path}webhooks/", {"url": "https://hooks.test/club"})
    yield phone.visit(f"{club.ana.page}webhooks/")

    event = Event(walking_in=["Cy", "Di", "Eve"]).with_lists()
    event.olga.order("set_organizer", member=event.players[0].id)
    phone.become(event.players[0])
    yield phone.visit(event.olga.page)
    table = event.next_round().tables()[0]
    for page in ("", f"?table={table['id']}", "screen/", f"battles/{table['id']}/"):
        yield phone.visit(event.olga.page + page)
    event.play_round().olga.order("finish")
    yield phone.visit(event.olga.page)


@pytest.mark.thorough
def test_pages_fit_a_phone_and_have_no_serious_accessibility_fault_in_either_theme(device):
    phone, axe, faults = device(reduced_motion="reduce"), Axe(), []
    page = phone.page
    for stop, _ in enumerate(tour(phone)):
        # `Axe.run` would load its script each time, which takes longer than most checks.
        if not page.evaluate("'axe' in window"):
            page.evaluate(axe.axe_script)
        for theme in THEMES if os.environ.get("EXHAUSTIVE") else [THEMES[stop % 2]]:
            page.emulate_media(color_scheme=theme)
            for violation in page.evaluate(VIOLATIONS, {"resultTypes": ["violations"]}):
                if violation["impact"] in ("serious", "critical"):
                    faults.append((page.url, theme, violation["id"], violation["nodes"][0]["html"]))
        faults += [(page.url, "small", html) for html in page.evaluate(SMALL_TARGETS)]
        if page.evaluate("document.documentElement.scrollWidth") > 390:
            faults.append((page.url, "too wide"))
    assert faults == []


def test_nothing_lies_under_the_notch_of_a_sideways_phone(phone):
    insets = {"insets": {"left": 47, "right": 47, "bottom": 21}}
    phone.page.set_viewport_size({"width": 844, "height": 390})
    phone.page.context.new_cdp_session(phone.page).send(
        "Emulation.setSafeAreaInsetsOverride", insets
    )
    phone.fight_example()
    phone.tap("Attack")
    boxes = [each.bounding_box() for each in phone.page.locator("a.button, button, nav a").all()]
    assert min(box["x"] for box in boxes if box) >= 47
    assert max(box["x"] + box["width"] for box in boxes if box) <= 844 - 47
