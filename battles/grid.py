"""Geometry on a grid of squares, for both games. `(0, 0)` is the top left square."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import islice
from typing import Annotated

from msgspec import Meta, Struct

from battles.bitmap import Bitmap, bitmap_of
from core.errors import Malformed

MOST_SQUARES_A_SIDE = 150
"""The greatest width or height of a board."""
LONGEST_WAY = 3 * MOST_SQUARES_A_SIDE
"""From corner to corner, climbing at every step. Only a way through a maze is longer."""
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

    @property
    def bitmap(self) -> Bitmap:
        return bitmap_of(tuple(self.rows))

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
            yield from ((x + dx, y + dy) for dx, dy in _ring(ring) if (x + dx, y + dy) in self)


def nearness(center: Square, square: Square) -> tuple[int, int, int, int, int]:
    """Sorts squares as `nearest_first` gives them."""
    dx, dy = square[0] - center[0], square[1] - center[1]
    return max(abs(dx), abs(dy)), abs(dx) + abs(dy), abs(dy), dx, dy


@lru_cache(maxsize=MOST_SQUARES_A_SIDE)
def _ring(radius: int) -> list[tuple[int, int]]:
    sides = ((along, end) for along in range(-radius, radius + 1) for end in (-radius, radius))
    offsets = {pair for dx, dy in sides for pair in ((dx, dy), (dy, dx))}
    return sorted(offsets, key=partial(nearness, (0, 0)))


def distance(a: Square, b: Square) -> int:
    """In steps, of which every second diagonal one counts double."""
    across, down = abs(a[0] - b[0]), abs(a[1] - b[1])
    return across + down // 2 if across > down else down + across // 2


def cheapest_way(
    grid: Grid,
    start: Square,
    goal: Square,
    cost_of: Callable[[str], int | None],
    most: int = LONGEST_WAY,
) -> int | None:
    """`distance`, with each step multiplied by the cost of the square entered. None bars one.

    A way that is longer than `most` is as good as none.
    """
    bitmap = grid.bitmap
    flood = bitmap.flood(bitmap.bit(start), {letter: cost_of(letter) for letter in bitmap.layers})
    wanted = bitmap.bit(goal)
    return next(
        (spent for spent, reached in enumerate(islice(flood, most + 1)) if reached & wanted), None
    )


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


def line_meets(bitmap: Bitmap, layer: int, a: Square, b: Square, beyond: int = 0) -> bool:
    """Whether any of its `crossings` is wholly in the layer, more than `beyond` away from `a`."""
    squares, corners, gap = _line(b[0] - a[0], b[1] - a[1], bitmap.stride, beyond)
    layer >>= min(a[1], b[1]) * bitmap.stride + min(a[0], b[0])
    return bool(layer & squares or layer & corners & layer >> gap)


@lru_cache(maxsize=4096)
def _line(across: int, down: int, stride: int, beyond: int) -> tuple[int, int, int]:
    """Its squares as bits, one of each two that meet at a corner, and how far on the other is."""
    start = max(0, -across), max(0, -down)
    squares = corners = gap = 0
    for crossed in crossings(start, (start[0] + across, start[1] + down)):
        if distance(start, crossed[0]) > beyond:
            first, *other = sorted(y * stride + x for x, y in crossed)
            if other:
                corners, gap = corners | 1 << first, other[0] - first
            else:
                squares |= 1 << first
    return squares, corners, gap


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
