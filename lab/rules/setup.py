"""Who fires at whom in the lab, and that as a battle which the real rules can plan."""

from collections.abc import Iterator
from itertools import count, groupby
from typing import Annotated

from msgspec import Meta

from battles.monkeys.rules.muster import Injuries, deploy
from battles.monkeys.rules.plan import is_dealt_last
from battles.monkeys.rules.state import MonkeysState
from core.errors import Malformed
from core.shapes import Reference, Shape
from roster.rules.file import require_known
from roster.rules.troop import Platoon, Primate, Squad, Troop, Unit, Vehicle, Weapon
from rulebooks.catalogue import Modifier, Rulebook

MOST_A_SIDE = 30
Many = Annotated[int, Meta(ge=1, le=MOST_A_SIDE)]


class Shooters(Shape, kw_only=True):
    """With no `species`, they are a vehicle's mounts."""

    count: Many = 1
    species: Reference | None = None
    weapon: Reference


class Targets(Shape, kw_only=True):
    count: Many = 1
    species: Reference
    armor: Annotated[list[Reference], Meta(max_length=4)] = []


class Setup(Shape, kw_only=True):
    """One attack, on `targets` in the order that shots are dealt, or else on a `vehicle`.

    Each ammo goes into the first `loaded` weapons that it fits, by default all. `accuracy` is any
    bonus that the shooters have, and `blast` how many more of the targets a blast catches.
    """

    rulebook: Reference | None = None
    shooters: Annotated[list[Shooters], Meta(min_length=1, max_length=MOST_A_SIDE)]
    targets: Annotated[list[Targets], Meta(max_length=MOST_A_SIDE)] = []
    vehicle: Reference | None = None
    cover: bool = False
    loaded: Many | None = None
    accuracy: Modifier = 0
    blast: Annotated[int, Meta(ge=0, le=MOST_A_SIDE)] = 0


def usual_setup(book: Rulebook, version: str) -> Setup:
    key, species = next(iter(book.species.items()))
    many = min(max(book.troop.squad_size[0], 1), MOST_A_SIDE)
    shooters = Shooters(count=many, species=key, weapon=species.weapon)
    return Setup(rulebook=version, shooters=[shooters], targets=[Targets(count=many, species=key)])


def targets_in(squad: Squad) -> list[Targets]:
    dealt = sorted(squad.primates, key=is_dealt_last)
    runs = groupby(dealt, lambda primate: (primate.species, primate.armor))
    return [Targets(count=len(list(run)), species=key, armor=armor) for (key, armor), run in runs]


def facing(
    attackers: Troop, defenders: Troop | None, book: Rulebook, injuries: Injuries | None = None
) -> MonkeysState:
    state = MonkeysState()
    for side, troop in zip(state.seats, (attackers, defenders), strict=True):
        if troop:
            deploy(state, side, troop, book, injuries).apply(state)
    return state


def staged(setup: Setup, book: Rulebook) -> MonkeysState:
    """The shooters are the squad `a1s1`, and their target is in `b1s1`."""
    for name, groups in (("shooters", setup.shooters), ("targets", setup.targets)):
        if sum(group.count for group in groups) > MOST_A_SIDE:
            raise Malformed(f"The lab takes up to {MOST_A_SIDE} {name}.", path=f"/{name}")
    if not (setup.targets or setup.vehicle):
        raise Malformed("There is no one to shoot at.", path="/targets")
    state = facing(troop_of(_shooters(setup, book)), troop_of(_targets(setup, book)), book)
    for unit in state.squads[0].units:
        unit.accuracy += setup.accuracy
    return state


def troop_of(units: Iterator[Unit]) -> Troop:
    squad, ids = Squad("squad", "The squad", "standard"), map(str, count())
    for unit in units:
        unit.id = next(ids)
        if isinstance(unit, Primate):
            squad.primates.append(unit)
        else:
            squad.vehicles.append(unit)
    return Troop("Troop", "", [Platoon("platoon", "Platoon", [squad])])


def primates(group: Targets, path: str, book: Rulebook) -> Iterator[Unit]:
    species = require_known("species", group.species, book.species, f"{path}/species")
    armor = [require_known("armor", key, book.armor, f"{path}/armor") for key in group.armor]
    return (Primate("", species, armor=armor) for _ in range(group.count))


def _shooters(setup: Setup, book: Rulebook) -> Iterator[Unit]:
    for index, group in enumerate(setup.shooters):
        path = f"/shooters/{index}"
        key = require_known("weapon", group.weapon, book.weapons, f"{path}/weapon")
        for _ in range(group.count):
            weapon = Weapon.as_issued(key, book)
            if group.species is None and book.vehicles:
                yield Vehicle("", next(iter(book.vehicles)), "Mount", [weapon])
            else:
                species = require_known(
                    "species", group.species or "", book.species, f"{path}/species"
                )
                yield Primate("", species, weapons=[weapon])


def _targets(setup: Setup, book: Rulebook) -> Iterator[Unit]:
    if setup.vehicle:
        yield Vehicle("", require_known("vehicle", setup.vehicle, book.vehicles, "/vehicle"))
        return
    for index, group in enumerate(setup.targets):
        yield from primates(group, f"/targets/{index}", book)
