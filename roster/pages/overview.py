"""A troop laid out for reading: stacks in squads in platoons, each problem at its place."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass

from roster import wording
from roster.rules.appraisal import Appraisal
from roster.rules.findings import Finding
from roster.rules.stacks import stacks
from roster.rules.troop import Platoon, Primate, Squad, Troop, Unit, Weapon, carried, title
from rulebooks.catalogue import Rulebook, scrap


@dataclass
class Gun:
    name: str
    ammo: str | None
    is_special: bool
    spares: list[tuple[str, int]]
    accessories: list[str]

    @classmethod
    def of(cls, weapon: Weapon, book: Rulebook) -> "Gun":
        kind = book.weapons[weapon.weapon]
        spares = list(Counter(weapon.spares).items())
        accessories = [book.accessories[key].name for key in weapon.accessories]
        return cls(kind.name, weapon.ammo, weapon.ammo != kind.standard, spares, accessories)


@dataclass
class Row:
    """A stack of identical primates, or a vehicle."""

    unit: Unit
    count: int
    title: str
    caption: str
    icon: str
    guns: list[Gun]
    kit: list[str]
    each: float
    cost: float
    slots: float | None
    problems: list[Finding]
    advice: list[Finding]
    is_open: bool

    @property
    def link(self) -> str:
        return f"?open={self.unit.id}{'&all=1' if self.count > 1 else ''}"


@dataclass
class SquadCard:
    squad: Squad
    cost: float
    problems: list[Finding]
    open: str
    """The id of its row that is open, if any."""
    rows: Callable[[], list[Row]]
    """Not made for a squad whose card is already rendered."""


@dataclass
class PlatoonCard:
    platoon: Platoon
    cost: float
    squads: list[SquadCard]
    problems: list[Finding]


@dataclass
class PlacedProblem:
    finding: Finding
    place: str
    link: str


class Overview:
    def __init__(self, troop: Troop, appraisal: Appraisal, book: Rulebook, open: str = "") -> None:
        self._appraisal, self._book, self._open = appraisal, book, open
        self._problems, self._advice = _by_place(appraisal.problems), _by_place(appraisal.advice)
        self.own_problems = self._problems[""]
        self.platoons = [self._platoon(platoon) for platoon in troop.platoons]
        self.problems = self._placed_problems()

    def _platoon(self, platoon: Platoon) -> PlatoonCard:
        squads = [self._squad(squad) for squad in platoon.squads]
        cost = self._appraisal.costs[platoon.id]
        return PlatoonCard(platoon, cost, squads, self._problems[platoon.id])

    def _squad(self, squad: Squad) -> SquadCard:
        def rows() -> list[Row]:
            primates = (self._row(stack[0], len(stack)) for stack in stacks(squad))
            return [*primates, *(self._row(vehicle, 1) for vehicle in squad.vehicles)]

        open = next((unit.id for unit in squad.units if unit.id == self._open), "")
        return SquadCard(
            squad, self._appraisal.costs[squad.id], self._problems[squad.id], open, rows
        )

    def _row(self, unit: Unit, count: int) -> Row:
        book, bill = self._book, self._appraisal.bills[unit.id]
        primate = unit if isinstance(unit, Primate) else None
        return Row(
            unit=unit,
            count=count,
            title=title(unit, book),
            caption=wording.caption(unit, book, unit.name),
            icon=book.species[primate.species].kind if primate else "vehicle",
            guns=[Gun.of(weapon, book) for _, weapon in carried(unit)],
            kit=wording.kit(primate, book) if primate else [],
            each=bill.cost,
            cost=scrap(bill.cost * count),
            slots=bill.slots if primate else None,
            problems=self._problems[unit.id],
            advice=self._advice[unit.id],
            is_open=unit.id == self._open,
        )

    def _placed_problems(self) -> list[PlacedProblem]:
        placed = [PlacedProblem(found, "The troop", "?open=troop") for found in self.own_problems]
        for card in self.platoons:
            name, link = card.platoon.name, f"?open={card.platoon.id}"
            placed += [PlacedProblem(found, name, link) for found in card.problems]
            for squad in card.squads:
                place, link = f"{name} › {squad.squad.name}", f"?open={squad.squad.id}"
                placed += [PlacedProblem(found, place, link) for found in squad.problems]
                is_faulty = any(self._problems[unit.id] for unit in squad.squad.units)
                for row in squad.rows() if is_faulty else []:
                    row_place = f"{place} › {row.title}"
                    placed += [PlacedProblem(found, row_place, row.link) for found in row.problems]
        return placed


def _by_place(findings: list[Finding]) -> dict[str, list[Finding]]:
    places = defaultdict(list)
    for finding in findings:
        places[finding.at].append(finding)
    return places
