"""Events of attacks, ammo, tracers and smoke."""

from typing import Literal

from msgspec import Struct

from battles.engine import Event
from battles.grid import Square
from battles.monkeys.rules.state import (
    Cloud,
    MonkeysState,
    Tracer,
    UnitState,
    WeaponState,
)
from core.shapes import clone

ShotResult = Literal["blocked", "miss", "pinned", "unharmed", "wia", "kia", "wrecked"]


class FiredWeapon(Struct):
    weapon: str
    ammo: str | None
    tracer_bonus: bool = False


class FiredShot(Struct):
    """`wound_total` is the wound die + attack − defense + `wound_modifier`."""

    primate: str
    ammo: str | None
    defense: int
    cover: bool
    effect: int
    wound: int | None
    result: ShotResult
    stunned: bool
    wound_total: int | None = None
    wound_modifier: int = 0


class Attacked(Event, tag="attacked"):
    """Tells of an attack. What it changed is in the events that follow."""

    squad: str
    target: str
    weapons: list[FiredWeapon]
    attack_score: int | None
    shots: list[FiredShot]
    dealt: list[str | None]
    """The ammo of each shot, rolled here or at the table."""
    by_hand: bool = False

    @property
    def has_headline(self) -> bool:
        return bool(self.shots)


class TracersFired(Event, tag="tracers_fired"):
    units: list[str]
    target: str
    round: int
    bonus: int = 1

    def apply(self, state: MonkeysState) -> None:
        for id in self.units:
            unit, tracer = state.get(UnitState, id), Tracer(self.target, self.round)
            if tracer not in unit.tracers:
                unit.tracers.append(tracer)


class AmmoRolled(Event, tag="ammo_rolled"):
    roll: int
    holds: bool


class Emptied(Event, tag="emptied"):
    weapons: list[str]

    def apply(self, state: MonkeysState) -> None:
        for id in self.weapons:
            state.get(WeaponState, id).empty = True


class Reloaded(Event, tag="reloaded"):
    weapon: str
    ammo: str
    from_spare: bool

    def apply(self, state: MonkeysState) -> None:
        weapon = state.get(WeaponState, self.weapon)
        weapon.ammo, weapon.empty = self.ammo, False
        if self.from_spare:
            weapon.spares.remove(self.ammo)


class SmokeMade(Event, tag="smoke_made"):
    """Without a `unit`, it was put there by hand."""

    unit: str | None
    cloud: Cloud
    ammo: str | None = None

    def apply(self, state: MonkeysState) -> None:
        state.smoke.append(clone(self.cloud))


class SmokeChanged(Event, tag="smoke_changed"):
    cloud: str
    squads: list[str]
    at: Square | None = None

    def apply(self, state: MonkeysState) -> None:
        for cloud in state.smoke:
            if cloud.id == self.cloud:
                cloud.squads, cloud.at = list(self.squads), self.at


class SmokeLifted(Event, tag="smoke_lifted"):
    cloud: str
    by_hand: bool = False

    def apply(self, state: MonkeysState) -> None:
        state.smoke = [cloud for cloud in state.smoke if cloud.id != self.cloud]


class WeaponSet(Event, tag="weapon_set"):
    weapon: str
    ammo: str | None
    empty: bool
    spares: list[str]

    def apply(self, state: MonkeysState) -> None:
        weapon = state.get(WeaponState, self.weapon)
        weapon.ammo, weapon.empty, weapon.spares = self.ammo, self.empty, list(self.spares)


class TracersSet(Event, tag="tracers_set"):
    unit: str
    tracers: list[Tracer]

    def apply(self, state: MonkeysState) -> None:
        state.get(UnitState, self.unit).tracers = list(self.tracers)


FightingEvent = (
    Attacked
    | TracersFired
    | AmmoRolled
    | Emptied
    | Reloaded
    | SmokeMade
    | SmokeChanged
    | SmokeLifted
    | WeaponSet
    | TracersSet
)
