"""A troop on paper: squad cards, the entries that it uses, and a last page of dice and terms."""

from dataclasses import dataclass
from typing import TypeVar

from ammo import rules as ammo_rules
from roster import referee, wording
from roster.loading import Roster
from roster.pages import print_terms
from roster.pages.print_terms import ReferenceLine
from roster.rules.billing import spares_in_hand
from roster.rules.profiles import SquadProfile, UnitProfile, WeaponProfile
from roster.rules.troop import Platoon, Primate, Squad, Unit, call_names, carried, type_key
from rulebooks import glossary
from rulebooks.catalogue import AmmoType, Item, Rulebook, Species, VehicleType, WeaponType
from rulebooks.glossary import describe, effect_text
from rulebooks.wording import (
    AT_THE_TABLE,
    accessory_stats,
    ammo_stats,
    armor_stats,
    species_stats,
    talent_stats,
    vehicle_stats,
    weapon_stats,
)

ItemT = TypeVar("ItemT", bound=Item)
Sections = dict[str, list[ReferenceLine]]

LINES_A_CARD = 32
"""About what fits on a page. A longer squad goes on in another card, and not across the fold."""
LETTERS_A_LINE = 110


@dataclass
class Arm:
    key: str
    kind: WeaponType
    ammo: str | None
    profile: WeaponProfile
    spares: list[tuple[str, range]]
    extras: list[str]


class Fighter:
    def __init__(self, unit: Unit, name: str, profile: UnitProfile, roster: Roster) -> None:
        book, self.cost = roster.book, roster.appraisal.costs[unit.id]
        self.title, self.caption = name, wording.caption(unit, book, name)
        self.face, self.profile = type_key(unit), profile
        self.kit: list[str] = []
        self.notes = ""
        if isinstance(unit, Primate):
            injuries = roster.injuries.get(unit.id, [])
            self.kit = [*wording.kit(unit, book), *(injury.name for injury in injuries)]
            self.notes = unit.notes
        spares = spares_in_hand(unit, book)
        self.arms = [
            Arm(
                weapon.weapon,
                book.weapons[weapon.weapon],
                weapon.ammo,
                figures,
                [(key, range(spares[slot].count(key))) for key in dict.fromkeys(spares[slot])],
                [book.accessories[key].name for key in weapon.accessories]
                + ["braced"] * figures.braced,
            )
            for (slot, weapon), figures in zip(carried(unit), profile.weapons, strict=True)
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
    profile: SquadProfile
    fighters: list[Fighter]
    continues: bool = False


class Printout:
    def __init__(self, roster: Roster) -> None:
        self._roster, self._troop, self._book = roster, roster.troop, roster.book
        self.cards = [
            card
            for platoon in roster.troop.platoons
            for squad in platoon.squads
            for card in self._cards(platoon, squad)
        ]
        self.dice = referee.dice_tables(roster.troop.rulebook)
        chart = self._book.injuries.values()
        self.injury_chart = sorted(chart, key=lambda injury: injury.rolls)
        self.reference, self.terms = (
            {heading: lines for heading, lines in part.items() if lines}
            for part in self._reference()
        )

    def _cards(self, platoon: Platoon, squad: Squad) -> list[Card]:
        roster, names = self._roster, self._roster.call_names or call_names(squad, self._book)
        cost, profile = roster.appraisal.costs[squad.id], roster.profiles[squad.id]
        cards = [Card(platoon, squad, cost, profile, [])]
        for unit in squad.units:
            fighter = Fighter(unit, names[unit.id], profile.units[unit.id], roster)
            so_far = cards[-1].fighters
            if so_far and sum(each.lines for each in [*so_far, fighter]) > LINES_A_CARD:
                cards.append(Card(platoon, squad, cost, profile, [], continues=True))
            cards[-1].fighters.append(fighter)
        return cards

    def _reference(self) -> tuple[Sections, Sections]:
        """The rulebook's entries that it uses, and the terms that they and the cards use."""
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

        gear = [
            *(_entry(item, armor_stats(item)) for item in armor),
            *(_entry(item, accessory_stats(item, book)) for item in accessories),
            *(_entry(item, talent_stats(item)) for item in talents),
        ]
        entries = {
            "Primates and vehicles": [
                *(_entry(item, species_stats(item, book)) for item in species),
                *(_entry(item, vehicle_stats(item, book)) for item in vehicles),
            ],
            "Weapons": [_entry(item, weapon_stats(item, book)) for item in weapons],
            "Ammo": [_entry(item, ammo_stats(item, book)) for item in ammo],
            "Gear and talents": gear,
        }
        arms = [arm for card in self.cards for fighter in card.fighters for arm in fighter.arms]
        occasional = [
            (print_terms.BRACED, any(arm.profile.braced for arm in arms)),
            (print_terms.NO_RELOAD, any(weapon.standard is None for weapon in weapons)),
            (print_terms.PASSENGERS, any(hull.passengers for hull in vehicles)),
            (print_terms.AT_THE_TABLE, any(AT_THE_TABLE in line.text for line in gear)),
        ]
        return entries, {
            "On a card": list(print_terms.columns(book)),
            "In play": list(print_terms.in_play(book)),
            "Ammo effects": _effects(ammo, weapons, book),
            "Features and traits": [
                *_features(weapons, [*species, *vehicles]),
                *(term for term, is_used in occasional if is_used),
            ],
        }


def _effects(
    ammo: list[AmmoType], weapons: list[WeaponType], book: Rulebook
) -> list[ReferenceLine]:
    own = sorted({effect for weapon in weapons for effect in ammo_rules.effects(weapon, None)})
    texts = [text for item in ammo for text in describe(item, book)]
    texts += (effect_text(effect, book) for effect in own)
    once = {text.name: text for text in texts}.values()
    return [ReferenceLine(e.name, e.text, e.source, e.ruling, tuple(e.house)) for e in once]


def _features(weapons: list[WeaponType], kinds: list[Species | VehicleType]) -> list[ReferenceLine]:
    terms = [glossary.FEATURES[feature] for weapon in weapons for feature in weapon.features]
    terms += [glossary.AREA for weapon in weapons if weapon.area]
    terms += [glossary.ARC for weapon in weapons if weapon.arc]
    terms += [glossary.TRAITS[trait] for kind in kinds for trait in kind.traits]
    return [ReferenceLine(*term) for term in dict.fromkeys(terms)]


def _used(section: dict[str, ItemT], keys: set[str]) -> list[ItemT]:
    return [item for key, item in section.items() if key in keys]


def _entry(item: Item, text: str) -> ReferenceLine:
    return ReferenceLine(item.name, text, item.source, house=tuple(item.house))
