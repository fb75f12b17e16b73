"""The sheets that compare the squads' firepower, and show one squad's working."""

from dataclasses import dataclass

from roster.loading import Roster
from roster.rules.profiles import TARGET_ARMOR, TARGET_COUNT, TARGET_SIZE, Weight, total_firepower
from roster.rules.troop import Squad
from rulebooks.catalogue import SIZE_NAMES

TARGETS = (
    f"{TARGET_COUNT} {SIZE_NAMES[TARGET_SIZE]} primates in the open and in range. "
    f"Light armor is Armor {TARGET_ARMOR['light']}, and heavy is Armor {TARGET_ARMOR['heavy']}."
)
PER_SCRAP = 100


@dataclass
class Rating:
    id: str
    name: str
    platoon: str
    """Blank if the troop has only one."""
    firepower: dict[Weight, float]
    cost: float

    @property
    def for_its_scrap(self) -> list[float | None]:
        return [PER_SCRAP * n / self.cost if self.cost else None for n in self.firepower.values()]


class Comparison:
    template = "roster/sheets/firepower.html"
    targets, per_scrap = TARGETS, PER_SCRAP

    def __init__(self, roster: Roster) -> None:
        profiles, costs = roster.profiles, roster.appraisal.costs
        platoons = roster.troop.platoons
        self.ratings = [
            Rating(
                squad.id,
                squad.name,
                platoon.name if len(platoons) > 1 else "",
                total_firepower([profiles[squad.id]]),
                costs[squad.id],
            )
            for platoon in platoons
            for squad in platoon.squads
        ]


class Working:
    template = "roster/sheets/working.html"
    targets = TARGETS

    def __init__(self, roster: Roster, squad: Squad) -> None:
        self.squad, self.profile = squad, roster.profiles[squad.id]


def firepower_sheet(roster: Roster, squad_id: str) -> Comparison | Working:
    squad = next((squad for squad in roster.troop.squads if squad.id == squad_id), None)
    return Working(roster, squad) if squad else Comparison(roster)
