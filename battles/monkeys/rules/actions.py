"""A squad's actions (T4), and the two that need no dice: moving and reloading (M5, B10)."""

from collections.abc import Sequence

from ammo.rules import needs_spare
from battles.engine import Command, Event, Table
from battles.monkeys.rules import events
from battles.monkeys.rules.state import (
    ActionKind,
    MonkeysState,
    SquadState,
    UnitState,
    VehicleState,
    WeaponState,
)
from battles.monkeys.rules.turns import active_platoon
from core.errors import Refusal
from core.shapes import Reference, unknown
from core.words import counted
from rulebooks.catalogue import Rulebook

_FALLEN = {"wia": "wounded", "kia": "dead", "routed": "routed", "wrecked": "wrecked"}


def require_turn(state: MonkeysState, squad: SquadState) -> None:
    platoon = active_platoon(state)
    if squad.platoon != platoon.id:
        message = f"{squad.name} can't act now: this turn belongs to {platoon.name}."
        raise Refusal("out-of-turn", message, rule="T1")


def require_able(unit: UnitState) -> None:
    if not unit.can_act:
        why = _FALLEN.get(unit.status) or ("stunned" if unit.stunned else "pinned")
        raise Refusal("cannot-act", f"{unit.name} is {why}, and can't act.", rule="A1")


def shooter(state: MonkeysState, weapon: WeaponState) -> str:
    """What fires only once in an action: a primate, or one of a vehicle's mounts."""
    return weapon.id if isinstance(state.holder(weapon), VehicleState) else weapon.unit


def spend_action(
    squad: SquadState,
    kind: ActionKind,
    book: Rulebook,
    confirmed: bool,
    target: str | None = None,
    shooters: Sequence[str] = (),
) -> events.Acted:
    last = squad.actions[-1] if squad.actions else None
    shared = (
        last is not None
        and (last.kind, last.target) == (kind, target)
        and (kind == "reload" or (target is not None and set(last.shooters).isdisjoint(shooters)))
    )
    if not shared and len(squad.actions) >= book.battle.actions and not confirmed:
        message = f"{squad.name} has had its {counted(book.battle.actions, 'action')} this turn."
        raise Refusal("confirm-needed", message, rule="T4")
    return events.Acted(squad.id, kind, shared, target, list(shooters))


def weapon_name(state: MonkeysState, weapon: WeaponState, book: Rulebook) -> str:
    return f"{state.holder(weapon).name}'s {book.weapons[weapon.weapon].name}"


class SquadCommand(Command, kw_only=True):
    squad: Reference

    def seat(self, state: MonkeysState) -> str:
        return state.platoon_of(state.get(SquadState, self.squad, "/squad")).side


class MoveSquad(SquadCommand, tag="move"):
    """Without a map this only counts the action, and keeps braced weapons from firing."""

    def decide(self, state: MonkeysState, table: Table) -> list[Event]:
        squad = state.get(SquadState, self.squad, "/squad")
        require_turn(state, squad)
        if not any(unit.can_act for unit in squad.units):
            raise Refusal("cannot-act", f"No one in {squad.name} can act.", rule="T4")
        if squad.fired_braced:
            message = f"{squad.name} fired a braced weapon this turn, and so can't move."
            raise Refusal("braced", message, rule="B10")
        return [spend_action(squad, "move", table.book, self.confirm)]


class WeaponCommand(Command, kw_only=True):
    weapon: Reference

    def seat(self, state: MonkeysState) -> str:
        return state.platoon_of(self.chosen(state)).side

    def chosen(self, state: MonkeysState) -> WeaponState:
        return state.get(WeaponState, self.weapon, "/weapon")


class MarkEmpty(WeaponCommand, tag="mark_empty"):
    """At any time, and for no action (A10)."""

    def decide(self, state: MonkeysState, table: Table) -> list[Event]:
        weapon = self.chosen(state)
        name = weapon_name(state, weapon, table.book)
        if weapon.never_runs_out:
            raise Refusal("never-empty", f"{name} has a backpack, and never runs out.", rule="M6")
        if weapon.empty:
            raise Refusal("weapon-empty", f"{name} is already empty.", rule="A10")
        return [events.Emptied([weapon.id])]


class Reload(WeaponCommand, tag="reload"):
    """With one of its spares, or without `spare` with its standard ammo."""

    spare: Reference | None = None

    def decide(self, state: MonkeysState, table: Table) -> list[Event]:
        book, weapon = table.book, self.chosen(state)
        squad, name = state.squad_of(weapon), weapon_name(state, weapon, book)
        standard = book.weapons[weapon.weapon].standard
        if self.spare is not None and self.spare not in book.ammo:
            raise unknown("ammo", self.spare, book.ammo, "/spare")
        require_turn(state, squad)
        require_able(state.holder(weapon))
        if standard is None:
            raise Refusal("cannot-reload", f"{name} can't be reloaded.", rule="M2")
        if not weapon.empty:
            raise Refusal("not-empty", f"{name} is not empty yet.", rule="M5")
        if self.spare is None and needs_spare(book.weapons[weapon.weapon], book):
            raise Refusal("spare-needed", f"{name} reloads only from a spare.", rule="M5")
        if self.spare is not None and self.spare not in weapon.spares:
            message = f"{name} has no spare {book.ammo[self.spare].label}."
            raise Refusal("no-spare", message, rule="M4")
        return [
            spend_action(squad, "reload", book, self.confirm),
            events.Reloaded(weapon.id, self.spare or standard, self.spare is not None),
        ]


def plain_reloads(squad: SquadState, book: Rulebook) -> list[WeaponState]:
    """The empty weapons whose reload leaves nothing to choose."""
    return [
        weapon
        for unit in squad.units
        for weapon in unit.weapons
        if unit.can_act
        and weapon.empty
        and not weapon.spares
        and not needs_spare(book.weapons[weapon.weapon], book)
    ]


class ReloadSquad(SquadCommand, tag="reload_squad"):
    """Gives its standard ammo to each of the squad's empty weapons that has no spare."""

    def decide(self, state: MonkeysState, table: Table) -> list[Event]:
        squad = state.get(SquadState, self.squad, "/squad")
        reloads = [
            Reload(weapon=weapon.id, confirm=self.confirm).decide(state, table)
            for weapon in plain_reloads(squad, table.book)
        ]
        if not reloads:
            raise Refusal("not-empty", f"{squad.name} has no such weapon to reload.", rule="M5")
        return [reloads[0][0], *(reloaded for _, reloaded in reloads)]
