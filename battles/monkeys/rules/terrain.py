"""What the map's terrain does to sight and to movement (T6), and painting it."""

from collections.abc import Callable, Iterable
from typing import ClassVar, Literal, get_args

from msgspec import Struct

from battles.engine import Command, Event, Status, Table
from battles.grid import OPEN, Grid, Square, Squares, cheapest_way, distance, line_meets
from battles.monkeys.rules.battlefields import BLOCKING as BLOCKING
from battles.monkeys.rules.battlefields import COVER as COVER
from battles.monkeys.rules.battlefields import ROUGH as ROUGH
from battles.monkeys.rules.battlefields import battlefield
from battles.monkeys.rules.events.field import BattlefieldMade, Painted
from battles.monkeys.rules.state import Battlefield, MonkeysState, UnitState, VehicleState
from rulebooks.catalogue import Range, Rulebook

Terrain = Literal["open", "cover", "blocking", "rough"]
LETTERS: dict[Terrain, str] = {"open": OPEN, "cover": COVER, "blocking": BLOCKING, "rough": ROUGH}
DEPLOYMENT_DEPTH = 12
SEED_DICE = 10
SCATTERED_PIECES = (ROUGH, ROUGH, COVER, COVER, COVER, COVER, BLOCKING, BLOCKING, BLOCKING)


class Sight(Struct):
    blocked: bool
    cover: bool


def sight(grid: Grid, shooter: Square, target: Square) -> Sight:
    """Cover that the shooter stands in or next to is its own, and not its target's."""
    bitmap = grid.bitmap
    hard = bitmap.layers.get(BLOCKING, 0)
    sheltering = hard | bitmap.layers.get(COVER, 0)
    cover = grid.at(target) == COVER or line_meets(bitmap, sheltering, shooter, target, beyond=1)
    return Sight(line_meets(bitmap, hard, shooter, target), cover)


def in_range(band: Range | None, a: Square, b: Square, book: Rulebook) -> bool:
    reach = reach_of(band, book)
    return reach is None or distance(a, b) <= reach


def reach_of(band: Range | None, book: Rulebook) -> int | None:
    return None if band in (None, "extreme") else int(getattr(book.ranges, str(band)))


def way(grid: Grid, unit: UnitState, start: Square, goal: Square) -> int | None:
    """The squares of Speed that a move takes."""
    if "flying" in unit.traits:
        return distance(start, goal)
    return cheapest_way(grid, start, goal, step_costs(unit).__getitem__)


def step_costs(unit: UnitState) -> dict[str, int | None]:
    """By terrain. A primate climbs what a vehicle can't cross."""
    if "flying" in unit.traits:
        return dict.fromkeys(LETTERS.values(), 1)
    climbing = None if isinstance(unit, VehicleState) else 1 if "arboreal" in unit.traits else 2
    return {OPEN: 1, COVER: 1, ROUGH: 1 if "rugged" in unit.traits else 2, BLOCKING: climbing}


def deployment_rows(grid: Grid, side: str) -> range:
    """The first side's are at the bottom."""
    depth = min(DEPLOYMENT_DEPTH, grid.height // 2)
    return range(grid.height - depth, grid.height) if side == "a" else range(depth)


def outside_their_zone(state: MonkeysState, units: Iterable[UnitState]) -> list[str]:
    """By name."""
    if (grid := state.map) is None:
        return []
    placed = ((unit, unit.at[1]) for unit in units if unit.at and not unit.aboard)
    return [u.name for u, row in placed if row not in deployment_rows(grid, state.side_of(u))]


class MapCommand(Command):
    given_while: ClassVar[tuple[Status, ...]] = ("lobby", "playing")
    anyone_undoes: ClassVar[bool] = True


class Paint(MapCommand, tag="paint", kw_only=True):
    """`squares` are `[x, y]`, from `[0, 0]` at the top left."""

    terrain: Terrain
    squares: Squares

    def decide(self, state: MonkeysState, table: Table) -> list[Event]:
        grid = state.require_map()
        squares = {grid.require(square, f"/squares/{i}") for i, square in enumerate(self.squares)}
        return [Painted(LETTERS[self.terrain], sorted(squares))]


class ScatterTerrain(MapCommand, tag="scatter_terrain"):
    """Adds terrain at random between the deployment zones, the same for both sides.

    With a `battlefield`, or on a rulebook with that option, it makes a whole new one instead.
    """

    battlefield: Battlefield | None = None

    def decide(self, state: MonkeysState, table: Table) -> list[Event]:
        if self.battlefield or table.book.options.battlefields:
            return [new_battlefield(state, self.battlefield, table.roll)]
        grid, pieces = state.require_map(), dict[str, set[Square]]()
        top = len(deployment_rows(grid, "b"))

        def somewhere(span: int) -> int:
            return (6 * table.roll() + table.roll() - 7) * span // 36

        for letter in SCATTERED_PIECES:
            left, upper = somewhere(grid.width), top + somewhere(grid.height // 2 - top)
            width, height = table.roll() + 1, (table.roll() + 1) // 2 + 2 * (letter == ROUGH)
            for x in range(left, min(left + width, grid.width)):
                for y in range(upper, min(upper + height, grid.height // 2)):
                    opposite = grid.width - 1 - x, grid.height - 1 - y
                    pieces.setdefault(letter, set()).update([(x, y), opposite])
        return [Painted(letter, sorted(squares)) for letter, squares in pieces.items()]


def new_battlefield(
    state: MonkeysState, kind: Battlefield | None, die: Callable[[], int]
) -> BattlefieldMade:
    """Without a `kind`, a die picks one."""
    grid, kinds = state.require_map(), get_args(Battlefield)
    chosen: Battlefield = kind or kinds[die() % len(kinds)]
    seed = int("".join(str(die()) for _ in range(SEED_DICE)))
    depth, points = len(deployment_rows(grid, "b")), [p.at for p in state.points if p.at]
    made = battlefield(chosen, seed, (grid.width, grid.height), depth, points)
    return BattlefieldMade(chosen, made)
