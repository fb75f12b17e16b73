import random
from itertools import product
from math import ceil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ammo.rules import fitting_ammo
from battles.monkeys.rules.aim import Aim
from battles.monkeys.rules.odds import Odds, mean
from battles.monkeys.rules.plan import plan_attack
from lab.rules import advisor
from lab.rules.advisor import advise
from lab.rules.gunnery import attacks_of
from lab.rules.setup import facing
from roster.rules.appraisal import appraise
from roster.rules.edits import edited
from roster.rules.edits.gear import SetLoads
from roster.rules.troop import carried
from tests.battles.table import grenadier, rifles, troop
from tests.cast import example, refusal
from tests.lab.armies import army
from tests.rulebooks.club import club_file, upload
from tests.troops import BOOK, build, gun, primate, squad

ODDS = Odds(BOOK)
ARMORED = build(troop(primate(armor=["body-armor"], count=5)))
BARE = build(troop(rifles()))


def felled(own, enemy, cover=False):
    """By the plan of each real attack, with nothing remembered."""
    state = facing(own, enemy, BOOK)
    shooters, targets = state.squads[: len(own.squads)], state.squads[len(own.squads) :]
    aims = (
        Aim(weapons=[weapon.id for weapon in weapons], target=target.id, cover=cover)
        for each in shooters
        for weapons in attacks_of(each, BOOK)
        for target in targets
    )
    return float(
        sum(mean(ODDS.of_targets(plan_attack(state, a, BOOK))) for a in aims) / len(targets)
    )


def with_left(data, scrap):
    built = build(data)
    built.budget = appraise(built, BOOK).cost + scrap
    return built


def advised(own, advice):
    return edited(own, SetLoads(loads=advice.loads), BOOK, None)[0] if advice.loads else own


def brute_force(own, enemy):
    """Every ammo in every weapon. Squads fire apart, so each is tried alone and then combined."""
    menus = []
    for each in own.squads:
        alone = build(troop(rifles()))
        alone.platoons[0].squads = [each]
        weapons = [weapon for unit in each.units for _, weapon in carried(unit)]
        usual, plain, menu = [w.ammo for w in weapons], appraise(alone, BOOK).cost, {}
        for loads in product(*(fitting_ammo(BOOK.weapons[w.weapon], BOOK) for w in weapons)):
            for weapon, ammo in zip(weapons, loads, strict=True):
                weapon.ammo = ammo
            if (cost := appraise(alone, BOOK).cost - plain) <= 40:
                menu[cost] = max(menu.get(cost, 0), felled(alone, enemy))
        for weapon, ammo in zip(weapons, usual, strict=True):
            weapon.ammo = ammo
        menus.append(menu.items())
    left = appraise(own, BOOK).left
    plans = (list(zip(*plan, strict=True)) for plan in product(*menus))
    return max(sum(values) for costs, values in plans if sum(costs) <= left)


@settings(max_examples=ceil(settings().max_examples / 4))
@given(seed=st.integers(), left=st.integers(0, 40))
def test_on_small_troops_it_finds_nearly_all_the_gain_that_brute_force_does(seed, left):
    pick = random.Random(seed)
    own, enemy = with_left(army(pick, squads=2, size=(2, 3)), left), build(army(pick, squads=2))
    advice = advise(own, enemy, BOOK)
    assert advice.gain >= 0.95 * (brute_force(own, enemy) - advice.before) - 1e-9


@settings(max_examples=ceil(settings().max_examples / 4))
@given(seed=st.integers(), left=st.integers(-5, 150), cover=st.booleans(), rethink=st.booleans())
def test_its_figures_are_those_of_real_attacks_and_the_list_stays_as_legal(
    seed, left, cover, rethink
):
    pick = random.Random(seed)
    data = pick.choice([army(pick), example("red-fangs"), example("canopy-guard")])
    own, enemy = with_left(data, left), build(army(pick))
    advice = advise(own, enemy, BOOK, cover, rethink)
    loaded = advised(own, advice)
    assert (advice.before, advice.after) == pytest.approx(
        (felled(own, enemy, cover), felled(loaded, enemy, cover))
    )
    before, after = appraise(own, BOOK), appraise(loaded, BOOK)
    assert after.cost - before.cost == advice.cost <= max(left, 0)
    assert {problem.code for problem in after.problems} <= {
        problem.code for problem in before.problems
    }


def test_a_big_troops_shorter_search_loses_little(monkeypatch):
    pick = random.Random(3)
    own, enemy = with_left(army(pick, platoons=5), 250), build(army(pick))
    gain = advise(own, enemy, BOOK).gain
    monkeypatch.setattr(advisor, "TRIES", 10 * advisor.TRIES)
    assert gain >= 0.95 * advise(own, enemy, BOOK).gain


def test_gains_within_a_squad_do_not_simply_add():
    advice = advise(with_left(troop(rifles()), 12), BARE, BOOK)
    assert ([load.ammo for load in advice.loads], advice.gain) == (["ap"], pytest.approx(25 / 36))


def test_it_leaves_bought_loads_alone_unless_asked_and_tracers_always():
    own = with_left(troop(rifles("ap", count=2), rifles("trc", count=3)), 4)
    assert advise(own, ARMORED, BOOK).loads == []
    advice = advise(own, ARMORED, BOOK, rethink=True)
    assert ([load.ammo for load in advice.loads], advice.cost) == (["inc", "inc"], 4)


def test_it_points_out_waste():
    def waste(own, enemy):
        return [each.message for each in advise(build(own), enemy, BOOK).waste]

    assert waste(troop(rifles(), grenadier("smoke-grenade")), ARMORED) == [
        "5 × Assault Rifle can hurt nothing in the enemy troop: all its armor is too thick."
    ]
    assert waste(troop(rifles(None, "inc")), ARMORED) == []
    assert waste(troop(rifles("ap")), BARE) == [
        "Without 4 of its 5 AP loads it would fell as many, for 20 scrap less."
    ]
    gunners = troop(squad(primate("gorilla", gun("machinegun"), count=4)))
    assert waste(gunners, BARE) == [
        "It fires 8 shots, and no enemy squad has over 5: 3 shots lost."
    ]


def test_advice_over_the_api_is_taken_in_one_edit_that_can_be_undone(owner):
    saved = owner.troop()
    advice = owner.make(f"troops/{saved['id']}/advice/", {"enemy": "canopy-guard"})
    loaded = owner.edit(
        saved, "set_loads", loads=advice["loads"], expected_revision=advice["revision"]
    )
    assert (loaded["legal"], loaded["cost"]) == (True, 341.5 + advice["cost"])
    assert advice["after"] > advice["before"]
    assert owner.edit(saved, "undo")["cost"] == 341.5


def test_it_advises_a_groups_own_ammo(owner):
    club = club_file()
    club["ammo"]["glow"]["cost"] = 1
    saved = owner.troop(
        troop(rifles()) | {"rulebook": upload(owner, club).json()["id"], "budget": 65}
    )
    target = {"count": 5, "species": "baboon", "armor": ["body-armor"]}
    advice = owner.make(f"troops/{saved['id']}/advice/", {"target": target})
    assert [load["ammo"] for load in advice["loads"]] == ["glow"] * 5


def test_a_private_troop_is_neither_advised_nor_aimed_at_by_a_stranger(owner, stranger):
    private, own = owner.troop(), stranger.troop()
    assert refusal(stranger.post(f"troops/{private['id']}/advice/")) == (404, "not-found")
    assert refusal(stranger.post(f"troops/{own['id']}/advice/", {"enemy": private["id"]})) == (
        404,
        "not-found",
    )
    assert stranger.browser.get(f"{private['page']}advice/").status_code == 404
    owner.patch(f"troops/{private['id']}/", visibility="link")
    assert "Load them" not in stranger.browser.get(f"{private['page']}advice/").text
    assert (
        "when each squad fires once"
        in stranger.browser.get(f"{own['page']}advice/?link=http://x{private['page']}").text
    )


def test_it_sees_that_splitting_a_group_can_win_a_leftover_shot():
    own = with_left(troop(rifles(weapon="shotgun", count=2), rifles(weapon="pistol", count=1)), 1)
    enemy = build(troop(primate(), primate(armor=["body-armor"])))
    advice = advise(own, enemy, BOOK)
    assert advice.after == pytest.approx(brute_force(own, enemy))
    assert [load.ammo for load in advice.loads] == ["hp"]


def test_a_weapon_that_takes_no_ammo_is_left_alone_even_if_loaded():
    own = build(troop(primate("baboon", gun("rocket-tube", "ap"))))
    assert advise(own, build(troop(rifles(None, count=5))), BOOK, rethink=True).proposals == []


def test_a_rethink_tries_other_ammo_in_place_of_hollow_points():
    own = with_left(troop(rifles("hp")), 153)
    assert advise(own, ARMORED, BOOK).kept == 5
    advice = advise(own, ARMORED, BOOK, rethink=True)
    assert (advice.before, advice.kept) == (0, 0)
    assert advice.after > 1


def test_injuries_count():
    own = with_left(troop(rifles()), 0)
    hurt = {each.id: ["bad-eye"] for each in own.primates}
    assert advise(own, BARE, BOOK, injuries=hurt).before < advise(own, BARE, BOOK).before


def test_one_bad_number_resets_nothing_else(owner):
    query = "target.count=99&target.species=lemur&target.armor=helmet&cover=true"
    page = owner.browser.get(f"{owner.troop()['page']}advice/?{query}").text
    for kept in ('value="99"', '"lemur" selected', '"helmet" selected', '"true" checked'):
        assert kept in page
    assert "The count must be a whole number of at most 30." in page
