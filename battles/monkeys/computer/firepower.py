"""What fire is worth, in scrap. These are quick estimates, for weighing many places to stand.

Each shot's chances are exact. What is left out is how a volley's weapons share their attack score.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from math import exp

from msgspec import Struct

from ammo.rules import needs_spare
from battles.grid import Square
from battles.monkeys.rules.actions import shooter
from battles.monkeys.rules.aim import Target, Victim
from battles.monkeys.rules.odds import Fates, Odds, ways
from battles.monkeys.rules.plan import accuracy_with, shot_at, weapon_effects
from battles.monkeys.rules.shot import case_of
from battles.monkeys.rules.state import (
    TRACER_BONUS,
    MonkeysState,
    PrimateState,
    SquadState,
    UnitState,
    VehicleState,
    WeaponState,
)
from battles.monkeys.rules.terrain import reach_of
from battles.monkeys.rules.volley import Share
from rulebooks.catalogue import Rulebook

BODY = 3
"""What any primate is worth beyond its price, since it can hold a point."""
STUNNED, PINNED = 0.4, 0.25
"""As shares of a casualty."""
FOLLOWED_UP = 0.5
"""The share of the tracer bonuses that are earned which come to be used."""
NO_LIMIT = 999

Bands = list[tuple[int, float, float]]
"""The shortest first: a range, and the worth of one attack within it, in the open and in cover."""


class Group(Struct):
    """What moves and is shot at as one: a squad's primates on foot, or a vehicle."""

    target: Target
    victims: Sequence[Victim]
    at: Square
    speed: int
    worth: float
    guns: list[list[tuple[WeaponState, int]]]
    """For each that fires once in an action, its weapons and its Accuracy."""
    arms: Hashable
    builds: Hashable
    marks: set[str]
    """The targets against which any of it has the tracer bonus now."""
    has_tracers: bool

    @property
    def is_vehicle(self) -> bool:
        return isinstance(self.target, VehicleState)

    def edge_on(self, enemy: "Group") -> float:
        """How much of the tracer bonus to count on. One shooter's rounds up the volley's score."""
        return 1 if enemy.target.id in self.marks else FOLLOWED_UP * self.has_tracers


def worth_of(unit: UnitState) -> float:
    return unit.cost + BODY


def loss(fates: Fates) -> float:
    """The share of its worth that a target can expect to lose."""
    return (ways(fates) + STUNNED * fates["stunned"] + PINNED * fates["pinned"]) / fates.total()


def within(bands: Bands, squares: float, cover: bool) -> float:
    for reach, in_open, in_cover in bands:
        if squares <= reach:
            return in_cover if cover else in_open
    return 0


class Firepower:
    def __init__(self, book: Rulebook) -> None:
        self.book, self.odds = book, Odds(book)
        self._bands: dict[Hashable, Bands] = {}
        self._shots: dict[Hashable, tuple[float, float]] = {}

    def groups(self, state: MonkeysState, side: str) -> list[Group]:
        squads = (s for p in state.platoons if p.side == side for s in p.squads)
        return [group for squad in squads for group in self.groups_of(state, squad)]

    def groups_of(self, state: MonkeysState, squad: SquadState) -> list[Group]:
        afoot = [p for p in squad.primates if p.is_standing and not p.aboard]
        found = [self._group(state, squad, afoot)] if afoot else []
        return found + [self._group(state, v, [v]) for v in squad.vehicles if v.is_standing]

    def bands(self, shooters: Group, target: Group, edge: float | None = None) -> Bands:
        edge = shooters.edge_on(target) if edge is None else edge
        key = shooters.arms, target.builds, edge
        if key not in self._bands:
            each = [
                [(self._reach(w), *self.of_weapon(w, aim, target, edge)) for w, aim in held]
                for held in shooters.guns
            ]
            self._bands[key] = [
                _band(each, reach, target.worth)
                for reach in sorted({gun[0] for held in each for gun in held if gun[1]})
            ]
        return self._bands[key]

    def of_weapon(
        self, weapon: WeaponState, accuracy: int, target: Group, edge: float = 0
    ) -> tuple[float, float]:
        """In the open, and in cover, with that share of the tracer bonus."""
        if edge:
            plain, traced = (
                self.of_weapon(weapon, accuracy + bonus, target) for bonus in (0, TRACER_BONUS)
            )
            in_open, in_cover = (a + edge * (b - a) for a, b in zip(plain, traced, strict=True))
            return in_open, in_cover
        key = weapon.weapon, weapon.ammo, accuracy, target.builds
        if key not in self._shots:
            share, kind = Share.of(weapon, accuracy, self.book), self.book.weapons[weapon.weapon]
            shots = min(share.rof * (1 + 2 * kind.area), len(target.victims))
            shots = share.rof if target.is_vehicle else shots
            shots *= 0.5 if "one-shot" in kind.features else 1
            self._shots[key] = (
                shots * self._per_shot(share, target, cover=False),
                shots * self._per_shot(share, target, cover=True),
            )
        return self._shots[key]

    def _per_shot(self, share: Share, target: Group, cover: bool) -> float:
        if share.idle_against(0):
            return 0
        counts = Counter(map(_build, target.victims))
        total, score = 0.0, share.accuracy + share.damage
        for build, victim in {_build(victim): victim for victim in target.victims}.items():
            shot = shot_at(victim, share, "terrain" if cover else None, self.book)
            total += (
                counts[build] * worth_of(victim) * loss(self.odds.of_shot(case_of(shot, score)))
            )
        return total / len(target.victims)

    def _group(self, state: MonkeysState, target: Target, victims: Sequence[Victim]) -> Group:
        guns: dict[str, list[tuple[WeaponState, int]]] = {}
        for unit in (unit for unit in victims if unit.can_act):
            for weapon in filter(self._can_fire_again, unit.weapons):
                accuracy = accuracy_with(unit, weapon, self.book)
                guns.setdefault(shooter(state, weapon), []).append((weapon, accuracy))
        loaded = (w for held in guns.values() for w, _ in held if not w.empty)
        squares = [unit.at for unit in victims if unit.at]
        x, y = (round(sum(at[axis] for at in squares) / len(squares)) for axis in (0, 1))
        return Group(
            target,
            victims,
            at=min(squares, key=lambda at: abs(at[0] - x) + abs(at[1] - y)),
            speed=min(unit.speed for unit in victims),
            worth=sum(map(worth_of, victims)),
            guns=list(guns.values()),
            arms=tuple(tuple((w.weapon, w.ammo, aim) for w, aim in held) for held in guns.values()),
            builds=tuple(map(_build, victims)),
            marks={id for unit in victims if unit.can_act for id in state.marked_by(unit)},
            has_tracers=any("tracer" in weapon_effects(w, self.book) for w in loaded),
        )

    def _can_fire_again(self, weapon: WeaponState) -> bool:
        kind = self.book.weapons[weapon.weapon]
        return not weapon.empty or bool(weapon.spares) or not needs_spare(kind, self.book)

    def _reach(self, weapon: WeaponState) -> int:
        reach = reach_of(self.book.weapons[weapon.weapon].range, self.book)
        return NO_LIMIT if reach is None else reach


def _build(victim: Victim) -> Hashable:
    if isinstance(victim, PrimateState):
        return victim.size, tuple(victim.armor), victim.cost, victim.pinned, victim.stunned
    return victim.vehicle, victim.cost


def _band(each: Iterable[Bands], reach: int, worth: float) -> tuple[int, float, float]:
    """Each shooter fires its best weapon that reaches. No target loses more than it is worth."""
    best = [
        max((g for g in held if g[0] >= reach), key=lambda g: g[1], default=None) for held in each
    ]
    in_open, in_cover = (sum(gun[index] for gun in best if gun) for index in (1, 2))
    return reach, worth * (1 - exp(-in_open / worth)), worth * (1 - exp(-in_cover / worth))
