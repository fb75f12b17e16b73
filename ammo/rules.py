"""What ammunition fits, costs and does (M1-M6). These rules know effects, never ammo names."""

from rulebooks import catalogue
from rulebooks.catalogue import AmmoType, Effect, Rulebook, WeaponType
from rulebooks.glossary import FEATURES

BACKPACK = catalogue.BACKPACK
BACKPACK_PRICE_FACTOR = 3
ELITE_TOKENS = 3


def restriction(weapon: WeaponType) -> str | None:
    """Why the weapon takes no special ammo at all, or None if it takes some (M2)."""
    if weapon.standard is None:
        return f"The {weapon.name} can't be reloaded, so it takes no ammo."
    for feature in catalogue.NO_SPECIAL_AMMO:
        if feature in weapon.features:
            name = FEATURES[feature][0]
            return f"The {weapon.name} has the {name} feature, so it takes only its own ammo."
    return None


def misfit(weapon: WeaponType, ammo: str, book: Rulebook) -> str | None:
    """Why the weapon can't take this ammo, or None if it can (M1, M2)."""
    if ammo == weapon.standard:
        return None
    if (why := restriction(weapon)) or weapon.standard is None:
        return why
    family, given = book.ammo[weapon.standard].family, book.ammo[ammo]
    if given.family != family:
        return f"The {weapon.name} takes {family} ammo, and {given.name} is {given.family} ammo."
    return None


def fitting_ammo(weapon: WeaponType, book: Rulebook) -> list[str]:
    """The standard load first."""
    fitting = [ammo for ammo in book.ammo if not misfit(weapon, ammo, book)]
    return sorted(fitting, key=lambda ammo: ammo != weapon.standard)


def load_price(weapon: WeaponType, ammo: str | None, book: Rulebook, *, backpack: bool) -> float:
    """M3, M6."""
    if ammo is None or ammo == weapon.standard:
        return 0
    return book.ammo[ammo].cost * (BACKPACK_PRICE_FACTOR if backpack else 1)


def spare_size(weapon: WeaponType, ammo: AmmoType) -> int:
    """M4."""
    return weapon.size - 1 if ammo.size is None else ammo.size


def needs_spare(weapon: WeaponType, book: Rulebook) -> bool:
    """Whether the weapon stays empty unless it has a spare (M5)."""
    if weapon.standard is None or "special-ammo" in weapon.features:
        return True
    return "abundant" not in book.ammo[weapon.standard].effects


def damage(weapon: WeaponType, ammo: AmmoType | None) -> int:
    if ammo is None:
        return weapon.damage
    boosted = max(0, weapon.damage + ammo.damage_bonus)
    return boosted if ammo.damage_cap is None else min(boosted, ammo.damage_cap)


def effects(weapon: WeaponType, ammo: AmmoType | None) -> frozenset[Effect]:
    own: list[Effect] = ["burning", "burning-wounds"] if "incendiary" in weapon.features else []
    return frozenset([*own, *(ammo.effects if ammo else [])])


def makes_smoke(effects: frozenset[Effect]) -> bool:
    return bool(effects & {"obscuring-smoke", "targeting-smoke"})


def only_smokes(effects: frozenset[Effect]) -> bool:
    return makes_smoke(effects) and "non-lethal" in effects
