import re

from playwright.sync_api import expect


def test_a_battle_is_set_up_renamed_archived_and_brought_back(phone):
    phone.visit("/")
    phone.tap("Battle", phone.card("Night Raid"))
    phone.type("Your name", "Ana")
    phone.page.get_by_label("Their troop").select_option("iron-silverbacks")
    phone.shows("#lineup-b", "Gorilla")
    phone.page.get_by_label("Veteran", exact=True).check()
    for step in ("Start the battle", "Battle menu", "Rename or archive"):
        phone.tap(step)
    phone.type("Its name", "First try")
    phone.page.keyboard.press("Enter")
    game = phone.card("First try")
    expect(game).to_contain_text("Night Raid vs Iron Silverbacks")
    expect(game).to_contain_text("Against the computer (veteran)")
    phone.tap("Rename or archive")
    phone.tap("Archive", phone.sheet)
    phone.shows(".empty", "1 game in Archived")
    phone.tap("Undo")
    expect(game).to_be_visible()

    phone.visit("/")
    phone.shows("main h2 >> nth=0", "Waiting for you")
    phone.shows("main h2 >> nth=1", "Your games")
    expect(phone.page.locator(".hero")).to_have_count(0)
    phone.tap("Play a friend")
    expect(phone.page.get_by_label("Your name")).to_have_value("Ana")
    expect(phone.page.get_by_label("Their troop")).to_be_hidden()
    phone.visit("/")
    phone.tap("Learn to play")
    expect(phone.page).to_have_url(re.compile(r"/battles/\w{16}/"))
