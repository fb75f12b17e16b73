"""A battle copies each troop as it starts, so later edits to the list leave it alone."""

from collections import defaultdict
from collections.abc import Mapping

from battles.monkeys.rules.events.flow import Deployed
from battles.monkeys.rules.state import (
    MonkeysState,
    PlatoonState,
    PrimateState,
    Side,
    SquadState,
    VehicleState,
    WeaponState,
)
from core.errors import Refusal
from roster.rules.appraisal import appraise
from roster.rules.billing import bill, is_braced, size, spares_in_hand
from roster.rules.injuries import injured
from roster.rules.troop import (
    Platoon,
    Squad,
    Troop,
    Unit,
    call_names,
    carried,
)
from rulebooks.catalogue import Rulebook, scrap

MAX_NOTES = 300
"""In characters. Every tap stores the whole state, and a stack repeats its notes."""

Injuries = Mapping[str, list[str]]
"""By the id that a primate has in its troop."""


def deploy(
    state: MonkeysState, side: str, troop: Troop, book: Rulebook, injuries: Injuries | None = None
) -> Deployed:
    if any(other.id == side and other.deployed for other in state.sides):
        raise Refusal("side-has-troop", f"{state.seats[side]} is already on that side.")
    if not troop.units:
        raise Refusal("empty-troop", f"{troop.name} has no one in it to fight.")
    name = f"{troop.name} II" if troop.name in state.seats.values() else troop.name
    appraisal = appraise(troop, book)
    problems = list(dict.fromkeys(problem.message for problem in appraisal.problems))
    platoons = [
        _platoon(platoon, f"{side}{number}", side, book)
        for number, platoon in enumerate(troop.platoons, 1)
    ]
    for primate in (p for platoon in platoons for squad in platoon.squads for p in squad.primates):
        _injure(primate, (injuries or {}).get(primate.origin, []), book)
    paid = _ammo_scrap(troop, book)
    return Deployed(Side(side, name, True, scrap(appraisal.cost), problems, paid), platoons)


def warnings(state: MonkeysState) -> list[str]:
    """Uneven or illegal troops may fight, with a warning (T1)."""
    found = [f"{side.name}: {problem}" for side in state.sides for problem in side.problems]
    first, second = (sum(p.side == side.id for p in state.platoons) for side in state.sides)
    if first and second and first != second:
        found.insert(0, f"The sides are uneven: {first} and {second} platoons.")
    return found


def _injure(primate: PrimateState, keys: list[str], book: Rulebook) -> None:
    primate.old_injuries = [key for key in keys if book.injuries[key].is_lasting]
    injuries = map(book.injuries.__getitem__, primate.old_injuries)
    primate.accuracy, primate.speed, primate.morale = injured(
        primate.accuracy, primate.speed, primate.morale, injuries
    )


def _ammo_scrap(troop: Troop, book: Rulebook) -> dict[str, float]:
    paid = defaultdict[str, float](float)
    for unit in troop.units:
        for line in bill(unit, book).lines:
            if line.kind in ("load", "spare"):
                paid[line.key] += line.scrap
    return {key: scrap(amount) for key, amount in paid.items()}


def _platoon(platoon: Platoon, id: str, side: str, book: Rulebook) -> PlatoonState:
    talents = {key for squad in platoon.squads for p in squad.primates for key in p.talents}
    training = sum(book.talents[key].accuracy for key in talents if not book.talents[key].range)
    squads = [
        _squad(squad, f"{id}s{number}", id, training, book)
        for number, squad in enumerate(platoon.squads, 1)
    ]
    return PlatoonState(id, side, platoon.name, squads)


def _squad(squad: Squad, id: str, platoon: str, training: int, book: Rulebook) -> SquadState:
    names = call_names(squad, book)
    primates = [
        PrimateState(
            id=f"{id}p{number}",
            squad=id,
            name=names[primate.id],
            accuracy=book.species[primate.species].accuracy + training,
            speed=book.species[primate.species].speed,
            morale=book.species[primate.species].morale,
            traits=list(book.species[primate.species].traits),
            cost=bill(primate, book).cost,
            weapons=_weapons(primate, f"{id}p{number}", book),
            species=primate.species,
            role=primate.role,
            size=size(primate, book),
            armor=list(primate.armor),
            talents=list(primate.talents),
            origin=primate.id,
            notes=primate.notes[:MAX_NOTES] + "…" * (len(primate.notes) > MAX_NOTES),
        )
        for number, primate in enumerate(squad.primates, 1)
    ]
    vehicles = [
        VehicleState(
            id=f"{id}v{number}",
            squad=id,
            name=names[vehicle.id],
            accuracy=training,
            speed=book.vehicles[vehicle.vehicle].speed,
            traits=list(book.vehicles[vehicle.vehicle].traits),
            cost=bill(vehicle, book).cost,
            weapons=_weapons(vehicle, f"{id}v{number}", book),
            vehicle=vehicle.vehicle,
            origin=vehicle.id,
        )
        for number, vehicle in enumerate(squad.vehicles, 1)
    ]
    return SquadState(id, platoon, squad.name, squad.kind, primates, vehicles)


def _weapons(unit: Unit, id: str, book: Rulebook) -> list[WeaponState]:
    spares = spares_in_hand(unit, book)
    return [
        WeaponState(
            id=f"{id}w{slot + 1}",
            unit=id,
            weapon=weapon.weapon,
            ammo=weapon.ammo,
            spares=spares[slot],
            accessories=list(weapon.accessories),
            braced=is_braced(unit, weapon, book),
        )
        for slot, weapon in carried(unit)
    ]
