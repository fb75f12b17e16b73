"""Falling, stun and pins: how each is entered, and what follows from it."""

from collections.abc import Iterator, Sequence
from typing import Literal

from battles.engine import Event
from battles.monkeys.rules.events.harm import Cause, ConditionChanged, MoraleDue
from battles.monkeys.rules.state import MonkeysState, Pile, UnitState, VehicleState
from battles.monkeys.rules.transport import set_down
from battles.monkeys.rules.volley import Effects
from core.errors import Refusal

Condition = Literal["ok", "pinned", "stunned", "wia", "kia", "routed", "wrecked", "escaped"]


def conditions_for(unit: UnitState) -> list[Condition]:
    if isinstance(unit, VehicleState):
        return ["ok", "stunned", "wrecked", "escaped"]
    return ["ok", "pinned", "stunned", "wia", "kia", "routed", "escaped"]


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
    cause: Cause,
    pile: Pile = "ordinary",
    ammo: str | None = None,
) -> ConditionChanged:
    if condition not in conditions_for(unit):
        kind = "vehicle" if isinstance(unit, VehicleState) else "primate"
        message = f"{unit.name} is a {kind}, and can't be marked “{condition}”."
        raise Refusal("wrong-condition", message, rule="A9")
    change = ConditionChanged(unit.id, cause, ammo=ammo)
    match condition:
        case "stunned" | "pinned":
            change.stunned, change.pinned = condition == "stunned", condition == "pinned"
            change.until = state.next_turn(state.platoon_of(unit).id)
        case _:
            change.status, change.pile = condition, pile if condition == "wia" else None
    return change


def with_consequences(state: MonkeysState, changes: Sequence[ConditionChanged]) -> Iterator[Event]:
    """A wreck's passengers get out, and a squad that loses its sergeant must test (T5)."""
    yield from changes
    statuses = {change.unit: change.status for change in changes}
    units = [state.get(UnitState, id) for id in statuses]
    for unit in units:
        if isinstance(unit, VehicleState) and statuses[unit.id] != "ok":
            riders = [other for other in state.units if other.aboard == unit.id]
            if riders and statuses[unit.id] == "wrecked":
                yield from set_down(state, unit, riders)
            elif riders:
                left = (r for r in riders if r.is_standing and r.id not in statuses)
                yield from (enter(state, rider, "escaped", "escape") for rider in left)
    for squad in {unit.squad: state.squad_of(unit) for unit in units}.values():
        sergeants = [p for p in squad.primates if p.role == "sergeant" and p.id in statuses]
        lost = any(p.is_standing and statuses[p.id] in ("wia", "kia") for p in sergeants)
        is_back = any(not p.is_standing and statuses[p.id] == "ok" for p in sergeants)
        has_nerve_to_test = any(statuses.get(p.id, p.status) == "ok" for p in squad.primates)
        due = (lost or squad.morale_due) and has_nerve_to_test and not is_back
        if due != squad.morale_due:
            yield MoraleDue(squad.id, due)
