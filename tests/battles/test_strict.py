"""A strict battle refuses what the map would only warn of."""

import pytest

from tests.battles.table import Game, grenadier, rifles
from tests.cast import refusal
from tests.troops import primate

SQUAD = [primate(role="sergeant"), rifles(count=2), grenadier("smoke-grenade")]
BREACHES = {
    "Further than Speed": (
        "move",
        {"squad": "a1s1", "to": {f"a1s1p{n}": [n, 30] for n in range(1, 5)}},
    ),
    "Out of cohesion": ("move", {"squad": "a1s1", "to": {"a1s1p2": [11, 50]}}),
    "Sharing a square": ("move", {"squad": "a1s1", "to": {"a1s1p2": [10, 60]}}),
    "beyond the range": ("smoke", {"weapon": "a1s1p4w1", "at": [10, 5]}),
    "More than a move": ("escape", {"squad": "a1s1"}),
}


def under_way(strict):
    game = Game.on_map(SQUAD, start=False, a1s1=(10, 60))
    game.do("set_table", strict=strict)
    game.do("start_turn")
    return game


@pytest.mark.parametrize("words", BREACHES)
def test_each_warning_becomes_a_refusal(words):
    type, fields = BREACHES[words]
    lenient = under_way(strict=False)
    lenient.do(type, **fields)
    assert words in lenient.told()
    assert under_way(strict=True).refused(type, overrule=True, **fields) == "strict"


def test_a_stray_may_come_back_by_stages_and_holds_no_one_up():
    game = Game.on_map(SQUAD, start=False, a1s1=(0, 60))
    game.do("place", to={"a1s1p2": [45, 60]})
    game.do("set_table", strict=True)
    game.do("start_turn")
    assert game.refused("move", squad="a1s1", to={"a1s1p2": [47, 60]}) == "strict"
    game.do("move", squad="a1s1", to={"a1s1p3": [2, 62]})
    game.do("move", squad="a1s1", to={"a1s1p2": [30, 60]})
    assert game["a1s1p2"].at == (30, 60)


def test_it_is_settled_before_the_first_turn_and_outlasts_other_settings(owner):
    battle = owner.battle(strict=True)
    assert owner.play(battle, "set_table", map=True)["state"]["strict"]
    response = owner.command(battle, "place", to={"a1s1p1": [5, 5]})
    assert refusal(response) == (409, "strict")
    assert response.json()["detail"].startswith("Outside the deployment zone: Major Thorn.")
    owner.play(battle, "start_turn")
    assert refusal(owner.command(battle, "set_table", strict=False)) == (409, "already-started")
    assert not owner.battle()["state"]["strict"]
