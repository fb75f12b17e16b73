from playwright.sync_api import expect


def test_an_attack_recorded_by_hand_fills_the_right_piles(phone):
    phone.fight_example()
    phone.tap("Attack", phone.card("Breakers"))
    phone.tick("Ringtails")
    phone.tick("Record by hand")
    phone.group("Lemur 4").get_by_label("Wounded").check()
    phone.group("Lemur 1").get_by_label("Killed").check()
    phone.tick("ran empty")
    phone.tap("Record the attack")
    phone.shows("#piles", "Hollow-point wounds (1)")
    phone.shows("#piles", "Killed (1)")
    expect(phone.control("Reload Spare INC")).to_be_visible()
    phone.tap("Reload 3")
    phone.shows(".log", "Baboon 3's Shotgun is reloaded with FMJ")


def test_a_third_action_asks_first_and_keeps_the_typed_dice(phone):
    phone.fight_example()
    for _ in range(2):
        phone.tap("Move", phone.card("Breakers"))
    phone.tap("Attack", phone.card("Breakers"))
    phone.type("Effect die 1", "6")
    phone.type("Wound die 1", "6")
    phone.tick("Ringtails")
    phone.tick("Record by hand")
    phone.tick("With dice")
    phone.tap("Roll")
    phone.shows("#notices", "Breakers has had its 2 actions")
    expect(phone.page.get_by_label("Effect die 1")).to_have_value("6")
    phone.tap("Cancel")
    expect(phone.page.get_by_label("Effect die 1")).to_have_value("6")
    phone.page.wait_for_timeout(450)
    phone.tap("Roll")
    phone.tap("Go ahead")
    phone.shows(".log", "Lemur 1: killed (HI-EX effect 6, wound 6")


def test_a_tap_whose_answer_is_lost_is_sent_again_and_counts_once(phone):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    phone.fight_example()
    phone.page.route("**/battles/**", lose_the_answer, times=1)
    phone.tap("Move", phone.card("Breakers"))
    expect(phone.card("Breakers")).to_contain_text("1 action left")
    phone.lacks("#notices", "moved on")


def test_another_player_joins_a_lobby_by_its_code(device):
    host, guest = device(), device()
    host.set_up_battle(second="")
    host.tap("Start the battle")
    guest.visit("/")
    guest.type("Their code", host.page.locator(".code").inner_text())
    guest.tap("Join")
    guest.page.get_by_label("Your troop").select_option("canopy-guard")
    guest.tap("Take the second side")
    guest.shows(".dock", "Next: Red Fangs")
    expect(guest.control("Start turn")).to_have_count(0)
    host.tap("Start turn")
    host.shows("h1", "Round 1: Red Fangs")


def test_the_api_browser_works_under_the_policy(phone):
    phone.visit("/api/v1/docs/")
    phone.shows("#swagger-ui", "Give command")
