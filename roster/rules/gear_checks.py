"""The rules for what one primate or vehicle has (B6, B7, B9, B10, B12-B15)."""

from collections import Counter
from collections.abc import Iterator

from ammo import rules as ammo_rules
from core.words import counted, number
from roster.rules.billing import BRACED, Bill, is_braced, size
from roster.rules.findings import Finding
from roster.rules.troop import ROLE_NAMES, Primate, Unit, Vehicle, Weapon, carried
from rulebooks.catalogue import SIZE_NAMES, Rulebook, WeaponType
from rulebooks.starter import troop_standing

SMALLEST_WEAPON_FOR_ACCESSORIES = 2


def gear_problems(unit: Unit, bill: Bill, book: Rulebook) -> Iterator[Finding]:
    if isinstance(unit, Primate):
        yield from _burden(unit, bill, book)
        yield from _armor(unit, book)
        yield from _talents(unit, book)
    else:
        yield from _mounts(unit, book)
    for slot, weapon in carried(unit):
        yield from _fittings(unit.id, slot, weapon, book)


def gear_advice(unit: Unit, book: Rulebook) -> Iterator[Finding]:
    for slot, weapon in carried(unit):
        kind = book.weapons[weapon.weapon]
        if weapon.spares and ammo_rules.BACKPACK in weapon.accessories:
            message = f"With a backpack the {kind.name} never runs out, so its spares go unused."
            yield Finding("useless-spare", message, unit.id, "M6", slot, "ruling")
        elif kind.standard in weapon.spares and not ammo_rules.needs_spare(kind, book):
            message = f"The {kind.name} reloads with its standard ammo without needing a spare."
            yield Finding("useless-spare", message, unit.id, "M5", slot)
        if is_braced(unit, weapon, book):
            message = (
                f"The {kind.name} must be braced: it can't fire in a turn when its squad moves."
            )
            yield Finding("braced", message, unit.id, "B10", slot, "ruling")


def accessory_misfit(weapon: WeaponType, accessory: str, book: Rulebook) -> str | None:
    name = book.accessories[accessory].name
    if weapon.size < SMALLEST_WEAPON_FOR_ACCESSORIES:
        return f"The {weapon.name} is too small for a {name}."
    if accessory == ammo_rules.BACKPACK:
        if weapon.standard is None:
            return f"The {weapon.name} can't be reloaded, so it takes no {name}."
        if "special-ammo" in weapon.features:
            return f"The {weapon.name} has the Special Ammo feature, so it takes no {name}."
    return None


def _burden(primate: Primate, bill: Bill, book: Rulebook) -> Iterator[Finding]:
    if not primate.weapons:
        yield Finding("unarmed", "Every primate needs a weapon.", primate.id, "B7")
    if bill.slots > book.troop.slots:
        room = number(book.troop.slots)
        message = f"Carries {counted(bill.slots, 'slot')} of gear, with room for {room}."
        yield Finding(
            "overloaded", message, primate.id, "B9", standing=troop_standing(book, "slots")
        )
    own_size = size(primate, book)
    has_braced = False
    for line in bill.lines:
        if line.size is None or (sizes_up := line.size - own_size) < BRACED:
            continue
        can_be_braced = line.kind == "weapon" and sizes_up == BRACED
        if can_be_braced and not has_braced:
            has_braced = True
            continue
        name = line.label if line.kind == "spare" else line.item.name
        why = "only one weapon can be braced" if can_be_braced else "that is too big to carry"
        message = f"{name} is {sizes_up} sizes up, and {why}."
        yield Finding("too-big", message, primate.id, "B10", line.weapon, "ruling")


def _armor(primate: Primate, book: Rulebook) -> Iterator[Finding]:
    for is_helmet, count in Counter(book.armor[key].head for key in primate.armor).items():
        if count > 1:
            message = f"A primate wears one {'helmet' if is_helmet else 'suit of armor'} at most."
            yield Finding("armor", message, primate.id, "B12", standing="ruling")


def _talents(primate: Primate, book: Rulebook) -> Iterator[Finding]:
    for key, count in Counter(primate.talents).items():
        talent = book.talents[key]
        if talent.role != primate.role:
            message = f"{talent.name} is a talent for the {ROLE_NAMES[talent.role]}."
            yield Finding("talent", message, primate.id, "B13")
        elif count > 1:
            message = f"{talent.name} can be taken only once."
            yield Finding("talent", message, primate.id, "B13", standing="ruling")


def _mounts(vehicle: Vehicle, book: Rulebook) -> Iterator[Finding]:
    kind = book.vehicles[vehicle.vehicle]
    for slot, weapon in carried(vehicle):
        gun = book.weapons[weapon.weapon]
        if slot >= len(kind.mounts):
            mounts = counted(len(kind.mounts), "mount")
            message = f"The {kind.name} has {mounts}, and none left for the {gun.name}."
        elif gun.size > (limit := kind.mounts[slot].size):
            message = f"The {gun.name} is too big for a {SIZE_NAMES[limit]} mount."
        else:
            continue
        yield Finding("mount", message, vehicle.id, "B6", slot, "ruling")


def _fittings(at: str, slot: int, weapon: Weapon, book: Rulebook) -> Iterator[Finding]:
    kind = book.weapons[weapon.weapon]
    for ammo in dict.fromkeys([weapon.ammo, *weapon.spares]):
        if ammo and (why := ammo_rules.misfit(kind, ammo, book)):
            yield Finding("ammo-mismatch", why, at, "B14", slot)
    for key in dict.fromkeys(weapon.accessories):
        if why := accessory_misfit(kind, key, book):
            yield Finding("accessory", why, at, "B15", slot)
        elif weapon.accessories.count(key) > 1:
            message = f"A weapon takes one {book.accessories[key].name} at most."
            yield Finding("accessory", message, at, "B15", slot, "ruling")
