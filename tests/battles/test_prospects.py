"""What a player is told of each target before picking one."""

import pytest

from battles.monkeys import prospects
from battles.monkeys.preview import preview
from battles.monkeys.prospects import Spotter, best_attack, outlooks_after
from battles.monkeys.rules.aim import Aim
from tests.battles.table import Game, grenadier, rifles
from tests.cast import example
from tests.troops import primate, squad

ARMORED = primate("baboon", count=5) | {"armor": ["heavy-armor"]}
MIXED = [squad(ARMORED), squad(primate("gorilla", count=5)), squad(rifles())]


def outlooks(game, id="a1s1"):
    return Spotter(game.state, game.book).outlooks(game[id])


def best(game, id="a1s1"):
    found = best_attack(outlooks(game, id), game[id], game.book)
    return found and (found[0].weapons[0], found[1].target)


def test_the_best_target_is_first_and_a_useless_one_says_why():
    (volley,) = outlooks(Game(blue=MIXED))
    assert [prospect.target for prospect in volley.targets] == ["b1s3", "b1s2", "b1s1"]
    assert volley.targets[-1].text == "Damage 2 can't get through Armor 4."


def test_each_figure_is_the_previews():
    game = Game(example("red-fangs"), example("canopy-guard"))
    found = [
        (o, p) for each in game["a1"].squads for o in outlooks(game, each.id) for p in o.targets
    ]
    assert len(found) > 16
    for outlook, prospect in found:
        aim = Aim(weapons=outlook.weapons, target=prospect.target)
        assert prospect.casualties == preview(game.state, aim, game.book).mean_casualties


def test_on_a_map_range_and_sight_rule_a_target_out_until_the_squad_moves():
    game = Game.on_map(blue=[squad(rifles())] * 2, a1s1=(20, 40), b1s1=(20, 5), b1s2=(20, 30))
    game.paint("blocking", range(48), [35])
    assert [prospect.text for prospect in outlooks(game)[0].targets] == [
        "Blocking terrain hides all of Squad.",
        "Out of range: 35 squares, of 24.",
    ]
    assert best(game) is None
    (volley,) = outlooks_after(game.state, "a1s1", game.row("a1s1", 20, 25), game.book)
    assert all(prospect.casualties > 0 for prospect in volley.targets)


def test_a_blast_that_would_cost_more_than_it_fells_is_not_suggested():
    game = Game.on_map([grenadier(None), rifles(count=2)], rifles(count=1), b1s1=(20, 30))
    game.do("place", to={"a1s1p1": [20, 35], "a1s1p2": [21, 30], "a1s1p3": [19, 30]})
    (prospect,) = outlooks(game)[1].targets
    assert prospect.own_losses == pytest.approx(2 * prospect.casualties)
    assert "of your own" in prospect.text
    assert best(game) == ("a1s1p2w1", "b1s1")


def test_an_attack_that_shares_the_last_action_leads_and_outlasts_the_actions():
    game = Game([rifles(), grenadier("stun-grenade")])
    game.do("move", squad="a1s1")
    game.do("attack", weapons=["a1s1p1w1"], target="b1s1", dice={"effect": [1]})
    assert best(game) == ("a1s1p6w1", "b1s1")
    assert outlooks(game)[1].targets[0].figure == "Stun"
    game.do("attack", weapons=["a1s1p6w1"], target="b1s1")
    assert best(game) is None


def test_past_its_share_of_work_a_spotter_says_that_it_does_not_know(monkeypatch):
    monkeypatch.setattr(prospects, "MAX_LINES_OF_FIRE", 60)
    (volley,) = outlooks(Game(blue=[squad(rifles())] * 3))
    assert [prospect.casualties is None for prospect in volley.targets] == [False, False, True]
