"""What a battle did to two troops, and making and unmaking that change."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct

from battles.monkeys.rules.state import MonkeysState, PrimateState
from core.errors import Malformed
from core.shapes import Reference, Shape, clone, unknown
from roster.rules.appraisal import appraise
from roster.rules.edits.gear import Slot
from roster.rules.troop import Primate, Troop, Vehicle, carried
from rulebooks.catalogue import Rulebook, scrap

SideName = Literal["first", "second"]
SIDE_NAMES: tuple[SideName, SideName] = ("first", "second")


class Loss(Shape):
    """`unit` is its id in the troop. It is `killed` outright, or wounded with these `injuries`."""

    unit: Reference
    killed: bool = False
    injuries: Annotated[list[Reference], Meta(max_length=6)] = []

    def is_fatal(self, book: Rulebook) -> bool:
        return self.killed or any(book.injuries[key].fatal for key in self.injuries)


class SpareUsed(Shape):
    unit: Reference
    ammo: Reference
    slot: Slot = 0


class Toll(Shape, omit_defaults=False):
    losses: Annotated[list[Loss], Meta(max_length=3000)] = []
    spares: Annotated[list[SpareUsed], Meta(max_length=3000)] = []


class Result(Shape, omit_defaults=False):
    """With no `winner` it is a draw."""

    first: Toll
    second: Toll
    winner: SideName | None = None


class Taken(Struct):
    """What a result took from a troop, kept so that it can be given back."""

    primates: list[tuple[str, int, Primate]] = []
    vehicles: list[tuple[str, int, Vehicle]] = []
    spares: list[SpareUsed] = []


def result_of(state: MonkeysState, troops: Sequence[Troop]) -> Result:
    """The routed come back, and a vehicle's free loads are used before those that were bought."""
    fought = {unit.origin: unit for unit in state.units}
    tolls = Toll(), Toll()
    for toll, troop in zip(tolls, troops, strict=True):
        for unit in (unit for unit in troop.units if unit.id in fought):
            fighter = fought[unit.id]
            if fighter.status in ("kia", "wrecked"):
                toll.losses.append(Loss(unit.id, killed=True))
            elif fighter.status == "wia" and isinstance(fighter, PrimateState):
                toll.losses.append(Loss(unit.id, injuries=fighter.injuries or []))
            for (slot, weapon), after in zip(carried(unit), fighter.weapons, strict=True):
                used = Counter(weapon.spares) - Counter(after.spares)
                toll.spares += (SpareUsed(unit.id, ammo, slot) for ammo in used.elements())
    winners = dict(zip(state.seats, SIDE_NAMES, strict=True))
    return Result(*tolls, winners.get(state.winner or ""))


def has_yet_to_roll(state: MonkeysState) -> bool:
    return any(p.status == "wia" and p.injuries is None for s in state.squads for p in s.primates)


def require_possible(troop: Troop, toll: Toll, book: Rulebook, path: str = "") -> None:
    units, seen = {unit.id: unit for unit in troop.units}, set[str]()
    for index, loss in enumerate(toll.losses):
        at = f"{path}/losses/{index}"
        if loss.unit not in units or loss.unit in seen:
            raise Malformed(f"{at}/unit must name one of {troop.name}, once.", path=f"{at}/unit")
        seen.add(loss.unit)
        if isinstance(units[loss.unit], Vehicle) and not loss.killed:
            raise Malformed("A vehicle is wrecked or whole: it has no injuries.", path=at)
        for key in (key for key in loss.injuries if key not in book.injuries):
            raise unknown("injury", key, book.injuries, f"{at}/injuries")
    spares = _spares(clone(troop))
    for index, spare in enumerate(toll.spares):
        if spare.ammo not in (held := spares.get((spare.unit, spare.slot), [])):
            raise Malformed("That weapon has no such spare.", path=f"{path}/spares/{index}")
        held.remove(spare.ammo)


def paid(troop: Troop, toll: Toll, book: Rulebook) -> tuple[Troop, Taken]:
    """The troop without its dead, its wrecks and the spares that it used, as far as it has them.

    A spare whose weapon has gone is taken all the same: see `owed_for`.
    """
    troop, taken = clone(troop), Taken()
    spares = _spares(troop)
    for spare in toll.spares:
        if spare.ammo in (held := spares.get((spare.unit, spare.slot), [spare.ammo])):
            held.remove(spare.ammo)
            taken.spares.append(spare)
    gone = {loss.unit for loss in toll.losses if loss.is_fatal(book)}
    for squad in troop.squads:
        taken.primates += ((squad.id, i, p) for i, p in enumerate(squad.primates) if p.id in gone)
        taken.vehicles += ((squad.id, i, v) for i, v in enumerate(squad.vehicles) if v.id in gone)
        squad.primates = [primate for primate in squad.primates if primate.id not in gone]
        squad.vehicles = [vehicle for vehicle in squad.vehicles if vehicle.id not in gone]
    return troop, taken


def given_back(troop: Troop, taken: Taken, book: Rulebook) -> tuple[Troop, float]:
    """With the price of any spares whose weapon has since gone. The troop must have a squad."""
    troop = clone(troop)
    squads = {squad.id: squad for squad in troop.squads}
    for squad, index, primate in taken.primates:
        squads.get(squad, troop.squads[0]).primates.insert(index, clone(primate))
    for squad, index, vehicle in taken.vehicles:
        squads.get(squad, troop.squads[0]).vehicles.insert(index, clone(vehicle))
    spares, order = _spares(troop), list(book.ammo)
    for spare in taken.spares:
        if (held := spares.get((spare.unit, spare.slot))) is not None:
            held[:] = sorted([*held, spare.ammo], key=order.index)
    return troop, owed_for(troop, taken, book)


def owed_for(troop: Troop, taken: Taken, book: Rulebook) -> float:
    """The price of the spares taken whose weapon `troop` lacks, which is settled in scrap."""
    spares = _spares(troop)
    return scrap(
        sum(book.ammo[s.ammo].cost for s in taken.spares if (s.unit, s.slot) not in spares)
    )


def worth(troop: Troop, veterans: Collection[str], book: Rulebook) -> float:
    """What an edit is charged by. A veteran's own price is spent for good, or a player could
    trade the injured in for the fit at no cost."""
    spent = (book.species[p.species].cost for p in troop.primates if p.id in veterans)
    return scrap(appraise(troop, book).cost - sum(spent))


def _spares(troop: Troop) -> dict[tuple[str, int], list[str]]:
    return {(u.id, slot): weapon.spares for u in troop.units for slot, weapon in carried(u)}
