from playwright.sync_api import expect


def roll(phone, effect, wound="1", ammo="6"):
    for label, face in (("Effect die", effect), ("Wound die", wound), ("Ammo die", ammo)):
        for die in phone.sheet.get_by_label(label).all():
            die.fill(face)
    phone.tap("Roll")


def arm_a_troop(phone):
    phone.visit("/")
    phone.tap("Build a troop")
    phone.tap("×2", phone.card("Command"))
    phone.tap("Assault Rifle")
    phone.tap("Grenade Launcher")
    phone.tap("Smoke Grenade", phone.group("Load"))
    phone.tap("Stun Grenade", phone.group("Add a spare"))
    phone.shows("#slots", "1.5 of 2 slots")
    phone.tap("Done")
    phone.tap("Edit Alpha")
    phone.tap("TRC")
    phone.tap("Done")
    phone.shows("#scrap-left", "134 scrap left")
    phone.shows(".content > header", "Legal")


def test_build_a_troop_and_play_three_rounds(phone):
    arm_a_troop(phone)
    phone.tap("Battle", phone.dock)
    phone.face("canopy-guard")
    phone.tap("Start the battle")
    phone.tap("Start turn")

    phone.tap("Attack", phone.card("Alpha"))
    phone.tick("Ringtails")
    phone.shows("#attack-score", "3")
    roll(phone, effect="1")
    phone.tap("Smoke from Baboon 1")
    phone.tick("Bravo")
    phone.sheet.get_by_label("Ammo die").fill("1")
    phone.tap("Lay the smoke")
    phone.tap("Reload Spare Stun Grenade")
    phone.shows("#timed", "Until New troop ends its turn in round 2")
    phone.tap("End turn")

    phone.tap("Attack", phone.card("Ironbacks"))
    phone.tick("Bravo")
    roll(phone, effect="2")
    phone.shows("#notices", "3 pinned")
    phone.tap("End turn")

    phone.page.reload()
    phone.shows("h1", "Round 2: New troop")
    phone.shows("#timed", "Pinned in Bravo")
    phone.tap("Attack", phone.card("Alpha"))
    expect(phone.sheet.get_by_label("Ringtails")).to_be_checked()
    phone.shows("#attack-score", "4")
    roll(phone, effect="4", wound="1")
    phone.shows("#piles", "Wounded (3)")
    phone.tap("Fire Baboon 1")
    phone.tick("Ironbacks")
    roll(phone, effect="2")
    phone.shows("#timed", "Stunned in Ironbacks: Baboon 1")
    phone.tap("End turn")
    for gone in ("Smoke", "Pinned"):
        phone.lacks("#timed", gone)
    phone.shows("#timed", "Stunned")
    phone.tap("End turn")

    phone.shows("h1", "Round 3: New troop")
    phone.lacks("#timed", "Stunned")
    phone.tap("Undo", phone.dock)
    phone.shows("#timed", "Stunned")
    phone.tap("Redo", phone.dock)
    phone.tap("End turn")
    phone.tap("End turn")
    phone.shows("h1", "Round 4")
    phone.lacks("#timed", "Accuracy")


def test_run_an_elite_weapon_dry_and_reload_it(phone):
    phone.visit("/")
    phone.tap("Play ELITE")
    phone.type("Hero 1", "Ana")
    phone.tap("Start the mission")
    phone.tap("Gear")
    phone.type("A newly drawn weapon", "Minigun")
    phone.tap("Equip")
    phone.control("Minigun").click(click_count=4)
    phone.shows("#notices", "Ana's Minigun is out of ammo")
    phone.shows(".trigger:has(.tokens)", "Out of ammo")
    phone.tap("Reload at a crate")
    phone.shows(".trigger:has(.tokens)", "3 tokens")
    phone.tap("Undo")
    phone.shows(".trigger:has(.tokens)", "Out of ammo")
