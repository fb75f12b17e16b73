from playwright.sync_api import expect


def test_the_lab_follows_its_form_and_its_address_can_be_shared(device):
    phone, friend = device(), device(1280)
    phone.visit("/armory/")
    phone.tap("Compare them")
    expect(phone.page.locator("#verdict")).to_be_in_viewport(ratio=1)
    expect(phone.page.locator("#set-up")).to_be_hidden()
    phone.page.get_by_text("Change", exact=True).click()
    phone.page.get_by_label("Armor of targets 1").select_option("body-armor")
    phone.shows(
        "#verdict", "HI-EX gives the most for its scrap: 0.83 more casualties an attack for 40"
    )
    phone.tap("Shooters from a troop")
    phone.tap("Breakers")
    phone.tap("Target from a troop")
    phone.tap("Ringtails")
    expect(phone.page.get_by_label("How many targets in group 1")).to_have_value("6")
    expect(phone.page.get_by_label("Weapon of shooters 3")).to_have_value("machinegun")
    friend.visit(phone.page.url)
    assert friend.page.inner_text("#verdict") == phone.page.inner_text("#verdict")
    expect(friend.card("AP").get_by_role("row", name="Casualties in the open")).to_have_count(1)


def test_advice_is_taken_in_one_tap_and_undone_in_another(phone):
    phone.copy_example()
    phone.tap("Which ammo is worth it?")
    phone.page.get_by_text("Change", exact=True).click()
    phone.page.get_by_label("Against").select_option("canopy-guard")
    phone.shows("#question-fold > summary", "Canopy Guard")
    phone.shows("#proposals", "The attack score goes from")
    phone.tap("Load them")
    phone.shows("#notices", "Loaded")
    phone.shows(".content > header", "Legal")
    phone.lacks(".content > header", "350.5")
    phone.tap("Undo", phone.dock)
    phone.shows(".content > header", "350.5 of 400 scrap")


def test_an_attack_shows_its_exact_odds_of_casualties_and_pins(phone):
    phone.fight_example()
    phone.tap("Attack", phone.card("Breakers"))
    phone.tick("Ringtails")
    phone.shows("#plan", "48%")
    phone.lacks("#plan", "Pinned")
    phone.tick("In cover")
    phone.shows("#plan", "Pinned")
