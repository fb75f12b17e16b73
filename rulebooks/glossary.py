"""The ammo effects, weapon features and traits that a rulebook can name, in a player's words."""

from typing import get_args

from msgspec import Struct

from core.words import signed
from rulebooks.catalogue import AmmoType, Effect, Feature, Rulebook, Standing, Trait
from rulebooks.starter import house_figures

EFFECTS: tuple[Effect, ...] = tuple(sorted(get_args(Effect)))
FEATURES: dict[Feature, tuple[str, str]] = {
    "special-weapon": ("Special Weapon", "It makes an attack of its own, apart from its squad's."),
    "one-shot": ("One-Shot", "It is empty after firing."),
    "special-ammo": ("Special Ammo", "It takes only its own ammo, and reloads only from a spare."),
    "explosive": ("Explosive", "It takes no special ammo."),
    "incendiary": ("Incendiary", "It takes no special ammo."),
}
AREA = ("Area of Effect", "Everyone within that many squares of a target is shot at too.")
ARC = ("Firing Arc", "It may fire into targeting smoke, over any cover that its arc clears.")
TRAITS: dict[Trait, tuple[str, str]] = {
    "insular": ("Insular", "−1 Morale when the squad holds another species."),
    "arboreal": ("Arboreal", "Climbs at full speed."),
    "rugged": ("Rugged", "Ignores rough ground."),
    "flying": ("Flying", "Ignores terrain."),
    "gunports": ("Gunports", "Passengers can fire, three to a side."),
    "open-topped": ("Open-topped", "The crew can be shot, and passengers can fire."),
}


TERMS = dict[str, tuple[str, str]](
    [*FEATURES.items(), ("area", AREA), ("arc", ARC), *TRAITS.items()]
)


class EffectText(Struct):
    """`text` is the rule for the effect, whose standing is `source`. `ruling` is our reading
    of its details.

    `house` names the figures in `text` that are not the game's own.
    """

    name: str
    text: str
    ruling: str = ""
    house: list[str] = []
    source: Standing = "published"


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
    stun_from = house_figures(book, "battle", "stun_from")
    also_wounds = "A hit still takes its wound roll."
    size = "The Size that powered armor adds is not armor, and still counts."
    match effect:
        case "abundant":
            text = "It counts only on a weapon's standard ammo, which then reloads without a spare."
            return EffectText("Abundant", text)
        case "burning":
            return EffectText("Burning", "Worn armor doesn't count. A vehicle's still does.", size)
        case "gas":
            return EffectText("Gas", "No armor counts, not even a vehicle's.", size)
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
            return EffectText("Choking", stuns, also_wounds, stun_from)
        case "stun":
            ruling = also_wounds if book.options.stun_grenade_wounds else "It wounds no one."
            ruling += " Against armor above its Damage it does nothing, and stuns no one."
            return EffectText("Stun", stuns, ruling, stun_from)
        case "non-lethal":
            return EffectText("Non-lethal", "It does no damage, and so fires no shots.")
        case "obscuring-smoke":
            text = (
                f"A cloud {book.battle.smoke_width} squares across gives cover from shots into, "
                "out of or through it, until the end of its platoon's next turn."
            )
            width = house_figures(book, "battle", "smoke_width")
            return EffectText("Obscuring smoke", text, "Vehicles get no cover from it.", width)
        case "targeting-smoke":
            text = (
                "A Firing Arc weapon may target a primate or vehicle in the cloud despite complete "
                "cover, if its arc would give it sight with the smoke ignored."
            )
            ruling = "The map has no heights, so there any Firing Arc clears any blocking terrain."
            return EffectText("Targeting smoke", text, ruling)
