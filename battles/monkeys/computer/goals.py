"""What the scenario makes a square worth to one group, in scrap."""

from battles.grid import Square, distance
from battles.monkeys.computer.firepower import Group
from battles.monkeys.rules.escape import exit_square, may_escape
from battles.monkeys.rules.scenario import (
    HOLDING_RANGE,
    can_hold,
    next_holder,
    points_count,
    scores_now,
    turns_left,
    turns_to_hold,
)
from battles.monkeys.rules.state import Lead, MonkeysState, PrimateState, VictoryPoint

POINT = 2
SCORE, DENIAL = 25, 0.7
"""For a point that adds to the score, and the share of that for keeping one from the enemy."""
MAJORITY = 10
DECISIVE = 300
"""For the point that wins the battle, or keeps it from being lost."""
NEARER, IN_REACH, GETAWAY = 0.2, 0.5, 2.0
"""For each square: toward a goal, toward being one move from it, and toward an ambush's way out."""
MAX_POINTS = 3
UNOPPOSED = 0.4
"""The share of a point's worth in clearing it, where none of its own side stands by to take it."""


def bounties(state: MonkeysState, side: str) -> dict[str, float]:
    """What more each enemy is worth for standing at a point: the fewer they are, the more."""
    found: dict[str, float] = {}
    standing = _holders(state) if scores_now(state) else []
    for point in state.points:
        near = [(owner, unit) for owner, unit in standing if _is_at(unit, point)]
        enemies = [unit.id for owner, unit in near if owner != side]
        worth = SCORE * (1 if len(enemies) < len(near) else UNOPPOSED)
        found |= {id: worth / len(enemies) for id in enemies}
    return found


def _holders(state: MonkeysState) -> list[tuple[str, PrimateState]]:
    primates = ((p.side, unit) for p in state.platoons for s in p.squads for unit in s.primates)
    return [(side, primate) for side, primate in primates if can_hold(state, primate)]


def _is_at(primate: PrimateState, point: VictoryPoint) -> bool:
    return bool(primate.at and point.at and distance(primate.at, point.at) <= HOLDING_RANGE)


class Goals:
    def __init__(self, state: MonkeysState, group: Group, prey: list[Square]) -> None:
        """`prey` is where the enemies are that it could hurt, the nearest first."""
        self._state, self._group, self._side = state, group, state.side_of(group.target)
        self._is_escaping = may_escape(state, state.squad_of(group.target))
        self._gains: dict[Square, tuple[float, VictoryPoint]] = {}
        if self._is_escaping:
            self.squares = [exit_square(state.require_map(), self._side, group.at)]
        elif state.points and (not group.is_vehicle or state.passengers(group.victims[0])):
            gains = sorted(self._point_gains(), key=lambda gain: distance(group.at, gain[0]))
            self._gains = {at: (gain, point) for at, gain, point in gains if gain > 0}
            self.squares = list(self._gains)[:MAX_POINTS] or prey[:1]
        else:
            self.squares = prey[:1]

    def worth_of(self, at: Square, stretch: int = 0) -> float:
        """`stretch` is how far from there it could send a runner."""
        if not self.squares:
            return 0
        away = min(distance(at, goal) for goal in self.squares)
        if self._is_escaping:
            return -GETAWAY * abs(at[1] - self.squares[0][1])
        if self._group.is_vehicle and self._gains:
            return -GETAWAY * away
        held = self.point_held_from(at, stretch)
        gain = self._gains[held.at][0] if held and held.at else 0
        return gain - NEARER * away - IN_REACH * max(0, away - self._group.speed)

    def point_held_from(self, at: Square, stretch: int = 0) -> VictoryPoint | None:
        reach = HOLDING_RANGE + stretch
        near = (point for goal, (_, point) in self._gains.items() if distance(at, goal) <= reach)
        return None if self._group.is_vehicle else next(near, None)

    def _point_gains(self) -> list[tuple[Square, float, VictoryPoint]]:
        """What being at each would gain, if the turn ended with the others where they are."""
        state, own = self._state, {unit.id for unit in self._group.victims}
        others = [(side, primate) for side, primate in _holders(state) if primate.id not in own]
        near = [{side for side, unit in others if _is_at(unit, point)} for point in state.points]
        without = [next_holder(state, *pair) for pair in zip(state.points, near, strict=True)]
        gains = []
        for index, point in enumerate(state.points):
            there = next_holder(state, point, near[index] | {self._side})
            gain = self._standing([*without[:index], there, *without[index + 1 :]])
            # Where presence alone changes nothing, the enemy there must still be driven off.
            is_wanted = without[index] != self._side and self._side not in near[index]
            if point.at:
                gains.append((point.at, max(gain - self._standing(without), is_wanted), point))
        return gains

    def _standing(self, holders: list[str | None]) -> float:
        state, needed = self._state, len(holders) // 2 + 1
        ours = holders.count(self._side)
        theirs = len(holders) - ours - holders.count(None)
        worth = POINT * (ours - theirs) + scores_now(state) * SCORE * (ours - DENIAL * theirs)
        if not points_count(state):
            return worth
        if ours >= needed and (turns := self._turns_to_win(self._side)) is not None:
            worth += DECISIVE if turns <= 0 else MAJORITY
        if (
            theirs >= needed
            and (turns := self._turns_to_win(state.other_side(self._side))) is not None
        ):
            # With two turns or more to go, one of them is its own.
            worth -= (DECISIVE if turns < 2 else MAJORITY) * (theirs - needed + 1)
        return worth

    def _turns_to_win(self, side: str) -> int | None:
        """After this one, if it has a majority as this one ends. None if the limit comes first."""
        state = self._state
        lead = state.lead if state.lead and state.lead.side == side else None
        turns = turns_to_hold(state, lead or Lead(side, state.turns_started)) - 1
        left = turns_left(state)
        return turns if left is None or turns <= left else None
