"""A Monkeys With Guns battle as plain functions. Ids read side, platoon, squad, primate, weapon."""

import pytest

from battles.engine import Table, decide, evolve
from battles.monkeys.game import MONKEYS
from battles.monkeys.rules.conditions import condition_of
from battles.monkeys.rules.firing import Attack
from battles.monkeys.rules.muster import deploy
from battles.monkeys.rules.plan import plan_attack
from battles.monkeys.rules.state import MonkeysState
from battles.narration import text_of
from core.errors import Problem
from core.shapes import parse
from tests.troops import BOOK, build, file, gun, platoon, primate, squad


def rifles(ammo=None, *spares, count=5, weapon="assault-rifle"):
    return primate("baboon", gun(weapon, ammo, *spares), count=count)


def grenadier(ammo, *spares):
    return rifles(ammo, *spares, count=1, weapon="grenade-launcher")


def troop(*sides):
    """A troop from a troop file, or from the squads or primates of its one platoon."""
    if "format" in sides[0]:
        return sides[0]
    return file(platoon(*(sides if "kind" in sides[0] else [squad(*sides)])))


class Game:
    def __init__(self, red=None, blue=None, book=BOOK, start=True):
        self.book, self.state, self.log = book, MonkeysState(), []
        for side, parts in (("a", red), ("b", blue)):
            parts = [parts] if isinstance(parts, dict) else parts or [rifles()]
            deployed = deploy(self.state, side, build(troop(*parts), book), book)
            self.state = evolve(self.state, [deployed])
        if start:
            self.do("start_turn", platoon="a1")

    @classmethod
    def on_map(cls, red=None, blue=None, start=True, book=BOOK, scenario="free", **squares):
        """Each keyword is a squad whose members stand in a row from that square rightwards."""
        game = cls(red, blue, book, start=False)
        game.do("set_table", map=True, scenario=scenario)
        for squad_id, square in squares.items():
            game.do("place", to=game.row(squad_id, *square))
        if start:
            game.do("start_turn", platoon="a1")
        return game

    def row(self, squad_id, x, y):
        return {unit.id: [x + index, y] for index, unit in enumerate(self[squad_id].units)}

    def paint(self, terrain, xs, ys):
        self.do("paint", terrain=terrain, squares=[[x, y] for x in xs for y in ys])

    def told(self):
        """The last entry, as the log has it."""
        return " ".join(text_of(self.log[-1], "a", self.state, MONKEYS, self.book, {}))

    def statuses(self, squad_id):
        return [condition_of(unit) for unit in self[squad_id].units]

    def __getitem__(self, id):
        return self.state.pieces[id]

    def do(self, type, **fields):
        """Any die that is not typed in comes up 2: a hit that harms no one, and ammo that holds."""
        command = parse({"type": type, **fields}, MONKEYS.commands)
        record = decide(self.state, command, Table(len(self.log) + 1, self.book, lambda: 2))
        self.log.append(record)
        self.state = evolve(self.state, record.events)
        return record

    def refused(self, type, **fields):
        with pytest.raises(Problem) as caught:
            self.do(type, **fields)
        return caught.value.code

    def aim(self, by="a1s1", at="b1s1", **fields):
        weapons = [unit.weapons[0].id for unit in self[by].standing if unit.can_act]
        return {"weapons": weapons, "target": at, **fields}

    def plan(self, by="a1s1", at="b1s1", **fields):
        return plan_attack(self.state, parse(self.aim(by, at, **fields), Attack), self.book)

    def fire(self, by="a1s1", at="b1s1", effect=(), wound=(), ammo=6, **fields):
        """Shots without an effect die miss."""
        dice = {"effect": [*effect, *[1] * 20], "wound": [*wound], "ammo": ammo}
        return self.do("attack", **self.aim(by, at, dice=dice, **fields))

    def next_turn(self, times=1):
        for _ in range(times):
            self.do("end_turn", start_next=True)

    def mark(self, condition, *units):
        for unit in units:
            self.do("set_condition", unit=unit, condition=condition)
