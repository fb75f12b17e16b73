"""A map of hexes in rows, with each odd row half a hex to the right. `(0, 0)` is the top left."""

from typing import Annotated

from msgspec import Meta

MOST_A_SIDE = 16

Line = Annotated[int, Meta(ge=0, lt=MOST_A_SIDE)]
At = tuple[Line, Line]


def steps(a: At, b: At) -> int:
    across, down = (a[0] - a[1] // 2) - (b[0] - b[1] // 2), a[1] - b[1]
    return max(abs(across), abs(down), abs(across + down))


def hex_name(at: At) -> str:
    return f"{chr(ord('A') + at[0])}{at[1] + 1}"


def neighbors(at: At) -> set[At]:
    """Some may be off the map."""
    x, y = at
    return {(x - 1, y), (x + 1, y)} | {(x - dx + y % 2, y + dy) for dx in (0, 1) for dy in (-1, 1)}
