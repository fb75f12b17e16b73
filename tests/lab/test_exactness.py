"""The odds against a count of every roll through the real `attack` command."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from battles.engine import Table, decide, evolve
from battles.monkeys.preview import preview
from battles.monkeys.rules.conditions import condition_of
from battles.monkeys.rules.events.harm import ConditionChanged
from battles.monkeys.rules.firing import Attack
from core.shapes import parse
from tests.battles.table import Game, grenadier, rifles
from tests.troops import BOOK, gun, primate, squad

BUGGY = [squad(vehicles=[{"vehicle": "buggy"}])]
MIXED = [primate("gorilla", armor=["body-armor"]), primate("lemur")]


def pinned_and_stunned(game):
    game.mark("pinned", "b1s1p1")
    game.mark("stunned", "b1s1p2")


def smoke_and_tracers(game):
    game.do("add_cloud", platoon="a1", squads=["b1s1"])
    for unit in ("a1s1p1", "a1s1p2"):
        game.do("set_tracer", unit=unit, target="b1s1")


@pytest.mark.parametrize(
    ("red", "blue", "aim", "before"),
    [
        ([rifles("inc", count=1), rifles("hi-ex", count=1)], MIXED, {"cover": ["b1s1p2"]}, None),
        ([rifles(count=2)], MIXED, {}, None),
        ([rifles(count=2)], None, {}, pinned_and_stunned),
        ([rifles("ap", count=2)], None, {}, smoke_and_tracers),
        ([grenadier("gas-grenade")], MIXED, {"blast": ["b1s1p2"], "cover": True}, None),
        ([grenadier("stun-grenade")], None, {"blast": ["b1s1p3"]}, pinned_and_stunned),
        ([primate("gorilla", gun("machinegun", "ap"))], BUGGY, {"target": "b1s1v1"}, None),
        ([grenadier("gas-grenade")], BUGGY, {"target": "b1s1v1"}, None),
    ],
    ids=["mixed", "blocked", "suppressed", "smoke-tracers", "gas", "stun", "vehicle", "gassed"],
)
def test_the_preview_equals_a_count_of_every_roll(red, blue, aim, before):
    game = Game(red, blue)
    if before:
        before(game)
    aim = game.aim() | aim
    odds = preview(game.state, parse(aim, Attack), BOOK)
    rolls = list(product(range(1, 7), repeat=2 * len(odds.shots)))
    counts = {name: Counter() for name in ("casualties", "pins", "stuns")}
    for dice in rolls:
        attack = parse(
            aim | {"dice": {"effect": dice[::2], "wound": dice[1::2], "ammo": 6}}, Attack
        )
        events = decide(game.state, attack, Table(9, BOOK, None)).events
        after = evolve(game.state, events)
        struck = Counter(
            condition_of(after.pieces[e.unit]) for e in events if isinstance(e, ConditionChanged)
        )
        counts["casualties"][struck["wia"] + struck["kia"] + struck["wrecked"]] += 1
        counts["pins"][struck["pinned"]] += 1
        counts["stuns"][struck["stunned"]] += 1
    assert len(rolls) >= 36
    for name, count in counts.items():
        chances = getattr(odds, name)
        assert chances == [float(Fraction(count[k], len(rolls))) for k in range(len(chances))]
        assert sum(chances) == pytest.approx(1)
