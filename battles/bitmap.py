"""A grid's squares as the bits of one number, so that a step is taken from all of them at once."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

Costs = Mapping[str, int | None]
"""Of entering a square, by its letter. None bars it."""


class Bitmap:
    """Square `(x, y)` is bit `y * stride + x`. A spare bit ends each row, so no step wraps."""

    def __init__(self, rows: tuple[str, ...]) -> None:
        self.stride = len(rows[0]) + 1
        text = " ".join(rows)[::-1]
        letters = set(text) - {" "}
        self.layers = {
            letter: int(text.translate({ord(c): "01"[c == letter] for c in {*letters, " "}}), 2)
            for letter in letters
        }
        self.everywhere = sum(self.layers.values())
        self._steps: dict[tuple[int | None, ...], list[tuple[int, int, list[int]]]] = {}

    def of(self, letters: str) -> int:
        return sum(self.layers.get(letter, 0) for letter in letters)

    def bit(self, square: tuple[int, int]) -> int:
        return 1 << square[1] * self.stride + square[0]

    def bits(self, squares: Iterable[tuple[int, int]]) -> int:
        return sum(map(self.bit, set(squares)))

    def squares(self, bits: int) -> Iterator[tuple[int, int]]:
        while bits:
            index = bits.bit_length() - 1
            bits ^= 1 << index
            yield index % self.stride, index // self.stride

    def flood(self, start: int, costs: Costs) -> Iterator[int]:
        """The squares that are reached for exactly 0, 1, 2 and so on, until there are no more.

        Every second diagonal step costs double, so ways with an odd number of them are kept apart.
        """
        stride, steps = self.stride, self._steps_for(costs)
        due, unseen = {(0, 0): start}, [self.everywhere] * 2
        spent = 0
        while due:
            reached = 0
            for odd in (0, 1):
                if not (here := due.pop((spent, odd), 0) & unseen[odd]):
                    continue
                unseen[odd] ^= here
                reached |= here
                left, right = here >> 1, here << 1
                straight = left | right | here >> stride | here << stride
                slants = left >> stride, right >> stride, left << stride, right << stride
                for cost, entered, (a, b, c, d) in steps:
                    key = spent + cost, odd
                    due[key] = due.get(key, 0) | straight & entered
                    key = spent + cost * (1 + odd), 1 - odd
                    slanted = slants[0] & a | slants[1] & b | slants[2] & c | slants[3] & d
                    due[key] = due.get(key, 0) | slanted
            yield reached
            spent += 1

    def _steps_for(self, costs: Costs) -> list[tuple[int, int, list[int]]]:
        """For each cost, the squares that it pays for: entered straight, and by each diagonal."""
        key = tuple(map(costs.__getitem__, self.layers))
        if key not in self._steps:
            steps = []
            for cost in sorted(set(filter(None, key))):
                paid = self.of("".join(c for c in self.layers if 0 < (costs[c] or 0) <= cost))
                # No slipping between two squares that touch at a corner.
                rows, columns = (paid >> self.stride, paid << self.stride), (paid >> 1, paid << 1)
                steps.append((cost, paid, [paid & (y | x) for y in rows for x in columns]))
            self._steps[key] = steps
        return self._steps[key]


@lru_cache(maxsize=32)
def bitmap_of(rows: tuple[str, ...]) -> Bitmap:
    return Bitmap(rows)
