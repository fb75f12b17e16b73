"""What is recorded by hand, and what the report makes of it, must be true."""

import re

import pytest

from tests.battles.table import Game, grenadier, rifles


@pytest.fixture
def game():
    """Two shots: an HP one for b1s1p1, and an INC one for b1s1p2."""
    return Game([rifles(ammo, count=1, weapon="smg") for ammo in ("hp", "inc")])


def recorded(game, outcomes, **fields):
    return game.do("record_attack", **game.aim(outcomes=outcomes, **fields))


def dealt(game):
    return {shot.target.id: shot.share.weapon.ammo for shot in game.plan().shots}


def test_a_wound_on_someone_who_was_dealt_no_shot_asks_which_ammo(game):
    assert sorted(dealt(game).values()) == ["hp", "inc"]
    wound = game.aim(outcomes={"b1s1p5": "wia"})
    assert game.refused("record_attack", **wound, ammo={}) == "which-ammo"
    game.do("record_attack", **wound, ammo={"b1s1p5": "inc"})
    assert game["b1s1p5"].pile == "burning"


def test_a_released_call_still_works_and_the_log_says_what_was_guessed(game):
    recorded(game, {"b1s1p5": "wia"})
    assert re.search("may have been hit by .* It is counted as", game.told())


def test_the_last_shot_left_needs_no_asking(game):
    (first, ammo), _ = dealt(game).items()
    recorded(game, {first: "wia", "b1s1p5": "wia"}, ammo={})
    assert (game["b1s1p5"].pile == "burning") == (ammo == "hp")


def test_more_wounded_than_shots_need_overruling(game):
    five = game.aim(outcomes={unit.id: "wia" for unit in game["b1s1"].units}, ammo={})
    five["ammo"] = dict.fromkeys(five["outcomes"], "hp")
    assert game.refused("record_attack", **five) == "no-such-shot"
    game.do("record_attack", **five, overrule=True)
    assert "too few for all who were hit" in game.told()


def test_a_stun_grenade_kills_only_when_overruled():
    game = Game(grenadier("stun-grenade"))
    kill = game.aim(outcomes={"b1s1p1": "kia"}, ammo={})
    assert game.refused("record_attack", **kill) == "no-such-shot"
    recorded(game, {"b1s1p1": "stunned"}, ammo={})
    assert game["b1s1p1"].stunned


def test_a_round_counts_once_something_happens_in_it(owner):
    battle = owner.battle()
    owner.play(battle, "start_turn")
    for _ in range(4):
        state = owner.play(battle, "end_turn", start_next=True)["state"]
    assert state["round"] == 3
    assert owner.get(f"battles/{battle['id']}/report/").json()["rounds"] == 2
    owner.play(battle, "move", squad="a1s1")
    assert owner.get(f"battles/{battle['id']}/report/").json()["rounds"] == 3


def test_the_sheet_for_injuries_keeps_a_doubled_one(owner):
    battle = owner.battle()
    owner.play(battle, "set_condition", unit="b1s1p1", condition="wia")
    owner.play(battle, "finish")
    owner.play(battle, "set_injuries", unit="b1s1p1", injuries=["bad-eye", "bad-eye"])
    page = owner.browser.get(f"{battle['page']}?unit=b1s1p1").text
    assert re.findall(r'name="injuries" value="([\w-]+)" checked', page) == ["bad-eye"] * 2


def test_those_who_escaped_are_no_casualties(owner):
    battle = owner.battle()
    owner.play(battle, "set_condition", unit="b1s1p1", condition="escaped")
    piles = owner.browser.get(battle["page"]).text.partition('id="piles"')[2]
    assert "1 of Canopy Guard got away" in piles
    assert "Escaped (1)" not in piles
