"""A player can overrule any ruling or house result, and the log says so."""

from battles.monkeys.rules.actions import actions_left
from tests.battles.table import Game, rifles
from tests.troops import BOOK, gun, primate


def test_an_attack_takes_the_players_own_scores():
    game = Game()
    game.fire(effect=[6], wound=[1], attack_score=9, defense=5)
    assert game["b1s1p1"].status == "kia"
    assert "The attack score is taken as 9." in game.told()
    assert "The defense score is taken as 5." in game.told()


def test_a_ruling_refuses_until_it_is_overruled():
    game = Game([primate("baboon", gun("antipersonnel-cannon", None, "ap"))])
    game.do("move", squad="a1s1")
    assert game.refused("attack", **game.aim()) == "braced"
    game.fire(overrule=True)
    assert "Overruled by" in game.told()
    game.do("reload", weapon="a1s1p1w1", spare="ap", overrule=True)
    assert game.told().count("Overruled by") == 2


def test_a_published_rule_is_not_overruled():
    game = Game()
    game.mark("stunned", "a1s1p1")
    aim = {"weapons": ["a1s1p1w1"], "target": "b1s1", "overrule": True}
    assert game.refused("attack", **aim) == "cannot-act"


def test_a_weapons_load_and_spares_are_set():
    game = Game([rifles("ap", "inc")])
    game.do("set_weapon", weapon="a1s1p1w1", ammo="hi-ex", spares=["hp", "hp"])
    assert "holds HI-EX with 2 spares, set by hand" in game.told()
    assert game.plan().shots[0].share.damage == 4
    game.do("set_weapon", weapon="a1s1p1w1", one_more="ap", one_fewer="hp")
    assert game["a1s1p1w1"].spares == ["hp", "ap"]
    assert game.refused("set_weapon", weapon="a1s1p1w1", spares=["hpp"]) == "malformed"


def test_tracers_actions_smoke_and_the_length_of_a_stun_are_set():
    game = Game()
    for type, fields in {
        "set_tracer": {"unit": "a1s1p1", "target": "b1s1"},
        "set_actions": {"squad": "a1s1", "left": 0},
        "add_cloud": {"platoon": "a1", "squads": ["b1s1"]},
        "set_condition": {"unit": "b1s1p5", "condition": "stunned", "until": 2},
    }.items():
        game.do(type, **fields)
        assert "by hand" in game.told()
    assert (game.plan().score, game.plan().shots[0].cover) == (3, True)
    assert actions_left(game["a1s1"], BOOK) == 0
    game.do("lift_cloud", cloud=game.state.smoke[0].id)
    game.next_turn(2)
    assert (game.state.smoke, game["b1s1p5"].stunned) == ([], True)
    game.next_turn(2)
    assert not game["b1s1p5"].stunned


def test_typed_dice_are_refused_once_the_shots_go_to_others():
    game = Game()
    shown = [shot.target.id for shot in game.plan().shots]
    game.mark("kia", "b1s1p1")
    assert game.refused("attack", **game.aim(dice={"effect": [6], "rolled_for": shown})) == "stale"
    assert game.do("attack", **game.aim(dice={"rolled_for": shown})).rolls
