import pytest

from core.errors import Refusal
from tests.battles.mission import Mission


def test_e1_a_weapon_gets_three_tokens_and_a_basic_one_never_runs_out():
    mission = Mission()
    mission.equip()
    mission.equip(basic=True, fired=10)
    assert mission.tokens == [[3, 0], []]


def test_e2_each_activation_spends_one_token_until_there_is_none():
    mission = Mission()
    mission.equip(fired=1)
    dry = mission.equip(fired=3)
    with pytest.raises(Refusal, match="Ana's Gun is out of ammo"):
        mission.do("activate", weapon=dry)
    assert mission.tokens == [[2, 0], []]


def test_e4_a_search_at_a_crate_fills_all_of_that_heros_weapons_to_exactly_three():
    mission = Mission()
    for fired in (0, 1, 3):
        mission.equip(fired=fired)
    mission.equip(basic=True)
    mission.equip("h2", fired=2)
    mission.do("search", hero="h1", at_crate=False)
    assert mission.tokens == [[3, 2, 0, 0], [1]]
    mission.do("search", hero="h1", at_crate=True)
    assert mission.tokens == [[3, 3, 3, 0], [1]]


def test_e6_tokens_stay_with_their_weapon():
    mission = Mission()
    handed, discarded = mission.equip(fired=2), mission.equip()
    mission.equip(fired=3)
    mission.do("hand_over", weapon=handed, hero="h2")
    mission.do("discard", weapon=discarded)
    assert mission.tokens == [[0], [1]]
