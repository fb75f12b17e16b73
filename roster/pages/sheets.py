"""The sheet that the address asks for with `open`, `all`, `but`, `pick`, `slot` and `old`."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from django.http import QueryDict

from ammo import rules as ammo_rules
from roster import wording
from roster.formats import FORMATS
from roster.loading import Roster
from roster.pages.pickers import Picker, pick, platoon_picker
from roster.pages.selection import Choice, Selection
from roster.rules.edits import details, gear, structure
from roster.rules.edits.base import places
from roster.rules.findings import Finding
from roster.rules.gear_checks import accessory_misfit
from roster.rules.moving import preview_move
from roster.rules.profiles import WeaponProfile
from roster.rules.troop import MOST_WEAPONS, Platoon, Primate, Squad, Weapon, carried, type_key
from rulebooks.access import latest_first, shelf_of, version_to_read
from rulebooks.catalogue import SIZE_NAMES, scrap
from rulebooks.glossary import EffectText, describe
from rulebooks.starter import resolved, starters
from rulebooks.wording import accessory_stats, talent_stats, weapon_stats


@dataclass
class PlainSheet:
    template: str


class ShareSheet:
    """A reader has it too."""

    template = "roster/sheets/share.html"
    formats = FORMATS
    visibilities = {"private": "Private", "link": "By link", "public": "Public"}

    def __init__(self, roster: Roster) -> None:
        self.is_on_starter = roster.troop.rulebook in starters()
        self.text = FORMATS["txt"].write(roster.troop, roster.book).decode()


class RulebookSheet:
    template = "roster/sheets/rulebook.html"

    def __init__(self, roster: Roster, to: str) -> None:
        if to and (to := resolved(to)) != roster.troop.rulebook:
            self.move = preview_move(roster.troop, roster.book, version_to_read(to), to)
        else:
            self.shelf = latest_first(shelf_of(roster.row.owner_id))


class PartSheet:
    template: str

    def __init__(self, selection: Selection) -> None:
        self.selection = selection
        self.part = selection.part
        appraisal = selection.roster.appraisal
        self.cost = scrap(appraisal.costs[self.part.id] * selection.count)
        self.problems = self._here(appraisal.problems)
        self.advice = self._here(appraisal.advice)
        self.is_first = selection.row is selection.rows[0]
        self.is_last = selection.row is selection.rows[-1]
        self.remove = structure.Remove(**selection.scope)

    def _here(self, findings: list[Finding]) -> list[Finding]:
        return [finding for finding in findings if finding.at == self.part.id]


class GroupSheet(PartSheet):
    """A platoon's, and the start of a squad's."""

    template = "roster/sheets/platoon.html"

    def __init__(self, selection: Selection) -> None:
        super().__init__(selection)
        primates = [primate for squad in selection.squads for primate in squad.primates]
        held = Counter(weapon.weapon for primate in primates for weapon in primate.weapons)
        self.weapons = held.most_common()
        self.has_unlike_weapons = len(held) > 1 or not all(p.weapons for p in primates)


class SquadSheet(GroupSheet):
    template = "roster/sheets/squad.html"

    def __init__(self, selection: Selection) -> None:
        super().__init__(selection)
        self.loads = []
        for key, ammo in selection.book.ammo.items():
            choice = selection.choice(ammo.label, gear.LoadSquad(target=self.part.id, ammo=key))
            choice.item = ammo
            choice.chosen = not choice.offer.changes_anything
            if choice.offer.possible:
                self.loads.append(choice)


class WeaponCard:
    """One of a primate's weapons, or one of a vehicle's mounts."""

    def __init__(
        self,
        selection: Selection,
        slot: int,
        weapon: Weapon | None,
        mount: str,
        profile: WeaponProfile | None,
    ) -> None:
        self.slot, self.weapon, self.mount, self.profile = slot, weapon, mount, profile
        if weapon is None:
            return
        book = selection.book
        scope: dict[str, Any] = {**selection.scope, "slot": slot}
        self.kind = kind = book.weapons[weapon.weapon]
        self.stats = weapon_stats(kind, book)
        fitting = {key: book.ammo[key] for key in ammo_rules.fitting_ammo(kind, book)}
        self.loads = [
            selection.choice(a.label, gear.SetAmmo(**scope, ammo=key), "", a, key == weapon.ammo)
            for key, a in fitting.items()
        ]
        self.effects: list[EffectText] = (
            describe(book.ammo[weapon.ammo], book) if weapon.ammo else []
        )
        self.restriction = ammo_rules.restriction(kind)
        self.unload = gear.SetAmmo(**scope, ammo=None)
        self.spares = [
            (key, count, gear.RemoveSpare(**scope, ammo=key))
            for key, count in Counter(weapon.spares).items()
        ]
        self.new_spares = [
            selection.choice(ammo.label, gear.AddSpare(**scope, ammo=key), item=ammo)
            for key, ammo in fitting.items()
            if key != kind.standard or ammo_rules.needs_spare(kind, book)
        ]
        self.no_room = next((c.offer.why_not for c in self.new_spares if c.offer.why_not), "")
        self.accessories = [
            selection.choice(
                accessory.name,
                gear.SetAccessory(**scope, accessory=key, on=key not in weapon.accessories),
                accessory_stats(accessory, book),
                accessory,
                chosen=key in weapon.accessories,
            )
            for key, accessory in book.accessories.items()
            if key in weapon.accessories or not accessory_misfit(kind, key, book)
        ]


class UnitSheet(PartSheet):
    template = "roster/sheets/unit.html"

    def __init__(self, selection: Selection) -> None:
        super().__init__(selection)
        book, unit = selection.book, self.part
        self.bill = selection.roster.appraisal.bills[unit.id]
        self.stats = wording.unit_stats(unit, book)
        self.is_primate = isinstance(unit, Primate)
        mounts = [] if self.is_primate else book.vehicles[unit.vehicle].mounts
        self.face = type_key(unit)
        self.profile = selection.roster.profiles[selection.squads[0].id].units[unit.id]
        profiles = dict(zip(dict(carried(unit)), self.profile.weapons, strict=True))
        self.weapons = [
            WeaponCard(
                selection,
                slot,
                unit.weapons[slot] if slot < len(unit.weapons) else None,
                f"{SIZE_NAMES[mounts[slot].size]} mount" if slot < len(mounts) else "",
                profiles.get(slot),
            )
            for slot in range(max(len(mounts), len(unit.weapons)))
        ]
        if self.is_primate:
            self.species = book.species[unit.species]
            self.role = wording.role_name(unit)
            self.armor = [book.armor[key].name for key in unit.armor]
            self.talents = self._talents()
            self.can_add_weapon = len(unit.weapons) < MOST_WEAPONS

    def _talents(self) -> list[Choice]:
        selection, known = self.selection, self.part.talents
        return [
            selection.choice(
                talent.name,
                details.SetTalent(**selection.scope, talent=key, on=key not in known),
                talent_stats(talent),
                talent,
                chosen=key in known,
            )
            for key, talent in selection.book.talents.items()
            if talent.role == self.part.role or key in known
        ]


Sheet = PlainSheet | RulebookSheet | PartSheet | Picker


def selection_for(roster: Roster, query: QueryDict) -> Selection | None:
    wanted = query.get("open")
    place = next((place for place in places(roster.troop) if place.part.id == wanted), None)
    but = set(query.get("but", "").split("."))
    return Selection(roster, place, "all" in query, but) if place else None


def sheet_for(roster: Roster, selection: Selection | None, query: QueryDict) -> Sheet | None:
    if selection is None:
        wanted = query.get("open")
        if wanted in ("troop", "problems"):
            return PlainSheet(f"roster/sheets/{wanted}.html")
        if wanted == "rulebook":
            return RulebookSheet(roster, query.get("to", ""))
        return platoon_picker(roster) if wanted == "platoon" else None
    slot = next((slot for slot in range(MOST_WEAPONS) if str(slot) == query.get("slot")), 0)
    if picker := pick(query.get("pick", ""), selection, slot, query.get("old", "")):
        return picker
    if isinstance(selection.part, Platoon):
        return GroupSheet(selection)
    return SquadSheet(selection) if isinstance(selection.part, Squad) else UnitSheet(selection)
