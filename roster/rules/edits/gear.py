"""Edits to weapons, ammo and armor. Whatever breaks a rule is still made, and then shown."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from ammo.rules import misfit
from core.errors import Malformed, Refusal, TooBig
from core.shapes import Reference, Shape
from core.words import counted
from roster.rules.edits.base import Change, PartChange, Workbench
from roster.rules.file import Keys, Reader, WeaponEntries, require_known, weapon_entry
from roster.rules.gear_checks import accessory_misfit
from roster.rules.troop import (
    LIMITS,
    MOST_SPARES,
    MOST_WEAPONS,
    Platoon,
    Primate,
    Squad,
    Vehicle,
    Weapon,
    carried,
    mounted,
    within,
)
from rulebooks.catalogue import AmmoType, Rulebook

Slot = Annotated[int, Meta(ge=0, lt=MOST_WEAPONS)]


class Loadout(Shape):
    weapons: WeaponEntries = []
    armor: Keys = []

    @classmethod
    def of(cls, primate: Primate, book: Rulebook) -> "Loadout":
        return cls([weapon_entry(weapon, book) for weapon in primate.weapons], primate.armor)


class WeaponChange(PartChange, kw_only=True):
    slot: Slot = 0
    """Which of a primate's weapons or a vehicle's mounts, counted from 0."""

    def weapons(self, bench: Workbench) -> list[Weapon]:
        found = [w for unit in self.units(bench) for s, w in carried(unit) if s == self.slot]
        if not found:
            raise Refusal("no-such-part", "That weapon is no longer there.")
        return found

    def who(self, bench: Workbench) -> str:
        return bench.names(self.units(bench))


class SetWeapon(WeaponChange, tag="set_weapon", kw_only=True):
    """A `slot` past the last adds a weapon, and a null `weapon` removes one.

    The ammo and accessories that fit the new weapon stay with it; the rest are refunded.
    """

    weapon: Reference | None

    def apply(self, bench: Workbench) -> str:
        book, units = bench.book, self.units(bench)
        if self.weapon is None:
            what = f"gave up the {book.weapons[self.weapons(bench)[0].weapon].name}"
        else:
            key = require_known("weapon", self.weapon, book.weapons, "/weapon")
            what = f"took the {book.weapons[key].name}"
        for unit in units:
            slots: list[Weapon | None] = [*unit.weapons, *[None] * MOST_WEAPONS]
            slots[self.slot] = (
                exchanged(slots[self.slot], self.weapon, book) if self.weapon else None
            )
            if isinstance(unit, Vehicle):
                unit.weapons = mounted(slots)
            else:
                unit.weapons = [weapon for weapon in slots if weapon]
        return f"{bench.names(units)}: {what}"


class SwapWeapons(Change, tag="swap_weapons", kw_only=True):
    """Among the primates of the squad or platoon `target`, every `old` weapon becomes `weapon`.

    Without `old`, each one's first weapon does. Ammo and accessories go as for `set_weapon`.
    """

    target: Reference
    weapon: Reference
    old: Reference | None = None

    def apply(self, bench: Workbench) -> str:
        book, part = bench.book, bench.place(self.target).part
        if not isinstance(part, Squad | Platoon):
            raise Malformed("/target must be the id of a squad or a platoon.", path="/target")
        new = book.weapons[require_known("weapon", self.weapon, book.weapons, "/weapon")]
        if self.old is not None:
            require_known("weapon", self.old, book.weapons, "/old")
        if not (swapped := holders(part, self.old)):
            what = f"carries the {book.weapons[self.old].name}" if self.old else "is there to arm"
            raise Refusal("no-such-part", f"No primate in {part.name} {what}.")
        for primate, slot in swapped:
            held = primate.weapons[slot] if primate.weapons else None
            primate.weapons[slot : slot + 1] = [exchanged(held, self.weapon, book)]
        return f"{part.name}: took {len(swapped)} × {new.name}"


class SetAmmo(WeaponChange, tag="set_ammo", kw_only=True):
    """Null is the weapon's standard load."""

    ammo: Reference | None

    def apply(self, bench: Workbench) -> str:
        label = _known_ammo(self.ammo, bench).label if self.ammo else "the standard ammo"
        summary = f"{self.who(bench)}: loaded {label}"
        for weapon in self.weapons(bench):
            weapon.ammo = self.ammo or bench.book.weapons[weapon.weapon].standard
        return summary


class Load(Shape):
    target: Reference
    ammo: Reference
    slot: Slot = 0


class SetLoads(Change, tag="set_loads", kw_only=True):
    """Many `set_ammo` at once, as one step to undo."""

    loads: Annotated[list[Load], Meta(min_length=1, max_length=LIMITS["items"])]

    def apply(self, bench: Workbench) -> str:
        held = {(u.id, slot): w for u in bench.troop.units for slot, w in carried(u)}
        for index, load in enumerate(self.loads):
            if (load.target, load.slot) not in held:
                raise Refusal("no-such-part", "That weapon is no longer there.")
            ammo = require_known("ammo", load.ammo, bench.book.ammo, f"/loads/{index}/ammo")
            held[load.target, load.slot].ammo = ammo
        return f"Loaded {counted(len(self.loads), 'weapon')}"


class AddSpare(WeaponChange, tag="add_spare", kw_only=True):
    ammo: Reference

    def apply(self, bench: Workbench) -> str:
        summary = f"{self.who(bench)}: took a spare {_known_ammo(self.ammo, bench).label}"
        for weapon in self.weapons(bench):
            if len(weapon.spares) >= MOST_SPARES:
                raise TooBig(f"A weapon has at most {MOST_SPARES} spares.")
            weapon.spares = _in_order([*weapon.spares, self.ammo], bench.book.ammo)
        return summary


class RemoveSpare(WeaponChange, tag="remove_spare", kw_only=True):
    ammo: Reference

    def apply(self, bench: Workbench) -> str:
        label = _known_ammo(self.ammo, bench).label
        summary = f"{self.who(bench)}: gave up a spare {label}"
        for weapon in self.weapons(bench):
            if self.ammo not in weapon.spares:
                raise Refusal("no-spare", f"That weapon has no spare {label}.")
            weapon.spares.remove(self.ammo)
        return summary


class SetAccessory(WeaponChange, tag="set_accessory", kw_only=True):
    accessory: Reference
    on: bool = True

    def apply(self, bench: Workbench) -> str:
        known = bench.book.accessories
        name = known[require_known("accessory", self.accessory, known, "/accessory")].name
        summary = f"{self.who(bench)}: {'fitted' if self.on else 'took off'} the {name}"
        for weapon in self.weapons(bench):
            weapon.accessories = toggle(weapon.accessories, self.accessory, self.on, known)
        return summary


class LoadSquad(Change, tag="load_squad", kw_only=True):
    """Loads every weapon that takes this ammo among the primates of the squad `target`."""

    target: Reference
    ammo: Reference

    def apply(self, bench: Workbench) -> str:
        book, squad = bench.book, bench.find(self.target, Squad)
        label = _known_ammo(self.ammo, bench).label
        weapons = [
            weapon
            for primate in squad.primates
            for weapon in primate.weapons
            if not misfit(book.weapons[weapon.weapon], self.ammo, book)
        ]
        if not weapons:
            raise Refusal("ammo-mismatch", f"No weapon in {squad.name} takes {label}.", rule="M1")
        for weapon in weapons:
            weapon.ammo = self.ammo
        return f"{squad.name}: loaded {label} in {counted(len(weapons), 'weapon')}"


class SetArmor(PartChange, tag="set_armor", kw_only=True):
    """A suit replaces a suit, and a helmet a helmet. `target` may be a squad."""

    armor: Reference
    on: bool = True

    def apply(self, bench: Workbench) -> str:
        known, primates = bench.book.armor, self.primates(bench)
        armor = known[require_known("armor", self.armor, known, "/armor")]
        for primate in primates:
            kept = [key for key in primate.armor if not self.on or known[key].head != armor.head]
            primate.armor = toggle(kept, self.armor, self.on, known)
        return f"{bench.names(primates)}: {'put on' if self.on else 'took off'} {armor.name}"


class SetLoadout(PartChange, tag="set_loadout", kw_only=True):
    """Replaces all weapons and armor. `target` may be a squad."""

    loadout: Loadout

    def apply(self, bench: Workbench) -> str:
        reader, primates = Reader(bench.book, bench.new_id), self.primates(bench)
        entries, armor = self.loadout.weapons, self.loadout.armor
        for primate in primates:
            primate.armor = reader.keys("armor", armor, bench.book.armor, "/loadout/armor")
            primate.weapons = [
                reader.weapon(entry, f"/loadout/weapons/{i}") for i, entry in enumerate(entries)
            ]
        return f"{bench.names(primates)}: changed loadout"


def holders(part: Squad | Platoon, weapon: str | None) -> list[tuple[Primate, int]]:
    """Each primate and slot with that weapon in it. With none, everyone's first slot."""
    primates = [each for each in within(part) if isinstance(each, Primate)]
    if weapon is None:
        return [(primate, 0) for primate in primates]
    return [(p, slot) for p in primates for slot, held in carried(p) if held.weapon == weapon]


def exchanged(old: Weapon | None, key: str, book: Rulebook) -> Weapon:
    """The weapon `key`, with whatever of the old weapon's fits it."""
    new, kind = Weapon.as_issued(key, book), book.weapons[key]
    if old:
        if old.ammo and not misfit(kind, old.ammo, book):
            new.ammo = old.ammo
        new.spares = [ammo for ammo in old.spares if not misfit(kind, ammo, book)]
        new.accessories = [a for a in old.accessories if not accessory_misfit(kind, a, book)]
    return new


def toggle(keys: list[str], key: str, on: bool, order: Iterable[str]) -> list[str]:
    others = [other for other in keys if other != key]
    return _in_order([*others, key], order) if on else others


def _in_order(keys: list[str], order: Iterable[str]) -> list[str]:
    """In the rulebook's order, so that the order of edits leaves no trace."""
    return sorted(keys, key=list(order).index)


def _known_ammo(key: str, bench: Workbench) -> AmmoType:
    return bench.book.ammo[require_known("ammo", key, bench.book.ammo, "/ammo")]
