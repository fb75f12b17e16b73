"""A useful few of the countless moves that a squad has on a map."""

from collections.abc import Iterator

from battles.grid import Square, distance
from battles.monkeys.rules.actions import last_action
from battles.monkeys.rules.escape import exit_square, may_escape
from battles.monkeys.rules.marching import SQUAD_RADIUS, around, march, marchers, standing_squares
from battles.monkeys.rules.movement import MoveSquad, measure, strays
from battles.monkeys.rules.state import MonkeysState, SquadState
from battles.monkeys.rules.terrain import COVER

MAX_POINTS = 3
COVER_RADIUS = 12


def useful_moves(state: MonkeysState, squad: SquadState) -> Iterator[MoveSquad]:
    """Each takes an action of its own, so that a program that picks among them comes to an end."""
    grid = state.require_map()
    movers = marchers(squad)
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
    nearby = around(grid, start, COVER_RADIUS)
    if (cover := next((at for at in nearby if grid.at(at) == COVER), start)) != start:
        yield cover
    if strays(state, squad):
        yield start
