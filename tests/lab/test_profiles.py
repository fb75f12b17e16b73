"""A squad's figures in the builder, against the same squad in a battle."""

import random

import pytest
from msgspec.structs import replace

from battles.monkeys.preview import preview
from battles.monkeys.rules.aim import Aim
from battles.monkeys.rules.morale import nerve
from lab.rules.gunnery import attacks_of
from lab.rules.profiling import Profiler
from lab.rules.setup import facing
from roster.rules.profiles import WoundRow, postings
from rulebooks.starter import latest, starter
from tests.lab.armies import army
from tests.troops import build, file, gun, platoon, primate, squad

SUITS = {"light": "bulletproof-vest", "heavy": "heavy-armor"}


def profiles(*squads, book=None):
    book = book or latest()
    own = build(file(platoon(*squads)), book).platoons[0]
    return [Profiler(book).profile(posting) for posting in postings(own, book, {})]


@pytest.mark.parametrize("book", [starter(), latest()], ids=["first", "latest"])
def test_the_figures_are_those_of_a_real_battle(book):
    data = army(random.Random(4), squads=12)
    officer = primate("lemur", role="co", talents=["range-practice", "discipline"])
    data["platoons"][0]["squads"].append(squad(officer, primate(), vehicles=[{"vehicle": "apc"}]))
    troop = build(data, book)
    targets = (squad(primate(armor=[suit], count=10)) for suit in SUITS.values())
    injuries = {troop.primates[0].id: ["bad-eye", "shaken"]}
    state = facing(troop, build(file(platoon(*targets)), book), book, injuries)
    posted = postings(troop.platoons[0], book, injuries)
    for posting, mustered in zip(posted, state.platoons[0].squads, strict=True):
        profile = Profiler(book).profile(posting)
        aims = [[weapon.id for weapon in weapons] for weapons in attacks_of(mustered, book)]
        for weight, target in zip(SUITS, ("b1s1", "b1s2"), strict=True):
            seen = [preview(state, Aim(weapons=ids, target=target), book) for ids in aims]
            expected = sum(each.mean_casualties for each in seen)
            assert profile.firepower[weight].casualties == pytest.approx(expected)
        fired = {weapon.weapon: weapon.accuracy for each in seen for weapon in each.weapons}
        for unit in mustered.units:
            (figures,) = profile.units[unit.origin].weapons
            assert figures.accuracy == fired[unit.weapons[0].id]
            assert figures.accuracy == sum(part for _, part in figures.accuracy_parts)
        best = max(profile.units[primate.origin].morale for primate in mustered.primates)
        assert profile.morale == best == nerve(state, mustered, None, book).morale


def test_five_rifles_worked_by_hand():
    """Three shots, which hit on 2+. Attack 3 against defense 3 + 1 then wounds on 3+."""
    (rifles,) = profiles(squad(primate(count=5)))
    assert rifles.firepower["light"].casualties == pytest.approx(3 * 5 / 6 * 4 / 6)
    assert rifles.firepower["heavy"].casualties == 0


def test_each_primate_fires_the_weapon_that_does_most_against_that_armor():
    (hunters,) = profiles(squad(primate("gorilla", gun("flamethrower"), gun("pistol"), count=2)))
    assert hunters.firepower["heavy"].attacks[0].weapons[0][1].weapon == "flamethrower"
    (hunters,) = profiles(squad(primate("gorilla", gun("pistol"), gun("rocket-tube"), count=2)))
    (attack,) = hunters.firepower["heavy"].attacks
    assert (attack.times, attack.weapons[0][1].weapon) == (2, "rocket-tube")
    assert hunters.firepower["heavy"].casualties == 2 * attack.casualties > 0


def test_morale_counts_what_always_applies_and_no_officer_of_another_squad():
    officer = primate("gorilla", role="co", talents=["discipline"])
    own, other, empty = profiles(squad(officer, primate("lemur")), squad(primate("lemur")), squad())
    assert [unit.morale for unit in own.units.values()] == [2 + 1, 0 - 1 + 1]
    assert (other.morale, empty.morale, empty.firepower["light"].casualties) == (0, None, 0)


def test_the_dice_tables_follow_the_rulebook():
    book = starter()
    usual = Profiler(book).dice_tables()
    assert usual.in_open == ["miss", *["hit"] * 5]
    assert usual.in_cover == ["miss", "pinned", "pinned", "hit", "hit", "hit"]
    assert usual.morale[0] == ["routed", "routed", "pinned", "pinned", "holds", "holds"]
    assert (usual.wound[0], usual.wound[-1]) == (
        WoundRow(-5, None, None, None),
        WoundRow(4, 1, 1, 1),
    )
    assert WoundRow(0, 2, 5, 5) in usual.wound
    club = replace(book, rolls=replace(book.rolls, kia_from=8, ammo_holds_from=3))
    changed = Profiler(club).dice_tables()
    assert (changed.ammo.count("empty"), changed.wound[-1].margin) == (2, 7)
