from battles.monkeys.rules.muster import warnings
from tests.battles.table import Game, grenadier, rifles
from tests.troops import file, gun, platoon, primate, squad


def army(platoons):
    return file(*[platoon(squad(rifles()))] * platoons)


def take_turns(game, *platoons):
    for id in platoons:
        game.do("start_turn", platoon=id)
        game.do("end_turn")


def test_t1_the_first_side_starts_and_sides_alternate():
    game = Game(army(2), army(2), start=False)
    assert game.refused("start_turn", platoon="b1") == "out-of-turn"
    assert game.refused("start_turn") == "platoon-needed"
    assert game.refused("end_turn") == "no-turn"
    game.do("start_turn", platoon="a2")
    assert game.refused("start_turn", platoon="b1") == "turn-under-way"
    game.do("end_turn", start_next=True)
    assert (game.state.active, game.refused("start_turn", platoon="a1")) == (None, "out-of-turn")


def test_t1_uneven_sides_fight_with_a_warning_and_the_shorter_is_passed_over():
    game = Game(army(1), army(3), start=False)
    take_turns(game, "a1", "b2", "b3")
    assert game.state.round == 1
    take_turns(game, "b1")
    assert (game.state.round, game.state.active) == (2, None)
    assert warnings(game.state)[0] == "The sides are uneven: 1 and 3 platoons."


def test_t2_the_order_of_round_one_holds():
    game = Game(army(2), army(2), start=False)
    take_turns(game, "a2", "b1")
    assert game.refused("start_turn", platoon="a2") == "out-of-turn"
    take_turns(game, "a1", "b2")
    assert game.refused("start_turn", platoon="a1") == "out-of-turn"
    order = []
    for _ in range(8):
        game.do("start_turn")
        order.append(game.state.active)
        game.do("end_turn")
    assert order == ["a2", "b1", "a1", "b2"] * 2


def test_t3_a_wiped_out_platoons_turn_still_passes_and_lifts_its_smoke():
    game = Game(grenadier("smoke-grenade"))
    game.do("smoke", weapon="a1s1p1w1")
    game.mark("kia", "a1s1p1")
    game.next_turn(2)
    assert (game.state.active, game.refused("move", squad="a1s1")) == ("a1", "cannot-act")
    game.next_turn()
    assert game.state.smoke == []


def test_t4_a_third_action_asks_first_and_each_turn_brings_two_more():
    game = Game([squad(rifles()), squad(rifles())])
    for id in ("a1s1", "a1s2", "a1s1", "a1s2"):
        game.do("move", squad=id)
    assert game.refused("attack", **game.aim()) == "confirm-needed"
    game.fire(confirm=True)
    game.next_turn(2)
    game.fire()
    assert len(game["a1s1"].actions) == 1


def test_t4_reloads_in_a_row_share_an_action():
    game = Game()
    game.fire(ammo=1)
    for unit in game["a1s1"].primates:
        game.do("reload", weapon=unit.weapons[0].id)
    assert [action.kind for action in game["a1s1"].actions] == ["attack", "reload"]


def test_t4_attacks_on_one_target_share_an_action_until_someone_fires_twice():
    game = Game([primate("baboon", gun(), gun("pistol")), rifles()], [squad(rifles())] * 2)
    game.fire(weapons=["a1s1p1w1"])
    game.fire(weapons=["a1s1p2w1"])
    assert len(game["a1s1"].actions) == 1
    game.fire(weapons=["a1s1p1w2"])
    assert len(game["a1s1"].actions) == 2
    assert game.refused("attack", weapons=["a1s1p3w1"], target="b1s2") == "confirm-needed"


def test_b10_a_braced_weapon_and_a_move_never_share_a_turn():
    game = Game(rifles(count=1, weapon="antipersonnel-cannon"))
    game.do("move", squad="a1s1")
    assert game.refused("attack", **game.aim()) == "braced"
    game.next_turn(2)
    game.fire()
    assert game.refused("move", squad="a1s1") == "braced"


def test_a_finished_battle_takes_no_more_commands():
    game = Game()
    game.do("finish", winner="b")
    assert (game.state.status, game.refused("end_turn")) == ("finished", "finished")
