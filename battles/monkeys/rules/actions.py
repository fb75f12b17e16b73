"""A squad's actions (T4)."""

from typing import Annotated

from msgspec import Meta

from battles.engine import Command, Event, Overruled
from battles.monkeys.rules.events.flow import Acted
from battles.monkeys.rules.state import (
    Action,
    ActionKind,
    MonkeysState,
    SquadState,
    UnitState,
    VehicleState,
    WeaponState,
)
from battles.monkeys.rules.turns import active_platoon
from core.errors import Refusal
from core.shapes import Reference
from core.words import counted
from rulebooks.catalogue import Die, Rulebook

Ids = Annotated[list[Reference], Meta(max_length=500)]
Rolls = Annotated[list[Die | None], Meta(max_length=1000)]

_FALLEN = {
    "wia": "wounded",
    "kia": "dead",
    "routed": "routed",
    "wrecked": "wrecked",
    "escaped": "off the board",
}


def require_turn(state: MonkeysState, squad: SquadState) -> None:
    platoon = active_platoon(state)
    if squad.platoon != platoon.id:
        message = (
            f"{squad.name} can't act now: this turn belongs to {state.platoon_name(platoon.id)}."
        )
        raise Refusal("out-of-turn", message, rule="T1")


def require_able(unit: UnitState) -> None:
    if not unit.can_act:
        why = _FALLEN.get(unit.status) or ("stunned" if unit.stunned else "pinned")
        raise Refusal("cannot-act", f"{unit.name} is {why}, and can't act.", rule="A1")


def shooter(state: MonkeysState, weapon: WeaponState) -> str:
    """What fires only once in an action: a primate, or one of a vehicle's mounts."""
    return weapon.id if isinstance(state.holder(weapon), VehicleState) else weapon.unit


def actions_left(squad: SquadState, book: Rulebook) -> int:
    return book.battle.actions + squad.extra_actions - len(squad.actions)


def last_action(squad: SquadState, kind: ActionKind) -> Action | None:
    """The squad's last action if it was of this kind, and so might be shared."""
    return squad.actions[-1] if squad.actions and squad.actions[-1].kind == kind else None


def spend(state: MonkeysState, action: Acted, order: Command, book: Rulebook) -> list[Event]:
    squad = state.get(SquadState, action.squad)
    require_turn(state, squad)
    if action.shared or actions_left(squad, book) > 0:
        return [action]
    message = f"{squad.name} has had its {counted(len(squad.actions), 'action')} this turn."
    if not (order.confirm or order.overrule):
        raise Refusal("confirm-needed", message, rule="T4")
    return [action, Overruled(message, "T4")]


def weapon_name(state: MonkeysState, weapon: WeaponState, book: Rulebook) -> str:
    return f"{state.holder(weapon).name}'s {book.weapons[weapon.weapon].name}"


class SquadCommand(Command, kw_only=True):
    squad: Reference

    def seat(self, state: MonkeysState) -> str:
        return state.side_of(self.chosen(state))

    def chosen(self, state: MonkeysState) -> SquadState:
        return state.get(SquadState, self.squad, "/squad")


class WeaponCommand(Command, kw_only=True):
    weapon: Reference

    def seat(self, state: MonkeysState) -> str:
        return state.side_of(self.chosen(state))

    def chosen(self, state: MonkeysState) -> WeaponState:
        return state.get(WeaponState, self.weapon, "/weapon")


class UnitCommand(Command, kw_only=True):
    unit: Reference

    def seat(self, state: MonkeysState) -> str:
        return state.side_of(self.chosen(state))

    def chosen(self, state: MonkeysState) -> UnitState:
        return state.get(UnitState, self.unit, "/unit")
