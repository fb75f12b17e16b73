"""What has happened, and how each happening changes the state. No rule is judged here."""

from typing import Literal

from msgspec import Struct

from battles.engine import Event
from battles.monkeys.rules.state import (
    Action,
    ActionKind,
    Cloud,
    MonkeysState,
    Pile,
    PlatoonState,
    Side,
    SquadState,
    Tracer,
    UnitState,
    UnitStatus,
    WeaponState,
)
from core.shapes import clone

ShotResult = Literal["blocked", "miss", "pinned", "unharmed", "wia", "kia", "wrecked"]


class Deployed(Event, tag="deployed"):
    side: Side
    platoons: list[PlatoonState]

    def apply(self, state: MonkeysState) -> None:
        state.sides = [self.side if side.id == self.side.id else side for side in state.sides]
        state.platoons += map(clone, self.platoons)
        state.platoons.sort(key=lambda platoon: platoon.side)
        vars(state).pop("pieces", None)


class TurnStarted(Event, tag="turn_started"):
    platoon: str
    round: int

    def apply(self, state: MonkeysState) -> None:
        state.active = self.platoon
        state.started.append(self.platoon)
        if self.platoon not in state.order:
            state.order.append(self.platoon)


class TurnEnded(Event, tag="turn_ended"):
    platoon: str

    def apply(self, state: MonkeysState) -> None:
        state.active = None
        for squad in state.get(PlatoonState, self.platoon).squads:
            squad.actions, squad.fired_braced = [], False


class RoundStarted(Event, tag="round_started"):
    round: int

    def apply(self, state: MonkeysState) -> None:
        state.round, state.started = self.round, []
        for unit in state.units:
            unit.tracers = [tracer for tracer in unit.tracers if tracer.round >= self.round]


class Acted(Event, tag="acted"):
    """With `shared`, it is part of the squad's last action and uses up no new one."""

    squad: str
    kind: ActionKind
    shared: bool = False
    target: str | None = None
    shooters: list[str] = []
    braced: bool = False

    def apply(self, state: MonkeysState) -> None:
        squad = state.get(SquadState, self.squad)
        if not self.shared:
            squad.actions.append(Action(self.kind, self.target))
        squad.actions[-1].shooters += self.shooters
        squad.fired_braced |= self.braced


class FiredWeapon(Struct):
    weapon: str
    ammo: str | None


class FiredShot(Struct):
    primate: str
    ammo: str | None
    defense: int
    cover: bool
    effect: int
    wound: int | None
    result: ShotResult
    stunned: bool


class Attacked(Event, tag="attacked"):
    """Tells of an attack. What it changed is in the events that follow."""

    squad: str
    target: str
    weapons: list[FiredWeapon]
    attack_score: int | None
    shots: list[FiredShot]
    by_hand: bool = False


class ConditionChanged(Event, tag="condition_changed"):
    unit: str
    cause: Literal["attack", "hand", "time"]
    status: UnitStatus = "ok"
    pile: Pile | None = None
    stunned: bool = False
    pinned: bool = False
    until: int | None = None

    def apply(self, state: MonkeysState) -> None:
        unit = state.get(UnitState, self.unit)
        unit.status, unit.pile = self.status, self.pile
        unit.stunned, unit.pinned, unit.until = self.stunned, self.pinned, self.until
        if not unit.is_standing:
            unit.tracers = []


class TracersFired(Event, tag="tracers_fired"):
    units: list[str]
    target: str
    round: int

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
    unit: str
    cloud: Cloud

    def apply(self, state: MonkeysState) -> None:
        state.smoke.append(clone(self.cloud))


class SmokeChanged(Event, tag="smoke_changed"):
    cloud: str
    squads: list[str]

    def apply(self, state: MonkeysState) -> None:
        for cloud in state.smoke:
            if cloud.id == self.cloud:
                cloud.squads = list(self.squads)


class SmokeLifted(Event, tag="smoke_lifted"):
    cloud: str

    def apply(self, state: MonkeysState) -> None:
        state.smoke = [cloud for cloud in state.smoke if cloud.id != self.cloud]


class BattleEnded(Event, tag="battle_ended"):
    winner: str | None

    def apply(self, state: MonkeysState) -> None:
        state.finished, state.winner = True, self.winner


MonkeysEvent = (
    Deployed
    | TurnStarted
    | TurnEnded
    | RoundStarted
    | Acted
    | Attacked
    | ConditionChanged
    | TracersFired
    | AmmoRolled
    | Emptied
    | Reloaded
    | SmokeMade
    | SmokeChanged
    | SmokeLifted
    | BattleEnded
)
