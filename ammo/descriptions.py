"""Ammo in plain words and pictures, worked out from its effects so that new ammo has both."""

from msgspec import Struct

from ammo import rules
from core.words import signed
from rulebooks.catalogue import SIZE_NAMES, AmmoType, Effect, Rulebook, Standing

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


class EffectText(Struct):
    """`text` is the game's own rule for the effect; `ruling` is our reading of its details."""

    name: str
    text: str
    ruling: str = ""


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


def describe(ammo: AmmoType, book: Rulebook) -> list[EffectText]:
    texts = []
    if bonus := ammo.damage_bonus:
        text = "Damage decides which armor a shot gets through, and feeds the attack score."
        texts.append(EffectText(f"Damage {signed(bonus)}", text))
    if (cap := ammo.damage_cap) is not None:
        text = f"The weapon's Damage drops to {cap}."
        texts.append(EffectText(f"Damage {cap}", text, "It never rises to that."))
    return texts + [effect_text(effect, book) for effect in ammo.effects]


def effect_text(effect: Effect, book: Rulebook) -> EffectText:
    stuns = f"An effect roll of {book.battle.stun_from} or more stuns, in cover or not."
    also_wounds = "A hit still takes its wound roll."
    match effect:
        case "abundant":
            return EffectText("Abundant", "There is always more: a reload needs no spare.")
        case "burning":
            return EffectText("Burning", "Worn armor doesn't count. A vehicle's still does.")
        case "gas":
            return EffectText("Gas", "No armor counts, not even a vehicle's.")
        case "wounding":
            text = "Those it wounds roll twice for injury after the battle; the worse roll stands."
            return EffectText("Wounding", text)
        case "burning-wounds":
            text = "Those it wounds roll twice for injury after the battle, and suffer both."
            return EffectText("Burning wounds", text)
        case "tracer":
            text = "The shooter has +1 Accuracy at the same target next round, with any weapon."
            return EffectText("Tracer", text, "No hit is needed, and it is never more than +1.")
        case "choking":
            return EffectText("Choking", stuns, also_wounds)
        case "stun":
            wounds = book.options.stun_grenade_wounds
            return EffectText("Stun", stuns, also_wounds if wounds else "It wounds no one.")
        case "non-lethal":
            return EffectText("Non-lethal", "It does no damage, and so fires no shots.")
        case "obscuring-smoke":
            text = (
                f"A cloud {book.battle.smoke_width} squares across gives cover from shots into, "
                "out of or through it, until the end of its platoon's next turn."
            )
            return EffectText("Obscuring smoke", text, "Vehicles get no cover from it.")
        case "targeting-smoke":
            text = "Firing Arc weapons may target anyone in the cloud, despite complete cover."
            return EffectText("Targeting smoke", text)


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
