"""The weapon features and the traits that a rulebook can name, in a player's words."""

from rulebooks.catalogue import Feature, Trait

FEATURES: dict[Feature, tuple[str, str]] = {
    "special-weapon": ("Special Weapon", "It makes an attack of its own, apart from its squad's."),
    "one-shot": ("One-Shot", "It is empty after firing."),
    "special-ammo": ("Special Ammo", "It takes only its own ammo, and reloads only from a spare."),
    "explosive": ("Explosive", "It takes no special ammo."),
    "incendiary": ("Incendiary", "It takes no special ammo."),
}
AREA = ("Area of Effect", "Everyone within that many squares of a target is shot at too.")
ARC = ("Firing Arc", "It may fire into targeting smoke despite complete cover.")
TRAITS: dict[Trait, tuple[str, str]] = {
    "insular": ("Insular", "−1 Morale when the squad holds another species."),
    "arboreal": ("Arboreal", "Climbs at full speed."),
    "rugged": ("Rugged", "Ignores rough ground."),
    "flying": ("Flying", "Ignores terrain."),
    "gunports": ("Gunports", "Passengers can fire, three to a side."),
    "open-topped": ("Open-topped", "The crew can be shot, and passengers can fire."),
}
