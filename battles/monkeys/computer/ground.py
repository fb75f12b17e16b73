"""Where a group had best stand: what it could shoot and hold there, and what could shoot it."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from battles.bitmap import Bitmap
from battles.grid import Square, distance
from battles.monkeys.computer.firepower import Firepower, Group, within, worth_of
from battles.monkeys.computer.goals import Goals
from battles.monkeys.rules.marching import NEAR_LEADER, disc, nearest, reach
from battles.monkeys.rules.scenario import HOLDING_RANGE, ahead, turns_left
from battles.monkeys.rules.state import MonkeysState, UnitState
from battles.monkeys.rules.terrain import BLOCKING, COVER, sight

STRETCH = 5
BOLDNESS = 0.5
MAX_ENEMIES = 8
"""The nearest. The rest are left out of the reckoning, which bounds the work in a big battle."""
MAX_SQUARES = 24
"""Of each kind that is tried: in cover, and in the open."""
CAUTION = 0.15
"""The share of the fire that could reach a square that is expected there."""
SMOKE = 0.45
"""How much of the fire that a cloud turns aside counts, for a group that is its whole side."""
DIMMED = 1
PER_DEFENSE = 0.7
"""About the share of casualties that is left by one more defense."""


class Spot(Struct):
    """`fire` is the worth of one attack from it, `danger` that of the enemy's next turn at it, and
    `smoke` that of a cloud over it. `moves` is how many it takes to get there."""

    at: Square
    moves: int
    fire: float
    danger: float
    smoke: float
    goal: float

    @property
    def worth(self) -> float:
        return self.goal - CAUTION * self.danger


class Ground:
    """The table as one group finds it."""

    def __init__(
        self, state: MonkeysState, group: Group, enemies: list[Group], firepower: Firepower
    ) -> None:
        self._grid, self._group = state.require_map(), group
        self._clouds = [cloud for cloud in state.smoke if cloud.obscuring]
        # One that lifts as this turn ends still spoils our aim, but will shelter no one.
        now = state.active, state.round
        self._lasting = [cloud for cloud in self._clouds if (cloud.platoon, cloud.until) != now]
        near = sorted(enemies, key=lambda enemy: distance(group.at, enemy.at))[:MAX_ENEMIES]
        self._duels = [(e, firepower.bands(group, e), firepower.bands(e, group)) for e in near]
        self._regard = _regard_for_danger(state, state.side_of(group.target))
        self._share = group.worth / sum(
            map(worth_of, _standing(state, state.side_of(group.target)))
        )
        self._actions = firepower.book.battle.actions
        self._haze = 1 if group.is_vehicle else PER_DEFENSE**firepower.book.options.smoke_defense
        self.prey = [enemy.at for enemy, ours, _ in self._duels if ours]

    def spots(self, leader: UnitState, goals: Goals, actions: int, taken: int) -> Iterator[Spot]:
        """A sample of those in reach of a move, and the goals that two would reach."""
        grid, bitmap, group = self._grid, self._grid.bitmap, self._group
        clear = bitmap.everywhere & ~bitmap.of(BLOCKING) & ~taken
        for held in (unit.at for unit in group.victims if unit.at and not unit.can_act):
            clear &= disc(bitmap, held, NEAR_LEADER - 2)
        one = reach(grid, leader, group.speed) & clear
        two = reach(grid, leader, 2 * group.speed) & clear if actions > 1 else 0
        cover = 0 if group.is_vehicle else bitmap.of(COVER)
        deep = cover & cover << 1 & cover >> 1 & cover << bitmap.stride & cover >> bitmap.stride
        tried: dict[Square, int] = {}
        stretching: dict[Square, int] = {}
        for moves, squares in ((1, one), (2, two & ~one)):
            for goal in goals.squares if squares else ():
                beside = disc(bitmap, goal, HOLDING_RANGE) & squares
                tried[nearest(grid, leader, beside & cover or beside or squares, goal)] = moves
                # From cover nearby, one runner can hold a point for the whole squad.
                shelter = beside and disc(bitmap, goal, HOLDING_RANGE + STRETCH) & squares & deep
                if shelter and sum(unit.can_act for unit in group.victims) > 2:
                    stretching[nearest(grid, leader, shelter, goal)] = moves
        for squares in (one & deep & _lattice(bitmap, 3), one & _lattice(bitmap, 6)):
            sample = list(bitmap.squares(squares))
            tried |= dict.fromkeys(sample[:: 1 + len(sample) // (MAX_SQUARES + 1)], 1)
        tried.pop(leader.at or group.at, None)
        yield from (self.spot(at, moves, goals.worth_of(at)) for at, moves in tried.items())
        for at, moves in stretching.items():
            yield self.spot(at, moves, goals.worth_of(at, STRETCH))

    def spot(self, at: Square, moves: int, goal: float) -> Spot:
        grid, is_afoot = self._grid, not self._group.is_vehicle
        fire = dimmed = danger = sheltered = 0.0
        is_in_smoke = is_afoot and any(cloud.touches(at, at) for cloud in self._lasting)
        is_in_cover = is_in_smoke or (is_afoot and grid.at(at) == COVER)
        for enemy, ours, theirs in self._duels:
            away = distance(at, enemy.at)
            between = [cloud for cloud in self._clouds if cloud.touches(at, enemy.at)]
            open_to_us, open_to_them = within(ours, away, False), within(theirs, away, False)
            # The enemy fires with every action from where it is, or else moves up first.
            attacks, squares = self._actions - 1.2, away - enemy.speed
            is_covered = is_in_cover
            if open_to_us or open_to_them:
                view = sight(grid, at, enemy.at)
                if not view.blocked:
                    fire = max(fire, within(ours, away, view.cover or bool(between)))
                    dimmed = max(dimmed, within(ours, away, True))
                    if open_to_them:
                        attacks, squares = self._actions, away
                        is_screened = any(cloud in self._lasting for cloud in between)
                        is_covered = is_in_cover or is_screened or sight(grid, enemy.at, at).cover
            danger += max(0, attacks) * within(theirs, squares, is_covered)
            sheltered += max(0, attacks) * within(theirs, squares, True)
        danger, sheltered = danger * (self._haze if is_in_smoke else 1), sheltered * self._haze
        most = 2 * self._group.worth
        danger, sheltered = (self._regard * min(each, most) for each in (danger, sheltered))
        # The enemy can turn on other squads, and the cloud covers the enemy from this one too.
        smoke = SMOKE * self._share * (danger - sheltered) - DIMMED * (fire - dimmed)
        return Spot(at, moves, fire, danger, smoke, goal)


def _standing(state: MonkeysState, side: str) -> Iterator[UnitState]:
    return (u for p in state.platoons if p.side == side for u in p.units if u.is_standing)


def _regard_for_danger(state: MonkeysState, side: str) -> float:
    """None once the enemy has had its last turn, and less for a side that must catch up."""
    left = turns_left(state)
    if left is None or left > 3 * len(state.platoons):
        return 1
    return 0 if left <= 0 else 1 if ahead(state) == side else BOLDNESS


@lru_cache(maxsize=64)
def _lattice(bitmap: Bitmap, gap: int) -> int:
    """Every so many squares, both ways."""
    row = sum(1 << x for x in range(gap // 2, bitmap.stride - 1, gap))
    rows = range(gap // 2, bitmap.everywhere.bit_length() // bitmap.stride + 1, gap)
    return sum(row << y * bitmap.stride for y in rows)
