"""Falling, stun and pins: how each is entered, by an attack or by hand."""

from typing import Literal

from battles.engine import Command, Event, Table
from battles.monkeys.rules.events import ConditionChanged
from battles.monkeys.rules.plan import Effects
from battles.monkeys.rules.state import MonkeysState, Pile, UnitState, VehicleState
from core.errors import Refusal
from core.shapes import Reference

Condition = Literal["ok", "pinned", "stunned", "wia", "kia", "routed", "wrecked"]


def conditions_for(unit: UnitState) -> list[Condition]:
    if isinstance(unit, VehicleState):
        return ["ok", "stunned", "wrecked"]
    return ["ok", "pinned", "stunned", "wia", "kia", "routed"]


def condition_of(unit: UnitState) -> Condition:
    if unit.stunned or unit.pinned:
        return "stunned" if unit.stunned else "pinned"
    return unit.status


def pile_for(effects: Effects) -> Pile:
    if "burning-wounds" in effects:
        return "burning"
    return "wounding" if "wounding" in effects else "ordinary"


def enter(
    state: MonkeysState,
    unit: UnitState,
    condition: Condition,
    pile: Pile,
    cause: Literal["attack", "hand"],
) -> ConditionChanged:
    if condition not in conditions_for(unit):
        kind = "vehicle" if isinstance(unit, VehicleState) else "primate"
        message = f"{unit.name} is a {kind}, and can't be marked “{condition}”."
        raise Refusal("wrong-condition", message, rule="A9")
    match condition:
        case "stunned" | "pinned":
            return ConditionChanged(
                unit.id,
                cause,
                stunned=condition == "stunned",
                pinned=condition == "pinned",
                until=state.next_turn(state.platoon_of(unit).id),
            )
        case _:
            return ConditionChanged(unit.id, cause, condition, pile if condition == "wia" else None)


class SetCondition(Command, tag="set_condition", kw_only=True):
    """For what was settled at the table, such as close combat. `pile` is for the wounded."""

    unit: Reference
    condition: Condition
    pile: Pile = "ordinary"

    def seat(self, state: MonkeysState) -> str:
        return state.platoon_of(state.get(UnitState, self.unit, "/unit")).side

    def decide(self, state: MonkeysState, table: Table) -> list[Event]:
        unit = state.get(UnitState, self.unit, "/unit")
        return [enter(state, unit, self.condition, self.pile, "hand")]
