"""Rounds, the clock (E9, E10), the summary and the card collection."""

import pytest

from battles.elite.summary import summary
from tests.battles.mission import Mission
from tests.cast import refusal
from tests.troops import BOOK


def test_a_game_has_eight_rounds_of_five_phases():
    mission, seen = Mission(), []
    for _ in range(40):
        mission.do("next_phase")
        seen.append((mission.state.round, mission.state.phase))
    phases = ["event", "spawning", "action", "activation", "end"]
    assert seen == [(round, phase) for round in range(1, 9) for phase in phases]
    assert mission.refused("next_phase") == "last-round"


def test_the_clock_runs_two_minutes_and_stands_while_paused():
    mission = Mission()
    mission.do("start_clock")
    assert (mission.state.phase, mission.refused("start_clock")) == ("action", "clock-running")
    mission.wait(30.5)
    mission.do("pause_clock")
    mission.wait(500)
    assert mission.seconds_left == 89.5
    mission.do("start_clock")
    mission.wait(90)
    assert (mission.seconds_left, mission.refused("start_clock")) == (0, "time-up")


@pytest.mark.parametrize("phases_on", [0, 1, 2])
def test_one_command_starts_the_next_rounds_clock_once_time_is_up(phases_on):
    mission = Mission()
    mission.do("shorten_clock", seconds=20)
    mission.do("forbid_search")
    mission.do("start_clock")
    assert mission.refused("start_clock", round=2) == "clock-running"
    mission.wait(100)
    for _ in range(phases_on):
        mission.do("next_phase")
    mission.do("start_clock", round=2)
    mission.wait(5)
    state = mission.state
    assert (state.turn, mission.seconds_left, state.search_forbidden) == ("2action", 115, False)


def test_the_clock_starts_no_round_that_is_past_or_beyond_the_last():
    mission = Mission()
    mission.do("start_clock", round=8)
    mission.do("pause_clock")
    assert mission.refused("start_clock", round=7) == "time-up"
    assert mission.refused("start_clock", round=9) == "last-round"
    assert mission.do("start_clock", round=8).how == "started"


def test_shortening_and_forbidding_search_last_for_the_round():
    mission = Mission()
    mission.do("shorten_clock", seconds=20)
    mission.do("forbid_search")
    mission.do("start_clock")
    mission.wait(10)
    mission.do("shorten_clock", seconds=15)
    mission.wait(5)
    assert mission.seconds_left == 70
    assert mission.refused("search", hero="h1", at_crate=True) == "search-forbidden"
    for _ in range(3):
        mission.do("next_phase")
    assert (mission.state.round, mission.seconds_left) == (2, 120)
    assert mission.do("search", hero="h1", at_crate=True).refilled_to == 3


def test_with_the_real_board_tokens_are_tracked_in_any_phase():
    mission = Mission()
    mission.do("start_clock")
    mission.wait(999)
    mission.equip(fired=1)
    mission.do("next_phase")
    mission.equip(fired=2)
    assert mission.tokens == [[2, 1], []]


def test_wounds_and_lost_dice_stay_within_bounds():
    mission = Mission()
    assert mission.refused("wound", hero="h1", change=-1) == "wrong-count"
    assert mission.refused("lose_die", hero="h1", regain=True) == "wrong-count"
    mission.do("wound", hero="h1", change=2)
    for _ in range(4):
        mission.do("lose_die", hero="h1")
    assert mission.refused("lose_die", hero="h1") == "wrong-count"
    mission.do("lose_die", hero="h1", regain=True)
    assert (mission.state.heroes[0].wounds, mission.state.heroes[0].lost_dice) == (2, 3)


def figures(mission):
    found = summary(mission.state, mission.log, BOOK, mission.now)
    return [(hero.activations, hero.reloads, hero.seconds_dry) for hero in found.heroes]


def test_the_summary_counts_time_dry_on_the_clock_alone():
    mission = Mission()
    mission.do("set_options", refill_teammate=True)
    mission.do("start_clock")
    mission.wait(10)
    weapon = mission.equip(fired=3)
    mission.wait(5)
    mission.do("pause_clock")
    mission.wait(300)
    mission.do("start_clock")
    mission.wait(7)
    mission.do("search", hero="h2", at_crate=True, teammate="h1")
    mission.do("search", hero="h2", at_crate=False)
    mission.wait(90)
    for _ in range(3):
        mission.do("activate", weapon=weapon)
    mission.wait(600)
    mission.do("finish", won=True)
    assert figures(mission) == [(6, 1, 5 + 7 + 8), (0, 0, 0)]


def test_with_no_clock_the_summary_counts_the_time_between_taps():
    mission = Mission()
    mission.equip(fired=3)
    mission.wait(42)
    mission.do("finish", won=False)
    mission.wait(1000)
    assert figures(mission)[0] == (3, 0, 42)


def test_an_undo_for_one_hero_passes_over_other_heroes_and_the_clock(owner):
    mission = owner.mission()
    for hero in ("h1", "h2"):
        owner.play(mission, "equip", hero=hero, name="Gun")
    for command in ({"weapon": "w1"}, {"weapon": "w2"}):
        owner.play(mission, "activate", **command)
    started = owner.play(mission, "start_clock")["state"]["clock"]
    state = owner.play(mission, "undo", seat="h1")["state"]
    assert [hero["weapons"][0]["tokens"] for hero in state["heroes"]] == [3, 2]
    assert state["clock"] == started


def test_two_players_who_tap_next_at_once_go_one_phase_on(owner, member):
    mission = owner.mission()
    member.make("battles/join/", {"code": mission["code"], "seat": "h2"})
    owner.play(mission, "next_phase", expected_turn=mission["turn"])
    assert refusal(member.command(mission, "next_phase", expected_turn=mission["turn"])) == (
        409,
        "stale",
    )


@pytest.mark.parametrize("name", ["Minigun", "<b>=1+1</b>"])
def test_a_card_is_its_owners_alone_and_one_of_its_name(owner, stranger, name):
    card = {"dice": ["weapon", "hand"], "range": 3, "hit_dice": 4, "to_hit": 3}
    owner.make("cards/", {"name": name})
    kept = owner.make("cards/", {"name": f" {name} ", "card": card})
    assert owner.get("cards/").json()["results"] == [kept]
    assert stranger.get("cards/").json()["results"] == []
    assert refusal(stranger.request("DELETE", f"cards/{kept['id']}/")) == (404, "not-found")
    mission = owner.play(owner.mission(), "equip", hero="h1", name=name, card=kept["card"])
    assert mission["state"]["heroes"][0]["weapons"][0]["card"] == card
    assert "<b>=1+1" not in owner.browser.get(f"{mission['page']}?hero=h1").text
    assert owner.request("DELETE", f"cards/{kept['id']}/").status_code == 204


def test_jumping_to_a_phase_keeps_the_rules_that_going_on_has():
    mission = Mission((10, 8))
    mission.do("shorten_clock", seconds=120)
    mission.do("set_phase", phase="action")
    assert mission.refused("set_phase", phase="action") == "same-phase"
    assert mission.refused("set_phase", phase="event", round=9) == "last-round"
    assert mission.refused("roll_dice", hero="h1") == "clock-stopped"


def test_no_two_heroes_share_a_name(owner):
    assert owner.mission("A", "A 2", "A")["title"] == "A, A 2 and A 3"
