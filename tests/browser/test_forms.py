"""An error stands beside its field, nothing typed is lost, and Enter does what was meant."""

from playwright.sync_api import expect

from tests.browser.conftest import LAN_HOST
from tests.campaigns.club import Club
from tests.cast import Person


def test_a_negative_budget_says_so_and_keeps_the_sheet_open(phone):
    phone.copy_example()
    phone.visit(f"{phone.page.url}?open=troop")
    phone.sheet.locator("[name=budget]").fill("-5")
    phone.tap("Done")
    phone.shows(".sheet .field-error", "must be at least 0")
    expect(phone.sheet.locator("[name=budget]")).to_have_value("-5")


def test_the_servers_complaint_goes_beside_its_field_in_the_labels_words(phone):
    phone.visit("/battles/new/elite/")
    phone.type("Hero 1", "Ana")
    phone.type("Hero 3", "Cy\x07")
    phone.page.get_by_label("10 by 8").check()
    phone.tap("Start the mission")
    phone.shows("label:has([aria-invalid]) + .field-error", "Hero 3 must be one line")
    expect(phone.page.get_by_label("10 by 8")).to_be_checked()


def test_one_bad_number_resets_nothing_in_the_lab_and_enter_only_asks_again(phone):
    phone.visit("/lab/?count=77&species=lemur&weapon=smg&targets=3&target=gorilla")
    phone.shows(".field-error", "How many shooters in group 1 must be a whole number of at most 30")
    phone.type("How many shooters in group 1", "7")
    phone.page.keyboard.press("Enter")
    expect(phone.page.locator("#results table").first).to_be_visible()
    for field, kept in {"#species-1": "lemur", "#targets-1": "3", "#target-1": "gorilla"}.items():
        expect(phone.page.locator(field)).to_have_value(kept)


def test_enter_rolls_nothing_and_a_hidden_bad_die_stops_nothing(phone):
    phone.fight_example()
    phone.tap("Attack", phone.card("Spotters"))
    phone.type("Effect die 1", "5")
    phone.page.keyboard.press("Enter")
    phone.type("Effect die 2", "9")
    phone.tap("Roll")
    phone.shows(".field-error", "Effect die 2 must be 1 to 6")
    phone.tick("Record by hand")
    phone.tap("Record the attack")
    expect(phone.sheet).to_have_count(0)
    phone.shows("#notices", "Spotters")


def test_a_plain_form_keeps_its_page_with_no_connection(settings, device, site):
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, LAN_HOST]
    phone = device(base_url=site.replace("127.0.0.1", LAN_HOST))
    phone.visit("/battles/new/elite/")
    phone.type("Hero 1", "Ana")
    phone.page.context.set_offline(True)
    phone.tap("Start the mission")
    phone.shows("#notices", "No connection")
    phone.page.context.set_offline(False)
    phone.tap("Start the mission")
    phone.shows(".pad", "Ana")
    phone.errors[:] = [error for error in phone.errors if "Opener-Policy" not in error]


def test_campaign_settings_save_whole_and_keep_anothers_change(phone):
    phone.become((club := Club()).olga)
    phone.visit(f"{club.olga.page}?open=settings")
    club.olga.order("set_rules", rules={"win": 77})
    for label, text in {"Name": "Fig War", "Income a turn": "25", "Hexes down": "5"}.items():
        phone.type(label, text)
    phone.page.keyboard.press("Enter")
    phone.shows("h1", "Fig War")
    saved = club.olga.campaign
    assert (saved["rules"]["income"], saved["rules"]["win"], len(saved["hexes"])) == (25, 77, 20)


def test_a_saved_card_keeps_its_figures_and_can_be_brought_back(phone):
    phone.become(host := Person())
    host.make("cards/", {"name": "Flamer", "card": {"range": 3}})
    phone.visit(host.mission("Ana")["page"])
    phone.tap("Gear")
    phone.type("A newly drawn weapon", "flamer")
    phone.tap("Equip")
    phone.shows(".trigger", "Range 3")
    phone.tap("Gear")
    phone.tap("Forget Flamer")
    assert host.get("cards/").json()["results"] == []
    phone.tap("Undo", phone.page.locator("#notices"))
    assert [card["card"] for card in host.get("cards/").json()["results"]] == [{"range": 3}]


def test_a_forgotten_loadout_comes_back(phone):
    phone.become(owner := Person())
    owner.make("loadouts/", {"name": "Scout", "loadout": {"armor": ["helmet"]}})
    troop = owner.troop()
    primate = troop["platoons"][0]["squads"][1]["primates"][0]["id"]
    phone.visit(f"{troop['page']}?open={primate}&pick=loadout")
    phone.tap("Forget Scout")
    phone.tap("Undo", phone.page.locator("#notices"))
    expect(phone.control("Forget Scout")).to_be_visible()


def test_the_primates_picked_stay_the_ones_edited(phone):
    phone.become(owner := Person())
    squad = {"name": "Alpha", "kind": "standard", "primates": []}
    for count, ammo in ((2, "hp"), (5, "trc")):
        weapons = [{"weapon": "assault-rifle", "ammo": ammo}]
        squad["primates"].append({"species": "baboon", "count": count, "weapons": weapons})
    troop = owner.troop({"format": 1, "name": "T", "platoons": [{"name": "P", "squads": [squad]}]})
    phone.visit(troop["page"])
    phone.page.locator("a[href*='all=1']").first.click()
    for ammo in ("TRC", "AP"):
        phone.tap(ammo, phone.group("Load"))
    primates = owner.get(f"troops/{troop['id']}/").json()["platoons"][0]["squads"][0]["primates"]
    assert [each["weapons"][0]["ammo"] for each in primates] == ["ap"] * 2 + ["trc"] * 5
