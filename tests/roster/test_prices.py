import pytest

from roster.rules.appraisal import appraise
from roster.rules.billing import bill
from roster.rules.gear_checks import gear_advice, gear_problems
from tests.cast import example
from tests.troops import BOOK, build, file, gun, platoon, primate, squad


def unit(entry):
    units = squad(vehicles=[entry]) if "vehicle" in entry else squad(entry)
    return build(file(platoon(units))).units[0]


def judged(entry):
    found = unit(entry)
    account = bill(found, BOOK)
    return account.cost, account.slots, [p.code for p in gear_problems(found, account, BOOK)]


@pytest.mark.parametrize(
    ("key", "cost", "by_squad"),
    [("red-fangs", 341.5, [94, 106, 67, 74.5]), ("canopy-guard", 331, [125, 75, 66, 65])],
)
def test_the_example_troops(key, cost, by_squad):
    troop = build(example(key))
    appraisal = appraise(troop, BOOK)
    assert (appraisal.cost, appraisal.budget, appraisal.problems) == (cost, 400, [])
    assert [appraisal.costs[squad.id] for squad in troop.squads] == by_squad


THREE_SPARES = gun("assault-rifle", None, "ap", "ap", "ap")


@pytest.mark.parametrize(
    ("entry", "scrap", "slots", "problems"),
    [
        (primate(), 12, 1, []),
        (primate("baboon", gun("assault-rifle", "hi-ex", "inc")), 27, 1.5, []),
        (primate("baboon", THREE_SPARES), 27, 2.5, ["overloaded"]),
        (primate("baboon", THREE_SPARES, armor=["power-suit"]), 37, 1, []),
        (primate("baboon", gun("assault-rifle", "ap", accessories=["backpack"])), 28, 2, []),
        (primate("baboon", gun("antipersonnel-cannon", None, "ap")), 27, 2, []),
        (primate("macaque", gun("shotgun")), 10.5, 2, []),
        (primate("macaque", gun("shotgun", None, "hp")), 11.5, 3, ["overloaded"]),
        (primate("marmoset", gun("pistol", None, "hp")), 6, 1.5, []),
        (primate("gorilla", gun("flamethrower", "ap")), 37, 1, ["ammo-mismatch"]),
    ],
)
def test_the_worked_loadouts(entry, scrap, slots, problems):
    assert judged(entry) == (scrap, slots, problems)


def test_m3_the_standard_load_is_free_even_when_its_spares_are_not():
    launcher = primate("gorilla", gun("missile-launcher", "missile"))
    with_spare = primate("gorilla", gun("missile-launcher", "missile", "missile"))
    assert (judged(launcher)[0], judged(with_spare)[0]) == (34, 35)


def test_m4_a_special_ammo_spare_has_its_own_size():
    assert judged(primate("chimpanzee", gun("missile-launcher", None, "missile")))[1] == 2.5


def test_m6_a_backpack_triples_the_load_and_not_the_useless_spares():
    entry = primate("gorilla", gun("assault-rifle", "ap", "ap", accessories=["backpack"]))
    assert judged(entry) == (24 - 4 + 4 + 1 + 15 + 5, 1, [])
    assert [advice.code for advice in gear_advice(unit(entry), BOOK)] == ["useless-spare"]


@pytest.mark.parametrize(
    ("entry", "scrap"),
    [
        (primate("marmoset", weapons=[]), 4.5),
        (primate("baboon", gun("pistol"), gun()), 13),
        (primate("baboon", gun(), gun()), 16),
        ({"vehicle": "buggy"}, 8),
        ({"vehicle": "buggy", "weapons": [None, gun()]}, 8),
        ({"vehicle": "buggy", "weapons": [None, None]}, 6),
        ({"vehicle": "helicopter-gunship", "weapons": [gun("antipersonnel-cannon")]}, 58),
    ],
)
def test_b8_a_default_weapon_is_included_once_and_sells_for_half(entry, scrap):
    assert judged(entry)[0] == scrap


CANNON = gun("antipersonnel-cannon")


@pytest.mark.parametrize(
    ("entry", "problems"),
    [
        pytest.param({"vehicle": "buggy", "weapons": [gun("machinegun")]}, ["mount"], id="B6-size"),
        pytest.param({"vehicle": "apc", "weapons": [gun(), gun()]}, ["mount"], id="B6-count"),
        pytest.param({"vehicle": "buggy", "weapons": [gun("smg", None, *["ap"] * 9)]}, [], id="B6"),
        pytest.param(primate(weapons=[]), ["unarmed"], id="B7-primate"),
        pytest.param({"vehicle": "apc", "weapons": []}, [], id="B7-vehicle"),
        pytest.param(primate(armor=["heavy-armor"]), ["overloaded"], id="B9-armor"),
        pytest.param(primate("baboon", CANNON, CANNON), ["too-big"], id="B10-second"),
        pytest.param(primate("macaque", CANNON), ["too-big"], id="B10-three-up"),
        pytest.param(
            primate("baboon", CANNON | {"accessories": ["backpack"]}), ["too-big"], id="B10-gear"
        ),
        pytest.param(primate(armor=["helmet", "bulletproof-vest"]), [], id="B12-one-each"),
        pytest.param(primate(armor=["helmet", "helmet"]), ["armor"], id="B12-helmets"),
        pytest.param(primate(armor=["power-suit", "bulletproof-vest"]), ["armor"], id="B12-suits"),
        pytest.param(primate(role="xo", talents=["discipline"]), ["talent"], id="B13-role"),
        pytest.param(primate(role="co", talents=["ambush"] * 2), ["talent"], id="B13-twice"),
        pytest.param(
            primate("baboon", gun("smg", "gas-grenade")), ["ammo-mismatch"], id="B14-load"
        ),
        pytest.param(primate("baboon", gun("smg", None, "missile")), ["ammo-mismatch"], id="B14"),
        pytest.param(primate("gorilla", gun("flamethrower", None, "fmj")), [], id="B14-standard"),
        pytest.param(primate("baboon", gun("rocket-tube", "fmj")), ["ammo-mismatch"], id="B14-M2"),
        *(
            pytest.param(
                primate("gorilla", gun(weapon, accessories=extras)),
                ["accessory"],
                id=f"B15-{weapon}",
            )
            for weapon, extras in [
                ("pistol", ["bayonet"]),
                ("missile-launcher", ["backpack"]),
                ("rocket-tube", ["backpack"]),
                ("smg", ["bayonet", "bayonet"]),
            ]
        ),
    ],
)
def test_gear_rules(entry, problems):
    assert judged(entry)[2] == problems


def test_b10_gear_that_is_too_big_counts_for_no_slots():
    assert judged(primate("baboon", CANNON, CANNON))[1] == 0
