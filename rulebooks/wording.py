"""A rulebook's entries, each in a line of text."""

from core.words import counted, number, signed
from rulebooks.catalogue import (
    BACKPACK,
    SIZE_NAMES,
    AccessoryType,
    AmmoType,
    ArmorType,
    Rulebook,
    Species,
    Talent,
    VehicleType,
    WeaponType,
)
from rulebooks.glossary import FEATURES, describe

AT_THE_TABLE = "settled at the table"
BACKPACK_EFFECT = "Never runs out; its ammo costs triple"


def line(*facts: object) -> str:
    return " · ".join(str(fact) for fact in facts if fact)


def species_stats(species: Species, book: Rulebook) -> str:
    return line(
        f"{SIZE_NAMES[species.size]} {species.kind}",
        f"Accuracy {signed(species.accuracy)}",
        f"Speed {species.speed}",
        f"Morale {signed(species.morale)}",
        book.weapons[species.weapon].name,
        *species.traits,
    )


def weapon_stats(weapon: WeaponType, book: Rulebook) -> str:
    reach = getattr(book.ranges, weapon.range, None)
    return line(
        f"Damage {weapon.damage}",
        f"RoF {number(weapon.rof)}",
        f"{weapon.range.capitalize()} range{f' ({reach})' if reach else ''}",
        SIZE_NAMES[weapon.size],
        weapon.accuracy and f"Accuracy {signed(weapon.accuracy)}",
        weapon.area and f"Area {weapon.area}",
        weapon.arc and f"Firing Arc {weapon.arc}",
        *(FEATURES[feature][0] for feature in weapon.features),
        weapon.standard is None and "No reload",
    )


def ammo_stats(ammo: AmmoType, book: Rulebook) -> str:
    return (
        line(ammo.short, *(effect.name for effect in describe(ammo, book)))
        or "No effect of its own"
    )


def armor_stats(armor: ArmorType) -> str:
    return line(
        f"Armor {armor.armor}",
        counted(armor.slots, "slot"),
        armor.powered and "Powered: one size bigger",
        *(f"Counts against {effect}" for effect in armor.resists),
    )


def accessory_stats(accessory: AccessoryType, book: Rulebook) -> str:
    bonus = accessory.close_combat
    return line(
        accessory is book.accessories.get(BACKPACK) and BACKPACK_EFFECT,
        bonus and f"{signed(bonus)} in close combat, {AT_THE_TABLE}",
    )


def vehicle_stats(vehicle: VehicleType, book: Rulebook) -> str:
    return line(
        SIZE_NAMES[vehicle.size],
        f"Armor {vehicle.armor}",
        f"Speed {vehicle.speed}",
        vehicle.passengers and counted(vehicle.passengers, "passenger"),
        *(book.weapons[mount.weapon].name for mount in vehicle.mounts if mount.weapon),
        *vehicle.traits,
    )


def talent_stats(talent: Talent) -> str:
    has_figure = talent.accuracy or talent.morale
    return line(
        talent.accuracy and f"Accuracy {signed(talent.accuracy)}",
        talent.morale and f"Morale {signed(talent.morale)}",
        talent.note and talent.note[0].upper() + talent.note[1:],
        f"within {talent.range} range" if talent.range else has_figure and "the whole platoon",
        not has_figure and AT_THE_TABLE,
    )
