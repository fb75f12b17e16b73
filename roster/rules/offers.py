"""What an edit would do, found by making it on a copy: pickers show it before the tap."""

from itertools import count
from math import inf

from msgspec import Struct

from core.errors import Problem
from roster.rules.appraisal import appraise
from roster.rules.edits import edited
from roster.rules.edits.base import Change
from roster.rules.troop import Troop
from rulebooks.catalogue import Rulebook, scrap


class Offer(Struct):
    change: Change
    scrap: float = 0
    needs: float = 0
    """Of the scrap that is left. It differs from `scrap` where the budget grows too."""
    slots: float = 0
    """The change for each primate, where `scrap` is for them all."""
    why_not: str = ""
    """A rule that it would newly break."""
    possible: bool = True
    changes_anything: bool = True
    is_over_budget: bool = False
    cautions: list[str] = []
    """What would newly be worth knowing, though it breaks no rule."""
    recruits: int = 0


class Quotes:
    """Prices edits to `troop`, which need hold only the part that they concern.

    `left` is the scrap that the whole troop has left.
    """

    def __init__(self, troop: Troop, book: Rulebook, unit: str = "", left: float = inf) -> None:
        self.troop, self.book, self.unit, self.left = troop, book, unit, left
        self.before = appraise(troop, book)
        self.known = {(p.code, p.at, p.weapon) for p in self.before.problems}
        self._advised = set(self.before.advice)

    def offer(self, change: Change) -> Offer:
        ids = map(str, count())
        try:
            troop, _ = edited(self.troop, change, self.book, lambda: next(ids))
        except Problem as problem:
            return Offer(change, why_not=problem.plain, possible=False)
        after = appraise(troop, self.book)
        offer = Offer(
            change, scrap(after.cost - self.before.cost), changes_anything=troop != self.troop
        )
        if self.unit in after.bills:
            offer.slots = after.bills[self.unit].slots - self.before.bills[self.unit].slots
        offer.recruits = len(troop.primates) - len(self.troop.primates)
        offer.needs = scrap(self.before.left - after.left)
        offer.is_over_budget = offer.needs > max(0, self.left)
        names = {squad.id: f"{squad.name}: " for squad in troop.squads if len(troop.squads) > 1}
        for found in after.problems:
            is_new = (found.code, found.at, found.weapon) not in self.known
            is_worse = found.code == "overloaded" and found.at == self.unit and offer.slots > 0
            # Only a part of the troop is priced here, so its own budget means nothing.
            if (is_new or is_worse) and found.code != "over-budget":
                offer.why_not = names.get(found.at, "") + found.message
        faulty = {(found.at, found.weapon) for found in after.problems if found.code == "too-big"}
        news = (
            f for f in after.advice if f not in self._advised and (f.at, f.weapon) not in faulty
        )
        offer.cautions = list(dict.fromkeys(found.message for found in news))
        return offer
