"""A Project: ELITE game as plain functions, with a clock that moves only when it is told to."""

import pytest

from battles.elite.game import ELITE
from battles.elite.rules.setting_up import set_up
from battles.elite.rules.state import EliteState
from battles.engine import Record, Table, decide, evolve
from core.errors import Problem
from core.shapes import parse
from tests.troops import BOOK


class Mission:
    def __init__(self, board=None):
        self.now = 1_000_000
        self.log = [Record(0, set_up(["Ana", "Bo"], board=board), time=self.now)]
        self.state = evolve(EliteState(), self.log[0].events)

    @classmethod
    def under_way(cls, **options):
        """On a board of 10 by 8: the start is [5, 4], with crates at [6, 4] and [5, 5]."""
        mission = cls((10, 8))
        mission.do("set_options", **options)
        mission.do("start_clock")
        return mission

    def do(self, type, **fields):
        """Any die that is not typed in comes up 4."""
        command = parse({"type": type, **fields}, ELITE.commands)
        self.log.append(
            decide(self.state, command, Table(len(self.log), BOOK, lambda: 4, self.now))
        )
        self.state = evolve(self.state, self.log[-1].events)
        return self.log[-1].events[0]

    def refused(self, type, **fields):
        with pytest.raises(Problem) as caught:
            self.do(type, **fields)
        return caught.value.code

    def wait(self, seconds):
        self.now += round(1000 * seconds)

    def equip(self, hero="h1", fired=0, **fields):
        weapon = self.do("equip", hero=hero, name="Gun", **fields).weapon
        for _ in range(fired):
            self.do("activate", weapon=weapon)
        return weapon

    def roll(self, *faces, hero="h1", **fields):
        self.do("roll_dice", hero=hero, faces=faces, **fields)

    @property
    def faces(self):
        return [die.held or die.face for die in self.state.heroes[0].dice]

    @property
    def seconds_left(self):
        return self.state.clock.left_at(self.now) / 1000

    @property
    def tokens(self):
        return [[weapon.tokens for weapon in hero.weapons] for hero in self.state.heroes]
