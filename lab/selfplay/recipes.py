"""A one-platoon list as a few choices for each squad, which a search can vary."""

from random import Random

from msgspec import Struct
from msgspec.structs import replace

from ammo.rules import fitting_ammo
from lab.selfplay.lists import appraised
from roster.rules.file import (
    PlatoonEntry,
    PrimateEntry,
    SquadEntry,
    TroopFile,
    VehicleEntry,
    WeaponEntry,
)
from rulebooks.catalogue import Rulebook
from rulebooks.starter import LATEST

SQUAD_NAMES = ("Command", "Alpha", "Bravo", "Charlie")
CHOICES = ("species", "weapon", "armor", "load", "special", "vehicles", "talents")


class Recipe(Struct, frozen=True):
    """One primate has the `load`, and `specials` of them carry the `special` weapon instead.

    With no `weapon`, each has its species' own.
    """

    species: str
    weapon: str | None = None
    armor: tuple[str, ...] = ()
    load: str | None = None
    has_spare: bool = False
    special: str | None = None
    special_load: str | None = None
    specials: int = 1
    vehicles: tuple[str, ...] = ()
    talents: tuple[str, ...] = ()


Recipes = tuple[Recipe, ...]


def list_from(recipes: Recipes, book: Rulebook, name: str = "Searched") -> TroopFile | None:
    """With as many primates as the budget buys. None if even the fewest are not legal."""
    fewest, most = book.troop.squad_size
    sizes, found = [4, fewest, fewest, fewest], None
    steps = [1, 2, 3] * (most - fewest) + [0] * (book.troop.fireteams[1] - 1)
    for step in [*steps, None]:
        squads = [_squad(*each, book) for each in zip(SQUAD_NAMES, recipes, sizes, strict=True)]
        platoon = PlatoonEntry("First Platoon", squads)
        file = TroopFile(format=1, name=name, rulebook=LATEST, platoons=[platoon])
        if not appraised(file, book).legal:
            break
        found = file
        if step is not None:
            sizes[step] += 1 if step else 2
    return found


def varied(recipes: Recipes, book: Rulebook, random: Random) -> Recipes:
    """With one choice made anew, in one squad or in all."""
    change, which = _chosen(random.choice(CHOICES), book, random), random.randrange(7)
    return tuple(
        replace(recipe, **change) if which in (index, 4, 5, 6) else recipe
        for index, recipe in enumerate(recipes)
    )


def _chosen(choice: str, book: Rulebook, random: Random) -> dict[str, object]:
    specials = [key for key, kind in book.weapons.items() if "special-weapon" in kind.features]
    usual = [key for key in book.weapons if key not in specials]
    match choice:
        case "species":
            return {"species": random.choice(list(book.species))}
        case "weapon":
            return {"weapon": random.choice([None, *usual])}
        case "load":
            loads = fitting_ammo(book.weapons[random.choice(usual)], book)
            return {"load": random.choice([None, *loads[1:]]), "has_spare": random.random() < 0.5}
        case "special":
            special = random.choice([None, *specials])
            loads = fitting_ammo(book.weapons[special], book) if special else []
            load = random.choice([None, *loads[1:]])
            return {"special": special, "special_load": load, "specials": random.randint(1, 4)}
        case _:
            keys = list(getattr(book, choice))
            return {choice: tuple(random.choices(keys, k=random.choice([0, 1, 1, 2])))}


def _squad(name: str, recipe: Recipe, size: int, book: Rulebook) -> SquadEntry:
    is_command, weapon = (
        name == SQUAD_NAMES[0],
        recipe.weapon or book.species[recipe.species].weapon,
    )
    primates: list[PrimateEntry] = []
    for index in range(size):
        primate = PrimateEntry(species=recipe.species, armor=list(recipe.armor))
        if is_command:
            primate.role = "co" if index == 0 else "xo" if index == 1 else "specialist"
            primate.fireteam = index // 2 or None
            primate.talents = [k for k in recipe.talents if book.talents[k].role == primate.role]
        elif index == 0:
            primate.role = "sergeant"
        primate.weapons = [WeaponEntry(weapon)]
        if index == 0 and recipe.load:
            primate.weapons = [WeaponEntry(weapon, recipe.load, [recipe.load] * recipe.has_spare)]
        elif recipe.special and index >= size - recipe.specials:
            primate.weapons = [WeaponEntry(recipe.special, recipe.special_load)]
        if primates and replace(primates[-1], count=1) == primate:
            primates[-1].count += 1
        else:
            primates.append(primate)
    vehicles = [VehicleEntry(vehicle=key) for key in recipe.vehicles]
    return SquadEntry(name, "command" if is_command else "standard", primates, vehicles)
