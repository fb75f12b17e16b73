import io
import json
import re

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.troops import file, platoon, primate, squad


def paste(phone, text):
    phone.visit("/troops/import/")
    phone.type("Or paste a list", text)
    phone.tap("Read the list")


def test_a_reader_copies_a_troop_that_is_shared_by_link(device):
    author, reader = device(), device()
    author.copy_example()
    author.tap("Share")
    author.tap("By link")
    expect(author.sheet.locator("svg.qr")).to_be_visible()
    author.tap("Copy", author.sheet)
    author.shows("[data-copy=link]", "Copied")
    reader.visit(author.page.get_by_label("The link").input_value())
    reader.tap("Copy this troop")
    reader.tap("Cinder")
    reader.tap("FMJ")
    reader.shows("#scrap-left", "57.5")
    author.page.reload()
    author.shows("#scrap-left", "49.5")


def test_a_guest_carries_everything_from_a_laptop_to_a_phone(device):
    laptop, phone = device(1280), device()
    laptop.copy_example()
    phone.copy_example("Canopy Guard")
    laptop.visit("/troops/")
    laptop.tap("Use another device")
    laptop.tap("Show my code")
    expect(laptop.page.locator("svg.qr")).to_be_visible()
    phone.visit(laptop.page.get_by_label("The link").input_value())
    phone.tap("Bring my things here")
    phone.visit("/troops/")
    for name in ("Red Fangs", "Canopy Guard"):
        phone.shows("main", name)


def test_a_download_is_imported_after_a_look_at_what_was_read(phone):
    phone.copy_example()
    phone.tap("Share")
    with phone.page.expect_download() as download:
        phone.tap("BattleScribe")
    phone.visit("/troops/import/")
    phone.page.get_by_label("From a file").set_input_files(download.value.path())
    phone.shows("main", "It is not saved yet")
    expect(phone.card("Breakers")).to_contain_text("Spare INC")
    phone.tap("Save this troop")
    phone.shows("#scrap-left", "49.5")


def test_each_line_is_shown_beside_its_reading_and_a_doubt_is_settled_with_a_tap(phone):
    paste(phone, "Alpha <b>squad</b>\nbabon sarge w/ launcher\n4 baboons, 2 SMGs\nhave fun!")
    phone.shows("#line-2", "Baboon Sergeant: Grenade Launcher")
    phone.shows("#line-4", "Passed over")
    phone.shows(".dock", "3 to check")
    phone.tap("Missile Launcher", phone.page.locator("#line-2"))
    phone.tap("2 each", phone.page.locator("#line-3"))
    phone.shows("#line-2", "Baboon Sergeant: Missile Launcher")
    phone.shows("#line-3", "4 × Baboon: Submachine Gun, Submachine Gun")
    phone.shows(".dock", "1 to check")
    phone.tap("Save this troop")
    expect(phone.card("Alpha squad")).to_contain_text("Missile Launcher")


def test_a_list_that_cannot_be_read_is_kept_for_mending_with_the_help_in_view(phone):
    paste(phone, "Squad: Alpha\n0x Baboon")
    phone.shows("[role=alert]", "Line 2 The count must be")
    expect(phone.page.get_by_label("Or paste a list")).to_have_value("Squad: Alpha\n0x Baboon")
    expect(phone.page.get_by_role("region", name="How to write it")).to_be_visible()


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_print_never_splits_a_squad(phone, paper):
    sizes = [10, 7, 10, 5, 9, 10, 10, 6, 10, 8]
    squads = (
        squad(*(primate(name=f"S{s}P{p}", armor=["helmet"]) for p in range(size)))
        for s, size in enumerate(sizes)
    )
    paste(phone, json.dumps(file(platoon(*squads))))
    phone.tap("Save this troop")
    phone.tap("Share")
    phone.tap("Print")
    pdf = PdfReader(io.BytesIO(phone.page.pdf(format=paper)))
    on_pages = [re.findall(r"S(\d)P\d", page.extract_text()) for page in pdf.pages]
    whole = [page.count(squad) for page in on_pages for squad in dict.fromkeys(page)]
    assert (whole, len(pdf.pages) > 2) == (sizes, True)
    last_page = pdf.pages[-1].extract_text()
    assert last_page.startswith("Dice and terms")
    heads = phone.page.locator(".squad-card thead").first.locator("th:not(.who, .arms)")
    assert [head for head in heads.all_inner_texts() if f"{head}:" not in last_page] == []


def test_print_has_a_box_for_each_spare_and_only_the_rules_in_use(phone):
    phone.copy_example("Canopy Guard")
    phone.visit(f"{phone.page.url}print/")
    expect(phone.page.locator(".spare .box")).to_have_count(3)
    for used in ("Choking", "Obscuring smoke", "Gunports", "Get Down!", "Power Suit"):
        phone.shows(".reference", used)
    for unused in ("Tracer", "Burning", "Flying", "Discipline", "Backpack"):
        phone.lacks(".reference", unused)
