"""What a set of weapons comes to: its attack score, and the shots that it deals (A2-A4, A6)."""

from fractions import Fraction
from functools import lru_cache
from math import lcm
from typing import Literal

from msgspec import Struct

from ammo import rules as ammo_rules
from battles.monkeys.rules.reach import LineOfFire
from battles.monkeys.rules.state import WeaponState
from rulebooks.catalogue import Effect, Rulebook

Effects = frozenset[Effect]
Idle = Literal["sight", "range", "non-lethal", "armor"]

TICKS = lcm(*range(1, 17), 1000)
"""Rate of Fire is counted in this many parts of a shot, so that its sums are exact and quick."""


class Share(Struct):
    """One weapon's part in an attack. `lines` has its line of fire to each victim, by id."""

    weapon: WeaponState
    damage: int
    accuracy: int
    ticks: int
    effects: Effects
    tracer: bool = False
    least_armor: int = 0
    lines: dict[str, LineOfFire] = {}

    @classmethod
    def of(cls, weapon: WeaponState, accuracy: int, book: Rulebook) -> "Share":
        """`accuracy` is its shooter's."""
        kind, ammo = book.weapons[weapon.weapon], book.ammo.get(weapon.ammo or "")
        damage, effects = ammo_rules.damage(kind, ammo), ammo_rules.effects(kind, ammo)
        return cls(weapon, damage, accuracy + kind.accuracy, _ticks(kind.rof), effects)

    @property
    def rof(self) -> float:
        return self.ticks / TICKS

    @property
    def idle_for(self) -> Idle | None:
        """Why it adds no Rate of Fire. With no sight it doesn't even fire."""
        if not any(line.is_clear for line in self.lines.values()):
            return "range" if any(line.in_sight for line in self.lines.values()) else "sight"
        return self.idle_against(self.least_armor)

    def idle_against(self, armor: int) -> Idle | None:
        if "non-lethal" in self.effects:
            return "non-lethal"
        return "armor" if self.damage < armor else None


Group = list[Share]


class Volley(Struct):
    """`dealt` has the group that each shot comes from, in the order that they are dealt."""

    ticks: int
    weighted: int
    dealt: list[Group]

    @property
    def rof(self) -> float:
        return self.ticks / TICKS

    @property
    def mean(self) -> float | None:
        """Of Accuracy + Damage, weighted by Rate of Fire."""
        return self.weighted / self.ticks if self.ticks else None

    @property
    def score(self) -> int | None:
        return -(-self.weighted // self.ticks) if self.ticks else None


def volley(firing: list[Share], book: Rulebook) -> Volley:
    by_kind: dict[tuple[str, str], Group] = {}
    weighted = 0
    for share in firing:
        by_kind.setdefault((share.weapon.weapon, share.weapon.ammo or ""), []).append(share)
        weighted += share.ticks * (share.accuracy + share.damage)

    def rank(kind: tuple[str, str]) -> tuple[int, float, tuple[str, str]]:
        ammo = book.ammo.get(kind[1])
        return -by_kind[kind][0].damage, -ammo.cost if ammo else 0, kind

    groups = [by_kind[kind] for kind in sorted(by_kind, key=rank)]
    rates = [group[0].ticks * len(group) for group in groups]
    ticks, counts = sum(rates), [rate // TICKS for rate in rates]
    if leftover := -(-ticks // TICKS) - sum(counts):
        by_fraction = sorted(range(len(groups)), key=lambda index: -(rates[index] % TICKS))
        for index in by_fraction[:leftover]:
            counts[index] += 1
    dealt = [group for group, count in zip(groups, counts, strict=True) for _ in range(count)]
    return Volley(ticks, weighted, dealt)


@lru_cache(maxsize=1024)
def _ticks(rof: float) -> int:
    return max(1, round(Fraction(rof).limit_denominator(1000) * TICKS))
