"""A rulebook as BattleScribe sees it: entries, and what can be chosen inside each.

The catalogue is written from this, and a roster takes its ids from it, so the two always match.
BattleScribe has no refunds: the resale value of a default weapon is taken out of its bearer's cost
and put on an "issued" entry for that weapon.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from ammo import rules as ammo_rules
from roster.rules.billing import BRACED
from roster.rules.gear_checks import accessory_misfit
from roster.rules.squad_checks import LEADERS_NEEDED
from roster.rules.troop import ROLE_NAMES, Role
from rulebooks.catalogue import SIZE_NAMES, Item, Rulebook, WeaponType

SYSTEM_PREFIX = "bandolier-"
SCRAP = "scrap"
BACKPACK = f"accessory.{ammo_rules.BACKPACK}"


@dataclass
class Limit:
    type: str
    value: int
    scope: str = "parent"


@dataclass
class Group:
    name: str
    targets: list[str]
    limits: list[Limit] = field(default_factory=list)
    default: str | None = None


@dataclass
class SelectionEntry:
    name: str
    cost: float = 0
    type: str = "upgrade"
    groups: dict[str, Group] = field(default_factory=dict)
    limits: list[Limit] = field(default_factory=list)
    section: str = ""
    item: Item | None = None
    """The rulebook's entry in `section`, for its stats and standing."""
    with_backpack: float | None = None
    needs: str | None = None
    """An entry that must be chosen beside it."""


def system_id(version: str) -> str:
    return SYSTEM_PREFIX + version


def catalogue_id(version: str) -> str:
    return f"{system_id(version)}-troops"


def link_id(parent: str, target: str) -> str:
    return f"{parent}_{target}"


def group_id(parent: str, key: str) -> str:
    return f"{parent}_{key}"


def between(fewest: int, most: int, scope: str = "parent") -> list[Limit]:
    return [Limit("min", fewest, scope)] * bool(fewest) + [Limit("max", most, scope)]


class Menu:
    def __init__(self, book: Rulebook) -> None:
        self.book = book
        self.entries: dict[str, SelectionEntry] = {}
        self._squads()
        self._species()
        self._vehicles()
        self._gear()

    def group_of(self, parent: str, target: str) -> str | None:
        """None for what a legal troop can't have there."""
        groups = self.entries[parent].groups.items() if parent in self.entries else ()
        return next((group_id(parent, key) for key, g in groups if target in g.targets), None)

    def _squads(self) -> None:
        troop = self.book.troop
        teams = (2 + count * troop.fireteam_size for count in troop.fireteams)
        for kind, sizes in (("command", teams), ("standard", troop.squad_size)):
            groups = {
                "primates": Group("Primates", _ids("species", self.book.species), between(*sizes)),
                "vehicles": Group(
                    "Vehicles",
                    _ids("vehicle", self.book.vehicles),
                    between(0, troop.vehicles_per_squad),
                ),
            }
            self.entries[f"squad.{kind}"] = SelectionEntry(
                f"{kind.capitalize()} Squad", 0, "unit", groups
            )
        for role in self._roles:
            limits = [
                limit
                for kind, needed in LEADERS_NEEDED.items()
                if role in needed
                for limit in between(needed[role], needed[role], f"squad.{kind}")
            ]
            limits = limits or between(0, 0, "squad.standard")
            self.entries[f"role.{role}"] = SelectionEntry(ROLE_NAMES[role], limits=limits)
        for number in self._teams:
            limits = between(0, troop.fireteam_size, "squad.command")
            self.entries[f"fireteam.{number}"] = SelectionEntry(
                f"Fireteam {number}", limits=limits, needs="role.specialist"
            )
        # Offered nowhere: they let an illegal troop be written down.
        self.entries |= {
            "fireteam.other": SelectionEntry("Fireteam"),
            "mount.other": SelectionEntry("Mount"),
        }

    def _species(self) -> None:
        book, one = self.book, between(0, 1)
        for key, species in book.species.items():
            issued = f"issued.{species.weapon}"
            biggest = species.size + BRACED + any(armor.powered for armor in book.armor.values())
            groups = {
                "role": Group("Role", _ids("role", self._roles), one),
                "fireteam": Group("Fireteam", _ids("fireteam", self._teams), one),
                "weapons": Group(
                    "Weapons", [issued, *self._up_to(biggest)], [Limit("min", 1)], issued
                ),
                "suit": Group(
                    "Armor", _ids("armor", (k for k, a in book.armor.items() if not a.head)), one
                ),
                "helmet": Group(
                    "Helmet", _ids("armor", (k for k, a in book.armor.items() if a.head)), one
                ),
                "talents": Group("Talents", _ids("talent", book.talents)),
            }
            cost = species.cost - self._resale([species.weapon])
            self.entries[f"species.{key}"] = SelectionEntry(
                species.name, cost, "model", groups, section="species", item=species
            )

    def _vehicles(self) -> None:
        for key, vehicle in self.book.vehicles.items():
            defaults = [mount.weapon for mount in vehicle.mounts if mount.weapon]
            mounts = [f"mount.{key}.{n}" for n in range(1, len(vehicle.mounts) + 1)]
            for n, (id, mount) in enumerate(zip(mounts, vehicle.mounts, strict=True), 1):
                fitting = (
                    w for w in dict.fromkeys(defaults) if self.book.weapons[w].size <= mount.size
                )
                group = Group(
                    f"Up to {SIZE_NAMES[mount.size]}",
                    [*_ids("issued", fitting), *self._up_to(mount.size)],
                    between(0, 1),
                    mount.weapon and f"issued.{mount.weapon}",
                )
                limits = between(0, 1)
                self.entries[id] = SelectionEntry(
                    f"Mount {n}", groups={"weapon": group}, limits=limits
                )
            self.entries[f"vehicle.{key}"] = SelectionEntry(
                vehicle.name,
                vehicle.cost - self._resale(defaults),
                "model",
                {"mounts": Group("Mounts", mounts)},
                section="vehicles",
                item=vehicle,
            )

    def _gear(self) -> None:
        book, once = self.book, between(0, 1)

        def add(id: str, section: str, item: Item, name: str = "", **more: Any) -> None:
            more.setdefault("cost", item.cost)
            self.entries[id] = SelectionEntry(name or item.name, section=section, item=item, **more)

        for key, weapon in book.weapons.items():
            fittings, name = self._fittings(weapon), f"{weapon.name} (issued)"
            add(f"weapon.{key}", "weapons", weapon, groups=fittings)
            add(
                f"issued.{key}",
                "weapons",
                weapon,
                name,
                cost=self._resale([key]),
                groups=fittings,
                limits=once,
            )
        for key, ammo in book.ammo.items():
            add(
                f"load.{key}",
                "ammo",
                ammo,
                with_backpack=ammo.cost * ammo_rules.BACKPACK_PRICE_FACTOR,
            )
            add(f"spare.{key}", "ammo", ammo, f"Spare {ammo.name}")
        for key, accessory in book.accessories.items():
            add(f"accessory.{key}", "accessories", accessory, limits=once)
        for key, armor in book.armor.items():
            add(f"armor.{key}", "armor", armor)
        for key, talent in book.talents.items():
            add(f"talent.{key}", "talents", talent, limits=once, needs=f"role.{talent.role}")

    def _fittings(self, weapon: WeaponType) -> dict[str, Group]:
        fitting = ammo_rules.fitting_ammo(weapon, self.book)
        extras = (
            key for key in self.book.accessories if not accessory_misfit(weapon, key, self.book)
        )
        return {
            "load": Group("Special load", _ids("load", fitting[1:]), between(0, 1)),
            "spares": Group("Spares", _ids("spare", fitting)),
            "accessories": Group("Accessories", _ids("accessory", extras)),
        }

    def _up_to(self, size: int) -> list[str]:
        return _ids("weapon", (key for key, w in self.book.weapons.items() if w.size <= size))

    def _resale(self, weapons: list[str]) -> float:
        return sum(self.book.weapons[key].cost for key in weapons) * self.book.troop.resale

    @property
    def _roles(self) -> list[Role]:
        return [role for role in ROLE_NAMES if role != "trooper"]

    @property
    def _teams(self) -> range:
        return range(1, self.book.troop.fireteams[1] + 1)


def _ids(kind: str, keys: Iterable[object]) -> list[str]:
    return [f"{kind}.{key}" for key in keys]
