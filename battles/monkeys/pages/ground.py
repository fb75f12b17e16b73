"""What the map's pieces stand on: earth, the deployment zones and terrain."""

from collections.abc import Callable

from msgspec import Struct

from battles.drawing import chipped, outline, rounded, scalloped
from battles.grid import Grid
from battles.live.parts import Part
from battles.monkeys.rules.state import MonkeysState
from battles.monkeys.rules.terrain import BLOCKING, COVER, ROUGH, deployment_rows

MAX_RUNS = 2500
"""A terrain in more runs of squares than this is drawn square, which costs a tenth as much."""


class Ground(Struct):
    grid: Grid
    is_deploying: bool

    @property
    def jungle(self) -> str:
        return self._drawn(scalloped, COVER)

    @property
    def ruins(self) -> str:
        return self._drawn(chipped, BLOCKING)

    @property
    def water(self) -> str:
        return self._drawn(rounded, ROUGH)

    @property
    def zones(self) -> list[tuple[str, range]]:
        return [(side, deployment_rows(self.grid, side)) for side in "ab"]

    def _drawn(self, shape: Callable[[Grid, str], str], letter: str) -> str:
        plain = outline(self.grid, letter)
        return plain if plain.count("M") > MAX_RUNS else shape(self.grid, letter)


def ground_part(state: MonkeysState) -> Part:
    model = Ground(state.require_map(), state.is_deploying)
    return Part("ground", "monkeys/parts/ground.html", model, "svg")
