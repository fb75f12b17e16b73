"""A troop's primates and gear, each in a line of text."""

from collections import Counter

from roster.rules.edits.gear import Loadout
from roster.rules.troop import ROLE_NAMES, Primate, Unit, Weapon, type_name
from rulebooks.catalogue import (
    Rulebook,
)
from rulebooks.wording import line, species_stats, vehicle_stats


def unit_stats(unit: Unit, book: Rulebook) -> str:
    if isinstance(unit, Primate):
        return species_stats(book.species[unit.species], book)
    return vehicle_stats(book.vehicles[unit.vehicle], book)


def role_name(primate: Primate) -> str:
    team = "" if primate.fireteam is None else f", fireteam {primate.fireteam}"
    return ROLE_NAMES[primate.role] + team


def caption(unit: Unit, book: Rulebook, name: str) -> str:
    """What its name doesn't say."""
    rank = role_name(unit) if isinstance(unit, Primate) else ""
    is_news = rank != ROLE_NAMES["trooper"] and rank not in name.split()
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
