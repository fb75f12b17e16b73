import io

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader


def fill(phone, **fields):
    for label, text in fields.items():
        phone.type(label.replace("_", " "), text)


def unfold(phone, section):
    phone.page.locator("summary", has_text=section).click()


def publish_club_rules(phone):
    phone.tap("Rules")
    phone.tap("Fork it")
    phone.type("Name", "Club")
    unfold(phone, "Species")
    phone.tap("New species")
    fill(phone, Name="Bonobo", Price_in_scrap="13", Speed="18")
    phone.page.get_by_label("Default weapon").select_option("assault-rifle")
    phone.tap("Save")
    unfold(phone, "Ammo types")
    phone.tap("New ammo type")
    fill(phone, Name="Glow", Price_in_scrap="9")
    for effect in ("Tracer:", "Burning:"):
        phone.page.get_by_label(effect).check()
    phone.tap("Save")
    unfold(phone, "Ammo types")
    phone.tap("Armor Piercing")
    fill(phone, Price_in_scrap="6")
    phone.tap("Save")
    phone.shows("#changes", "Price in scrap: 5 → 6")
    phone.tap("Publish")
    phone.shows("#ammo-ap", "house cost")


@pytest.mark.thorough
def test_a_group_makes_its_own_rules_and_plays_by_them(phone):
    phone.copy_example()
    older = phone.page.url
    publish_club_rules(phone)

    phone.tap("Build a troop on it")
    phone.tap("Edit Alpha")
    phone.tap("Glow")
    phone.tap("For everyone Change species")
    phone.tap("Bonobo")
    phone.tap("Done")
    phone.shows(".content > header", f"{228 + 5 * (1 + 9)} of 400 scrap")
    phone.tap("Battle", phone.dock)
    phone.face("canopy-guard")
    phone.tap("Start the battle")
    phone.tap("Start turn")

    phone.tap("Attack", phone.card("Alpha"))
    phone.tick("Ironbacks")
    # Burning ignores their body armor, which would add 1.
    expect(phone.sheet.locator(".shot", has_text="Defense 3")).to_have_count(3)
    phone.shows("#attack-score", "3")
    fill(phone, Effect_die_1="6", Wound_die_1="6", Effect_die_2="1")
    phone.sheet.get_by_label("Ammo die").fill("6")
    phone.tap("Roll")
    phone.tap("Dice", phone.page.locator("#notices"))
    phone.shows(".sheet", "Killed")
    phone.tap("Close", phone.dock)
    phone.shows("#timed", "+1 Accuracy at Ironbacks")
    phone.tap("End turn")
    phone.tap("End turn")
    phone.tap("Attack", phone.card("Alpha"))
    phone.shows("#attack-score", "4")

    phone.visit(older)
    phone.shows(".content > header", "350.5 of 400 scrap")
    phone.tap("Name, budget and rulebook")
    phone.tap("Rulebook")
    phone.tap("Club")
    phone.shows(".sheet", "Armor Piercing: 5 → 6 scrap")
    phone.tap("Move the troop")
    phone.shows(".content > header", "353.5 of 400 scrap")
    phone.tap("Undo", phone.dock)
    phone.shows(".content > header", "350.5 of 400 scrap")


def test_a_problem_links_to_its_rule_and_the_rules_can_be_searched(phone):
    phone.copy_example()
    phone.tap("Cinder")
    phone.control("AP", phone.group("Add a spare")).click(click_count=2)
    phone.tap("published B9", phone.sheet)
    phone.shows(":target", "A primate has 2 slots")
    expect(phone.page.locator(":target")).to_be_in_viewport()
    phone.type("Search the rules", "obscuring smoke")
    phone.tap("Search")
    phone.shows("main", "3 results")
    phone.tap("Ammo effects")
    expect(phone.page.locator("#effect-obscuring-smoke")).to_be_in_viewport()


def test_rules_lead_with_how_to_play_which_prints_on_two_pages(phone):
    phone.visit("/rules/")
    expect(phone.page.get_by_role("heading", name="Your troop")).to_be_in_viewport()
    expect(phone.control("Learn to play")).to_have_attribute("href", "/learn/")
    expect(phone.page.locator("#M1")).to_be_hidden()
    phone.tap("In full", phone.page.locator("#how-reloading"))
    expect(phone.page.locator("#M5")).to_be_in_viewport()
    phone.visit("/rules/#project-elite")
    expect(phone.page.locator("#E1")).to_be_in_viewport()

    chapters = phone.page.locator(".chapter h2").all_inner_texts()
    for paper in ("A4", "Letter"):
        pages = PdfReader(io.BytesIO(phone.page.pdf(format=paper))).pages
        printed = "".join("".join(page.extract_text().split()) for page in pages)
        assert len(pages) == 2
        assert [title for title in chapters if title.replace(" ", "") not in printed] == []
        assert "Everyrule" not in printed
