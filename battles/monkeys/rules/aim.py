"""Who may fire at whom (A1)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import ClassVar

from msgspec import Struct

from battles.engine import Command, Overruled
from battles.monkeys.rules.actions import Ids, require_able, shooter, weapon_name
from battles.monkeys.rules.state import (
    MonkeysState,
    PrimateState,
    SquadState,
    UnitState,
    VehicleState,
    WeaponState,
)
from core.errors import Malformed, Refusal
from core.shapes import Reference
from rulebooks.catalogue import Modifier, Rulebook

GUNPORTS_A_SIDE = 3

Target = SquadState | VehicleState
Victim = PrimateState | VehicleState


class Aim(Command, kw_only=True):
    weapons: Ids
    target: Reference
    cover: bool | Ids = False
    primates: Ids = []
    blast: Ids | None = None
    """On a map it follows from positions, unless it is given."""
    near: Ids | None = None
    """The officers whose talents are in range."""
    out_of_sight: bool = False
    """The target has complete cover, so that only targeting smoke allows the shot."""
    no_cover: bool = False
    """This and the three below overrule what Bandolier would work out."""
    in_reach: bool = False
    attack_score: Modifier | None = None
    defense: Modifier | None = None

    lapses: ClassVar[bool] = True

    def seat(self, state: MonkeysState) -> str | None:
        return state.side_of(named_weapons(state, self.weapons)[0])


class Firefight(Struct):
    """An aim that has been checked: who fires what at whom."""

    squad: SquadState
    weapons: list[WeaponState]
    target: Target
    overruled: list[Overruled]


def take_aim(state: MonkeysState, aim: Aim, book: Rulebook) -> Firefight:
    weapons = named_weapons(state, aim.weapons)
    squad, overruled = state.squad_of(weapons[0]), list(_own_figures(aim))
    target = state.pieces.get(aim.target)
    if not isinstance(target, VehicleState):
        target = state.get(SquadState, aim.target, "/target")
    for weapon in weapons:
        if state.squad_of(weapon) is not squad:
            message = "The weapons of an attack are all one squad's."
            raise Refusal("mixed-squads", message, rule="A1")
        overruled += require_ready(state, weapon, aim, book)
        if len(weapons) > 1 and is_special(weapon, book):
            name = weapon_name(state, weapon, book)
            message = f"{name} is a Special Weapon, and makes an attack of its own."
            raise Refusal("special-weapon", message, rule="A1")
    if len({shooter(state, weapon) for weapon in weapons}) < len(weapons):
        message = "A primate fires one weapon in an attack."
        if len({weapon.id for weapon in weapons}) < len(weapons):
            raise Refusal("one-weapon-each", message, rule="A1")
        overruled.append(aim.overruling("one-weapon-each", message, "A1"))
    for id, count in Counter(gunports(state, weapon) for weapon in weapons).items():
        if id and count > GUNPORTS_A_SIDE:
            message = f"{state.pieces[id].name} has {GUNPORTS_A_SIDE} gunports to a side."
            overruled.append(aim.overruling("gunports", message, "passengers"))
    if state.side_of(target) == state.side_of(squad):
        raise Refusal("not-an-enemy", f"{target.name} is on your own side.", rule="A1")
    if not victims_in(state, target):
        raise Refusal("no-target", f"There is nothing of {target.name} to shoot at.", rule="A1")
    if aim.out_of_sight and not all(sees_over(state, weapon, target, book) for weapon in weapons):
        message = "Only a Firing Arc weapon fires out of sight, and only into targeting smoke."
        raise Refusal("out-of-sight", message)
    return Firefight(squad, weapons, target, overruled)


def named_weapons(state: MonkeysState, ids: Sequence[str]) -> list[WeaponState]:
    if not ids:
        raise Malformed("An attack needs at least one weapon.", path="/weapons")
    return [state.get(WeaponState, id, f"/weapons/{i}") for i, id in enumerate(ids)]


def require_ready(
    state: MonkeysState, weapon: WeaponState, order: Command, book: Rulebook
) -> list[Overruled]:
    require_able(state.holder(weapon))
    if weapon.empty:
        message = f"{weapon_name(state, weapon, book)} is empty. Reload it first."
        raise Refusal("weapon-empty", message, rule="A1")
    ride = state.ride_of(state.holder(weapon))
    if ride and {"gunports", "open-topped"}.isdisjoint(ride.traits):
        raise Refusal("aboard", f"No passenger can fire from {ride.name}.", rule="passengers")
    if weapon.braced and state.squad_of(weapon).has_moved:
        message = f"{weapon_name(state, weapon, book)} is braced, and its squad has moved."
        return [order.overruling("braced", message, "B10")]
    return []


def require_exposed(state: MonkeysState, unit: UnitState) -> None:
    if not state.is_exposed(unit):
        why = "is safe inside a vehicle" if unit.is_standing else "has already fallen"
        raise Refusal("no-target", f"{unit.name} {why}.", rule="A3")


def is_ready(
    state: MonkeysState, weapon: WeaponState, book: Rulebook, overrule: bool = False
) -> bool:
    try:
        require_ready(state, weapon, Command(overrule=overrule), book)
    except Refusal:
        return False
    return True


def is_special(weapon: WeaponState, book: Rulebook) -> bool:
    return "special-weapon" in book.weapons[weapon.weapon].features


def gunports(state: MonkeysState, weapon: WeaponState) -> str | None:
    """The vehicle whose gunports it fires through, if any."""
    ride = state.ride_of(state.holder(weapon))
    return ride.id if ride and "open-topped" not in ride.traits else None


def targets_of(state: MonkeysState, squad: SquadState) -> list[Target]:
    """The enemy's squads and vehicles, as far as there is anything of them to shoot at."""
    side = state.side_of(squad)
    enemies = (other for p in state.platoons if p.side != side for other in p.squads)
    targets = (target for other in enemies for target in list[Target]([other, *other.vehicles]))
    return [target for target in targets if victims_in(state, target)]


def victims_in(state: MonkeysState, target: Target) -> list[Victim]:
    units: Sequence[Victim] = [target] if isinstance(target, VehicleState) else target.primates
    return [unit for unit in units if state.is_exposed(unit)]


def sees_over(
    state: MonkeysState, weapon: WeaponState, target: Target | Victim, book: Rulebook
) -> bool:
    """Whether it has a Firing Arc, and targeting smoke marks the target."""
    has_arc = book.weapons[weapon.weapon].arc > 0
    return has_arc and any(cloud.targeting for cloud in state.clouds_over(target))


def _own_figures(aim: Aim) -> Iterator[Overruled]:
    if aim.attack_score is not None:
        yield Overruled(f"The attack score is taken as {aim.attack_score}.", "A6")
    if aim.defense is not None:
        yield Overruled(f"The defense score is taken as {aim.defense}.", "A7")
    if aim.no_cover:
        yield Overruled("Smoke and terrain give no cover here.", "sight")
    if aim.in_reach:
        yield Overruled("Every target is taken to be in sight and in range.", "sight")
