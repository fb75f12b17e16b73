from msgspec.structs import replace

from tests.battles.table import Game, grenadier, rifles
from tests.troops import BOOK, gun, primate, squad

W = "a1s1p1w1"


def test_a10_an_ammo_die_of_one_empties_every_weapon_even_those_that_added_no_fire():
    game = Game([rifles("ap", count=1), rifles(count=1)], primate(armor=["body-armor"]))
    game.fire(ammo=2)
    assert not game[W].empty
    game.fire(ammo=1)
    assert (game[W].empty, game["a1s1p2w1"].empty) == (True, True)
    assert game.refused("attack", **game.aim(confirm=True)) == "weapon-empty"


def test_a10_a_rulebook_can_switch_the_ammo_die_off():
    game = Game(book=replace(BOOK, rolls=replace(BOOK.rolls, ammo_holds_from=1)))
    game.fire(ammo=1)
    assert not game[W].empty


def test_a10_a_one_shot_weapon_is_empty_after_firing():
    game = Game(rifles(count=1, weapon="rocket-tube"))
    game.fire(ammo=6)
    assert game[W].empty
    assert game.refused("reload", weapon=W) == "cannot-reload"


def test_a10_a_weapon_can_be_marked_empty_out_of_turn():
    game = Game()
    game.do("mark_empty", weapon="b1s1p1w1")
    assert game["b1s1p1w1"].empty
    assert game.refused("reload", weapon="b1s1p1w1") == "out-of-turn"


def test_m6_a_backpack_beats_the_ammo_die_one_shot_and_marking():
    one_shot = replace(BOOK.weapons["smg"], features=["one-shot"])
    book = replace(BOOK, weapons=BOOK.weapons | {"smg": one_shot})
    game = Game(primate("baboon", gun("smg", "ap", accessories=["backpack"])), book=book)
    game.fire(ammo=1)
    assert not game[W].empty
    assert game.refused("mark_empty", weapon=W) == "never-empty"


def test_m4_m5_hi_ex_then_the_spare_inc_then_fmj():
    game = Game(rifles("hi-ex", "inc", count=1))
    assert game.refused("reload", weapon=W, spare="inc") == "not-empty"
    game.do("mark_empty", weapon=W)
    game.do("reload", weapon=W, spare="inc")
    assert (game[W].ammo, game[W].spares, game[W].empty) == ("inc", [], False)
    game.do("mark_empty", weapon=W)
    assert game.refused("reload", weapon=W, spare="inc") == "no-spare"
    game.do("reload", weapon=W)
    assert (game[W].ammo, game[W].spares, game.plan().score) == ("fmj", [], 2)


def test_m5_reloading_with_standard_ammo_keeps_the_spare():
    game = Game(grenadier("gas-grenade", "smoke-grenade"))
    game.do("mark_empty", weapon=W)
    game.do("reload", weapon=W)
    assert (game[W].ammo, game[W].spares) == ("frag-grenade", ["smoke-grenade"])


def test_m5_a_special_ammo_weapon_needs_a_spare():
    game = Game(primate("gorilla", gun("missile-launcher", None, "missile")))
    game.fire()
    assert game.refused("reload", weapon=W) == "spare-needed"
    game.do("reload", weapon=W, spare="missile")
    assert (game[W].empty, game[W].spares) == (False, [])


def test_a_gunship_comes_with_24_missiles_the_loaded_one_among_them():
    game = Game(squad(vehicles=[{"vehicle": "helicopter-gunship"}]))
    assert [weapon.spares for weapon in game["a1s1v1"].weapons] == [[], ["missile"] * 23]


def test_a_squad_reloads_at_once_but_for_those_with_a_spare_to_choose():
    game = Game([rifles("ap", "inc", count=1), rifles("trc", count=2)])
    game.fire(ammo=1)
    game.do("reload_squad", squad="a1s1")
    weapons = [(p.weapons[0].ammo, p.weapons[0].empty) for p in game["a1s1"].primates]
    assert (weapons, len(game["a1s1"].actions)) == ([("ap", True), *[("fmj", False)] * 2], 2)
    assert game.refused("reload_squad", squad="a1s1") == "not-empty"
