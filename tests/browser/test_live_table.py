from playwright.sync_api import expect

from battles.models import Battle
from tests.browser.test_main_job import roll
from tests.cast import Person, example

SHARED_PARTS = ["#timed", "#piles", "#log", "h1"]


def seat_two_and_a_spectator(device):
    host, guest, watcher = device(), device(), device(1280)
    host.set_up_battle(second="")
    host.tap("Start the battle")
    guest.visit(f"/join/?code={host.page.locator('.code').inner_text()}")
    guest.type("Your name", "Kim")
    guest.page.get_by_label("Your troop").select_option("canopy-guard")
    guest.tap("Take the second side")
    host.shows("h1", "Round 1")
    host.tap("Players")
    host.tap("Anyone with the link")
    watcher.visit(host.page.get_by_label("The link").input_value())
    host.tap("Close", host.dock)
    return host, guest, watcher


def agree(first, *others):
    for selector in SHARED_PARTS:
        for other in others:
            expect(other.page.locator(selector)).to_have_text(
                first.page.locator(selector).text_content()
            )


def test_two_players_and_a_spectator_play_to_the_report_and_end_the_same(device):
    host, guest, watcher = seat_two_and_a_spectator(device)
    host.tap("Start turn")
    watcher.shows("h1", "Round 1: Red Fangs")
    expect(watcher.page.locator("#screen").get_by_role("button")).to_have_count(0)
    expect(guest.control("Attack")).to_have_count(0)

    host.tap("Move", host.card("Spotters"))
    host.tap("Undo", host.dock)
    guest.shows("#notices", "Red Fangs undoes entry 4: Spotters moves.")

    guest.page.context.set_offline(True)
    expect(guest.page.get_by_text("Not connected")).to_be_visible()
    host.tap("Attack", host.card("Breakers"))
    host.tick("Ringtails")
    host.tick("Record by hand")
    host.group("Lemur 4").get_by_label("Wounded").check()
    host.group("Sergeant Dusk").get_by_label("Killed").check()
    host.tap("Record the attack")
    host.shows(".field-error", "Sergeant Dusk may have been hit by HI-EX, AP or FMJ")
    host.group("Sergeant Dusk").get_by_label("By AP").check()
    host.tap("Record the attack")
    host.tap("End turn")
    watcher.shows("h1", "Round 1: Canopy Guard")
    guest.shows("h1", "Round 1: Red Fangs")
    guest.page.context.set_offline(False)
    guest.shows("#head", "Your turn")
    expect(guest.page.get_by_text("Live", exact=True)).to_be_visible()

    guest.tap("Test morale")
    guest.tap("1 Routed")
    host.shows("#piles", "Routed (4)")
    guest.tap("Undo", guest.dock)
    watcher.shows("#notices", "Kim (Canopy Guard) undoes entry")
    guest.tap("Test morale")
    guest.tap("4 Pinned")
    guest.tap("Attack", guest.card("Ironbacks"))
    guest.tick("Spotters")
    roll(guest, effect="6", wound="6")
    agree(guest, host, watcher)

    host.tap("Battle menu")
    host.tap("Concede")
    guest.shows("h1", "Victory for Canopy Guard")
    guest.type("Die 1 for Lemur 4 of Ringtails", "2")
    guest.type("Die 2 for Lemur 4 of Ringtails", "5")
    guest.tap("Roll this pile")
    watcher.shows("#aftermath", "Bad eye")
    agree(guest, host, watcher)

    for each in (host, guest, watcher):
        each.tap("See the report")
        each.shows("main", "Red Fangs conceded")
    assert len({each.page.locator(".sides").inner_text() for each in (host, guest, watcher)}) == 1
    watcher.shows("main", "1 shot · 1 wounded")
    watcher.tap("Replay")
    watcher.tap("Next")
    watcher.tap("Next")
    watcher.shows("#piles", "Hollow-point wounds (1)")
    watcher.page.get_by_label("Step", exact=True).fill("1")
    watcher.lacks("#piles", "Hollow-point")


def test_anothers_move_disturbs_nothing_that_is_being_typed(device):
    host, guest, _ = seat_two_and_a_spectator(device)
    host.tap("Start turn")
    host.tap("Attack", host.card("Breakers"))
    host.tick("Ironbacks")
    host.page.get_by_text("How it is worked out").click()
    host.page.get_by_label("Effect die 1").press("5")
    for step in ("Ironbacks", "Baboon 4", "Killed"):
        guest.tap(step)
    host.shows(".sheet", "Ironbacks 4 standing")
    expect(host.page.get_by_label("Effect die 1")).to_have_value("5")
    expect(host.page.get_by_label("Wound die 1")).to_be_focused()
    expect(host.page.locator("#working")).to_have_attribute("open", "")


def test_typed_dice_never_go_to_other_targets_unnoticed(device):
    host, guest, _ = seat_two_and_a_spectator(device)
    host.tap("Start turn")
    host.tap("Attack", host.card("Breakers"))
    host.tick("Ringtails")
    host.type("Effect die 1", "6")
    for step in ("Ringtails", "Lemur 1", "Killed"):
        guest.tap(step)
    host.shows("#plan", "The shots have changed")
    host.tap("Roll")
    host.shows("#notices", "Look again")
    for step in ("Ringtails", "Test morale", "1 Routed"):
        guest.tap(step)
    host.shows(".sheet", "That target is gone")
    expect(host.control("Roll")).to_be_disabled()
    host.tick("Night Eyes")
    expect(host.control("Roll")).to_be_enabled()


def test_the_code_that_brought_the_opponent_does_not_give_away_the_hosts_side(device):
    *_, third = seat_two_and_a_spectator(device)
    third.visit(f"/join/?code={Battle.objects.get().code}")
    third.shows("main", "Red Fangs is taken")
    expect(third.control("Play")).to_have_count(0)


def test_a_change_arrives_as_fragments_with_no_request_for_the_page(device):
    host, guest, _ = seat_two_and_a_spectator(device)
    host.tap("Start turn")
    guest.lacks("main", "Play on a map")
    asked = []
    guest.page.on("request", lambda request: asked.append(request.url))
    for step in ("Move", "End turn"):
        host.tap(step)
    expect(guest.control("End turn")).to_be_visible()
    assert [url for url in asked if "/battles/" in url] == []


def test_a_stale_tab_cannot_end_a_later_turn(device):
    phone = device()
    phone.fight_example()
    stale = device(storage_state=phone.page.context.storage_state())
    stale.page.route("**/updates/**", lambda route: route.abort())
    stale.visit(phone.page.url)
    phone.tap("End turn")
    stale.tap("End turn")
    stale.shows("#notices", "meant for a turn that is over")
    stale.shows("h1", "Round 1: Canopy Guard")


def test_a_player_gets_their_seat_back_on_another_device(device):
    host, guest, spare = seat_two_and_a_spectator(device)
    guest.tap("Players")
    guest.page.get_by_text("Your seat code").click()
    spare.visit("/join/")
    spare.type("The game's code", guest.page.locator("details .code").inner_text())
    spare.tap("Find the game")
    spare.tap("Play Canopy Guard")
    host.tap("Start turn")
    host.tap("End turn")
    spare.tap("Move")
    guest.shows("#log", "Command (Canopy Guard) moves")


def test_players_choose_who_is_hit_add_to_a_blast_and_overrule(phone):
    phone.fight_example()
    phone.tap("Attack", phone.card("Breakers"))
    phone.tick("Ringtails")
    phone.page.get_by_text("Who is hit, and").click()
    phone.tick("Choose who takes each shot")
    phone.page.get_by_label("Shot 3").select_option(label="Lemur 1")
    expect(phone.page.get_by_label("Shot 1").locator(":checked")).to_have_text("Lemur 3")
    phone.page.get_by_text("Overrule the figures").click()
    phone.page.get_by_label("Attack score").fill("7")
    phone.page.keyboard.press("Tab")
    phone.shows("#attack-score", "7")
    roll(phone, effect="1")
    phone.shows("#log", "Lemur 3: missed (HI-EX")
    phone.shows("#log", "Overruled by Red Fangs: The attack score is taken as 7.")

    phone.tap("Fire Flash")
    phone.tick("Ringtails")
    phone.page.get_by_text("Who else is in the blast?").click()
    phone.page.get_by_label("Another squad nearby").select_option(label="Spotters of Red Fangs")
    phone.tick("Capuchin 2")
    phone.shows("#plan", "The blast catches your own Capuchin 2")
    roll(phone, effect="4")
    phone.shows("#timed", "Stunned in Spotters: Capuchin 2")


def test_five_platoons_a_side_take_as_few_taps_and_as_little_scrolling_as_one(phone):
    owner = Person()
    troops = []
    for key in ("red-fangs", "canopy-guard"):
        file = example(key)
        file["platoons"] = [file["platoons"][0] | {"name": f"No. {n}"} for n in range(1, 6)]
        troops.append(owner.troop(file)["id"])
    battle = owner.battle(troops=troops)
    phone.become(owner)
    phone.visit(battle["page"])
    phone.tap("No. 3 of Red Fangs")
    for card in ("Command", "Breakers", "Spotters", "Scamperers"):
        expect(phone.control("Attack", phone.card(card))).to_be_in_viewport(ratio=1)
    phone.tap("Attack", phone.card("Breakers"))
    phone.sheet.get_by_text("No. 4 of Canopy Guard").click()
    phone.sheet.get_by_role("radio", name="Ringtails").check()
    phone.settle()
    phone.tap("Roll")
    phone.shows("#notices", "fires at Ringtails (No. 4 of Canopy Guard)")
    assert phone.taps == 3
    assert phone.page.evaluate("document.documentElement.scrollWidth") <= 390


def test_a_page_goes_back_with_a_site_that_is_restored(phone):
    phone.fight_example()
    backed_up = Battle.objects.get()
    phone.tap("End turn")
    phone.shows("h1", "Canopy Guard")
    phone.page.context.set_offline(True)
    backed_up.save()
    backed_up.entries.filter(seq__gt=backed_up.seq).delete()
    phone.page.context.set_offline(False)
    phone.shows("h1", "Round 1: Red Fangs")
