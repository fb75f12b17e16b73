"""Edits to who someone is: names, notes, species, roles and talents."""

from core.errors import Malformed
from core.shapes import Name, Notes, OptionalName, Reference
from core.words import number
from roster.rules.edits.base import Change, PartChange, Workbench
from roster.rules.edits.gear import exchanged, toggle
from roster.rules.file import Fireteam, require_known, tidy_notes
from roster.rules.troop import ROLE_NAMES, Platoon, Primate, Role, Squad
from rulebooks.catalogue import Rulebook, Scrap, scrap


class DescribeTroop(Change, tag="describe_troop"):
    name: Name | None = None
    notes: Notes | None = None

    def apply(self, bench: Workbench) -> str:
        if self.notes is not None:
            bench.troop.notes = tidy_notes(self.notes)
        if self.name is None:
            return "Changed the troop's notes"
        bench.troop.name = self.name.strip()
        return f"Named the troop {bench.troop.name}"


class SetBudget(Change, tag="set_budget"):
    """Without a `budget`, the rulebook's for that many platoons."""

    budget: Scrap | None = None

    def apply(self, bench: Workbench) -> str:
        bench.troop.budget = None if self.budget is None else scrap(self.budget)
        if self.budget is None:
            return "Went back to the usual budget"
        return f"Set the budget to {number(self.budget)}"


class Rename(PartChange, tag="rename", kw_only=True):
    name: OptionalName

    def apply(self, bench: Workbench) -> str:
        parts, name = self.parts(bench), self.name.strip()
        if not name and isinstance(parts[0], Platoon | Squad):
            raise Malformed(f"A {type(parts[0]).__name__.lower()} needs a name.", path="/name")
        before = bench.names(parts)
        for part in parts:
            part.name = name
        return f"Renamed {before} to {bench.names(parts)}"


class SetNotes(PartChange, tag="set_notes", kw_only=True):
    notes: Notes

    def apply(self, bench: Workbench) -> str:
        primates = self.primates(bench)
        for primate in primates:
            primate.notes = tidy_notes(self.notes)
        return f"Changed the notes on {bench.names(primates)}"


class SetSpecies(PartChange, tag="set_species", kw_only=True):
    """The old species' own weapon is exchanged for the new one's. `target` may be a squad."""

    species: Reference

    def apply(self, bench: Workbench) -> str:
        book, primates = bench.book, self.primates(bench)
        new = book.species[require_known("species", self.species, book.species, "/species")]
        summary = f"{bench.names(primates)}: now {new.name}"
        for primate in primates:
            carried, own = [w.weapon for w in primate.weapons], book.species[primate.species].weapon
            if own in carried and own != new.weapon:
                slot = carried.index(own)
                primate.weapons[slot] = exchanged(primate.weapons[slot], new.weapon, book)
            primate.species = self.species
        return summary


class SetRole(PartChange, tag="set_role", kw_only=True):
    """Talents of the old role are given up."""

    role: Role
    fireteam: Fireteam | None = None

    def apply(self, bench: Workbench) -> str:
        primates = self.primates(bench)
        for primate in primates:
            assign(primate, self.role, self.fireteam, bench.book)
        team = "" if self.fireteam is None else f" in fireteam {self.fireteam}"
        return f"{bench.names(primates)}: now {ROLE_NAMES[self.role]}{team}"


class SetTalent(PartChange, tag="set_talent", kw_only=True):
    talent: Reference
    on: bool = True

    def apply(self, bench: Workbench) -> str:
        talents, primates = bench.book.talents, self.primates(bench)
        talent = talents[require_known("talent", self.talent, talents, "/talent")]
        for primate in primates:
            primate.talents = toggle(primate.talents, self.talent, self.on, talents)
        return f"{bench.names(primates)}: {'took' if self.on else 'gave up'} {talent.name}"


def assign(primate: Primate, role: Role, fireteam: int | None, book: Rulebook) -> None:
    primate.role, primate.fireteam = role, fireteam
    primate.talents = [key for key in primate.talents if book.talents[key].role == role]
