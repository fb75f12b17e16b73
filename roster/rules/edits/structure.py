"""Edits that add, copy, move and remove the parts of a troop."""

from itertools import count
from typing import Annotated, Any, Literal

from msgspec import Meta

from core.errors import Malformed, Refusal
from core.shapes import NAME_LENGTH, Reference, clone
from roster.rules.edits.base import Change, LeftOut, PartChange, Place, Workbench
from roster.rules.file import require_known
from roster.rules.recruiting import free_name
from roster.rules.stacks import stacks
from roster.rules.troop import Platoon, Primate, Squad, SquadKind, within


class Recruitment(Change, kw_only=True):
    species: Reference | None = None

    def known_species(self, bench: Workbench) -> str:
        species = self.species or next(iter(bench.book.species))
        return require_known("species", species, bench.book.species, "/species")


class AddPlatoon(Recruitment, tag="add_platoon"):
    """The smallest legal platoon of one species; by default the rulebook's first."""

    def apply(self, bench: Workbench) -> str:
        platoon = bench.platoon(self.known_species(bench), bench.troop.platoons)
        bench.troop.platoons.append(platoon)
        return f"Added {platoon.name}"


class AddSquad(Recruitment, tag="add_squad", kw_only=True):
    """The smallest legal squad of one species. `target` is a platoon."""

    target: Reference
    kind: SquadKind = "standard"

    def apply(self, bench: Workbench) -> str:
        platoon = bench.find(self.target, Platoon)
        squad = bench.squad(self.kind, self.known_species(bench), platoon.squads)
        platoon.squads.append(squad)
        return f"Added {squad.name} to {platoon.name}"


class AddPrimates(Recruitment, tag="add_primates", kw_only=True):
    """`count` troopers, or in a command squad that many fireteams. `target` is a squad."""

    target: Reference
    count: Annotated[int, Meta(ge=1, le=50)] = 1

    def apply(self, bench: Workbench) -> str:
        squad = bench.find(self.target, Squad)
        species, before = self.known_species(bench), len(squad.primates)
        for _ in range(self.count):
            if squad.kind == "command":
                squad.primates += bench.fireteam(species, squad)
            else:
                squad.primates.append(bench.primate(species))
        return f"Added {bench.names(squad.primates[before:])} to {squad.name}"


class AddVehicle(Change, tag="add_vehicle", kw_only=True):
    """`target` is a squad."""

    target: Reference
    vehicle: Reference

    def apply(self, bench: Workbench) -> str:
        squad = bench.find(self.target, Squad)
        key = require_known("vehicle", self.vehicle, bench.book.vehicles, "/vehicle")
        squad.vehicles.append(bench.vehicle(key))
        return f"Added {bench.book.vehicles[key].name} to {squad.name}"


class Remove(PartChange, tag="remove"):
    def apply(self, bench: Workbench) -> str:
        parts, siblings = self.parts(bench), bench.place(self.target).siblings
        gone = {part.id for part in parts}
        siblings[:] = [part for part in siblings if part.id not in gone]
        return f"Removed {bench.names(parts)}"


class Shrink(Change, tag="shrink", kw_only=True):
    """Removes the last primate of the stack of `target`, other than `target` itself."""

    target: Reference
    but: LeftOut = []

    def apply(self, bench: Workbench) -> str:
        stack = PartChange(target=self.target, stack=True, but=self.but).primates(bench)
        others = [primate for primate in stack if primate.id != self.target]
        if not others:
            raise Refusal("last-one", "That is the last of its stack. Remove it instead.")
        return Remove(target=others[-1].id).apply(bench)


class Copy(PartChange, tag="copy"):
    """The copy follows its original's stack, or goes to the end of the squad or platoon `to`."""

    to: Reference | None = None

    def apply(self, bench: Workbench) -> str:
        parts, place = self.parts(bench), bench.place(self.target)
        siblings = _destination(bench, place, self.to) if self.to else place.siblings
        # After its whole stack, so that `shrink` takes the copy away and not a campaign's veteran.
        row = next(row for row in rows_around(place) if place.part in row)
        position = len(siblings) if self.to else siblings.index(row[-1]) + 1
        copies = [clone(part) for part in parts]
        for copy in copies:
            for part in within(copy):
                part.id = bench.new_id()
            if isinstance(copy, Platoon | Squad):
                stem = copy.name[: NAME_LENGTH - 4]
                names = (f"{stem} {n}" if n > 1 else copy.name for n in count(1))
                copy.name = free_name(names, siblings)
        siblings[position:position] = copies
        return f"Copied {bench.names(parts)}"


class Move(PartChange, tag="move", kw_only=True):
    """To the end of another squad, or for a squad of another platoon."""

    to: Reference

    def apply(self, bench: Workbench) -> str:
        parts = self.parts(bench)
        siblings = _destination(bench, bench.place(self.target), self.to)
        Remove(target=self.target, stack=self.stack, but=self.but).apply(bench)
        siblings += parts
        return f"Moved {bench.names(parts)} to {bench.place(self.to).part.name}"


class Reorder(Change, tag="reorder", kw_only=True):
    """One place up or down. A primate takes its stack along."""

    target: Reference
    direction: Literal["up", "down"]

    def apply(self, bench: Workbench) -> str:
        place = bench.place(self.target)
        rows = rows_around(place)
        old = next(index for index, row in enumerate(rows) if place.part in row)
        new = old + (-1 if self.direction == "up" else 1)
        moved = rows[old]
        if 0 <= new < len(rows):
            rows[old], rows[new] = rows[new], moved
            place.siblings[:] = [part for row in rows for part in row]
        return f"Moved {bench.names(moved)} {self.direction}"


def rows_around(place: Place) -> list[list[Any]]:
    """The part and its siblings as a page lists them."""
    if isinstance(place.part, Primate) and isinstance(place.parent, Squad):
        return stacks(place.parent)
    return [[part] for part in place.siblings]


def _destination(bench: Workbench, place: Place, to: str) -> list[Any]:
    if isinstance(place.part, Platoon):
        raise Malformed("A platoon stays in its troop.", path="/to")
    if isinstance(place.part, Squad):
        return bench.find(to, Platoon, "/to").squads
    squad = bench.find(to, Squad, "/to")
    return squad.primates if isinstance(place.part, Primate) else squad.vehicles
