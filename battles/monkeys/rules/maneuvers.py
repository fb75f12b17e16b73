"""A useful few of the countless moves that a squad has on a map."""

from collections.abc import Iterator
from itertools import islice

from battles.grid import Grid, Square, distance, toward
from battles.monkeys.rules.actions import last_action
from battles.monkeys.rules.escape import exit_row, may_escape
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
    movers: list[UnitState] = [*leader_first(squad.primates), *squad.vehicles]
    movers = [unit for unit in movers if unit.can_act and not unit.aboard]
    if not movers or (start := movers[0].at) is None:
        return
    on_board = (unit for unit in state.units if unit.is_standing and not unit.aboard)
    ids = {unit.id for unit in movers}
    others = {unit.at for unit in on_board if unit.at and unit.id not in ids}
    found = []
    for goal in dict.fromkeys(_goals(state, squad, start)):
        to = _march(grid, movers, goal, others)
        is_free = to and last_action(squad, "move") and measure(state, squad, to)[0]
        if to and to not in found and not is_free:
            found.append(to)
            yield MoveSquad(squad=squad.id, to=to)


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
        yield on_board(start[0], exit_row(grid, side))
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


def _march(
    grid: Grid, movers: list[UnitState], goal: Square, others: set[Square]
) -> dict[str, Square]:
    """The leader heads for the goal, and the rest gather round it, in cover where there is any.

    It slows down until they can all keep up. Those that would stay where they are are left out.
    """
    leader, *followers = movers
    slowest = min(unit.speed for unit in movers)
    for pace in (slowest, 2 * slowest // 3, slowest // 3):
        held = {unit.at for unit in followers if unit.at}
        to = {leader.id: (center := _step(grid, leader, goal, pace, others | held))}
        places = [at for at in _around(grid, center, SQUAD_RADIUS) if grid.at(at) != BLOCKING]
        places.sort(key=lambda at: (grid.at(at) != COVER, (at[0] + at[1] - sum(center)) % 2))
        for unit in followers:
            held.discard(unit.at or center)
            taken = others | held | set(to.values())
            place = next((at for at in places if at not in taken), center)
            to[unit.id] = _step(grid, unit, place, unit.speed, taken)
        if all(distance(at, center) <= NEAR_LEADER for at in to.values()):
            break
    return {unit.id: to[unit.id] for unit in movers if to[unit.id] != unit.at}


def _step(grid: Grid, unit: UnitState, goal: Square, pace: int, taken: set[Square]) -> Square:
    start = unit.at or goal
    passed = toward(grid, start, goal, step_costs(unit).__getitem__, min(pace, MAX_PACE))
    return next((at for at in passed if at not in taken and grid.at(at) != BLOCKING), start)


def _around(grid: Grid, center: Square, radius: int) -> Iterator[Square]:
    return islice(grid.nearest_first(center), (2 * radius + 1) ** 2)
