"""Exact odds: every pair of dice is put through the function that settles a real shot."""

from collections import Counter
from collections.abc import Collection
from fractions import Fraction
from itertools import product

from battles.monkeys.rules.conditions import Condition
from battles.monkeys.rules.plan import Plan
from battles.monkeys.rules.shot import FACES, Case, after_both, case_of, resolve
from rulebooks.catalogue import Rulebook

CASUALTIES: frozenset[Condition] = frozenset({"wia", "kia", "wrecked"})

Fates = Counter[Condition | None]
"""How many of the equally likely rolls leave a target in each condition, or as it was."""


class Odds:
    """It remembers each case, since an army's shots fall into few."""

    def __init__(self, book: Rulebook) -> None:
        self._book = book
        self._known: dict[Case, Fates] = {}

    def of_shot(self, case: Case) -> Fates:
        if case not in self._known:
            rolls = product(FACES, FACES)
            self._known[case] = Counter(
                resolve(case, *dice, self._book).condition for dice in rolls
            )
        return self._known[case]

    def of_targets(self, plan: Plan) -> list[Fates]:
        """One for each that is shot at. Only a vehicle takes more than one shot."""
        fates: dict[str, Fates] = {}
        for shot in plan.shots:
            now = self.of_shot(case_of(shot, plan.score or 0))
            if before := fates.get(shot.target.id):
                both = Fates()
                for first, second in product(before, now):
                    both[after_both(first, second)] += before[first] * now[second]
                now = both
            fates[shot.target.id] = now
        return list(fates.values())


def ways(fates: Fates, conditions: Collection[Condition] = CASUALTIES) -> int:
    return sum(fates[condition] for condition in conditions)


def mean(targets: list[Fates], conditions: Collection[Condition] = CASUALTIES) -> Fraction:
    return sum((Fraction(ways(fates, conditions), fates.total()) for fates in targets), Fraction())


def spread(targets: list[Fates], conditions: Collection[Condition] = CASUALTIES) -> list[Fraction]:
    """The chance that exactly k of them end in one of these conditions, at index k."""
    counts, rolls = [1], 1
    for fates in targets:
        struck, total = ways(fates, conditions), fates.total()
        pairs = zip([*counts, 0], [0, *counts], strict=True)
        counts = [same * (total - struck) + one_fewer * struck for same, one_fewer in pairs]
        rolls *= total
    return [Fraction(count, rolls) for count in counts]
