from playwright.sync_api import expect

from tests.browser.device import Device


def test_a_legal_two_platoon_troop_with_three_kinds_of_ammo_takes_under_25_taps(
    phone, record_property
):
    phone.visit("/")
    phone.tap("Build a troop")
    phone.tap("Add a platoon")
    phone.tap("Lemur platoon")
    for squad, nth, ammo in (("Alpha", 0, "AP"), ("Bravo", 0, "INC"), ("Alpha", 1, "TRC")):
        phone.tap("×4", phone.card(squad, nth))
        phone.tap(ammo, phone.group("Load"))
        phone.tap(ammo, phone.group("Add a spare"))
        phone.tap("Done")
    phone.shows(".content > header", f"{228 + 209 + 8 * (5 + 7 + 2)} of 800 scrap")
    phone.shows(".content > header", "Legal")
    record_property("taps", phone.taps)
    assert phone.taps < 25


def test_a_platoon_swaps_weapons_in_four_taps_and_a_squad_changes_its_kind(phone):
    phone.visit("/troops/")
    phone.tap("Build a troop")
    expect(phone.card("Alpha")).to_contain_text("0.0 vs heavy")
    phone.taps = 0
    for step in ("Edit First Platoon", "19 × Assault Rifle", "Shotgun", "Done"):
        phone.tap(step)
    assert phone.taps == 4
    phone.lacks("#screen", "Assault Rifle")
    expect(phone.card("Alpha")).to_contain_text("2.2 vs heavy")
    expect(phone.control("×4", phone.card("Alpha"))).to_contain_text("1 of 2 slots")
    phone.tap("Firepower", phone.card("Alpha"))
    phone.shows("#against-heavy", "20 of 36 rolls")
    for step in ("Done", "Edit Alpha", "Kind", "Command squad", "Done"):
        phone.tap(step)
    expect(phone.card("Alpha")).to_contain_text("Command squad of 6")
    phone.tap("Undo", phone.dock)
    expect(phone.card("Alpha")).to_contain_text("Standard squad of 5")


def test_one_is_split_off_and_named_and_nothing_typed_is_lost(phone):
    phone.copy_example()
    phone.tap("×5", phone.card("Scamperers"))
    phone.tap("Just one")
    phone.type("Name", "Nib")
    phone.type("Notes", "Bites")
    phone.tap("HP", phone.group("Load"))
    phone.shows("#unit-cost", "11")
    phone.tap("Done")
    expect(phone.card("Scamperers")).to_contain_text("×4")
    expect(phone.control("Nib")).to_contain_text("Bites")


def test_fast_taps_all_count_and_a_problem_links_to_its_place(phone):
    phone.copy_example()
    phone.tap("Cinder")
    phone.control("AP", phone.group("Add a spare")).click(click_count=3)
    phone.shows("#slots", "3 of 2 slots")
    phone.tap("Done")
    phone.tap("1 problem")
    phone.tap("First Platoon › Breakers › Cinder")
    phone.tap("Give up one of: 3 spare AP")
    phone.tap("Give up one of: 2 spare AP")
    expect(phone.control("1 problem")).to_have_count(0)


def test_a_removed_squad_comes_back_with_undo_even_after_a_reload(phone):
    phone.copy_example()
    phone.tap("Edit Breakers")
    phone.tap("Remove")
    phone.shows("#scrap-left", "150.5")
    phone.page.reload()
    phone.tap("Undo")
    phone.shows("#scrap-left", "49.5")


def test_back_closes_a_sheet_and_the_page_stays_where_it_was(phone):
    phone.copy_example()
    phone.control("Rattler").scroll_into_view_if_needed()
    scrolled = phone.page.evaluate("scrollY")
    phone.tap("Rattler")
    phone.tap("AP", phone.group("Load").first)
    phone.page.go_back()
    expect(phone.sheet).to_have_count(0)
    assert phone.page.evaluate("scrollY") == scrolled > 0


def test_a_stale_tab_is_told_and_overwrites_nothing(phone):
    phone.copy_example()
    phone.tap("Cinder")
    other = Device(phone.page.context.new_page())
    other.visit(phone.page.url)
    other.tap("TRC", other.group("Load"))
    phone.tap("AP", phone.group("Load"))
    phone.shows("#notices", "changed in another tab")
    expect(phone.control("TRC", phone.group("Load"))).to_have_attribute("aria-pressed", "true")


def test_a_loadout_is_saved_and_used_again(phone):
    phone.copy_example()
    phone.tap("Cinder")
    phone.tap("Loadouts")
    phone.type("Save this loadout as", "Breaker")
    phone.tap("Save")
    phone.tap("Done")
    phone.tap("×2", phone.card("Breakers"))
    phone.tap("Loadouts")
    expect(phone.control("Breaker", phone.sheet)).to_contain_text("+28")
    phone.tap("Breaker", phone.sheet)
    phone.shows("#unit-cost", "54")


def test_typing_that_meets_a_stale_page_is_kept_and_saved_on_the_next_try(phone):
    phone.copy_example()
    phone.tap("Cinder")
    other = Device(phone.page.context.new_page())
    other.visit(phone.page.url)
    other.tap("TRC", other.group("Load"))
    # In one step, or on a slow machine the typing would save itself before Done was tapped.
    phone.page.get_by_label("Name", exact=True).evaluate(
        """(field, done) => {
            field.value = "Ember";
            field.dispatchEvent(new Event("input", { bubbles: true }));
            done.click();
        }""",
        phone.control("Done").element_handle(),
    )
    phone.shows("#notices", "changed in another tab")
    expect(phone.page.get_by_label("Name", exact=True)).to_have_value("Ember")
    phone.tap("Done")
    expect(phone.control("Ember")).to_contain_text("TRC")


def test_typing_saves_by_itself_and_undo_and_back_work_from_the_field(phone):
    phone.copy_example()
    phone.tap("Cinder")
    phone.type("Name", "Ember")
    phone.shows("#sheet-title", "Ember")
    phone.tap("Undo")
    expect(phone.page.get_by_label("Name", exact=True)).to_have_value("Cinder")
    phone.type("Notes", "Bites")
    phone.page.go_back()
    expect(phone.sheet).to_have_count(0)
    expect(phone.control("Cinder")).to_contain_text("Bites")
