"""A troop as the rules see it: a tree of plain data, with one lasting id for each part."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import Literal

from msgspec import Struct

from core.errors import TooBig
from rulebooks.catalogue import Rulebook

Role = Literal["co", "xo", "specialist", "sergeant", "trooper"]
SquadKind = Literal["command", "standard"]
NewId = Callable[[], str]

ROLE_NAMES: dict[Role, str] = {
    "co": "CO",
    "xo": "XO",
    "specialist": "Specialist",
    "sergeant": "Sergeant",
    "trooper": "Trooper",
}
LEADERS: frozenset[Role] = frozenset({"co", "xo", "sergeant"})

LIMITS = {"platoons": 50, "squads": 500, "primates": 2500, "vehicles": 500, "items": 25_000}
MOST_WEAPONS = 12
MOST_SPARES = 50


class Weapon(Struct):
    weapon: str
    ammo: str | None
    spares: list[str] = []
    accessories: list[str] = []

    @classmethod
    def as_issued(cls, key: str, book: Rulebook) -> "Weapon":
        return cls(key, book.weapons[key].standard)


class Primate(Struct):
    id: str
    species: str
    name: str = ""
    role: Role = "trooper"
    fireteam: int | None = None
    weapons: list[Weapon] = []
    armor: list[str] = []
    talents: list[str] = []
    notes: str = ""


class Vehicle(Struct):
    id: str
    vehicle: str
    name: str = ""
    weapons: list[Weapon | None] = []
    """By mount, up to the last one in use."""


Unit = Primate | Vehicle


class Squad(Struct):
    id: str
    name: str
    kind: SquadKind
    primates: list[Primate] = []
    vehicles: list[Vehicle] = []

    @property
    def units(self) -> list[Unit]:
        return [*self.primates, *self.vehicles]


class Platoon(Struct):
    id: str
    name: str
    squads: list[Squad] = []


class Troop(Struct):
    name: str
    rulebook: str
    platoons: list[Platoon] = []
    budget: float | None = None
    notes: str = ""

    @property
    def squads(self) -> list[Squad]:
        return [squad for platoon in self.platoons for squad in platoon.squads]

    @property
    def primates(self) -> list[Primate]:
        return [primate for squad in self.squads for primate in squad.primates]

    @property
    def units(self) -> list[Unit]:
        return [unit for squad in self.squads for unit in squad.units]


Part = Platoon | Squad | Primate | Vehicle


def carried(unit: Unit) -> list[tuple[int, Weapon]]:
    return [(slot, weapon) for slot, weapon in enumerate(unit.weapons) if weapon]


def mounted(weapons: list[Weapon | None]) -> list[Weapon | None]:
    """The same mounts, less the empty ones at the end."""
    used = max((slot + 1 for slot, weapon in enumerate(weapons) if weapon), default=0)
    return weapons[:used]


def type_key(unit: Unit) -> str:
    return unit.species if isinstance(unit, Primate) else unit.vehicle


def type_name(unit: Unit, book: Rulebook) -> str:
    if isinstance(unit, Primate):
        return book.species[unit.species].name
    return book.vehicles[unit.vehicle].name


def title(part: Part, book: Rulebook) -> str:
    return part.name or (type_name(part, book) if isinstance(part, Unit) else "")


def plain_name(unit: Unit, book: Rulebook) -> str:
    if isinstance(unit, Primate) and unit.role in LEADERS:
        return f"{type_name(unit, book)} {ROLE_NAMES[unit.role]}"
    return type_name(unit, book)


def call_names(squad: Squad, book: Rulebook) -> dict[str, str]:
    """By id. Those with no name are told apart: Baboon Sergeant, Baboon 1, Baboon 2."""
    plain = {unit.id: plain_name(unit, book) for unit in squad.units if not unit.name}
    totals, seen = Counter(plain.values()), Counter[str]()
    names = {unit.id: unit.name for unit in squad.units}
    for id, name in plain.items():
        seen[name] += 1
        names[id] = f"{name} {seen[name]}" if totals[name] > 1 else name
    return names


def within(part: Part) -> Iterator[Part]:
    """The part and everything in it."""
    yield part
    if isinstance(part, Platoon):
        for squad in part.squads:
            yield from within(squad)
    elif isinstance(part, Squad):
        yield from part.units


def require_at_most(what: str, count: int) -> None:
    if count > LIMITS[what]:
        raise TooBig(f"A troop holds at most {LIMITS[what]:,} {what}; this one has {count:,}.")


def require_within_limits(troop: Troop) -> None:
    require_at_most("platoons", len(troop.platoons))
    require_at_most("squads", len(troop.squads))
    require_at_most("primates", len(troop.primates))
    require_at_most("vehicles", sum(len(squad.vehicles) for squad in troop.squads))
    require_at_most("items", sum(map(item_count, troop.units)))


def item_count(unit: Unit) -> int:
    worn = len(unit.armor) + len(unit.talents) if isinstance(unit, Primate) else 0
    return worn + sum(1 + len(w.spares) + len(w.accessories) for _, w in carried(unit))
