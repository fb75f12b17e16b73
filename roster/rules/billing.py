"""What a primate or a vehicle costs and carries, line by line (M3, M4, M6, B8-B10)."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from ammo import rules as ammo_rules
from roster.rules.troop import Primate, Unit, Weapon, carried
from rulebooks.catalogue import Item, Rulebook, scrap

BRACED = 2
"""How many sizes up a weapon is when it can only be fired braced."""

_SLOTS_BY_SIZES_UP = {1: 2.0, 0: 1.0, -1: 0.5}

LineKind = Literal[
    "species", "vehicle", "resale", "weapon", "load", "spare", "accessory", "armor", "talent"
]


class Line(Struct):
    kind: LineKind
    key: str
    label: str
    item: Item
    scrap: float
    weapon: int | None = None
    slots: float = 0
    size: int | None = None
    is_issued: bool = False


class Bill(Struct):
    lines: list[Line]
    cost: float
    slots: float


def bill(unit: Unit, book: Rulebook) -> Bill:
    lines = list(_lines(unit, book))
    if isinstance(unit, Primate):
        own_size = size(unit, book)
        for line in lines:
            if line.size is not None:
                line.slots = _SLOTS_BY_SIZES_UP.get(line.size - own_size, 0)
    cost = scrap(sum(line.scrap for line in lines))
    return Bill(lines, cost, round(sum(line.slots for line in lines), 4))


def size(primate: Primate, book: Rulebook) -> int:
    powered = any(book.armor[key].powered for key in primate.armor)
    return book.species[primate.species].size + powered


def is_braced(unit: Unit, weapon: Weapon, book: Rulebook) -> bool:
    if not isinstance(unit, Primate):
        return False
    return book.weapons[weapon.weapon].size - size(unit, book) >= BRACED


def spares_in_hand(unit: Unit, book: Rulebook) -> dict[int, list[str]]:
    """By slot: those bought, and the free loads of each default weapon that a vehicle kept."""
    spares = {slot: list(weapon.spares) for slot, weapon in carried(unit)}
    unstocked = carried(unit)
    for mount in [] if isinstance(unit, Primate) else book.vehicles[unit.vehicle].mounts:
        if kept := next((held for held in unstocked if held[1].weapon == mount.weapon), None):
            unstocked.remove(kept)
            if standard := book.weapons[kept[1].weapon].standard:
                spares[kept[0]] += [standard] * (mount.loads - 1)
    return spares


def _lines(unit: Unit, book: Rulebook) -> Iterator[Line]:
    if isinstance(unit, Primate):
        species = book.species[unit.species]
        yield Line("species", unit.species, species.name, species, species.cost)
        yield from _armament(unit, [species.weapon], book)
        for key in unit.armor:
            armor = book.armor[key]
            yield Line("armor", key, armor.name, armor, armor.cost, slots=armor.slots)
        for key in unit.talents:
            talent = book.talents[key]
            yield Line("talent", key, talent.name, talent, talent.cost)
    else:
        vehicle = book.vehicles[unit.vehicle]
        yield Line("vehicle", unit.vehicle, vehicle.name, vehicle, vehicle.cost)
        yield from _armament(unit, [m.weapon for m in vehicle.mounts if m.weapon], book)


def _armament(unit: Unit, defaults: list[str], book: Rulebook) -> Iterator[Line]:
    unclaimed = list(defaults)
    for slot, weapon in carried(unit):
        kind = book.weapons[weapon.weapon]
        label, price = kind.name, kind.cost
        if is_issued := weapon.weapon in unclaimed:
            unclaimed.remove(weapon.weapon)
            label, price = f"{kind.name}, included", 0
        yield Line(
            "weapon", weapon.weapon, label, kind, price, slot, size=kind.size, is_issued=is_issued
        )
        yield from _fittings(weapon, slot, book)
    for key in unclaimed:
        kind = book.weapons[key]
        yield Line("resale", key, f"{kind.name}, given up", kind, -kind.cost * book.troop.resale)


def _fittings(weapon: Weapon, slot: int, book: Rulebook) -> Iterator[Line]:
    kind = book.weapons[weapon.weapon]
    if weapon.ammo is not None and weapon.ammo != kind.standard:
        ammo = book.ammo[weapon.ammo]
        backpack = ammo_rules.BACKPACK in weapon.accessories
        price = ammo_rules.load_price(kind, weapon.ammo, book, backpack=backpack)
        label = f"{ammo.label} load{', tripled for the backpack' if backpack else ''}"
        yield Line("load", weapon.ammo, label, ammo, price, slot)
    for key in weapon.spares:
        ammo = book.ammo[key]
        spare_size = ammo_rules.spare_size(kind, ammo)
        yield Line("spare", key, f"Spare {ammo.label}", ammo, ammo.cost, slot, size=spare_size)
    for key in weapon.accessories:
        extra = book.accessories[key]
        extra_size = extra.size or kind.size
        yield Line("accessory", key, extra.name, extra, extra.cost, slot, size=extra_size)
