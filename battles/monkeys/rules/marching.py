"""Where a squad can get to on a map, and how it forms up there."""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import islice
from math import dist
from operator import or_

from battles.bitmap import Bitmap
from battles.grid import Grid, Square, distance
from battles.monkeys.rules.state import MonkeysState, PrimateState, SquadState, UnitState
from battles.monkeys.rules.terrain import BLOCKING, COVER, step_costs

NEAR_LEADER = 6
SQUAD_RADIUS = 3
MAX_PACE = 48
"""In squares an action. It bounds the search, whatever Speed a rulebook gives."""


def leader_first(primates: list[PrimateState]) -> list[PrimateState]:
    return sorted(primates, key=lambda primate: primate.role not in ("sergeant", "co"))


def on_foot(squad: SquadState) -> list[UnitState]:
    """Its primates that can walk, the leader first."""
    return [p for p in leader_first(squad.primates) if p.can_act and not p.aboard]


def marchers(squad: SquadState) -> list[UnitState]:
    return [*on_foot(squad), *(vehicle for vehicle in squad.vehicles if vehicle.can_act)]


def held_back(squad: SquadState) -> list[PrimateState]:
    """Those on foot that are pinned or stunned, whom the rest may not leave behind (T7)."""
    return [p for p in squad.standing if not p.can_act and not p.aboard and p.at]


def leash(grid: Grid, squad: SquadState) -> int:
    """The squares that keep the squad together with those that can't move, as bits."""
    bitmap, walkers, held = grid.bitmap, on_foot(squad), held_back(squad)
    leader = leader_first(squad.standing)[:1]
    squares = bitmap.everywhere
    for primate in leader if leader and leader[0] in held else held:
        if walkers and primate.at and walkers[0].at:
            slack = max(NEAR_LEADER, distance(primate.at, walkers[0].at))
            squares &= disc(bitmap, primate.at, slack)
    return squares


def disc(bitmap: Bitmap, center: Square, radius: int) -> int:
    """The squares within that distance, whatever the terrain, as bits."""
    flood = bitmap.flood(bitmap.bit(center), dict.fromkeys(bitmap.layers, 1))
    return reduce(or_, islice(flood, radius + 1))


def march(
    grid: Grid,
    movers: Sequence[UnitState],
    goal: Square,
    others: set[Square],
    actions: int = 1,
    within: int = -1,
) -> dict[str, Square]:
    """The first heads for the goal, and the rest gather round it, in cover where there is any.

    It slows down until they can all keep up. Those that would stay where they are are left out.
    They end `within` those squares, as bits.
    """
    leader, *followers = movers
    bitmap, slowest = grid.bitmap, min(unit.speed for unit in movers)
    clear = bitmap.everywhere & within & ~bitmap.of(BLOCKING) & ~bitmap.bits(others)
    reaches = [reach(grid, unit, unit.speed, actions) & clear for unit in followers]
    waiting = bitmap.bits(unit.at for unit in followers if unit.at)
    for pace in (slowest, 2 * slowest // 3, slowest // 3):
        center = nearest(grid, leader, reach(grid, leader, pace, actions) & clear & ~waiting, goal)
        to, taken = {leader.id: center}, waiting | bitmap.bit(center)
        near = around(grid, center, SQUAD_RADIUS) if followers else ()
        places = sorted(near, key=lambda at: (grid.at(at) != COVER, (sum(at) - sum(center)) % 2))
        for unit, reached in zip(followers, reaches, strict=True):
            taken &= ~bitmap.bit(unit.at or center)
            free = reached & ~taken
            place = next((at for at in places if free & bitmap.bit(at)), None)
            to[unit.id] = place or nearest(grid, unit, free, center)
            taken |= bitmap.bit(to[unit.id])
        if all(distance(at, center) <= NEAR_LEADER for at in to.values()):
            break
    return {unit.id: to[unit.id] for unit in movers if to[unit.id] != unit.at}


def reach(grid: Grid, unit: UnitState, pace: int, actions: int = 1) -> int:
    """The squares that it can move to at that Speed, as bits."""
    flood = grid.bitmap.flood(grid.bitmap.bit(unit.at or (0, 0)), step_costs(unit))
    return reduce(or_, islice(flood, actions * min(pace, MAX_PACE) + 1), 0)


def nearest(grid: Grid, unit: UnitState, squares: int, goal: Square) -> Square:
    """The one of these that leaves it the shortest way to the goal, or else where it stands."""
    bitmap, start = grid.bitmap, unit.at or goal
    flood = islice(bitmap.flood(bitmap.bit(goal), step_costs(unit)), 2 * (grid.width + grid.height))
    best = next((found for reached in flood if (found := reached & squares)), 0)
    return min(bitmap.squares(best), key=lambda at: dist(at, goal) + dist(at, start), default=start)


def standing_squares(state: MonkeysState, but: Iterable[UnitState]) -> set[Square]:
    ids = {unit.id for unit in but}
    on_board = (unit for unit in state.units if unit.is_standing and not unit.aboard)
    return {unit.at for unit in on_board if unit.at and unit.id not in ids}


def around(grid: Grid, center: Square, radius: int) -> Iterator[Square]:
    return islice(grid.nearest_first(center), (2 * radius + 1) ** 2)
