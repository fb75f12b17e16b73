"""The troop file: a troop with no ids, in which whatever is usual may be left out."""

from collections.abc import Collection
from itertools import groupby
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from core.shapes import Name, Notes, OptionalName, Reference, Shape, clone, unknown
from roster.rules.troop import (
    MOST_SPARES,
    MOST_WEAPONS,
    NewId,
    Platoon,
    Primate,
    Role,
    Squad,
    SquadKind,
    Troop,
    Vehicle,
    Weapon,
    item_count,
    mounted,
    require_at_most,
)
from rulebooks.catalogue import Rulebook, Scrap, scrap

Keys = Annotated[list[Reference], Meta(max_length=MOST_SPARES)]
LAST_FIRETEAM = 999
Fireteam = Annotated[int, Meta(ge=0, le=LAST_FIRETEAM)]


class WeaponEntry(Shape):
    weapon: Reference
    ammo: Reference | None = None
    spares: Keys = []
    accessories: Keys = []


WeaponEntries = Annotated[list[WeaponEntry], Meta(max_length=MOST_WEAPONS)]


class PrimateEntry(Shape, kw_only=True):
    name: OptionalName = ""
    species: Reference
    role: Role = "trooper"
    fireteam: Fireteam | None = None
    count: Annotated[int, Meta(ge=1)] = 1
    weapons: WeaponEntries | None = None
    armor: Keys = []
    talents: Keys = []
    notes: Notes = ""


class VehicleEntry(Shape, kw_only=True):
    name: OptionalName = ""
    vehicle: Reference
    weapons: Annotated[list[WeaponEntry | None], Meta(max_length=MOST_WEAPONS)] | None = None


class SquadEntry(Shape):
    name: Name
    kind: SquadKind
    primates: list[PrimateEntry]
    vehicles: list[VehicleEntry] = []


class PlatoonEntry(Shape):
    name: Name
    squads: list[SquadEntry]


class TroopFile(Shape, kw_only=True):
    format: Literal[1]
    name: Name
    rulebook: Reference | None = None
    budget: Scrap | None = None
    notes: Notes = ""
    platoons: list[PlatoonEntry]


def tidy_notes(notes: str) -> str:
    return "\n".join(line.strip() for line in notes.strip().splitlines())


def require_known(what: str, key: str, known: Collection[str], path: str) -> str:
    if key not in known:
        raise unknown(what, key, known, path)
    return key


class Reader:
    """Makes a troop from a file, checking each key against the rulebook."""

    def __init__(self, book: Rulebook, new_id: NewId) -> None:
        self.book = book
        self.new_id = new_id
        self.items = 0

    def troop(self, file: TroopFile, rulebook: str) -> Troop:
        squads = [squad for platoon in file.platoons for squad in platoon.squads]
        require_at_most("platoons", len(file.platoons))
        require_at_most("squads", len(squads))
        require_at_most("primates", sum(e.count for squad in squads for e in squad.primates))
        require_at_most("vehicles", sum(len(squad.vehicles) for squad in squads))
        platoons = [self._platoon(e, f"/platoons/{i}") for i, e in enumerate(file.platoons)]
        budget = None if file.budget is None else scrap(file.budget)
        return Troop(file.name.strip(), rulebook, platoons, budget, tidy_notes(file.notes))

    def weapon(self, entry: WeaponEntry, path: str) -> Weapon:
        book = self.book
        key = require_known("weapon", entry.weapon, book.weapons, f"{path}/weapon")
        ammo = book.weapons[key].standard
        if entry.ammo is not None:
            ammo = require_known("ammo", entry.ammo, book.ammo, f"{path}/ammo")
        return Weapon(
            key,
            ammo,
            self.keys("ammo", entry.spares, book.ammo, f"{path}/spares"),
            self.keys("accessory", entry.accessories, book.accessories, f"{path}/accessories"),
        )

    def keys(self, what: str, keys: list[str], known: Collection[str], path: str) -> list[str]:
        return [require_known(what, key, known, f"{path}/{i}") for i, key in enumerate(keys)]

    def _platoon(self, entry: PlatoonEntry, path: str) -> Platoon:
        squads = [self._squad(e, f"{path}/squads/{i}") for i, e in enumerate(entry.squads)]
        return Platoon(self.new_id(), entry.name.strip(), squads)

    def _squad(self, entry: SquadEntry, path: str) -> Squad:
        squad = Squad(self.new_id(), entry.name.strip(), entry.kind)
        for i, primate in enumerate(entry.primates):
            squad.primates += self._primates(primate, f"{path}/primates/{i}")
        for i, vehicle in enumerate(entry.vehicles):
            squad.vehicles.append(self._vehicle(vehicle, f"{path}/vehicles/{i}"))
        return squad

    def _primates(self, entry: PrimateEntry, path: str) -> list[Primate]:
        book = self.book
        species = require_known("species", entry.species, book.species, f"{path}/species")
        weapons = entry.weapons
        if weapons is None:
            weapons = [WeaponEntry(book.species[species].weapon)]
        primate = Primate(
            id="",
            species=species,
            name=entry.name.strip(),
            role=entry.role,
            fireteam=entry.fireteam,
            weapons=[self.weapon(w, f"{path}/weapons/{i}") for i, w in enumerate(weapons)],
            armor=self.keys("armor", entry.armor, book.armor, f"{path}/armor"),
            talents=self.keys("talent", entry.talents, book.talents, f"{path}/talents"),
            notes=tidy_notes(entry.notes),
        )
        self._count_items(item_count(primate) * entry.count)
        return [replace(clone(primate), id=self.new_id()) for _ in range(entry.count)]

    def _vehicle(self, entry: VehicleEntry, path: str) -> Vehicle:
        key = require_known("vehicle", entry.vehicle, self.book.vehicles, f"{path}/vehicle")
        entries = entry.weapons
        if entries is None:
            mounts = self.book.vehicles[key].mounts
            entries = [WeaponEntry(mount.weapon) if mount.weapon else None for mount in mounts]
        weapons = [
            self.weapon(weapon, f"{path}/weapons/{i}") if weapon else None
            for i, weapon in enumerate(entries)
        ]
        vehicle = Vehicle(self.new_id(), key, entry.name.strip(), mounted(weapons))
        self._count_items(item_count(vehicle))
        return vehicle

    def _count_items(self, count: int) -> None:
        self.items += count
        require_at_most("items", self.items)


def to_file(troop: Troop, book: Rulebook) -> TroopFile:
    return TroopFile(
        format=1,
        name=troop.name,
        rulebook=troop.rulebook,
        budget=None if troop.budget is None else scrap(troop.budget),
        notes=troop.notes,
        platoons=[
            PlatoonEntry(platoon.name, [_squad_entry(squad, book) for squad in platoon.squads])
            for platoon in troop.platoons
        ],
    )


def weapon_entry(weapon: Weapon, book: Rulebook) -> WeaponEntry:
    is_standard = weapon.ammo == book.weapons[weapon.weapon].standard
    ammo = None if is_standard else weapon.ammo
    return WeaponEntry(weapon.weapon, ammo, weapon.spares, weapon.accessories)


def pointers(troop: Troop, file: TroopFile) -> dict[str, str]:
    """The JSON Pointer into `file` of each part of the same troop, by id."""
    found = {"": ""}
    for p, (platoon, platoon_entry) in enumerate(zip(troop.platoons, file.platoons, strict=True)):
        found[platoon.id] = f"/platoons/{p}"
        for s, (squad, entry) in enumerate(zip(platoon.squads, platoon_entry.squads, strict=True)):
            path = found[squad.id] = f"/platoons/{p}/squads/{s}"
            places = (i for i, primate in enumerate(entry.primates) for _ in range(primate.count))
            for primate, i in zip(squad.primates, places, strict=True):
                found[primate.id] = f"{path}/primates/{i}"
            for i, vehicle in enumerate(squad.vehicles):
                found[vehicle.id] = f"{path}/vehicles/{i}"
    return found


def _squad_entry(squad: Squad, book: Rulebook) -> SquadEntry:
    runs = groupby(_primate_entry(primate, book) for primate in squad.primates)
    return SquadEntry(
        squad.name,
        squad.kind,
        [replace(entry, count=len(list(run))) for entry, run in runs],
        [_vehicle_entry(vehicle, book) for vehicle in squad.vehicles],
    )


def _primate_entry(primate: Primate, book: Rulebook) -> PrimateEntry:
    return PrimateEntry(
        name=primate.name,
        species=primate.species,
        role=primate.role,
        fireteam=primate.fireteam,
        weapons=[weapon_entry(weapon, book) for weapon in primate.weapons],
        armor=primate.armor,
        talents=primate.talents,
        notes=primate.notes,
    )


def _vehicle_entry(vehicle: Vehicle, book: Rulebook) -> VehicleEntry:
    weapons = [weapon_entry(weapon, book) if weapon else None for weapon in vehicle.weapons]
    weapons += [None] * (len(book.vehicles[vehicle.vehicle].mounts) - len(weapons))
    return VehicleEntry(name=vehicle.name, vehicle=vehicle.vehicle, weapons=weapons)
