"""The part of a troop that the player has open, and the choices that are offered for it."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from django.utils.functional import cached_property
from msgspec.structs import replace

from roster.loading import Roster
from roster.pages.forecasts import Forecast, Forecaster
from roster.rules.edits.base import MOST_LEFT_OUT, Change, Place
from roster.rules.edits.gear import WeaponChange
from roster.rules.edits.structure import rows_around
from roster.rules.offers import Offer, Quotes
from roster.rules.profiles import Weight, total_firepower
from roster.rules.troop import Platoon, Primate, Squad, Unit, title, within
from rulebooks.catalogue import Item, Rulebook


@dataclass
class Choice:
    label: str
    offer: Offer
    detail: str = ""
    item: Item | None = None
    chosen: bool = False
    saved_as: str = ""
    face: str = ""
    weapon: str = ""
    """This and `face` are the keys of its picture."""
    forecast: Forecast | None = None


@dataclass
class Selection:
    roster: Roster
    place: Place
    wants_stack: bool
    but: Collection[str] = ()
    """Who was not picked when it was opened. Edits may since have made them alike."""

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
    def platoon(self) -> Platoon:
        platoons = self.roster.troop.platoons
        return next(p for p in platoons if any(part is self.part for part in within(p)))

    @property
    def squads(self) -> list[Squad]:
        """Those that it is, is in, or has in it."""
        if isinstance(self.part, Platoon):
            return self.part.squads
        return [self.place.parent if isinstance(self.place.parent, Squad) else self.part]

    @property
    def firepower(self) -> dict[Weight, float]:
        return total_firepower([self.roster.profiles[squad.id] for squad in self.squads])

    @cached_property
    def rows(self) -> list[list[Any]]:
        return rows_around(self.place)

    @cached_property
    def row(self) -> list[Any]:
        return next(row for row in self.rows if self.part in row)

    @cached_property
    def stack(self) -> list[Any]:
        return [each for each in self.row if each is self.part or each.id not in self.but]

    @cached_property
    def left_out(self) -> list[str]:
        picked = {each.id for each in self.stack}
        return [each.id for each in self.place.siblings if each.id not in picked][:MOST_LEFT_OUT]

    @property
    def is_stack(self) -> bool:
        return self.wants_stack and len(self.stack) > 1

    @property
    def count(self) -> int:
        return len(self.stack) if self.is_stack else 1

    @property
    def scope(self) -> dict[str, Any]:
        """The fields that aim an edit at exactly what is open."""
        but = self.left_out if self.is_stack else []
        return {"target": self.part.id, "stack": self.is_stack, "but": but}

    @property
    def link(self) -> str:
        return self.stack_link if self.is_stack else f"?open={self.part.id}"

    @property
    def stack_link(self) -> str:
        but = f"&but={'.'.join(self.left_out)}" if self.left_out else ""
        return f"?open={self.part.id}&all=1{but}"

    def choice(
        self,
        label: str,
        change: Change,
        detail: str = "",
        item: Item | None = None,
        chosen: bool = False,
        face: str = "",
    ) -> Choice:
        quotes = self._gear_quotes if isinstance(change, WeaponChange) else self._quotes
        return Choice(label, quotes.offer(change), detail, item, chosen, face=face)

    def with_forecasts(self, choices: list[Choice]) -> list[Choice]:
        forecaster = Forecaster(self.roster, self.platoon, self.squads)
        for choice in choices if forecaster.is_quick else []:
            if choice.offer.possible and choice.offer.changes_anything:
                choice.forecast = forecaster.of(choice.offer.change)
        return choices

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
        return Quotes(troop, self.book, self.part.id, self.roster.appraisal.left)
