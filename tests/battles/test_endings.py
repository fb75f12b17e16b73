"""Scenarios, the result, the aftermath and the report."""

import pytest

from battles.monkeys.report import report
from battles.monkeys.rules.scenario import Verdict, verdict
from tests.battles.table import Game, grenadier, rifles
from tests.troops import BOOK, file, platoon, squad

THREE_PLATOONS = file(*[platoon(squad(rifles(count=1)))] * 3)


def scenario(name, red=None, blue=None, **setting):
    game = Game(red, blue, start=False)
    game.do("set_table", scenario=name, **setting)
    game.do("start_turn", platoon="a1")
    return game


def hold(game, side, *points):
    for point in points:
        game.do("hold_point", point=point, side=side)


def test_a_battle_is_won_by_holding_over_half_the_points_for_a_full_round():
    game = scenario("battle")
    hold(game, "a", "v1", "v2")
    game.next_turn(2)
    assert verdict(game.state) is None
    game.next_turn()
    assert verdict(game.state) == Verdict("a", "points")
    game.do("finish", winner="a")
    assert "held over half the victory points" in game.told()


def test_half_is_not_enough_and_a_lead_that_is_lost_starts_anew():
    game = scenario("battle", points=4)
    hold(game, "a", "v1", "v2")
    assert game.state.lead is None
    hold(game, "a", "v3")
    game.next_turn(2)
    hold(game, None, "v3")
    hold(game, "a", "v4")
    game.next_turn(2)
    assert verdict(game.state) is None


def test_on_a_map_a_point_goes_to_the_side_alone_near_it_as_a_turn_ends():
    game = scenario("battle", map=True)
    assert [point.at for point in game.state.points] == [(8, 36), (24, 36), (40, 36)]
    game.do("place", to={"a1s1p1": [8, 38], "a1s1p2": [24, 37], "a1s1p3": [40, 39]})
    game.do("place", to={"b1s1p1": [24, 34]})
    game.next_turn()
    assert [point.holder for point in game.state.points] == ["a", None, None]


def test_an_ambush_is_won_by_destroying_over_half_the_defenders_platoons():
    game = scenario("ambush", blue=THREE_PLATOONS)
    game.mark("kia", "b1s1p1")
    assert verdict(game.state) is None
    game.mark("routed", "b2s1p1")
    assert verdict(game.state) == Verdict("a", "ambushed")


def test_an_ambush_is_survived_by_getting_over_half_of_them_off_the_board():
    game = scenario("ambush", blue=THREE_PLATOONS)
    for id in ("b1", "b2"):
        assert verdict(game.state) is None
        game.do("end_turn")
        game.do("start_turn", platoon=id)
        game.do("escape", squad=f"{id}s1")
    assert verdict(game.state) == Verdict("b", "escaped")
    assert game.refused("attack", weapons=["a1s1p1w1"], target="b1s1") == "no-target"


def test_a_side_can_concede_and_any_result_can_be_declared():
    game = Game()
    game.do("concede", side="a")
    assert (game.state.status, game.state.winner, game.state.reason) == (
        "finished",
        "b",
        "conceded",
    )
    game = Game(blue=[rifles(count=1)])
    game.mark("kia", "b1s1p1")
    assert verdict(game.state) == Verdict("a", "wiped-out")
    game.do("finish", winner="b")
    assert game.state.reason == "declared"


@pytest.mark.parametrize(
    ("ammo", "pile", "injuries"),
    [
        (None, "ordinary", [["bad-eye"], ["shaken"]]),
        ("hp", "wounding", [["bad-eye"], ["dies"]]),
        ("inc", "burning", [["bad-eye", "shaken"], ["recovers", "dies"]]),
    ],
)
def test_the_wounded_roll_once_or_keep_the_higher_of_two_or_suffer_both(ammo, pile, injuries):
    game = Game([rifles(ammo)])
    game.fire(effect=[6, 6], wound=[3, 3])
    assert game.refused("roll_injuries", side="b", pile=pile) == "not-finished"
    game.do("finish")
    game.do("roll_injuries", side="b", pile=pile, dice=[5, 3, None, 6])
    assert [primate.injuries for primate in game["b1s1"].primates] == [*injuries, None, None, None]
    assert game.refused("roll_injuries", side="b", pile=pile) == "no-wounded"
    game.do("set_injuries", unit="b1s1p1", injuries=["recovers"])
    assert game.told() == "Baboon 1: Full recovery (set by hand)."


def tallies(game, side=0):
    return {
        tally.ammo: tally for tally in report(game.state, game.log, BOOK, now=0).sides[side].ammo
    }


def test_the_report_credits_each_ammo_with_what_it_did_for_its_scrap():
    red = [
        squad(rifles("ap", "hp", count=2), rifles("trc", count=3)),
        squad(grenadier("smoke-grenade")),
    ]
    game = Game(red)
    game.fire(effect=[6, 6, 2], wound=[6, 2], cover=True)
    game.do("smoke", weapon="a1s2p1w1")
    game.next_turn(2)
    game.do("record_attack", **game.aim(outcomes={"b1s1p5": "wia"}))
    game.do("finish")
    game.do("roll_injuries", side="b", pile="ordinary", dice=[6, 1])
    ap, trc, hp, smoke = (tallies(game)[key] for key in ("ap", "trc", "hp", "smoke-grenade"))
    assert (ap.scrap, ap.shots, ap.killed, ap.wounded, ap.died_later) == (10, 4, 1, 1, 1)
    assert (ap.scrap_felled, ap.yield_per_scrap) == (24, 2.4)
    assert (trc.scrap, trc.shots, trc.pinned, trc.wounded, trc.bonuses) == (6, 4, 1, 1, 3)
    assert (hp.scrap, hp.feats, smoke.clouds) == (2, [], 1)
    blue = report(game.state, game.log, BOOK, now=0).sides[1]
    assert ([c.dead for c in blue.casualties], blue.scrap_lost) == ([True, True, False], 36)


def test_the_report_gives_no_credit_for_friends_or_for_what_was_put_right():
    game = Game([squad(grenadier(None)), squad(rifles())])
    game.fire(effect=[6, 6], wound=[6, 6], blast=["a1s2p1"])
    game.mark("ok", "b1s1p1")
    game.mark("kia", "b1s1p1")
    frag = tallies(game)["frag-grenade"]
    assert (frag.felled, frag.friends_felled, frag.scrap_felled) == (0, 1, 0)
