"""Who may fire at whom (A1)."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct

from battles.engine import Command
from battles.monkeys.rules.actions import require_able, shooter, weapon_name
from battles.monkeys.rules.state import MonkeysState, SquadState, VehicleState, WeaponState
from core.errors import Malformed, Refusal
from core.shapes import Reference
from rulebooks.catalogue import Rulebook

Ids = Annotated[list[Reference], Meta(max_length=500)]
Target = SquadState | VehicleState


class Aim(Command, kw_only=True):
    weapons: Ids
    target: Reference
    cover: bool | Ids = False
    primates: Ids = []
    blast: Ids = []
    out_of_sight: bool = False
    """The target has complete cover, so that only targeting smoke allows the shot."""

    def seat(self, state: MonkeysState) -> str | None:
        weapons = named_weapons(state, self.weapons)
        return state.platoon_of(weapons[0]).side


class Firefight(Struct):
    squad: SquadState
    weapons: list[WeaponState]
    target: Target


def take_aim(state: MonkeysState, aim: Aim, book: Rulebook) -> Firefight:
    weapons = named_weapons(state, aim.weapons)
    squad = state.squad_of(weapons[0])
    target = state.pieces.get(aim.target)
    if not isinstance(target, VehicleState):
        target = state.get(SquadState, aim.target, "/target")
    for weapon in weapons:
        if state.squad_of(weapon) is not squad:
            raise Refusal(
                "mixed-squads", "The weapons of an attack are all one squad's.", rule="A1"
            )
        require_ready(state, weapon, book)
        if len(weapons) > 1 and is_special(weapon, book):
            name = weapon_name(state, weapon, book)
            message = f"{name} is a Special Weapon, and makes an attack of its own."
            raise Refusal("special-weapon", message, rule="A1")
    if len({shooter(state, weapon) for weapon in weapons}) < len(weapons):
        raise Refusal("one-weapon-each", "A primate fires one weapon in an attack.", rule="A1")
    if state.platoon_of(target).side == state.platoon_of(squad).side:
        raise Refusal("not-an-enemy", f"{target.name} is on your own side.", rule="A1")
    if not is_there(target):
        raise Refusal("no-target", f"There is nothing left of {target.name} to shoot.", rule="A1")
    if aim.out_of_sight:
        _require_marked(state, weapons, target, book)
    return Firefight(squad, weapons, target)


def named_weapons(state: MonkeysState, ids: Sequence[str]) -> list[WeaponState]:
    if not ids:
        raise Malformed("An attack needs at least one weapon.", path="/weapons")
    return [state.get(WeaponState, id, f"/weapons/{i}") for i, id in enumerate(ids)]


def require_ready(state: MonkeysState, weapon: WeaponState, book: Rulebook) -> None:
    require_able(state.holder(weapon))
    name = weapon_name(state, weapon, book)
    if weapon.empty:
        raise Refusal("weapon-empty", f"{name} is empty. Reload it first.", rule="A1")
    if weapon.braced and any(action.kind == "move" for action in state.squad_of(weapon).actions):
        raise Refusal("braced", f"{name} is braced, and its squad has moved.", rule="B10")


def is_ready(state: MonkeysState, weapon: WeaponState, book: Rulebook) -> bool:
    try:
        require_ready(state, weapon, book)
    except Refusal:
        return False
    return True


def is_special(weapon: WeaponState, book: Rulebook) -> bool:
    return "special-weapon" in book.weapons[weapon.weapon].features


def is_there(target: Target) -> bool:
    return target.is_standing if isinstance(target, VehicleState) else bool(target.standing)


def _require_marked(
    state: MonkeysState, weapons: list[WeaponState], target: Target, book: Rulebook
) -> None:
    has_arc = all(book.weapons[weapon.weapon].arc for weapon in weapons)
    if not has_arc or not any(cloud.targeting for cloud in state.clouds_over(target)):
        message = "Only a Firing Arc weapon fires out of sight, and only into targeting smoke."
        raise Refusal("out-of-sight", message)
