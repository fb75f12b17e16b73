"""The table, and who should meet whom next."""

from collections.abc import Collection, Iterator, Sequence

from msgspec import Struct

POINTS_FOR_A_WIN = 3


class Tally(Struct):
    won: int = 0
    drawn: int = 0
    lost: int = 0
    missions: int = 0
    hexes: int = 0

    @property
    def points(self) -> int:
        return POINTS_FOR_A_WIN * self.won + self.drawn

    @property
    def rank(self) -> tuple[int, ...]:
        return -self.points, -self.hexes, self.lost


def paired(ranked: Sequence[str], met: Collection[frozenset[str]]) -> Iterator[tuple[str, str]]:
    """From the top, each with the next whom they have not met, or else simply the next."""
    waiting = list(ranked)
    while len(waiting) > 1:
        first = waiting.pop(0)
        second = next(
            (other for other in waiting if frozenset({first, other}) not in met), waiting[0]
        )
        waiting.remove(second)
        yield first, second
