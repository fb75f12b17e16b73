"""Geometry on a grid of squares, for both games. `(0, 0)` is the top left square."""

from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from itertools import count
from typing import Annotated

from msgspec import Meta, Struct

from core.errors import Malformed

MOST_SQUARES_A_SIDE = 150
"""The greatest width or height of a board."""
OPEN = "."

Coordinate = Annotated[int, Meta(ge=0, le=MOST_SQUARES_A_SIDE)]
Square = tuple[Coordinate, Coordinate]
Squares = Annotated[list[Square], Meta(min_length=1, max_length=5000)]

STRAIGHT = ((1, 0), (0, 1), (-1, 0), (0, -1))
DIAGONAL = ((1, 1), (1, -1), (-1, 1), (-1, -1))


class Grid(Struct):
    """`rows[y][x]` is a letter for what is on that square, or "." for nothing."""

    rows: list[str]

    @classmethod
    def blank(cls, width: int, height: int) -> "Grid":
        return cls([OPEN * width] * height)

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    def __contains__(self, square: Square) -> bool:
        return 0 <= square[1] < len(self.rows) and 0 <= square[0] < len(self.rows[0])

    def at(self, square: Square) -> str:
        return self.rows[square[1]][square[0]]

    def require(self, square: Square, path: str) -> Square:
        if square not in self:
            size = f"{self.width} by {self.height}"
            raise Malformed(f"{list(square)} is off the board, which is {size}.", path=path)
        return square

    def require_made_of(self, letters: str) -> None:
        sides = {len(self.rows), *map(len, self.rows)}
        is_board = (
            len(set(map(len, self.rows))) == 1
            and 0 < min(sides) <= max(sides) <= MOST_SQUARES_A_SIDE
        )
        if not is_board or not set("".join(self.rows)) <= set(letters):
            raise Malformed("Its map is not a board of known terrain.")

    def paint(self, squares: list[Square], letter: str) -> None:
        for x, y in squares:
            self.rows[y] = f"{self.rows[y][:x]}{letter}{self.rows[y][x + 1 :]}"

    def nearest_first(self, center: Square) -> Iterator[Square]:
        """Every square, in rings around this one."""
        x, y = center
        for ring in range(max(self.width, self.height)):
            sides = ((along, end) for along in range(-ring, ring + 1) for end in (-ring, ring))
            offsets = {pair for dx, dy in sides for pair in ((dx, dy), (dy, dx))}
            for dx, dy in sorted(offsets, key=lambda d: (abs(d[0]) + abs(d[1]), abs(d[1]), d)):
                if (x + dx, y + dy) in self:
                    yield x + dx, y + dy


def distance(a: Square, b: Square) -> int:
    """In steps, of which every second diagonal one counts double."""
    across, down = abs(a[0] - b[0]), abs(a[1] - b[1])
    return max(across, down) + min(across, down) // 2


def cheapest_way(
    grid: Grid, start: Square, goal: Square, cost_of: Callable[[str], int | None]
) -> int | None:
    """`distance`, with each step multiplied by the cost of the square entered. None bars one."""
    return next(
        (spent for here, spent in _search(grid, start, goal, cost_of) if here == goal), None
    )


def toward(
    grid: Grid, start: Square, goal: Square, cost_of: Callable[[str], int | None], limit: int
) -> list[Square]:
    """Squares on the way that cost at most `limit` to reach, the nearest to the goal first."""
    passed = {}
    for here, spent in _search(grid, start, goal, cost_of):
        if spent > limit:
            break
        passed[here] = distance(here, goal)
        if here == goal:
            break
    return sorted(passed, key=passed.__getitem__)


def _search(
    grid: Grid, start: Square, goal: Square, cost_of: Callable[[str], int | None]
) -> Iterator[tuple[Square, int]]:
    """A*: each square as it is reached, and what that cost. `odd` counts its diagonal steps."""
    rows, width, height, ties = grid.rows, grid.width, grid.height, count()
    frontier = [(0, 0, next(ties), start, False)]
    best = {(start, False): 0}
    while frontier:
        _, minus_spent, _, (x, y), odd = heappop(frontier)
        yield (x, y), -minus_spent
        for dx, dy in (*STRAIGHT, *DIAGONAL):
            there, diagonal = (x + dx, y + dy), bool(dx and dy)
            if not (0 <= x + dx < width and 0 <= y + dy < height):
                continue
            if (cost := cost_of(rows[y + dy][x + dx])) is None:
                continue
            if diagonal:
                # No slipping between two squares that touch at a corner.
                beside = cost_of(rows[y][x + dx]), cost_of(rows[y + dy][x])
                if not any(beside):
                    continue
                cost = max(cost, min(filter(None, beside)))
            spent, is_odd = cost * (2 if diagonal and odd else 1) - minus_spent, odd != diagonal
            if spent < best.get((there, is_odd), spent + 1):
                best[there, is_odd] = spent
                across, down = abs(there[0] - goal[0]), abs(there[1] - goal[1])
                estimate = spent + max(across, down) + (min(across, down) + is_odd) // 2
                heappush(frontier, (estimate, -spent, next(ties), there, is_odd))


def crossings(a: Square, b: Square) -> Iterator[tuple[Square, ...]]:
    """What the line between two centers passes: a square, or the two that meet at a corner."""
    (x, y), across, down = a, abs(b[0] - a[0]), abs(b[1] - a[1])
    dx, dy = (1 if b[0] > x else -1), (1 if b[1] > y else -1)
    error = across - down
    while (x, y) != b:
        if error == 0:
            yield (x + dx, y), (x, y + dy)
        sideways, onward = error >= 0, error <= 0
        x, y = x + dx * sideways, y + dy * onward
        error += 2 * (across * onward - down * sideways)
        if (x, y) != b:
            yield ((x, y),)


def enters_circle(a: Square, b: Square, corner: Square, width: int) -> bool:
    """Whether the line between two centers enters a circle around a grid corner.

    With `a` and `b` the same, it says whether that square is inside. Lengths are doubled here, so
    that they are whole.
    """
    ax, ay, bx, by = (2 * (end[i] - corner[i]) + 1 for end in (a, b) for i in (0, 1))
    dx, dy = bx - ax, by - ay
    length, along = dx * dx + dy * dy, -(ax * dx + ay * dy)
    if 0 < along < length:
        return (ax * dy - ay * dx) ** 2 < width**2 * length
    return min(ax * ax + ay * ay, bx * bx + by * by) < width**2
