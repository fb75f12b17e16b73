"""The battlefield that a hex gives. The game sets how dense plains and ruins are; jungle and hills
are ours, between the two."""

from battles.engine import evolve
from battles.grid import Grid
from battles.monkeys.rules.battlefields import battlefield
from battles.monkeys.rules.setting_up import SetTable
from battles.monkeys.rules.state import Battlefield, MonkeysState
from battles.monkeys.rules.terrain import deployment_rows
from rulebooks.catalogue import Rulebook

KINDS: dict[str, Battlefield] = {
    "grassland": "plains",
    "hills": "plains",
    "jungle": "jungle",
    "ruins": "ruins",
}
DENSITIES = {"grassland": 25, "hills": 35, "jungle": 40, "ruins": 50}
"""How much of the table is terrain, in percent."""
PUBLISHED = ("grassland", "ruins")


def first_layout(terrain: str, seed: int, book: Rulebook) -> Grid:
    """It leaves the usual victory points clear whatever the scenario, since the hex keeps it."""
    table = evolve(MonkeysState(), SetTable(map=True).laid_out(MonkeysState(), book))
    grid, points = table.require_map(), [point.at for point in table.points if point.at]
    size, depth = (grid.width, grid.height), len(deployment_rows(grid, "b"))
    return battlefield(KINDS[terrain], seed, size, depth, points, DENSITIES[terrain] / 100)
