"""The sections of a rulebook, and what players call them and their fields."""

from dataclasses import dataclass
from typing import Any

from msgspec import Struct

from rulebooks import catalogue
from rulebooks.catalogue import Rulebook


@dataclass(frozen=True)
class SectionKind:
    key: str
    title: str
    struct: type[Struct]
    noun: str = ""
    """What one entry is called. A section without it is a single set of figures."""

    def of(self, book: Rulebook) -> Any:
        return getattr(book, self.key)

    def entries(self, book: Rulebook) -> dict[str, Any]:
        """By key. A set of figures is one entry, whose key is empty."""
        return self.of(book) if self.noun else {"": self.of(book)}


SECTIONS = {
    kind.key: kind
    for kind in (
        SectionKind("species", "Species", catalogue.Species, "species"),
        SectionKind("weapons", "Weapons", catalogue.WeaponType, "weapon"),
        SectionKind("ammo", "Ammo types", catalogue.AmmoType, "ammo type"),
        SectionKind("armor", "Armor", catalogue.ArmorType, "piece of armor"),
        SectionKind("accessories", "Accessories", catalogue.AccessoryType, "accessory"),
        SectionKind("vehicles", "Vehicles", catalogue.VehicleType, "vehicle"),
        SectionKind("talents", "Talents", catalogue.Talent, "talent"),
        SectionKind("injuries", "Injury chart", catalogue.Injury, "injury"),
        SectionKind("troop", "Budget, slots and squad sizes", catalogue.TroopFigures),
        SectionKind("battle", "Actions, smoke and stun", catalogue.BattleFigures),
        SectionKind("rolls", "Effect, wound and ammo rolls", catalogue.Rolls),
        SectionKind("ranges", "Range bands", catalogue.Ranges),
        SectionKind("options", "Options", catalogue.Options),
    )
}

# A field's label and help, by `section.field` or else by field. The rest go by their own names.
_FIELDS = {
    "source": ("Standing", "Published only if it comes from the game's own rules."),
    "house": ("Still house stand-ins", "Untick one when you have put in the game's own figure."),
    "cost": ("Price in scrap", ""),
    "species.cost": ("Price in scrap", "With its default weapon."),
    "vehicles.cost": ("Price in scrap", "With its default weapons."),
    "weapon": ("Default weapon", ""),
    "rof": ("Rate of Fire", "It may be a fraction, such as 0.5."),
    "standard": ("Standard ammo", "What it comes loaded with. It takes any ammo of that family."),
    "area": ("Area of Effect", "In squares; 0 for none."),
    "arc": ("Firing Arc", "0 for none."),
    "ammo.short": ("Short name", "For chips and lists, such as AP."),
    "family": ("Family", "It fits the weapons whose standard ammo is of this family."),
    "damage_cap": ("Damage drops to", "Leave it empty for no limit."),
    "ammo.size": ("Size of a spare", "With none, one size below its weapon."),
    "accessories.size": ("Size", "With none, as big as its weapon."),
    "head": ("It is a helmet", ""),
    "powered": ("Powered: its wearer is one size bigger", ""),
    "resists": ("Its armor still counts against", ""),
    "close_combat": ("Close combat bonus", ""),
    "talents.range": ("Range", "With none, its bonus reaches the whole platoon."),
    "talents.accuracy": ("Accuracy", "Counted in attacks if the talent has no range."),
    "note": ("What else it does", "Players settle this at the table."),
    "rolls": ("On a d6 of", ""),
    "fatal": ("It is fatal", ""),
    "standard_squads": ("Standard squads in a platoon", ""),
    "squad_size": ("Primates in a standard squad", "The fewest and the most."),
    "fireteams": ("Fireteams in a command squad", "The fewest and the most."),
    "fireteam_size": ("Specialists in a fireteam", ""),
    "troop.slots": ("Slots of a primate", ""),
    "resale": ("Refund for a default weapon", "As a share of its price: 0.5 is half."),
    "actions": ("Actions of a squad each turn", ""),
    "morale_target": ("A morale test passes from", ""),
    "smoke_width": ("Squares across a smoke cloud", ""),
    "stun_from": ("Choking and Stun stun from", "The least effect roll that does it."),
    "board": ("Squares on the board", "Across and along."),
    "pin_from": ("The effect roll pins from", ""),
    "hit_from": ("The effect roll hits from", ""),
    "wia_from": ("The wound roll wounds from", ""),
    "kia_from": ("The wound roll kills from", ""),
    "wreck_from": ("The wound roll wrecks from", ""),
    "ammo_holds_from": ("The ammo die holds from", "1 switches the ammo die off."),
    "rout_margin": ("Failing morale routs by", ""),
    "ranges.short": ("Short range", "In squares."),
    "medium": ("Medium range", ""),
    "long": ("Long range", "Extreme has no limit."),
    "stun_grenade_wounds": ("Stun also wounds, as Choking does", ""),
    "roll_off": ("The sides roll off for the first turn", ""),
    "points_need_holders": ("A victory point is held only while someone holds it uncontested", ""),
    "points_count_after": ("Victory points count from the end of round", "0 for from the start."),
    "round_limit": ("A battle ends after round", "0 for no limit."),
    "keep_score": ("Victory points held add up to a score, which decides at the round limit", ""),
    "head_start": ("The side that goes second starts with a score of", ""),
    "oversize_penalty": ("Accuracy lost for each size that a weapon has over its bearer", ""),
    "best_armor_only": ("Damage need only match the best piece of worn armor", ""),
    "half_armor": ("Worn armor adds half its figure to defense", ""),
    "cover_defense": ("Cover adds to defense", ""),
    "smoke_defense": ("Being inside smoke adds to defense", "As well as its cover."),
    "battlefields": ("Scattering terrain makes a whole battlefield", ""),
}


def label_and_help(section: str, field: str) -> tuple[str, str]:
    plain = (field.replace("_", " ").capitalize(), "")
    return _FIELDS.get(f"{section}.{field}") or _FIELDS.get(field, plain)
