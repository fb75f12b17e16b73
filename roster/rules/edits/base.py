from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar

from msgspec import Meta

from core.errors import Malformed, Refusal
from core.shapes import Reference, Shape
from roster.rules.recruiting import Recruiter
from roster.rules.stacks import stack_of
from roster.rules.troop import Part, Platoon, Primate, Squad, Troop, Unit, Vehicle, title

P = TypeVar("P", bound=Part)

MOST_LEFT_OUT = 100
LeftOut = Annotated[list[Reference], Meta(max_length=MOST_LEFT_OUT)]
"""Primates that are no part of the stack, even if they have come to look like it."""


@dataclass
class Place:
    part: Part
    parent: Troop | Platoon | Squad
    siblings: list[Any]
    """The parent's own list, of whichever kind the part is."""


def places(troop: Troop) -> Iterator[Place]:
    for platoon in troop.platoons:
        yield Place(platoon, troop, troop.platoons)
        for squad in platoon.squads:
            yield Place(squad, platoon, platoon.squads)
            yield from (Place(primate, squad, squad.primates) for primate in squad.primates)
            yield from (Place(vehicle, squad, squad.vehicles) for vehicle in squad.vehicles)


@dataclass
class Workbench(Recruiter):
    """A troop being changed. Edits change it in place, so it is always a copy."""

    troop: Troop

    def place(self, id: str) -> Place:
        for place in places(self.troop):
            if place.part.id == id:
                return place
        raise Refusal("no-such-part", "That is no longer in this troop.")

    def find(self, id: str, kind: type[P], path: str = "/target") -> P:
        part = self.place(id).part
        if not isinstance(part, kind):
            raise Malformed(f"{path} must be the id of a {kind.__name__.lower()}.", path=path)
        return part

    def names(self, parts: list[P]) -> str:
        name = title(parts[0], self.book)
        if len(parts) == 1:
            return name
        alike = all(title(part, self.book) == name for part in parts)
        return f"{len(parts)} × {name}" if alike else f"{len(parts)} primates"


class Request(Shape, tag_field="type", kw_only=True):
    expected_revision: int | None = None


class Change(Request):
    def apply(self, bench: Workbench) -> str:
        """Makes the change, and says what it did."""
        raise NotImplementedError


class PartChange(Change, kw_only=True):
    target: Reference
    stack: bool = False
    """Whether it is for every identical primate of the squad, and not for this one alone."""
    but: LeftOut = []

    def parts(self, bench: Workbench) -> list[Part]:
        place = bench.place(self.target)
        if self.stack and isinstance(place.part, Primate) and isinstance(place.parent, Squad):
            alike, left_out = stack_of(place.part, place.parent), set(self.but) - {self.target}
            return [primate for primate in alike if primate.id not in left_out]
        return [place.part]

    def units(self, bench: Workbench) -> list[Unit]:
        units = [part for part in self.parts(bench) if isinstance(part, Primate | Vehicle)]
        if not units:
            raise Malformed("/target must be the id of a primate or a vehicle.", path="/target")
        return units

    def primates(self, bench: Workbench) -> list[Primate]:
        """The target, its stack, or all of a squad."""
        parts = self.parts(bench)
        if isinstance(parts[0], Squad):
            parts = list(parts[0].primates)
        primates = [part for part in parts if isinstance(part, Primate)]
        if not primates:
            message = "/target must be the id of a primate, or of a squad that has some."
            raise Malformed(message, path="/target")
        return primates
