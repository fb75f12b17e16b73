import pytest

from tests.battles.table import Game, grenadier, rifles
from tests.troops import primate, squad

W = "a1s1p1w1"
TWO_SQUADS = [squad(rifles()), squad(rifles())]


def lasts(game, holds):
    """The turns, as (round, platoon), that begin with the effect still in force."""
    turns = []
    for _ in range(5):
        game.next_turn()
        if holds():
            turns.append((game.state.round, game.state.active))
    return turns


def test_red_smoke_holds_through_blues_turn_and_reds_next():
    game = Game(grenadier("smoke-grenade"))
    game.do("smoke", weapon=W, squads=["b1s1"])
    assert lasts(game, lambda: game.state.smoke) == [(1, "b1"), (2, "a1")]


def test_blue_stunned_in_round_one_recovers_when_its_first_turn_ends():
    game = Game(grenadier("stun-grenade"))
    game.fire(effect=[2])
    assert lasts(game, lambda: game["b1s1p1"].stunned) == [(1, "b1")]


def test_red_stunned_in_round_one_recovers_when_its_second_turn_ends():
    game = Game(rifles(), grenadier("stun-grenade"))
    game.next_turn()
    game.fire("b1s1", "a1s1", effect=[2])
    assert lasts(game, lambda: game["a1s1p1"].stunned) == [(2, "a1")]


def test_a_pin_ends_as_a_stun_does():
    game = Game()
    game.fire(effect=[2], cover=True)
    assert lasts(game, lambda: game["b1s1p1"].pinned) == [(1, "b1")]


def test_stunned_in_its_own_turn_lasts_through_its_next_and_a_new_stun_renews_it():
    game = Game([grenadier("stun-grenade"), primate()])
    game.fire(weapons=[W], blast=["a1s1p2"], effect=[1, 6])
    game.next_turn(2)
    assert game["a1s1p2"].stunned
    game.fire(weapons=[W], blast=["a1s1p2"], effect=[1, 6])
    assert lasts(game, lambda: game["a1s1p2"].stunned) == [(2, "b1"), (3, "a1")]


def test_stun_replaces_a_pin():
    game = Game(grenadier("stun-grenade"))
    game.mark("pinned", "b1s1p1")
    game.fire(effect=[2])
    assert (game["b1s1p1"].stunned, game["b1s1p1"].pinned) == (True, False)


def test_tracers_give_one_accuracy_at_that_squad_next_round_even_after_a_reload():
    game = Game(rifles("trc", count=1), TWO_SQUADS)
    game.fire(ammo=1)
    game.do("reload", weapon=W)
    scores = []
    for _ in range(3):
        scores.append((game.plan().score, game.plan(at="b1s2").score))
        game.next_turn(2)
    assert (game[W].ammo, scores) == ("fmj", [(2, 2), (3, 2), (2, 2)])
    assert game["a1s1p1"].tracers == []


def test_tracers_never_stack_and_help_only_those_who_fired_them():
    game = Game([rifles("trc", count=1), rifles(count=1)])
    for _ in range(2):
        game.fire()
        game.fire()
        game.next_turn(2)
        assert [share.accuracy for share in game.plan().shares] == [1, 0]


def test_tracers_need_no_rate_of_fire():
    game = Game(rifles("trc", count=1), primate(armor=["heavy-armor"]))
    game.fire()
    game.next_turn(2)
    assert game.plan().shares[0].tracer


@pytest.mark.parametrize(
    ("inside", "cover"), [(["b1s1"], True), (["a1s2"], True), (["a1s1", "b1s2"], False)]
)
def test_smoke_covers_shots_into_and_out_of_it(inside, cover):
    game = Game([squad(grenadier("smoke-grenade")), squad(rifles())], TWO_SQUADS)
    game.do("smoke", weapon=W, squads=inside)
    assert {shot.cover for shot in game.plan("a1s2").shots} == {cover}
    game.do("set_cloud", cloud=game.state.smoke[0].id, squads=[])
    assert {shot.cover for shot in game.plan("a1s2").shots} == {False}


def test_smoke_is_an_attack_for_actions_and_the_ammo_die():
    game = Game([grenadier("smoke-grenade"), rifles()])
    assert game.refused("smoke", weapon="a1s1p2w1") == "no-smoke"
    assert game.refused("smoke", weapon=W, at=[3, 3]) == "no-map"
    game.do("smoke", weapon=W, dice={"ammo": 1})
    assert (len(game["a1s1"].actions), game[W].empty) == (1, True)


def test_an_attack_with_smoke_has_no_shots_and_lays_the_cloud_on_its_target():
    game = Game(grenadier("smoke-grenade"))
    assert game.plan().shots == []
    game.fire(effect=[6], wound=[6])
    assert (game["b1s1p1"].status, game.state.smoke[0].squads) == ("ok", ["b1s1"])


def test_targeting_smoke_lets_a_firing_arc_weapon_fire_out_of_sight():
    game = Game([grenadier("smoke-grenade"), grenadier(None), rifles(count=1)])
    arc, rifle = (game.aim(weapons=[w], out_of_sight=True) for w in ("a1s1p2w1", "a1s1p3w1"))
    assert game.refused("attack", **arc) == "out-of-sight"
    game.do("smoke", weapon=W, squads=["b1s1"])
    assert game.refused("attack", **rifle) == "out-of-sight"
    game.do("attack", **arc, dice={"effect": [6], "wound": [6]})
    assert game["b1s1p1"].status == "kia"
