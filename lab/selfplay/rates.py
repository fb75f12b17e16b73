from collections.abc import Iterable
from math import sqrt

from msgspec import Struct

Z = 1.96


class Rate(Struct):
    """`share` is `count` of `games`. The true one is within `margin` of it, 19 times in 20."""

    count: int
    games: int
    share: float
    margin: float

    def is_clear_of(self, share: float) -> bool:
        return abs(self.share - share) > self.margin


def rate(outcomes: Iterable[bool]) -> Rate:
    """The margin is the wider side of Wilson's interval, which holds near 0 and 1 too."""
    listed = list(outcomes)
    count, games = sum(listed), len(listed)
    if not games:
        return Rate(0, 0, 0, 1)
    share, spread = count / games, Z * Z / games
    middle = (share + spread / 2) / (1 + spread)
    half = sqrt(spread * share * (1 - share) + spread * spread / 4) / (1 + spread)
    return Rate(count, games, share, round(abs(middle - share) + half, 4))
