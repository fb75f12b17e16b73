"""The part of a troop that the player has open, and the choices that are offered for it."""

from dataclasses import dataclass
from typing import Any

from django.utils.functional import cached_property
from msgspec.structs import replace

from roster.loading import Roster
from roster.rules.edits.base import Change, Place
from roster.rules.edits.gear import WeaponChange
from roster.rules.edits.structure import rows_around
from roster.rules.offers import Offer, Quotes
from roster.rules.troop import Platoon, Primate, Squad, Unit, title
from rulebooks.catalogue import Item, Rulebook


@dataclass
class Choice:
    label: str
    offer: Offer
    detail: str = ""
    item: Item | None = None
    chosen: bool = False
    saved_as: str = ""


@dataclass
class Selection:
    roster: Roster
    place: Place
    wants_stack: bool

    @property
    def book(self) -> Rulebook:
        return self.roster.book

    @property
    def part(self) -> Any:
        return self.place.part

    @property
    def injuries(self) -> list[str]:
        parts = self.stack if self.is_stack else [self.part]
        return [injury.name for part in parts for injury in self.roster.injuries.get(part.id, ())]

    @property
    def title(self) -> str:
        return title(self.part, self.book)

    @cached_property
    def rows(self) -> list[list[Any]]:
        return rows_around(self.place)

    @cached_property
    def stack(self) -> list[Any]:
        return next(row for row in self.rows if self.part in row)

    @property
    def is_stack(self) -> bool:
        return self.wants_stack and len(self.stack) > 1

    @property
    def count(self) -> int:
        return len(self.stack) if self.is_stack else 1

    @property
    def scope(self) -> dict[str, Any]:
        """The fields that aim an edit at exactly what is open."""
        return {"target": self.part.id, "stack": self.is_stack}

    @property
    def link(self) -> str:
        return f"?open={self.part.id}{'&all=1' if self.is_stack else ''}"

    def choice(
        self,
        label: str,
        change: Change,
        detail: str = "",
        item: Item | None = None,
        chosen: bool = False,
    ) -> Choice:
        quotes = self._gear_quotes if isinstance(change, WeaponChange) else self._quotes
        return Choice(label, quotes.offer(change), detail, item, chosen)

    def offer_at(self, home: Platoon | Squad, change: Change) -> Offer:
        """For a change that reaches into another squad or platoon."""
        parent = self.place.parent
        return self._quotes_on([parent] if home is parent else [parent, home]).offer(change)

    @cached_property
    def _quotes(self) -> Quotes:
        return self._quotes_on([self.place.parent if isinstance(self.part, Unit) else self.part])

    @cached_property
    def _gear_quotes(self) -> Quotes:
        """What one carries is nothing to the rest of its squad."""
        units = self.stack if self.is_stack else [self.part]
        primates, vehicles = (units, []) if isinstance(self.part, Primate) else ([], units)
        return self._quotes_on([Squad("", "", "standard", primates, vehicles)])

    def _quotes_on(self, parts: list[Any]) -> Quotes:
        """Only these are priced, so that a picker is as quick in a big troop as in a small one."""
        platoons = [
            Platoon(f"around-{part.id}", "", [part]) if isinstance(part, Squad) else part
            for part in parts
        ]
        troop = replace(self.roster.troop, platoons=platoons)
        return Quotes(troop, self.book, self.part.id)
