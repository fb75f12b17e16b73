"""A troop at a glance, for choosing one to fight with."""

from collections import Counter
from dataclasses import dataclass
from functools import cache

from roster import sources
from roster.examples import ALL_EXAMPLES
from roster.rules.appraisal import appraise
from roster.rules.troop import Troop, carried
from rulebooks.catalogue import Rulebook
from rulebooks.models import rulebook
from rulebooks.starter import LATEST

MAX_KINDS_SHOWN = 5


@dataclass
class Lineup:
    troop: Troop
    book: Rulebook
    cost: float
    is_legal: bool
    kinds: list[tuple[str, str, int]]
    """The key, name and number of its commonest species and vehicles."""
    ammo: list[str]
    """The special kinds that it carries."""


def lineup_of(troop: Troop) -> Lineup:
    book = rulebook(troop.rulebook)
    appraisal = appraise(troop, book)
    vehicles = [vehicle.vehicle for squad in troop.squads for vehicle in squad.vehicles]
    counts = Counter([*(primate.species for primate in troop.primates), *vehicles])
    kinds = [
        (key, (book.species.get(key) or book.vehicles[key]).name, count)
        for key, count in counts.most_common(MAX_KINDS_SHOWN)
    ]
    weapons = [weapon for unit in troop.units for _, weapon in carried(unit)]
    bought = {ammo for weapon in weapons for ammo in (weapon.ammo, *weapon.spares)}
    ammo = [key for key, a in book.ammo.items() if key in bought and "abundant" not in a.effects]
    return Lineup(troop, book, appraisal.cost, appraisal.legal, kinds, ammo)


@cache
def example_lineup(key: str) -> Lineup:
    return lineup_of(sources.example(key, LATEST))


def usual_rival(troop: str) -> str:
    """The examples come in matched pairs."""
    return ALL_EXAMPLES[ALL_EXAMPLES.index(troop) ^ 1 if troop in ALL_EXAMPLES else 1]
