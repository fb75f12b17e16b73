"""The armory's cards, and each ammo type's icon, worked out so that new ammo has them too."""

from msgspec import Struct

from ammo import rules
from rulebooks.catalogue import SIZE_NAMES, AmmoType, Effect, Rulebook, Standing
from rulebooks.glossary import EffectText, describe

_ICON_BY_EFFECT: dict[Effect, str] = {
    "obscuring-smoke": "smoke",
    "targeting-smoke": "smoke",
    "gas": "gas",
    "stun": "stun",
    "choking": "gas",
    "burning": "fire",
    "burning-wounds": "fire",
    "tracer": "tracer",
    "wounding": "hollow",
}


class Fit(Struct):
    """The weapons whose spares of this ammo are all of one size."""

    spare_size: int
    spare_size_name: str
    weapons: list[str]


class AmmoCard(Struct):
    key: str
    name: str
    short: str | None
    family: str
    cost: float
    source: Standing
    house: list[str]
    damage_bonus: int
    damage_cap: int | None
    effects: list[Effect]
    described: list[EffectText]
    fits: list[Fit]


def ammo_cards(book: Rulebook) -> list[AmmoCard]:
    return [
        AmmoCard(
            key=key,
            name=ammo.name,
            short=ammo.short,
            family=ammo.family,
            cost=ammo.cost,
            source=ammo.source,
            house=ammo.house,
            damage_bonus=ammo.damage_bonus,
            damage_cap=ammo.damage_cap,
            effects=ammo.effects,
            described=describe(ammo, book),
            fits=_fits(key, book),
        )
        for key, ammo in book.ammo.items()
    ]


def look(ammo: AmmoType) -> str:
    """The name of the ammo's icon and color."""
    mark = next((icon for effect, icon in _ICON_BY_EFFECT.items() if effect in ammo.effects), None)
    if mark == "fire" and ammo.family == "grenade":
        return "firebomb"
    if mark:
        return mark
    if ammo.damage_bonus > 0:
        return "piercing" if ammo.damage_bonus == 1 else "explosive"
    return ammo.family if ammo.family in ("grenade", "shell", "missile") else "round"


def _fits(key: str, book: Rulebook) -> list[Fit]:
    by_size: dict[int, list[str]] = {}
    for weapon in book.weapons.values():
        if not rules.misfit(weapon, key, book):
            by_size.setdefault(rules.spare_size(weapon, book.ammo[key]), []).append(weapon.name)
    return [Fit(size, SIZE_NAMES[size], names) for size, names in sorted(by_size.items())]
