"""Bandolier's own board and dice (E3-E5, E7, E8, E11, E12)."""

from contextlib import suppress
from itertools import product

import pytest

from battles.elite.rules.board import reach
from core.errors import Refusal
from tests.battles.mission import Mission


def test_the_crates_begin_on_two_different_spaces_next_to_the_start():
    mission = Mission((10, 8))
    assert mission.refused("place_crate", crate=1, at=[7, 4]) == "crates-misplaced"
    assert mission.refused("place_crate", crate=1, at=[5, 5]) == "space-taken"
    mission.do("place_crate", crate=1, at=[4, 3])
    mission.do("set_options", four_way=True)
    assert mission.refused("start_clock") == "crates-misplaced"
    mission.do("place_start", at=[0, 0])
    assert mission.state.board.crates == [(1, 0), (0, 1)]
    assert [hero.at for hero in mission.state.heroes] == [(0, 0)] * 2
    mission.do("start_clock")
    assert mission.refused("place_start", at=[3, 3]) == "already-started"


@pytest.mark.parametrize(
    ("at", "four_way", "tokens"),
    [([7, 4], True, 3), ([7, 3], False, 3), ([7, 3], True, 2), ([8, 4], False, 2)],
)
def test_search_reloads_only_next_to_a_crate_whatever_the_player_says(at, four_way, tokens):
    mission = Mission.under_way(app_dice=False, four_way=four_way)
    mission.equip(fired=1)
    mission.do("place_hero", hero="h1", at=at)
    mission.do("search", hero="h1", at_crate=True)
    assert mission.tokens == [[tokens], []]


def test_a_teammate_is_refilled_only_by_the_option_and_instead_of_the_searcher():
    mission = Mission.under_way(app_dice=False)
    mission.equip(fired=1), mission.equip("h2", fired=3)
    mission.do("place_hero", hero="h2", at=[0, 0])
    assert mission.refused("search", hero="h1", teammate="h2") == "own-weapons-only"
    mission.do("set_options", refill_teammate=True)
    mission.do("search", hero="h1", teammate="h2")
    assert mission.tokens == [[2], [3]]


def test_a_space_holds_one_hero_or_crate_but_the_start_holds_all_heroes():
    mission = Mission.under_way(app_dice=False)
    mission.do("move_hero", hero="h1", to=[4, 4])
    assert mission.refused("move_hero", hero="h2", to=[4, 4]) == "space-taken"
    assert mission.refused("move_hero", hero="h2", to=[6, 4]) == "space-taken"
    assert mission.do("move_hero", hero="h1", to=[5, 4]).spaces == 1
    assert mission.refused("push_crate", hero="h1", crate=1, to=[5, 4]) == "space-taken"


def test_a_move_goes_around_walls_and_takes_a_die_for_each_space():
    mission = Mission.under_way()
    mission.do("paint_walls", squares=[[4, y] for y in range(3, 8)])
    mission.roll("move", "move", "move", "hand")
    assert mission.refused("move_hero", hero="h1", to=[3, 4]) == "no-dice"
    assert mission.do("move_hero", hero="h1", to=[3, 3]).spaces == 3
    assert mission.faces == [None, None, None, "hand"]
    mission.do("paint_walls", squares=[[1, 0], [0, 1]])
    assert mission.refused("move_hero", hero="h1", to=[0, 0]) == "no-way"


def test_a_crate_goes_a_space_for_each_hand_from_next_to_the_hero():
    mission = Mission.under_way()
    mission.roll("hand", "hand", "hand", "move")
    assert mission.refused("push_crate", hero="h1", crate=1, to=[9, 0]) == "no-dice"
    mission.do("push_crate", hero="h1", crate=1, to=[8, 4])
    assert (mission.state.board.crates[0], mission.faces) == ((8, 4), [None, None, "hand", "move"])
    assert mission.refused("push_crate", hero="h1", crate=1, to=[9, 4]) == "not-next-to"


def test_rerolls_are_free_but_an_alien_is_settled_first():
    mission = Mission.under_way()
    mission.roll("alien", "move", "search", "wrench")
    assert mission.refused("roll_dice", hero="h1") == "alien-first"
    assert mission.refused("search", hero="h1") == "alien-first"
    mission.do("settle_die", hero="h1", die=0)
    mission.roll("weapon", keep=[1])
    assert mission.faces == ["weapon", "move", "hand", "hand"]


def test_a_card_takes_its_dice_and_one_token_and_rolls_to_hit():
    mission = Mission.under_way()
    weapon = mission.equip(card={"dice": ["any", "weapon"], "hit_dice": 3, "to_hit": 4})
    mission.roll("move", "move", "hand", "hand")
    assert mission.refused("activate", weapon=weapon) == "no-dice"
    mission.roll("weapon", "move", "hand", "hand")
    fired = mission.do("activate", weapon=weapon, hit_dice=[3, 6])
    assert (fired.hit_dice, fired.hits, mission.tokens[0]) == ([3, 6, 4], 2, [2])
    assert mission.faces == [None, None, "hand", "hand"]


def test_a_locked_die_stays_until_the_round_ends_and_a_lost_one_for_good():
    mission = Mission.under_way()
    weapon = mission.equip(card={"locks": True})
    mission.do("lose_die", hero="h1")
    mission.roll("weapon", "wrench", "weapon")
    mission.do("activate", weapon=weapon)
    mission.do("settle_die", hero="h1", die=1, lock=True)
    assert mission.refused("activate", weapon=weapon) == "locked"
    mission.roll("move")
    assert mission.faces == ["locked", "locked", "move", "lost"]
    mission.do("set_phase", phase="action", round=2)
    assert mission.faces == [None, None, None, "lost"]
    assert not mission.state.holding(weapon)[1].locked


def test_on_the_board_heroes_act_only_while_the_clock_runs():
    mission = Mission((10, 8))
    assert mission.refused("roll_dice", hero="h1") == "wrong-phase"
    mission.do("start_clock")
    mission.wait(121.9)
    mission.roll()
    mission.wait(0.2)
    assert mission.refused("roll_dice", hero="h1") == "clock-stopped"
    assert Mission().refused("roll_dice", hero="h1") == "real-dice"


def test_the_reach_of_a_heros_dice_is_just_where_the_rules_let_them_move_or_push():
    mission = Mission.under_way()
    mission.do("paint_walls", squares=[[4, 3], [4, 4], [4, 5]])
    mission.roll("move", "move", "hand", "search")
    state, ana = mission.state, mission.state.heroes[0]

    def allowed(**command):
        for square in product(range(10), range(8)):
            mission.state = state
            with suppress(Refusal):
                mission.do(hero="h1", to=square, **command)
                yield square

    assert reach(state, ana) == list(allowed(type="move_hero")) != []
    assert reach(state, ana, (6, 4)) == list(allowed(type="push_crate", crate=1)) != []
    mission.roll("alien", "move", "move", "hand")
    assert reach(mission.state, mission.state.heroes[0]) == []
