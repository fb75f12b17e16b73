"""A hex map that is varied and fair: its two halves are alike, all its land is joined, and no part
of it pays much more than another."""

from collections.abc import Callable
from statistics import mean

from msgspec import Struct

from battles.monkeys.rules.state import Scenario
from campaigns.rules.hexes import At, neighbors
from campaigns.rules.house import IMPASSABLE, Terrain

SHARES: dict[Terrain, float] = {"water": 0.1, "ruins": 0.16, "hills": 0.16, "jungle": 0.26}
"""The rest is grassland."""
INCOMES: dict[Terrain, int] = {"grassland": 5, "jungle": 4, "hills": 6, "ruins": 8, "water": 0}
HEXES_TRIED = 800
"""The fairest of several maps is kept: of 21 at the usual size."""
Chance = Callable[[], float]


class Land(Struct):
    terrain: Terrain = "grassland"
    scenario: Scenario = "battle"
    income: int = INCOMES["grassland"]


def new_map(width: int, height: int, chance: Chance, features: bool = True) -> dict[At, Land]:
    """Without `features` only the terrain varies: no water, no ambush, and all pay alike."""
    tries = 1 + features * HEXES_TRIED // (width * height + 4)
    return min((_scattered(width, height, chance, features) for _ in range(tries)), key=unevenness)


def twin(at: At, width: int, height: int) -> At:
    """Its counterpart in the other half, which is turned about or mirrored, as the rows allow."""
    return (at[0] if height % 2 else width - 1 - at[0]), height - 1 - at[1]


def unevenness(lands: dict[At, Land]) -> float:
    """How much more the richest neighborhood pays than the poorest, for each hex of its land."""
    dry = {at: land.income for at, land in lands.items() if land.terrain != IMPASSABLE}
    around = [mean(dry[near] for near in (at, *neighbors(at)) if near in dry) for at in dry]
    return max(around, default=0) - min(around, default=0)


def is_joined(hexes: set[At]) -> bool:
    reached = edge = set(sorted(hexes)[:1])
    while edge := {near for at in edge for near in neighbors(at)} & hexes - reached:
        reached = reached | edge
    return bool(hexes) and reached == hexes


def _scattered(width: int, height: int, chance: Chance, features: bool) -> dict[At, Land]:
    lands = {(x, y): Land() for y in range(height) for x in range(width)}
    free = [at for at in lands if at <= twin(at, width, height)]
    half, dry = len(free), set(lands)
    for terrain, share in SHARES.items():
        beside = set[At]()
        for number in range(round(share * half) if features or terrain != IMPASSABLE else 0):
            # Ruins pay best, and so stand apart. The rest gathers into forests, ridges and lakes.
            pull = -1 if terrain == "ruins" else 0.25
            at = max(free, key=lambda at: chance() + pull * (at in beside))
            pair = {at, twin(at, width, height)}
            if terrain == IMPASSABLE and not is_joined(dry - pair):
                continue
            free.remove(at)
            beside.update(*map(neighbors, pair))
            dry -= pair if terrain == IMPASSABLE else set()
            is_ambush = terrain == "jungle" and number % 4 == 3
            land = Land(terrain, "ambush" if is_ambush else "battle", INCOMES[terrain])
            lands |= dict.fromkeys(pair, land if features else Land(terrain))
    return lands
