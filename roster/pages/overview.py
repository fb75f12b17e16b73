"""A troop laid out for reading: stacks in squads in platoons, each problem at its place."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from hashlib import blake2b

import msgspec

from roster import wording
from roster.rules.appraisal import Appraisal
from roster.rules.findings import Finding
from roster.rules.profiles import (
    TARGET_COUNT,
    SquadProfile,
    UnitProfile,
    WeaponProfile,
    Weight,
    total_firepower,
)
from roster.rules.stacks import stacks
from roster.rules.troop import (
    Platoon,
    Primate,
    Squad,
    Troop,
    Unit,
    Weapon,
    carried,
    title,
    type_key,
)
from rulebooks.catalogue import Rulebook, scrap


@dataclass
class Gun:
    key: str
    name: str
    ammo: str | None
    is_special: bool
    spares: list[tuple[str, int]]
    accessories: list[str]
    profile: WeaponProfile

    @classmethod
    def of(cls, weapon: Weapon, profile: WeaponProfile, book: Rulebook) -> "Gun":
        kind = book.weapons[weapon.weapon]
        spares = list(Counter(weapon.spares).items())
        accessories = [book.accessories[key].name for key in weapon.accessories]
        is_special = weapon.ammo != kind.standard
        return cls(weapon.weapon, kind.name, weapon.ammo, is_special, spares, accessories, profile)


@dataclass
class Row:
    """A stack of identical primates, or a vehicle."""

    unit: Unit
    count: int
    title: str
    caption: str
    face: str
    profile: UnitProfile
    injured: int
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
    profile: SquadProfile
    injured: list[str]
    problems: list[Finding]
    open: str
    """The id of its row that is open, if any."""
    rows: Callable[[], list[Row]]
    """Not made for a squad whose card is already rendered."""

    @property
    def firepower(self) -> dict[Weight, float]:
        return total_firepower([self.profile])

    @property
    def digest(self) -> str:
        """Of all that its card is rendered from."""
        shown = self.squad, self.profile, self.injured, self.open
        return blake2b(msgspec.msgpack.encode(shown)).hexdigest()


@dataclass
class PlatoonCard:
    platoon: Platoon
    cost: float
    squads: list[SquadCard]
    problems: list[Finding]

    @property
    def firepower(self) -> dict[Weight, float]:
        return total_firepower([card.profile for card in self.squads])


@dataclass
class PlacedProblem:
    finding: Finding
    place: str
    link: str


class Overview:
    targets = TARGET_COUNT

    def __init__(
        self,
        troop: Troop,
        appraisal: Appraisal,
        profiles: dict[str, SquadProfile],
        book: Rulebook,
        open: str = "",
        injured: Collection[str] = (),
    ) -> None:
        self._appraisal, self._book, self._open = appraisal, book, open
        self._profiles, self._injured = profiles, injured
        self._problems, self._advice = _by_place(appraisal.problems), _by_place(appraisal.advice)
        self.own_problems = self._problems[""]
        self.platoons = [self._platoon(platoon) for platoon in troop.platoons]
        self.problems = self._placed_problems()

    def _platoon(self, platoon: Platoon) -> PlatoonCard:
        squads = [self._squad(squad) for squad in platoon.squads]
        cost = self._appraisal.costs[platoon.id]
        return PlatoonCard(platoon, cost, squads, self._problems[platoon.id])

    def _squad(self, squad: Squad) -> SquadCard:
        profile, cost = self._profiles[squad.id], self._appraisal.costs[squad.id]

        def rows() -> list[Row]:
            primates = (self._row(stack, profile) for stack in stacks(squad))
            return [*primates, *(self._row([vehicle], profile) for vehicle in squad.vehicles)]

        open = next((unit.id for unit in squad.units if unit.id == self._open), "")
        injured = [primate.id for primate in squad.primates if primate.id in self._injured]
        return SquadCard(squad, cost, profile, injured, self._problems[squad.id], open, rows)

    def _row(self, stack: Sequence[Unit], squad: SquadProfile) -> Row:
        """A stack has the figures of its fit primates, if there are any."""
        unit, count = stack[0], len(stack)
        fit = [each for each in stack if each.id not in self._injured]
        profile = squad.units[(fit or stack)[0].id]
        book, bill = self._book, self._appraisal.bills[unit.id]
        primate = unit if isinstance(unit, Primate) else None
        return Row(
            unit=unit,
            count=count,
            title=title(unit, book),
            caption=wording.caption(unit, book, unit.name),
            face=type_key(unit),
            profile=profile,
            injured=count - len(fit),
            guns=[
                Gun.of(weapon, figures, book)
                for (_, weapon), figures in zip(carried(unit), profile.weapons, strict=True)
            ],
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
