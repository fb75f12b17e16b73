"""What a reader made of each line of a list, and the player's answers to its doubts."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from msgspec import Struct

from roster.rules.file import PrimateEntry, VehicleEntry, WeaponEntry
from roster.rules.troop import ROLE_NAMES
from rulebooks.catalogue import Rulebook


class Doubt(Struct):
    """Words of a list that could be read in more than one way.

    `words` are on that `line`. `choices` has a label for each answer, and `chosen` is the one that
    was used. With `is_settled`, it was the player's.
    """

    id: str
    line: int
    words: str
    choices: dict[str, str]
    chosen: str
    is_settled: bool


class Said(Struct):
    text: str
    is_notice: bool


@dataclass
class Review:
    """`answers` are by a doubt's id. Unless it `takes_guesses`, a misspelled name is an error."""

    answers: Mapping[str, str] = field(default_factory=dict)
    takes_guesses: bool = False
    text: str = ""
    """The list or the sheet, if the file was one."""
    readings: defaultdict[int, list[Said]] = field(default_factory=lambda: defaultdict(list))
    doubts: dict[str, Doubt] = field(default_factory=dict)

    @classmethod
    def asked_for(cls, answers: Iterable[str], takes_guesses: bool) -> "Review":
        """Each answer is “id=choice”, and the last for an id counts."""
        return cls(
            {id: choice for id, _, choice in (a.partition("=") for a in answers)}, takes_guesses
        )


def in_words(entry: PrimateEntry | VehicleEntry, count: int, book: Rulebook) -> str:
    """With its usual weapons too, so that a player sees all that it will have."""
    if isinstance(entry, PrimateEntry):
        species = book.species[entry.species]
        who = [species.name, ROLE_NAMES[entry.role] * (entry.role != "trooper")]
        who += [f"of fireteam {entry.fireteam}"] * (entry.fireteam is not None)
        usual = [species.weapon]
        more = [book.armor[key].name for key in entry.armor]
        more += [book.talents[key].name for key in entry.talents]
    else:
        vehicle = book.vehicles[entry.vehicle]
        who, usual, more = [vehicle.name], [m.weapon for m in vehicle.mounts if m.weapon], []
    weapons = map(WeaponEntry, usual) if entry.weapons is None else filter(None, entry.weapons)
    gear = [_weapon_in_words(weapon, book) for weapon in weapons] or ["unarmed"]
    words = [f"{count} ×" * (count > 1), *who, entry.name and f"“{entry.name}”"]
    return f"{' '.join(filter(None, words))}: {', '.join(gear + more)}"


def _weapon_in_words(weapon: WeaponEntry, book: Rulebook) -> str:
    fittings = [book.ammo[weapon.ammo].name] if weapon.ammo else []
    fittings += [f"spare {book.ammo[key].name}" for key in weapon.spares]
    fittings += [book.accessories[key].name for key in weapon.accessories]
    name = book.weapons[weapon.weapon].name
    return f"{name} ({', '.join(fittings)})" if fittings else name
