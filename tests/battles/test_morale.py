"""Morale (T5), and the talents that bear on a squad."""

import pytest
from msgspec.structs import replace

from battles.monkeys.rules.actions import actions_left
from battles.monkeys.rules.morale import nerve
from tests.battles.table import Game, rifles
from tests.troops import BOOK, primate, squad

LED = squad(primate("baboon", role="sergeant"), rifles(count=4))


def officers(*talents):
    held = [primate("baboon", role=BOOK.talents[key].role, talents=[key]) for key in talents]
    return squad(*held, kind="command")


def morale(game, near=None, of="a1s1"):
    return nerve(game.state, game[of], near, BOOK).morale


def test_a_squad_must_test_when_it_loses_its_sergeant_and_only_then():
    game = Game(blue=[LED])
    game.fire(effect=[6], wound=[6])
    assert not game["b1s1"].morale_due
    game.fire(effect=[6], wound=[3], primates=["b1s1p1"])
    assert game["b1s1"].morale_due
    game.do("morale", squad="b1s1", die=6, only_if_due=True)
    assert game.refused("morale", squad="b1s1", only_if_due=True) == "stale"


def test_no_test_is_due_once_the_sergeant_is_put_back_or_no_one_is_left():
    game = Game([LED])
    game.mark("kia", "a1s1p1")
    game.mark("ok", "a1s1p1")
    assert not game["a1s1"].morale_due
    game.mark("kia", *(f"a1s1p{n}" for n in range(1, 6)))
    assert not game["a1s1"].morale_due


@pytest.mark.parametrize(
    ("die", "condition"), [(6, "ok"), (5, "ok"), (4, "pinned"), (3, "pinned"), (2, "routed")]
)
def test_five_holds_failing_by_one_or_two_pins_and_by_three_routs(die, condition):
    game = Game()
    game.do("morale", squad="b1s1", die=die)
    assert game.statuses("b1s1") == [condition] * 5


def test_a_pin_from_morale_ends_with_the_squads_next_turn_and_leaves_a_stun_alone():
    game = Game()
    game.mark("stunned", "b1s1p1")
    game.do("morale", squad="b1s1", outcome="pinned")
    assert (game.statuses("b1s1")[:2], "by hand" in game.told()) == (["stunned", "pinned"], True)
    game.next_turn(2)
    assert game.statuses("b1s1") == ["ok"] * 5


def test_morale_is_the_steadiest_primates_and_insular_costs_one_in_mixed_company():
    game = Game([primate("lemur", count=4), primate("tarsier")], [primate("gorilla"), rifles()])
    assert (morale(game), morale(game, of="b1s1")) == (-1, 2)
    game.mark("wia", "a1s1p5", "b1s1p1")
    assert (morale(game), morale(game, of="b1s1")) == (0, 0)


def test_without_a_map_players_say_which_officers_are_near():
    game = Game([LED, officers("discipline", "buck-up")])
    both = ["a1s2p1", "a1s2p2"]
    assert [morale(game), morale(game, both), morale(game, of="a1s2")] == [0, 2, 2]
    game.mark("wia", "a1s2p1")
    assert morale(game, both) == 1


@pytest.mark.parametrize(("y", "bonus"), [(48, 2), (47, 1), (36, 1), (35, 0)])
def test_on_a_map_a_talents_range_is_measured(y, bonus):
    game = Game.on_map([LED, officers("discipline", "buck-up")], a1s1=(0, y), a1s2=(0, 60))
    assert morale(game) == bonus


def test_a_groups_own_talent_gives_accuracy_within_its_range():
    talent = replace(BOOK.talents["discipline"], accuracy=2)
    book = replace(BOOK, talents=BOOK.talents | {"discipline": talent})
    game = Game([LED, officers("discipline")], book=book)
    assert (game.plan().score, game.plan(near=["a1s2p1"]).score) == (2, 4)


def test_a_special_order_trades_the_cos_action_for_one_more_this_turn():
    game = Game([LED, officers("special-order")])
    game.do("special_order", squad="a1s1")
    assert [actions_left(game[id], BOOK) for id in ("a1s1", "a1s2")] == [3, 1]
    game.next_turn(2)
    assert actions_left(game["a1s1"], BOOK) == 2
    game.mark("stunned", "a1s2p1")
    assert game.refused("special_order", squad="a1s1") == "cannot-act"
    assert Game().refused("special_order", squad="a1s1") == "no-talent"
