"""The shape of a rulebook: every figure that the rules read.

A version's id is a digest of its content with defaults left out, so a field that is added later
must have a default.
"""

from hashlib import sha256
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from core.shapes import ID_LENGTH, Key, Name, Notes, Shape

Standing = Literal["published", "ruling", "house"]
CasualtyEffect = Literal["abundant", "burning", "burning-wounds", "gas"]
"""Ammo with no other effects is worth the casualties that it adds, and is judged by them."""
TacticalEffect = Literal[
    "choking", "non-lethal", "obscuring-smoke", "stun", "targeting-smoke", "tracer", "wounding"
]
"""Ammo with one of these is bought for more than that."""
Effect = Literal[CasualtyEffect, TacticalEffect]
Feature = Literal["special-weapon", "one-shot", "special-ammo", "explosive", "incendiary"]
Trait = Literal["insular", "arboreal", "rugged", "flying", "gunports", "open-topped"]
Range = Literal["short", "medium", "long", "extreme"]

Scrap = Annotated[float, Meta(ge=0, le=1_000_000)]
Amount = Annotated[float, Meta(ge=0, le=50)]
Count = Annotated[int, Meta(ge=0, le=50)]
Modifier = Annotated[int, Meta(ge=-50, le=50)]
Squares = Annotated[int, Meta(ge=0, le=500)]
Size = Annotated[int, Meta(ge=1, le=7)]
Die = Annotated[int, Meta(ge=1, le=6)]
DieTarget = Annotated[int, Meta(ge=1, le=7)]

SIZE_NAMES = ["Size 0", "Tiny", "Small", "Medium", "Large", "Huge", "Gargantuan", "Colossal"]
NO_SPECIAL_AMMO: tuple[Feature, ...] = ("special-ammo", "explosive", "incendiary")
LAST_EDITION = 1_000_000
BACKPACK = "backpack"
"""The key of the one accessory that feeds its weapon (M6)."""


class Section(Shape, kw_only=True):
    source: Standing = "house"


class TroopFigures(Section):
    scrap_per_platoon: Scrap
    standard_squads: Annotated[int, Meta(ge=0, le=9)]
    squad_size: tuple[Count, Count]
    fireteams: tuple[Count, Count]
    fireteam_size: Annotated[int, Meta(ge=1, le=10)]
    vehicles_per_squad: Count
    slots: Amount
    resale: Annotated[float, Meta(ge=0, le=1)]


class BattleFigures(Section):
    actions: Annotated[int, Meta(ge=1, le=9)]
    morale_target: Modifier
    smoke_width: Squares
    stun_from: DieTarget
    board: tuple[Squares, Squares]


class Rolls(Section):
    pin_from: DieTarget
    hit_from: DieTarget
    wia_from: Modifier
    kia_from: Modifier
    wreck_from: Modifier
    ammo_holds_from: DieTarget
    rout_margin: Count


class Options(Section):
    """Each after the first is a house rule, and is off by default."""

    stun_grenade_wounds: bool
    roll_off: bool = False
    points_need_holders: bool = False
    points_count_after: Count = 0
    round_limit: Count = 0
    keep_score: bool = False
    head_start: Count = 0
    oversize_penalty: Count = 0
    best_armor_only: bool = False
    half_armor: bool = False
    cover_defense: Count = 0
    smoke_defense: Count = 0
    battlefields: bool = False


class Ranges(Section):
    short: Squares
    medium: Squares
    long: Squares


class Injury(Section):
    name: Name
    rolls: list[Die]
    morale: Modifier = 0
    speed: Modifier = 0
    accuracy: Modifier = 0
    fatal: bool = False

    @property
    def is_lasting(self) -> bool:
        return bool(self.morale or self.speed or self.accuracy)


class Item(Shape, kw_only=True):
    """Anything that is bought. `house` names the stand-in fields of a published entry."""

    name: Name
    cost: Scrap
    source: Standing
    house: Annotated[list[Name], Meta(max_length=20)] = []


class AmmoType(Item, kw_only=True):
    family: Key
    short: Name | None = None
    damage_bonus: Modifier = 0
    damage_cap: Count | None = None
    size: Size | None = None
    effects: list[Effect] = []

    @property
    def label(self) -> str:
        return self.short or self.name


class Species(Item, kw_only=True):
    kind: Literal["ape", "monkey", "prosimian"]
    accuracy: Modifier
    speed: Squares
    size: Size
    morale: Modifier
    weapon: Key
    traits: list[Trait] = []


class WeaponType(Item, kw_only=True):
    damage: Count
    rof: Annotated[float, Meta(gt=0, le=20)]
    range: Range
    size: Size
    standard: Key | None = None
    accuracy: Modifier = 0
    area: Squares = 0
    arc: Squares = 0
    features: list[Feature] = []


class ArmorType(Item, kw_only=True):
    armor: Count
    slots: Amount
    head: bool = False
    powered: bool = False
    resists: list[Literal["burning", "gas"]] = []


class AccessoryType(Item, kw_only=True):
    size: Size | None = None
    """Without one it is as big as its weapon."""
    close_combat: Modifier = 0


class Mount(Shape):
    size: Size
    weapon: Key | None = None
    loads: Annotated[int, Meta(ge=1, le=99)] = 1


class VehicleType(Item, kw_only=True):
    size: Size
    passengers: Count
    speed: Squares
    armor: Count
    mounts: Annotated[list[Mount], Meta(max_length=12)]
    traits: list[Trait] = []
    resists: list[Literal["gas"]] = []


class Talent(Item, kw_only=True):
    role: Literal["co", "xo", "specialist", "sergeant"]
    range: Range | None = None
    morale: Modifier = 0
    accuracy: Modifier = 0
    note: Notes = ""


class Rulebook(Shape, kw_only=True):
    format: Literal[1]
    name: Name
    edition: Annotated[int, Meta(ge=1, le=LAST_EDITION)] = 1
    troop: TroopFigures
    battle: BattleFigures
    rolls: Rolls
    options: Options
    injuries: dict[Key, Injury]
    ranges: Ranges
    ammo: dict[Key, AmmoType]
    species: dict[Key, Species]
    weapons: dict[Key, WeaponType]
    armor: dict[Key, ArmorType]
    accessories: dict[Key, AccessoryType]
    vehicles: dict[Key, VehicleType]
    talents: dict[Key, Talent]

    @property
    def title(self) -> str:
        return self.name if self.edition == 1 else f"{self.name} v{self.edition}"


def version_id(book: Rulebook) -> str:
    """The same on every site, and whatever order a file lists its entries in."""
    return sha256(msgspec.json.encode(book, order="sorted")).hexdigest()[:ID_LENGTH]


def scrap(amount: float) -> float:
    """A sum without binary rounding noise, and whole when it can be: 331, not 331.0."""
    rounded = round(amount, 4)
    return int(rounded) if rounded == int(rounded) else rounded
