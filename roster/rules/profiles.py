"""The figures that a squad would fight with. `roster.referee` has them worked out."""

from collections.abc import Collection, Mapping
from typing import Literal

from msgspec import Struct

from roster.rules.troop import Platoon, Squad
from rulebooks.catalogue import Rulebook

Weight = Literal["light", "heavy"]
Parts = list[tuple[str, int]]
"""The named figures that add up to one."""

TARGET_ARMOR: dict[Weight, int] = {"light": 2, "heavy": 4}
TARGET_COUNT = 10
TARGET_SIZE = 3


class Posting(Struct):
    """A squad, with all from outside it that its figures depend on."""

    squad: Squad
    talents: list[str]
    """Those of its platoon that reach it wherever it stands."""
    injuries: dict[str, list[str]]


class WeaponProfile(Struct):
    """`damage` is null for ammo that does none, and `reach` for a range with no limit.

    `oversize` is the part of `accuracy` that is lost to a weapon bigger than its holder.
    """

    accuracy: int
    accuracy_parts: Parts
    oversize: int
    damage: int | None
    rof: float
    reach: int | None
    braced: bool


class UnitProfile(Struct):
    """`armor` is the Damage that gets through. `defense` is in the open, against plain ammo."""

    speed: int
    size: int
    armor: int
    defense: int
    morale: int | None
    weapons: list[WeaponProfile]


class Firing(Struct, frozen=True):
    """One weapon's part in an attack. With a `why_not`, it adds no Rate of Fire."""

    weapon: str
    ammo: str | None
    accuracy: int
    damage: int
    rof: float
    why_not: str | None


class Hit(Struct, frozen=True):
    """A shot. `casualty_rolls` is how many of the 36 pairs of dice put its target out."""

    ammo: str | None
    defense: int
    casualty_rolls: int


class Salvo(Struct):
    """An attack that the squad makes `times` times. Each weapon and shot follows its count."""

    times: int
    weapons: list[tuple[int, Firing]]
    rof: float
    mean: float | None
    attack_score: int | None
    shots: list[tuple[int, Hit]]
    lost_shots: int
    casualties: float


class Firepower(Struct):
    """The casualties to expect when the squad fires once at targets in this much `armor`."""

    armor: int
    casualties: float
    attacks: list[Salvo]


class SquadProfile(Struct):
    """`units` go by their ids. `morale` is what the squad tests on."""

    units: dict[str, UnitProfile]
    morale: int | None
    morale_parts: Parts
    firepower: dict[Weight, Firepower]


class WoundRow(Struct):
    """The least wound die that does each, at this attack less defense. Null is never."""

    margin: int
    wounds: int | None
    kills: int | None
    wrecks: int | None


class DiceTables(Struct):
    """Each list but `wound` has what a die of 1 to 6 does."""

    in_open: list[str]
    in_cover: list[str]
    ammo: list[str]
    wound: list[WoundRow]
    morale: dict[int, list[str]]


def postings(platoon: Platoon, book: Rulebook, injuries: Mapping[str, list[str]]) -> list[Posting]:
    held = {key for squad in platoon.squads for p in squad.primates for key in p.talents}
    talents = sorted(key for key in held if book.talents[key].range in (None, "extreme"))
    return [
        Posting(squad, talents, {p.id: injuries[p.id] for p in squad.primates if p.id in injuries})
        for squad in platoon.squads
    ]


def total_firepower(profiles: Collection[SquadProfile]) -> dict[Weight, float]:
    return {
        weight: sum(profile.firepower[weight].casualties for profile in profiles)
        for weight in TARGET_ARMOR
    }
