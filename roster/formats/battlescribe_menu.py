"""A rulebook as BattleScribe sees it: entries, and what can be chosen inside each.

The catalogue is written from this, and a roster takes its ids from it, so the two always match.
A price includes the default weapon, so its "issued" entry is free, and the primate or the mount
that goes without it is cheaper by its resale value.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from ammo import rules as ammo_rules
from roster.rules.billing import BRACED
from roster.rules.gear_checks import accessory_misfit
from roster.rules.squad_checks import LEADERS_NEEDED
from roster.rules.troop import ROLE_NAMES, Role
from rulebooks.catalogue import SIZE_NAMES, Item, Rulebook, VehicleType, WeaponType

SYSTEM_PREFIX = "bandolier-"
SCRAP = "scrap"
BACKPACK = f"accessory.{ammo_rules.BACKPACK}"
EMPTY = "empty.mount"
MISFITS = "misfits"
"""Stands for the parent of whatever an illegal troop has where it is not on offer."""
USUAL_BUDGET = "Usual budget"
"""A roster's tag, which says that its cost limit is the rulebook's and not the troop's own."""
REVISION = "2"
"""Of the data. It goes up whenever the same rulebook is written another way."""

_COUNTED = ("accessory.", "fireteam.", "issued.", "mount.", "talent.")


@dataclass
class Condition:
    type: str
    entry: str
    scope: str = "parent"
    value: int = 1


@dataclass
class Limit:
    type: str
    value: int
    scope: str = "parent"
    when: Condition | None = None
    """Only for a minimum, which is otherwise 0."""


@dataclass
class Modifier:
    field: str
    value: float | bool
    conditions: list[Condition]


@dataclass
class Link:
    """An entry on offer, with what holds for it only there."""

    target: str
    limits: list[Limit] = field(default_factory=list)
    modifiers: list[Modifier] = field(default_factory=list)


@dataclass
class Group:
    name: str
    links: list[Link]
    limits: list[Limit] = field(default_factory=list)
    has_default: bool = False
    """The default is the first link, which is the one that BlueScribe takes whatever is stated."""


@dataclass
class SelectionEntry:
    name: str
    cost: float = 0
    type: str = "upgrade"
    groups: dict[str, Group] = field(default_factory=dict)
    limits: list[Limit] = field(default_factory=list)
    modifiers: list[Modifier] = field(default_factory=list)
    section: str = ""
    item: Item | None = None
    """The rulebook's entry in `section`, for its stats and standing."""
    issued: str | None = None
    """The key of the weapon that it comes with."""


def system_id(version: str) -> str:
    return SYSTEM_PREFIX + version


def catalogue_id(version: str) -> str:
    return f"{system_id(version)}-troops"


def link_id(parent: str, target: str) -> str:
    """It holds neither id whole: BlueScribe would take all that is under it for that entry."""
    return f"{parent}_{target}".replace(".", "-")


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
        self._prefixes = {
            id
            for id, following in pairwise(sorted(self.entries))
            if id.startswith(_COUNTED) and following.startswith(id)
        }

    def written(self, id: str) -> str:
        """BlueScribe counts `talent.aim-high` as a `talent.aim` too, unless that ends in a dot."""
        return f"{id}." if id in self._prefixes else id

    def group_of(self, parent: str, target: str) -> str | None:
        """None for what a legal troop can't have there."""
        groups = self.entries[parent].groups if parent in self.entries else {}
        for key, group in groups.items():
            if any(link.target == target for link in group.links):
                return group_id(parent, key)
        return None

    def resale(self, weapon: str) -> float:
        return self.book.weapons[weapon].cost * self.book.troop.resale

    def _squads(self) -> None:
        troop = self.book.troop
        teams = (2 + count * troop.fireteam_size for count in troop.fireteams)
        for kind, sizes in (("command", teams), ("standard", troop.squad_size)):
            groups = {
                "primates": Group(
                    "Primates", _links("species", self.book.species), between(*sizes)
                ),
                "vehicles": Group(
                    "Vehicles",
                    _links("vehicle", self.book.vehicles),
                    between(0, troop.vehicles_per_squad),
                ),
            }
            self.entries[f"squad.{kind}"] = SelectionEntry(
                f"{kind.capitalize()} Squad", 0, "unit", groups
            )
        for role in self._roles:
            posts = (
                (kind, needs[role]) for kind, needs in LEADERS_NEEDED.items() if needs.get(role)
            )
            home, needed = next(posts, ("command", 0))
            scope = f"squad.{home}"
            self.entries[f"role.{role}"] = SelectionEntry(
                ROLE_NAMES[role],
                limits=between(needed, needed, scope) if needed else [],
                modifiers=[_hidden(Condition("notInstanceOf", scope, "ancestor"))],
            )
        for number in self._teams:
            id, size = f"fireteam.{number}", troop.fireteam_size
            begun = Condition("atLeast", id, "squad.command")
            self.entries[id] = SelectionEntry(
                f"Fireteam {number}",
                limits=[Limit("min", size, begun.scope, begun), Limit("max", size, begun.scope)],
                modifiers=[_only_for("specialist")],
            )
        # Offered nowhere: they let an illegal troop be written down.
        self.entries |= {
            "fireteam.other": SelectionEntry("Fireteam"),
            "mount.other": SelectionEntry("Mount"),
        }

    def _species(self) -> None:
        book, one = self.book, between(0, 1)
        in_command = Limit("min", 1, when=Condition("instanceOf", "squad.command", "ancestor"))
        for key, species in book.species.items():
            id = f"species.{key}"
            biggest = species.size + BRACED + any(armor.powered for armor in book.armor.values())
            weapons = [Link(f"issued.{species.weapon}", one)]
            weapons += self._for_sale(biggest, Counter([species.weapon]), id)
            # A group's parent is another thing in BlueScribe, so the primate is named.
            as_specialist = Limit("min", 1, when=Condition("atLeast", "role.specialist", id))
            groups = {
                "role": Group("Role", _links("role", self._roles), [in_command, *one]),
                "fireteam": Group(
                    "Fireteam", _links("fireteam", self._teams), [as_specialist, *one]
                ),
                "weapons": Group("Weapons", weapons, [Limit("min", 1)], has_default=True),
                "suit": Group(
                    "Armor", _links("armor", (k for k, a in book.armor.items() if not a.head)), one
                ),
                "helmet": Group(
                    "Helmet", _links("armor", (k for k, a in book.armor.items() if a.head)), one
                ),
                "talents": Group("Talents", _links("talent", book.talents)),
            }
            self.entries[id] = SelectionEntry(
                species.name, species.cost, "model", groups, section="species", item=species
            )
            self._issue(id, species.weapon)

    def _vehicles(self) -> None:
        self.entries[EMPTY] = SelectionEntry("Empty")
        for key, vehicle in self.book.vehicles.items():
            mounts = [Link(self._mount(key, vehicle, n)) for n in range(len(vehicle.mounts))]
            self.entries[f"vehicle.{key}"] = SelectionEntry(
                vehicle.name,
                vehicle.cost,
                "model",
                {"mounts": Group("Mounts", mounts)},
                section="vehicles",
                item=vehicle,
            )

    def _mount(self, key: str, vehicle: VehicleType, slot: int) -> str:
        """The refund is the mount's, because BlueScribe reprices only what is being edited."""
        id, bearer, mount = f"mount.{key}.{slot + 1}", f"vehicle.{key}", vehicle.mounts[slot]
        defaults = Counter(other.weapon for other in vehicle.mounts if other.weapon)
        links = []
        for weapon in sorted(defaults, key=lambda weapon: weapon != mount.weapon):
            link = Link(f"issued.{weapon}", between(0, defaults[weapon], bearer))
            if weapon != mount.weapon:
                # It was moved here, so it takes back the refund of the mount that it left.
                link.modifiers.append(Modifier(SCRAP, self.resale(weapon), []))
            if weapon == mount.weapon or self.book.weapons[weapon].size <= mount.size:
                links.append(link)
        links += self._for_sale(mount.size, defaults, bearer)
        # An engine fills in a default only where a choice is needed, so going without is one.
        if has_default := bool(mount.weapon):
            links.append(Link(EMPTY))
        name, limits = f"Up to {SIZE_NAMES[mount.size]}", between(int(has_default), 1)
        self.entries[id] = SelectionEntry(
            f"Mount {slot + 1}",
            groups={"weapon": Group(name, links, limits, has_default)},
            limits=between(1, 1),
        )
        if mount.weapon:
            self._issue(id, mount.weapon)
        return id

    def _issue(self, id: str, weapon: str) -> None:
        entry = self.entries[id]
        entry.issued = weapon
        # What is only on offer holds nothing yet, and must show its full price.
        given_up = [
            Condition("atLeast", "upgrade", "self"),
            Condition("lessThan", f"issued.{weapon}", "self"),
        ]
        entry.modifiers.append(Modifier(SCRAP, entry.cost - self.resale(weapon), given_up))

    def _for_sale(self, size: int, defaults: Counter[str], bearer: str) -> list[Link]:
        """No one sells a default weapon and buys it back: the rules count that as keeping it."""
        links = {k: Link(f"weapon.{k}") for k, w in self.book.weapons.items() if w.size <= size}
        for key in links.keys() & defaults:
            sold = Condition("lessThan", f"issued.{key}", bearer, defaults[key])
            links[key].modifiers.append(_hidden(sold))
        return [*links.values()]

    def _gear(self) -> None:
        book, once = self.book, between(0, 1)

        def add(id: str, section: str, item: Item, name: str = "", **more: Any) -> None:
            more.setdefault("cost", item.cost)
            self.entries[id] = SelectionEntry(name or item.name, section=section, item=item, **more)

        for key, weapon in book.weapons.items():
            fittings, name = self._fittings(weapon), f"{weapon.name} (issued)"
            add(f"weapon.{key}", "weapons", weapon, groups=fittings)
            add(f"issued.{key}", "weapons", weapon, name, cost=0, groups=fittings)
        for key, ammo in book.ammo.items():
            tripled = ammo.cost * ammo_rules.BACKPACK_PRICE_FACTOR
            with_backpack = [Modifier(SCRAP, tripled, [Condition("atLeast", BACKPACK)])]
            has_backpack = ammo_rules.BACKPACK in book.accessories
            add(f"load.{key}", "ammo", ammo, modifiers=with_backpack * has_backpack)
            add(f"spare.{key}", "ammo", ammo, f"Spare {ammo.name}")
        for key, accessory in book.accessories.items():
            add(f"accessory.{key}", "accessories", accessory, limits=once)
        for key, armor in book.armor.items():
            add(f"armor.{key}", "armor", armor)
        for key, talent in book.talents.items():
            add(f"talent.{key}", "talents", talent, limits=once, modifiers=[_only_for(talent.role)])

    def _fittings(self, weapon: WeaponType) -> dict[str, Group]:
        fitting = ammo_rules.fitting_ammo(weapon, self.book)
        extras = (
            key for key in self.book.accessories if not accessory_misfit(weapon, key, self.book)
        )
        return {
            "load": Group("Special load", _links("load", fitting[1:]), between(0, 1)),
            "spares": Group("Spares", _links("spare", fitting)),
            "accessories": Group("Accessories", _links("accessory", extras)),
        }

    @property
    def _roles(self) -> list[Role]:
        """The first is what BlueScribe gives a newcomer to a command squad."""
        roles = (role for role in ROLE_NAMES if role != "trooper")
        return sorted(roles, key=lambda role: role != "specialist")

    @property
    def _teams(self) -> range:
        return range(1, self.book.troop.fireteams[1] + 1)


def _links(kind: str, keys: Iterable[object]) -> list[Link]:
    return [Link(f"{kind}.{key}") for key in keys]


def _hidden(when: Condition) -> Modifier:
    return Modifier("hidden", True, [when])


def _only_for(role: str) -> Modifier:
    return _hidden(Condition("lessThan", f"role.{role}"))
