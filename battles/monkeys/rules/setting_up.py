"""The scenario, the map, and where troops first stand on it."""

from collections.abc import Iterator
from functools import partial
from itertools import chain, repeat
from math import ceil
from typing import Annotated, ClassVar

from msgspec import Meta

from battles.engine import Command, Event, Table, evolve
from battles.grid import MOST_SQUARES_A_SIDE, Grid, Square, nearness
from battles.monkeys.rules.events.field import Placed, TableSet
from battles.monkeys.rules.events.flow import Readied
from battles.monkeys.rules.muster import Injuries, deploy
from battles.monkeys.rules.state import MonkeysState, Scenario, VictoryPoint
from battles.monkeys.rules.terrain import BLOCKING, deployment_rows, outside_their_zone
from core.errors import Refusal
from core.words import listed
from roster.rules.troop import LEADERS, Troop
from rulebooks.catalogue import Rulebook

PointCount = Annotated[int, Meta(ge=1, le=9)]
USUAL_POINTS = 3
FEWEST_SQUARES_A_SIDE = 12
SQUAD_FRONTAGE = 7


class SetTable(Command, tag="set_table"):
    """Before the first turn. What is left out stays as it is."""

    scenario: Scenario | None = None
    points: PointCount | None = None
    map: bool | None = None
    strict: bool | None = None

    anyone_undoes: ClassVar[bool] = True

    def decide(self, state: MonkeysState, table: Table) -> list[Event]:
        return self.laid_out(state, table.book)

    def laid_out(self, state: MonkeysState, book: Rulebook) -> list[Event]:
        if not state.is_deploying:
            raise Refusal("already-started", "The table is set before the first turn.")
        if state.computers and False in (self.map, self.strict):
            raise Refusal("computer-needs-map", "The computer plays only strict battles on a map.")
        grid = state.map if self.map is not False else None
        if self.map and grid is None:
            grid = _blank_map(book)
        scenario = self.scenario or state.scenario
        count = (self.points or len(state.points) or USUAL_POINTS) * (scenario == "battle")
        is_same = len(state.points) == count and grid is state.map
        if grid is not state.map and state.smoke:
            raise Refusal("smoke-stands", "Lift the smoke before you add or remove the map.")
        points = state.points if is_same else _points(count, grid)
        strict = None if self.strict == state.strict else self.strict
        if strict and grid is state.map and (outside := outside_their_zone(state, state.units)):
            message = f"Outside the deployment zone: {listed(outside)}. Put that right first."
            raise Refusal("strict", message, rule="T6")
        table_set = TableSet(scenario, points, grid, strict)
        if grid is state.map:
            return [table_set]
        return [table_set, *line_up(evolve(state, [table_set]), *state.seats)]


class Ready(Command, tag="ready"):
    """Lets a computer that goes first begin, in a battle that was made to wait."""

    def decide(self, state: MonkeysState, table: Table) -> list[Event]:
        if state.ready:
            raise Refusal("already-started", "No one is waiting for that.")
        return [Readied()]


def deployment(
    state: MonkeysState, side: str, troop: Troop, book: Rulebook, injuries: Injuries | None = None
) -> list[Event]:
    deployed = deploy(state, side, troop, book, injuries)
    return [deployed, *line_up(evolve(state, [deployed]), side)]


def line_up(state: MonkeysState, *sides: str) -> Iterator[Placed]:
    """On a map, spreads each side's squads across its deployment zone."""
    if (grid := state.map) is None:
        return
    for side in sides:
        squads = [squad for squad in state.squads if state.side_of(squad) == side]
        if sum(len(squad.units) for squad in squads) > grid.width * grid.height // 8:
            raise Refusal("map-too-small", f"{state.seats[side]} is too big for the map.")
        to, rows = dict[str, Square](), deployment_rows(grid, side)
        for squad, center in zip(squads, _centers(grid, rows, len(squads)), strict=False):
            free = free_squares(grid, center, set(to.values()), rows)
            leaders = {p.id for p in squad.primates if p.role in LEADERS}
            for unit in sorted(squad.units, key=lambda unit: unit.id not in leaders):
                to[unit.id] = next(free)
        if to:
            yield Placed(to)


def free_squares(grid: Grid, center: Square, taken: set[Square], rows: range) -> Iterator[Square]:
    """The nearest first. It leaves gaps and keeps to `rows` for as long as there is room."""

    def is_free(square: Square) -> bool:
        return square not in taken and grid.at(square) != BLOCKING

    def free(roomy: bool) -> Iterator[Square]:
        for x, y in grid.nearest_first(center):
            if (
                (x, y) not in taken
                and ((x + y) % 2 == 0 and y in rows) == roomy
                and is_free((x, y))
            ):
                yield x, y

    if len(rows) == grid.height:
        return chain(free(True), free(False), repeat(center))
    # Rings would go over the whole board to find that a few rows are full.
    spaced = filter(is_free, ((x, y) for y in rows for x in range(y % 2, grid.width, 2)))
    return chain(sorted(spaced, key=partial(nearness, center)), free(False), repeat(center))


def _centers(grid: Grid, rows: range, count: int) -> Iterator[Square]:
    ranks = max(1, ceil(count / max(1, grid.width // SQUAD_FRONTAGE)))
    abreast = ceil(count / ranks)
    for index in range(count):
        place, rank = divmod(index, ranks)
        yield (
            (2 * place + 1) * grid.width // (2 * abreast),
            rows[(2 * rank + 1) * len(rows) // (2 * ranks)],
        )


def _blank_map(book: Rulebook) -> Grid:
    fewest, most = FEWEST_SQUARES_A_SIDE, MOST_SQUARES_A_SIDE
    if not all(fewest <= side <= most for side in book.battle.board):
        message = f"A map needs a rulebook whose board has {fewest} to {most} squares a side."
        raise Refusal("no-map", message)
    return Grid.blank(*book.battle.board)


def _points(count: int, grid: Grid | None) -> list[VictoryPoint]:
    return [
        VictoryPoint(
            f"v{number}",
            f"Point {number}",
            ((2 * number - 1) * grid.width // (2 * count), grid.height // 2) if grid else None,
        )
        for number in range(1, count + 1)
    ]
