"""A useful few of the countless moves that a squad has on a map."""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import islice
from math import dist
from operator import or_

from battles.grid import Grid, Square, distance
from battles.monkeys.rules.actions import last_action
from battles.monkeys.rules.escape import exit_square, may_escape
from battles.monkeys.rules.movement import NEAR_LEADER, MoveSquad, leader_first, measure, strays
from battles.monkeys.rules.state import MonkeysState, SquadState, UnitState
from battles.monkeys.rules.terrain import BLOCKING, COVER, step_costs

MAX_POINTS = 3
MAX_PACE = 48
"""In squares. It bounds the search, whatever Speed a rulebook gives."""
COVER_RADIUS = 12
SQUAD_RADIUS = 3


def useful_moves(state: MonkeysState, squad: SquadState) -> Iterator[MoveSquad]:
    """Each takes an action of its own, so that a program that picks among them comes to an end."""
    grid = state.require_map()
    movers = [*on_foot(squad), *(vehicle for vehicle in squad.vehicles if vehicle.can_act)]
    if not movers or (start := movers[0].at) is None:
        return
    others, found = standing_squares(state, but=movers), []
    for goal in dict.fromkeys(_goals(state, squad, start)):
        to = march(grid, movers, goal, others)
        if to and to not in found and not is_free(state, squad, to):
            found.append(to)
            yield MoveSquad(squad=squad.id, to=to)


def is_free(state: MonkeysState, squad: SquadState, to: dict[str, Square]) -> bool:
    """Whether the move would share the squad's last action."""
    return bool(last_action(squad, "move")) and measure(state, squad, to)[0]


def on_foot(squad: SquadState) -> list[UnitState]:
    """Its primates that can walk, the leader first."""
    return [p for p in leader_first(squad.primates) if p.can_act and not p.aboard]


def _goals(state: MonkeysState, squad: SquadState, start: Square) -> Iterator[Square]:
    """The nearest victory points, the way off the board, the enemy, away from it, and cover."""
    grid, side = state.require_map(), state.side_of(squad)

    def away(square: Square) -> int:
        return distance(start, square)

    def on_board(x: int, y: int) -> Square:
        return min(max(x, 0), grid.width - 1), min(max(y, 0), grid.height - 1)

    points = sorted((point.at for point in state.points if point.at), key=away)
    yield from (point for point in points[:MAX_POINTS] if point != start)
    if may_escape(state, squad):
        yield exit_square(grid, side, start)
    enemies = (u for p in state.platoons if p.side != side for u in p.units if u.is_standing)
    if enemy := min((at for u in enemies if (at := state.position(u))), key=away, default=None):
        if away(enemy) > SQUAD_RADIUS:
            yield enemy
        yield on_board(2 * start[0] - enemy[0], 2 * start[1] - enemy[1])
    nearby = _around(grid, start, COVER_RADIUS)
    if (cover := next((at for at in nearby if grid.at(at) == COVER), start)) != start:
        yield cover
    if strays(state, squad):
        yield start


def march(
    grid: Grid, movers: Sequence[UnitState], goal: Square, others: set[Square]
) -> dict[str, Square]:
    """The first heads for the goal, and the rest gather round it, in cover where there is any.

    It slows down until they can all keep up. Those that would stay where they are are left out.
    """
    leader, *followers = movers
    bitmap, slowest = grid.bitmap, min(unit.speed for unit in movers)
    clear = bitmap.everywhere & ~bitmap.of(BLOCKING) & ~bitmap.bits(others)
    reaches = [reach(grid, unit, unit.speed) & clear for unit in followers]
    waiting = bitmap.bits(unit.at for unit in followers if unit.at)
    for pace in (slowest, 2 * slowest // 3, slowest // 3):
        center = nearest(grid, leader, reach(grid, leader, pace) & clear & ~waiting, goal)
        to, taken = {leader.id: center}, waiting | bitmap.bit(center)
        near = _around(grid, center, SQUAD_RADIUS) if followers else ()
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


def reach(grid: Grid, unit: UnitState, pace: int) -> int:
    """The squares that it can move to for that much Speed, as bits."""
    flood = grid.bitmap.flood(grid.bitmap.bit(unit.at or (0, 0)), step_costs(unit))
    return reduce(or_, islice(flood, min(pace, MAX_PACE) + 1), 0)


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


def _around(grid: Grid, center: Square, radius: int) -> Iterator[Square]:
    return islice(grid.nearest_first(center), (2 * radius + 1) ** 2)
