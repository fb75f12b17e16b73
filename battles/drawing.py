"""SVG paths around a grid's squares. Each holds the middle of its own squares, and of no other."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from math import hypot
from typing import NamedTuple

from battles.grid import Grid

WIDEST_BEND = 1.2
CHIPS = (0.08, 0.3, 0.08, 0.18, 0.12)
BULGES = (0.52, 0.7, 0.56, 0.62, 0.54)
"""An arc's radius as a share of its chord. At one half, it is a half circle."""


class Edge(NamedTuple):
    """It starts at a corner of a square, and has the shape on its right."""

    x: int
    y: int
    dx: int
    dy: int
    length: int = 1

    def at(self, along: float) -> tuple[float, float]:
        return self.x + self.dx * along, self.y + self.dy * along

    def pick(self, choices: Sequence[float]) -> float:
        """It looks like chance, but painting one square leaves the rest as they were."""
        return choices[(self.x * self.x + 3 * self.y + self.x * self.y // 3) % len(choices)]


def outline(grid: Grid, letter: str) -> str:
    """An SVG path that fills every square with this letter."""
    return "".join(
        f"M{run.start()} {y}h{len(run[0])}v1h-{len(run[0])}z"
        for y, row in enumerate(grid.rows)
        for run in re.finditer(f"{re.escape(letter)}+", row)
    )


def rounded(grid: Grid, letter: str) -> str:
    """Like a shore."""
    path = []
    for loop in _loops(grid, letter):
        for i, (before, after) in enumerate(_corners(loop)):
            start = before.at(before.length - min(before.length / 2, WIDEST_BEND))
            end = after.at(min(after.length / 2, WIDEST_BEND))
            path.append(_step("L" if i else "M", *start) + _step("Q", after.x, after.y, *end))
        path.append("z")
    return "".join(path)


def chipped(grid: Grid, letter: str) -> str:
    """Like an old wall."""
    path = []
    for loop in _loops(grid, letter):
        for i, (before, after) in enumerate(_corners(loop)):
            start = before.at(before.length - after.pick(CHIPS))
            path.append(_step("L" if i else "M", *start, *after.at(before.pick(CHIPS))))
        path.append("z")
    return "".join(path)


def scalloped(grid: Grid, letter: str) -> str:
    """Like treetops: an arc from the middle of each edge to the middle of the next."""
    path = []
    for loop in _loops(grid, letter):
        path.append(_step("M", *loop[-1].at(0.5)))
        for before, after in _pairs(loop):
            dx, dy = (before.dx + after.dx) / 2, (before.dy + after.dy) / 2
            is_straight = before.dx == after.dx
            radius = round(hypot(dx, dy) * after.pick(BULGES) + 0.1 * is_straight, 1)
            path.append(_step("a", radius, radius, 0, 0, 1, dx, dy))
        path.append("z")
    return "".join(path)


def _loops(grid: Grid, letter: str) -> Iterator[list[Edge]]:
    """Clockwise around each shape and the other way around each hole, a square at a time."""
    edges = dict.fromkeys(_edges(grid, letter))
    for first in list(edges):
        loop, edge = list[Edge](), first
        while edge in edges:
            del edges[edge]
            loop.append(edge)
            x, y, dx, dy = edge.x + edge.dx, edge.y + edge.dy, edge.dx, edge.dy
            # Right comes first, which keeps apart two squares that meet only at a corner.
            turns = Edge(x, y, -dy, dx), Edge(x, y, dx, dy), Edge(x, y, dy, -dx)
            edge = next(turn for turn in turns if turn in edges or turn == first)
        if loop:
            yield loop


def _edges(grid: Grid, letter: str) -> Iterator[Edge]:
    squares = [(x, y) for y, row in enumerate(grid.rows) for x, c in enumerate(row) if c == letter]
    inside = set(squares)
    for x, y in squares:
        if (x, y - 1) not in inside:
            yield Edge(x, y, 1, 0)
        if (x + 1, y) not in inside:
            yield Edge(x + 1, y, 0, 1)
        if (x, y + 1) not in inside:
            yield Edge(x + 1, y + 1, -1, 0)
        if (x - 1, y) not in inside:
            yield Edge(x, y + 1, 0, -1)


def _corners(loop: list[Edge]) -> Iterator[tuple[Edge, Edge]]:
    """The two straight sides that meet at each."""
    runs = (list(run) for _, run in groupby(loop, lambda edge: (edge.dx, edge.dy)))
    return _pairs([run[0]._replace(length=len(run)) for run in runs])


def _pairs(loop: list[Edge]) -> Iterator[tuple[Edge, Edge]]:
    return zip([loop[-1], *loop], loop, strict=False)


def _step(command: str, *numbers: float) -> str:
    return command + " ".join(f"{number:g}" for number in numbers)
