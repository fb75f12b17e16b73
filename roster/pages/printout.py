"""A troop on paper: squad cards, and a reference of only the rules that it uses."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeVar

from ammo import rules as ammo_rules
from roster import wording
from roster.loading import Roster
from roster.rules.billing import is_braced, size, spares_in_hand
from roster.rules.injuries import injured
from roster.rules.troop import Platoon, Primate, Squad, Unit, call_names, carried
from rulebooks import glossary
from rulebooks.catalogue import AmmoType, Injury, Item, Rulebook, Standing, WeaponType
from rulebooks.glossary import describe, effect_text
from rulebooks.wording import (
    accessory_stats,
    ammo_stats,
    armor_stats,
    species_stats,
    talent_stats,
    vehicle_stats,
    weapon_stats,
)

ItemT = TypeVar("ItemT", bound=Item)

LINES_A_CARD = 32
"""About what fits on a page. A longer squad goes on in another card, and not across the fold."""
LETTERS_A_LINE = 110


@dataclass
class Arm:
    kind: WeaponType
    ammo: str | None
    damage: int | None
    spares: list[tuple[str, range]]
    extras: list[str]


class Fighter:
    def __init__(
        self, unit: Unit, name: str, cost: float, book: Rulebook, injuries: list[Injury]
    ) -> None:
        self.title, self.caption, self.cost = name, wording.caption(unit, book, name), cost
        self.kit: list[str] = []
        self.notes = ""
        if isinstance(unit, Primate):
            species = book.species[unit.species]
            self.morale: int | None
            self.accuracy, self.speed, self.morale = injured(
                species.accuracy, species.speed, species.morale, injuries
            )
            self.size = size(unit, book)
            self.armor = sum(book.armor[key].armor for key in unit.armor)
            self.kit = [*wording.kit(unit, book), *(injury.name for injury in injuries)]
            self.notes = unit.notes
        else:
            hull = book.vehicles[unit.vehicle]
            self.accuracy, self.speed, self.size = 0, hull.speed, hull.size
            self.morale, self.armor = None, hull.armor
        spares = spares_in_hand(unit, book)
        self.arms = [
            Arm(
                kind := book.weapons[weapon.weapon],
                weapon.ammo,
                _damage(kind, book.ammo.get(weapon.ammo or "")),
                [(key, range(spares[slot].count(key))) for key in dict.fromkeys(spares[slot])],
                [book.accessories[key].name for key in weapon.accessories]
                + ["braced"] * is_braced(unit, weapon, book),
            )
            for slot, weapon in carried(unit)
        ]

    @property
    def lines(self) -> int:
        notes = sum(1 + len(line) // LETTERS_A_LINE for line in self.notes.splitlines())
        return max(2, sum(1 + len(arm.spares) for arm in self.arms)) + notes


@dataclass
class Card:
    platoon: Platoon
    squad: Squad
    cost: float
    fighters: list[Fighter]
    continues: bool = False


@dataclass
class ReferenceLine:
    name: str
    text: str
    source: Standing = "published"
    ruling: str = ""
    house: tuple[str, ...] = ()


class Printout:
    def __init__(self, roster: Roster) -> None:
        self._troop, self._appraisal, self._book = roster.troop, roster.appraisal, roster.book
        self._injuries = roster.injuries
        self.cards = [
            card
            for platoon in roster.troop.platoons
            for squad in platoon.squads
            for card in self._cards(platoon, squad)
        ]
        self.reference = {name: entries for name, entries in self._reference() if entries}

    def _cards(self, platoon: Platoon, squad: Squad) -> list[Card]:
        costs, names = self._appraisal.costs, call_names(squad, self._book)
        cards = [Card(platoon, squad, costs[squad.id], [])]
        for unit in squad.units:
            injuries = self._injuries.get(unit.id, [])
            fighter = Fighter(unit, names[unit.id], costs[unit.id], self._book, injuries)
            so_far = cards[-1].fighters
            if so_far and sum(each.lines for each in [*so_far, fighter]) > LINES_A_CARD:
                cards.append(Card(platoon, squad, costs[squad.id], [], continues=True))
            cards[-1].fighters.append(fighter)
        return cards

    def _reference(self) -> Iterator[tuple[str, list[ReferenceLine]]]:
        book, primates = self._book, self._troop.primates
        held = [weapon for unit in self._troop.units for _, weapon in carried(unit)]
        weapons = _used(book.weapons, {weapon.weapon for weapon in held})
        # An empty weapon falls back on its standard ammo, so that is in use too.
        loads = {key for w in held for key in (w.ammo, book.weapons[w.weapon].standard, *w.spares)}
        ammo = _used(book.ammo, {key for key in loads if key})
        species = _used(book.species, {primate.species for primate in primates})
        vehicles = _used(book.vehicles, {v.vehicle for s in self._troop.squads for v in s.vehicles})
        talents = _used(book.talents, {key for primate in primates for key in primate.talents})
        armor = _used(book.armor, {key for primate in primates for key in primate.armor})
        accessories = _used(book.accessories, {key for w in held for key in w.accessories})

        effects = {text.name: text for item in ammo for text in describe(item, book)}
        for effect in sorted({e for weapon in weapons for e in ammo_rules.effects(weapon, None)}):
            effects[effect_text(effect, book).name] = effect_text(effect, book)
        terms = [glossary.FEATURES[feature] for weapon in weapons for feature in weapon.features]
        terms += [glossary.AREA for weapon in weapons if weapon.area]
        terms += [glossary.ARC for weapon in weapons if weapon.arc]
        terms += [glossary.TRAITS[trait] for kind in species for trait in kind.traits]
        terms += [glossary.TRAITS[trait] for hull in vehicles for trait in hull.traits]

        yield (
            "Primates and vehicles",
            [
                *(_entry(item, species_stats(item, book)) for item in species),
                *(_entry(item, vehicle_stats(item, book)) for item in vehicles),
            ],
        )
        yield "Weapons", [_entry(item, weapon_stats(item, book)) for item in weapons]
        yield "Ammo", [_entry(item, ammo_stats(item, book)) for item in ammo]
        yield (
            "Ammo effects",
            [
                ReferenceLine(e.name, e.text, e.source, e.ruling, tuple(e.house))
                for e in effects.values()
            ],
        )
        yield (
            "Gear and talents",
            [
                *(_entry(item, armor_stats(item)) for item in armor),
                *(_entry(item, accessory_stats(item, book)) for item in accessories),
                *(_entry(item, talent_stats(item)) for item in talents),
            ],
        )
        yield "Features and traits", [ReferenceLine(*term) for term in dict.fromkeys(terms)]


def _damage(weapon: WeaponType, ammo: AmmoType | None) -> int | None:
    is_harmless = "non-lethal" in ammo_rules.effects(weapon, ammo)
    return None if is_harmless else ammo_rules.damage(weapon, ammo)


def _used(section: dict[str, ItemT], keys: set[str]) -> list[ItemT]:
    return [item for key, item in section.items() if key in keys]


def _entry(item: Item, text: str) -> ReferenceLine:
    return ReferenceLine(item.name, text, item.source, house=tuple(item.house))
