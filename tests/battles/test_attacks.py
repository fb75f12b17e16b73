import pytest
from msgspec.structs import replace

from battles.monkeys.rules.conditions import condition_of
from tests.battles.table import Game, grenadier, rifles
from tests.troops import BOOK, gun, primate, squad

BUGGY = squad(primate(), vehicles=[{"vehicle": "buggy"}])


def conditions(game, squad="b1s1"):
    return [condition_of(unit) for unit in game[squad].units]


@pytest.mark.parametrize(
    ("before", "cover", "effect", "after"),
    [
        ("ok", False, 1, "ok"),
        ("ok", False, 2, "kia"),
        ("ok", True, 1, "ok"),
        ("ok", True, 2, "pinned"),
        ("ok", True, 3, "pinned"),
        ("ok", True, 4, "kia"),
        ("pinned", False, 3, "pinned"),
        ("pinned", False, 4, "kia"),
        ("stunned", True, 2, "kia"),
    ],
)
def test_a8_the_effect_roll(before, cover, effect, after):
    game = Game()
    game.mark(before, "b1s1p1")
    game.fire(effect=[effect], wound=[6], cover=cover)
    assert conditions(game)[0] == after


def test_cover_can_be_for_some():
    game = Game()
    game.fire(effect=[2, 2], wound=[6, 6], cover=["b1s1p2"])
    assert conditions(game)[:2] == ["kia", "pinned"]


def test_a9_the_wound_roll():
    game = Game()
    game.fire(effect=[4] * 4, wound=[2, 3, 5, 6])
    assert conditions(game) == ["ok", "wia", "wia", "kia", "ok"]


def test_each_shot_has_its_own_wound_die_even_when_an_earlier_one_missed():
    game = Game()
    game.fire(effect=[1, 4], wound=[6, 3])
    assert conditions(game)[:2] == ["ok", "wia"]


def test_missing_dice_are_rolled_and_recorded():
    game = Game(rifles(count=2))
    record = game.do("attack", **game.aim(dice={"effect": [None, 6, 6, 6], "wound": [6]}))
    assert (record.rolls, conditions(game)[:2]) == ([2, 2, 2], ["kia", "ok"])


def test_a9_a_vehicle_is_wrecked_on_five_and_never_pinned():
    game = Game(rifles(), BUGGY)
    game.fire(at="b1s1v1", effect=[2, 3], wound=[4, 4], cover=True)
    assert conditions(game) == ["ok", "ok"]
    game.fire(at="b1s1v1", effect=[2, 6], wound=[5, 1])
    assert conditions(game) == ["ok", "wrecked"]


@pytest.mark.parametrize("ammo", ["gas-grenade", "stun-grenade"])
def test_a9_choking_and_stun_stun_an_operator_and_never_wreck(ammo):
    game = Game(grenadier(ammo), BUGGY)
    game.fire(at="b1s1v1", effect=[6], wound=[6])
    game.next_turn()
    assert conditions(game) == ["ok", "stunned"]
    assert game.refused("attack", weapons=["b1s1v1w1"], target="a1s1") == "cannot-act"


@pytest.mark.parametrize(
    ("ammo", "cover", "effect", "wound", "after"),
    [
        ("gas-grenade", False, 1, 6, "ok"),
        ("gas-grenade", False, 2, 1, "stunned"),
        ("gas-grenade", False, 2, 2, "wia"),
        ("gas-grenade", True, 3, 6, "stunned"),
        ("gas-grenade", True, 4, 6, "kia"),
        ("stun-grenade", True, 1, 6, "ok"),
        ("stun-grenade", True, 2, 6, "stunned"),
        ("stun-grenade", False, 6, 6, "stunned"),
    ],
)
def test_choking_and_stun(ammo, cover, effect, wound, after):
    game = Game(grenadier(ammo))
    game.fire(effect=[effect], wound=[wound], cover=cover)
    assert conditions(game)[0] == after


def test_an_option_makes_stun_wound_as_choking_does():
    book = replace(BOOK, options=replace(BOOK.options, stun_grenade_wounds=True))
    game = Game(grenadier("stun-grenade"), book=book)
    game.fire(effect=[6], wound=[6])
    assert conditions(game)[0] == "kia"


def test_a2_a_shot_at_too_much_armor_does_not_even_pin():
    game = Game(rifles(), [primate(armor=["body-armor"]), primate()])
    game.fire(effect=[2], cover=True)
    assert conditions(game)[0] == "ok"


MIXED = [rifles(ammo, count=1) for ammo in ("inc", "hp", "fmj")]


def test_m7_each_casualty_goes_to_the_pile_of_the_ammo_that_hit_it():
    game = Game(MIXED)
    game.fire(effect=[4, 4, 4], wound=[3, 3, 3])
    assert [p.pile for p in game["b1s1"].primates] == [
        "burning",
        "wounding",
        "ordinary",
        None,
        None,
    ]


def test_an_attack_recorded_by_hand_rolls_nothing_and_leaves_the_same_traces():
    game = Game([*MIXED, rifles("trc", count=1)])
    outcomes = {"b1s1p3": "wia", "b1s1p5": "wia", "b1s1p2": "pinned"}
    record = game.do("record_attack", **game.aim(outcomes=outcomes, ran_empty=True))
    assert record.rolls == []
    assert conditions(game) == ["ok", "pinned", "wia", "ok", "wia"]
    assert (game["b1s1p3"].pile, game["b1s1p5"].pile) == ("wounding", "burning")
    assert (len(game["a1s1p4"].tracers), game["a1s1p1w1"].empty) == (1, True)
    assert len(game["a1s1"].actions) == 1


def test_a_record_by_hand_stays_within_the_attack():
    game = Game(rifles(), [BUGGY, BUGGY])
    assert game.refused("record_attack", **game.aim(outcomes={"b1s2p1": "kia"})) == "not-in-target"
    assert game.refused("set_condition", unit="b1s1v1", condition="pinned") == "wrong-condition"


@pytest.mark.parametrize(
    ("weapons", "target", "code"),
    [
        (["a1s1p1w1", "a1s1p1w2"], "b1s1", "one-weapon-each"),
        (["a1s1p1w1", "a1s1p1w1"], "b1s1", "one-weapon-each"),
        (["a1s1p1w1", "a1s1p2w1"], "b1s1", "special-weapon"),
        (["a1s1p1w1", "a1s2p1w1"], "b1s1", "mixed-squads"),
        (["a1s1p1w1"], "a1s2", "not-an-enemy"),
        (["b1s1p1w1"], "a1s1", "out-of-turn"),
        (["a1s1p1w1"], "b1s1p1", "malformed"),
        ([], "b1s1", "malformed"),
    ],
)
def test_a1_who_fires_at_whom(weapons, target, code):
    game = Game([squad(primate("baboon", gun(), gun("pistol")), grenadier(None)), squad(rifles())])
    assert game.refused("attack", weapons=weapons, target=target) == code


@pytest.mark.parametrize("condition", ["pinned", "stunned", "wia", "kia", "routed"])
def test_a1_the_pinned_stunned_and_fallen_neither_fire_nor_reload(condition):
    game = Game()
    game.mark(condition, "a1s1p1")
    assert game.refused("attack", weapons=["a1s1p1w1"], target="b1s1") == "cannot-act"
    game.do("mark_empty", weapon="a1s1p1w1")
    assert game.refused("reload", weapon="a1s1p1w1") == "cannot-act"


def test_a1_a_squad_with_no_one_standing_is_no_target():
    game = Game(rifles(), primate())
    game.mark("kia", "b1s1p1")
    assert game.refused("attack", **game.aim()) == "no-target"


def test_b6_an_operator_fires_every_mount():
    buggy = {"vehicle": "buggy", "weapons": [gun(), gun("smg")]}
    game = Game(squad(primate(), vehicles=[buggy]))
    assert len(game.plan(weapons=["a1s1v1w1", "a1s1v1w2"]).shots) == 2


def test_a_record_by_hand_cannot_pin_the_stunned_or_kill_with_smoke():
    game = Game([rifles(count=1), grenadier("smoke-grenade")])
    game.mark("stunned", "b1s1p1")
    rifle, smoke = (game.aim(weapons=[weapon]) for weapon in ("a1s1p1w1", "a1s1p2w1"))
    assert game.refused("record_attack", **rifle, outcomes={"b1s1p1": "pinned"}) == "stunned"
    assert game.refused("record_attack", **smoke, outcomes={"b1s1p2": "kia"}) == "no-shots"
