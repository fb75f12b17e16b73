"""Battlefields that look like places. Each is the same from either end, and over a quarter of it
is terrain, as the game's own set-up asks."""

from collections.abc import Callable, Collection
from hashlib import blake2b
from math import ceil, sin, tau

from battles.grid import OPEN, Grid, Square, distance
from battles.monkeys.rules.state import Battlefield

COVER, BLOCKING, ROUGH = "c", "b", "r"
LEAST_TERRAIN = 0.27
CLEARING = 3
"""Nothing blocks the way within this many squares of a victory point."""

Field = Callable[[Square], float]


def battlefield(
    kind: Battlefield,
    seed: int,
    size: tuple[int, int],
    depth: int,
    points: Collection[Square],
    least: float = LEAST_TERRAIN,
) -> Grid:
    """`depth` is that of the deployment zones, in which nothing blocks the way either."""
    ground = _Ground(seed, *size)
    {"jungle": _jungle, "ruins": _ruins, "plains": _plains}[kind](ground)
    ground.fill(COVER, least - len(ground.letters) / len(ground.half), ground.noise(4))
    for square, letter in ground.letters.items():
        twins = square, ground.opposite(square)
        is_cleared = any(distance(at, point) <= CLEARING for at in twins for point in points)
        if letter == BLOCKING and (square[1] < depth or is_cleared):
            ground.letters[square] = COVER
    return ground.grid()


class _Ground:
    """The upper half of a board. The lower is that half, turned about."""

    def __init__(self, seed: int, width: int, height: int) -> None:
        self.width, self.height, self._seed, self._drawn = width, height, seed, 0
        squares = ((x, y) for y in range(height) for x in range(width))
        self.half = [at for at in squares if at[::-1] <= self.opposite(at)[::-1]]
        self.letters: dict[Square, str] = {}

    def opposite(self, square: Square) -> Square:
        return self.width - 1 - square[0], self.height - 1 - square[1]

    def chance(self) -> float:
        """From 0 to 1. It follows from the seed, which was rolled."""
        self._drawn += 1
        digest = blake2b(f"{self._seed} {self._drawn}".encode(), digest_size=4).digest()
        return int.from_bytes(digest) / 2**32

    def between(self, least: int, most: int) -> int:
        return least + int(self.chance() * (most - least + 1))

    def noise(self, scale: int) -> Field:
        """Hills and hollows about `scale` squares across, which run on over the middle line."""
        across, down = self.width // scale + 2, self.height // scale + 2
        posts = [[self.chance() for _ in range(across)] for _ in range(down)]

        def height(square: Square) -> float:
            (x, dx), (y, dy) = divmod(square[0], scale), divmod(square[1], scale)
            upper = posts[y][x] * (scale - dx) + posts[y][x + 1] * dx
            lower = posts[y + 1][x] * (scale - dx) + posts[y + 1][x + 1] * dx
            return upper * (scale - dy) + lower * dy

        return lambda square: height(square) + height(self.opposite(square))

    def fill(self, letter: str, share: float, field: Field) -> None:
        """Covers that share of the board, on the highest ground that is still open."""
        if share > 0:
            highest = sorted((at for at in self.half if at not in self.letters), key=field)
            self.letters |= dict.fromkeys(highest[-ceil(share * len(self.half)) :], letter)

    def put(self, square: Square, letter: str) -> None:
        if 0 <= square[0] < self.width and 0 <= square[1] < self.height // 2:
            self.letters[square] = letter

    def grid(self) -> Grid:
        letters = self.letters | {self.opposite(at): c for at, c in self.letters.items()}
        rows = ([letters.get((x, y), OPEN) for x in range(self.width)] for y in range(self.height))
        return Grid(list(map("".join, rows)))


def _jungle(ground: _Ground) -> None:
    """Groves with dense hearts, and a stream that winds through the middle of the board."""
    sway, length, slope = ground.between(3, 6), ground.between(24, 44), ground.chance() - 0.5
    for x in range(ground.width):
        along = x - (ground.width - 1) / 2
        y = (ground.height - 1) / 2 + sway * sin(tau * along / length) + slope * along
        for row in (round(y - 0.5), round(y + 0.5)):
            ground.put((x, row), ROUGH)
            ground.put(ground.opposite((x, row)), ROUGH)
    groves = ground.noise(5)
    ground.fill(BLOCKING, 0.06, groves)
    ground.fill(COVER, 0.26, groves)


def _ruins(ground: _Ground) -> None:
    """Streets of roofless buildings with broken walls, and rubble."""
    block = 12
    for top in range(ground.height // 2 - block, -block, -block):
        for left in range(-ground.between(0, 5), ground.width, block):
            if ground.chance() < 0.8:
                x, y = left + ground.between(0, 3), top + ground.between(0, 2)
                _building(
                    ground, range(x, x + ground.between(5, 8)), range(y, y + ground.between(5, 8))
                )
    ground.fill(ROUGH, 0.04, ground.noise(3))


def _building(ground: _Ground, columns: range, rows: range) -> None:
    north, south, west, east = (ground.chance() < 0.6 for _ in range(4))
    for x in columns:
        for y in rows:
            is_wall = (north and y == rows[0]) or (south and y == rows[-1])
            is_wall = is_wall or (west and x == columns[0]) or (east and x == columns[-1])
            ground.put((x, y), BLOCKING if is_wall and ground.chance() < 0.8 else COVER)


def _plains(ground: _Ground) -> None:
    """Wide marshes, a few rocks, and what is left of the quarter in scrub."""
    ground.fill(ROUGH, 0.15, ground.noise(10))
    ground.fill(BLOCKING, 0.015, ground.noise(3))
