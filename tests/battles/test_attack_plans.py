from fractions import Fraction as F

import pytest
from msgspec.structs import replace

from battles.monkeys.rules.odds import Odds, spread
from tests.battles.table import Game, grenadier, rifles
from tests.cast import example
from tests.troops import BOOK, gun, primate, squad

BARE, ARMORED = primate(count=5), primate(count=5, armor=["body-armor"])
ONE_AND_FOUR = {ammo: [rifles(ammo, count=1), rifles(count=4)] for ammo in ("ap", "inc")}


def mean(odds):
    return sum(count * chance for count, chance in enumerate(odds))


def dealt(plan):
    return [shot.share.weapon.ammo for shot in plan.shots]


@pytest.mark.parametrize(
    ("red", "blue", "cover", "score", "shots", "defense", "casualties", "none"),
    [
        (rifles(), BARE, False, 2, 5, 3, F(25, 9), F(1024, 59049)),
        (rifles(), BARE, True, 2, 5, 3, F(5, 3), F(32, 243)),
        (rifles(), primate(count=2), False, 2, 2, 3, F(10, 9), F(16, 81)),
        (rifles(weapon="shotgun"), BARE, False, 3, 3, 3, F(25, 12), F(1331, 46656)),
        (rifles("hi-ex"), BARE, False, 4, 5, 3, F(25, 6), F(1, 7776)),
        (ONE_AND_FOUR["ap"], BARE, False, 3, 5, 3, F(125, 36), F(161051, 60466176)),
        (rifles(), ARMORED, False, None, 0, None, 0, 1),
        (rifles("ap"), ARMORED, False, 3, 5, 6, F(25, 18), F(371293, 1889568)),
        (rifles("inc"), ARMORED, False, 2, 5, 3, F(25, 9), F(1024, 59049)),
        (ONE_AND_FOUR["inc"], ARMORED, False, 2, 1, 3, F(5, 9), F(4, 9)),
        (grenadier("gas-grenade"), ARMORED, False, 3, 1, 3, F(25, 36), F(11, 36)),
        (grenadier("stun-grenade"), ARMORED, False, 5, 1, 6, 0, 1),
    ],
)
def test_the_worked_attacks(red, blue, cover, score, shots, defense, casualties, none):
    plan = Game(red, blue).plan(cover=cover)
    odds = spread(Odds(BOOK).of_targets(plan))
    assert (plan.score, [shot.defense for shot in plan.shots]) == (score, [defense] * shots)
    assert (mean(odds), odds[0], sum(odds)) == (casualties, none, 1)


@pytest.mark.parametrize(("ammo", "chance"), [("gas-grenade", F(5, 36)), ("stun-grenade", F(5, 6))])
def test_the_worked_chances_of_a_stunned_survivor(ammo, chance):
    plan = Game(grenadier(ammo), ARMORED).plan()
    assert spread(Odds(BOOK).of_targets(plan), ["stunned"])[1] == chance


def test_the_one_shot_that_gets_through_is_the_incendiary():
    assert dealt(Game(ONE_AND_FOUR["inc"], ARMORED).plan()) == ["inc"]


def test_the_breakers_at_the_ringtails():
    plan = Game(example("red-fangs"), example("canopy-guard")).plan("a1s2", "b1s3")
    assert (plan.score, dealt(plan)) == (4, ["hi-ex", "ap", "ap", "fmj", "hp", "hp"])
    assert mean(spread(Odds(BOOK).of_targets(plan))) == 5


def test_a2_fire_is_judged_on_the_least_armored_who_stands():
    game = Game(rifles(), [primate(count=4, armor=["body-armor"]), primate()])
    assert [shot.is_blocked for shot in game.plan().shots] == [True] * 4 + [False]
    game.mark("wia", "b1s1p5")
    assert game.plan().shots == []


def test_a3_rate_of_fire_is_summed_before_it_is_rounded_up():
    assert len(Game(rifles(count=3, weapon="pistol")).plan().shots) == 2


def test_a4_a_leftover_shot_goes_to_the_largest_fraction_then_by_rank():
    shotguns = [rifles(ammo, count=1, weapon="shotgun") for ammo in ("fmj", "hp", "trc")]
    assert dealt(Game(shotguns).plan()) == ["trc", "hp"]
    assert dealt(
        Game([rifles("hi-ex", count=1), rifles("hp", count=1, weapon="pistol")]).plan()
    ) == [
        "hi-ex",
        "hp",
    ]


def test_a4_equal_groups_rank_by_weapon_key():
    plan = Game([rifles(count=1, weapon=key) for key in ("sniper-rifle", "shotgun")]).plan()
    assert [shot.share.weapon.weapon for shot in plan.shots] == ["shotgun"]


def test_a4_shots_are_dealt_in_list_order_with_leaders_last_unless_the_player_chooses():
    game = Game(rifles(count=3), [primate(role="sergeant"), primate(count=2)])
    assert [shot.target.id for shot in game.plan().shots] == ["b1s1p2", "b1s1p3", "b1s1p1"]
    chosen = game.plan(primates=["b1s1p1", "b1s1p3"])
    assert [shot.target.id for shot in chosen.shots] == ["b1s1p1", "b1s1p3", "b1s1p2"]


def test_a5_a_blast_adds_a_shot_for_each_primate_of_any_squad():
    game = Game(grenadier("gas-grenade"), [squad(BARE), squad(BARE)])
    plan = game.plan(blast=["b1s1p1", "b1s2p3", "a1s1p1"])
    assert [shot.target.id for shot in plan.shots] == ["b1s1p1", "b1s2p3", "a1s1p1"]
    assert dealt(plan) == ["gas-grenade"] * 3
    assert Game().refused("attack", **Game().aim(blast=["b1s1p1"])) == "no-blast"


def test_a6_accuracy_adds_the_primate_the_weapon_and_talents_that_outlast_the_officer():
    officer = squad(primate(role="co", talents=["range-practice"]), kind="command")
    game = Game([squad(primate("orangutan")), officer])
    game.mark("kia", "a1s2p1")
    assert game.plan().score == 1 + 1 + 1 + 3


def test_a7_defense_is_each_targets_own_size_and_armor():
    targets = [primate("tarsier"), primate(armor=["power-suit", "helmet"]), primate("gorilla")]
    assert [shot.defense for shot in Game(rifles("hi-ex"), targets).plan().shots] == [1, 8, 4]


@pytest.mark.parametrize(
    ("red", "defenses"), [(rifles("inc"), [2] * 5), (grenadier("gas-grenade"), [0])]
)
def test_a_vehicle_takes_every_shot_and_only_gas_passes_its_armor(red, defenses):
    plan = Game(red, squad(BARE, vehicles=[{"vehicle": "buggy"}])).plan(at="b1s1v1", cover=True)
    assert [(shot.defense, shot.cover) for shot in plan.shots] == [(d, False) for d in defenses]
    assert len(spread(Odds(BOOK).of_targets(plan))) == 2


def test_armor_that_says_so_counts_against_burning():
    fireproof = replace(BOOK.armor["helmet"], resists=["burning"])
    book = replace(BOOK, armor=BOOK.armor | {"helmet": fireproof})
    target = primate(armor=["helmet", "body-armor"])
    assert Game(rifles("inc"), target, book).plan().shots[0].armor == 1


def test_m2_an_incendiary_weapon_burns_by_itself():
    game = Game(primate("gorilla", gun("flamethrower")), ARMORED)
    game.fire(effect=[4], wound=[3])
    assert (game["b1s1p1"].status, game["b1s1p1"].pile) == ("wia", "burning")
