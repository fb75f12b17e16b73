"""A rulebook's entries and a troop's gear, each in a line of text."""

from collections import Counter

from ammo.descriptions import describe
from core.words import counted, number, signed
from roster.rules.edits.gear import Loadout
from roster.rules.troop import ROLE_NAMES, Primate, Unit, Weapon, type_name
from rulebooks.catalogue import (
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
from rulebooks.glossary import FEATURES

AT_THE_TABLE = "settled at the table"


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


def accessory_stats(accessory: AccessoryType) -> str:
    if accessory.close_combat:
        return f"{signed(accessory.close_combat)} in close combat, {AT_THE_TABLE}"
    return "Never runs out; its ammo costs triple" if accessory.size is None else ""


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


def unit_stats(unit: Unit, book: Rulebook) -> str:
    if isinstance(unit, Primate):
        return species_stats(book.species[unit.species], book)
    return vehicle_stats(book.vehicles[unit.vehicle], book)


def role_name(primate: Primate) -> str:
    team = "" if primate.fireteam is None else f", fireteam {primate.fireteam}"
    return ROLE_NAMES[primate.role] + team


def caption(unit: Unit, book: Rulebook) -> str:
    """What its name doesn't say."""
    rank = role_name(unit) if isinstance(unit, Primate) else ""
    is_news = rank != ROLE_NAMES["trooper"] and rank not in unit.name.split()
    return line(unit.name and type_name(unit, book), is_news and rank)


def kit(primate: Primate, book: Rulebook) -> list[str]:
    armor = (book.armor[key].name for key in primate.armor)
    return [*armor, *(book.talents[key].name for key in primate.talents)]


def weapon_summary(weapon: Weapon, book: Rulebook) -> str:
    kind = book.weapons[weapon.weapon]
    extras = [book.ammo[weapon.ammo].label] if weapon.ammo and weapon.ammo != kind.standard else []
    extras += [f"{n} spare {book.ammo[key].label}" for key, n in Counter(weapon.spares).items()]
    extras += [book.accessories[key].name for key in weapon.accessories]
    return f"{kind.name} ({', '.join(extras)})" if extras else kind.name


def loadout_summary(loadout: Loadout, book: Rulebook) -> str:
    weapons = (Weapon(w.weapon, w.ammo, w.spares, w.accessories) for w in loadout.weapons)
    armor = (book.armor[key].name for key in loadout.armor)
    return line(*(weapon_summary(weapon, book) for weapon in weapons), *armor)
