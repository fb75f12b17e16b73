"""The one place where a troop gets its price and its problems."""

from msgspec import Struct

from core.words import number
from roster.rules.billing import Bill, bill
from roster.rules.findings import Finding
from roster.rules.gear_checks import gear_advice, gear_problems
from roster.rules.squad_checks import platoon_problems, squad_problems
from roster.rules.troop import Squad, Troop
from rulebooks.catalogue import Rulebook, scrap
from rulebooks.starter import troop_standing


class Appraisal(Struct):
    cost: float = 0
    budget: float = 0
    costs: dict[str, float] = {}
    """Of every platoon, squad, primate and vehicle, by id."""
    bills: dict[str, Bill] = {}
    problems: list[Finding] = []
    advice: list[Finding] = []

    @property
    def left(self) -> float:
        return scrap(self.budget - self.cost)

    @property
    def legal(self) -> bool:
        return not self.problems


def appraise(troop: Troop, book: Rulebook) -> Appraisal:
    result = Appraisal()
    for platoon in troop.platoons:
        result.problems += platoon_problems(platoon, book)
        for squad in platoon.squads:
            _add_squad(result, squad, book)
        result.costs[platoon.id] = scrap(sum(result.costs[squad.id] for squad in platoon.squads))
    result.cost = scrap(sum(result.costs[platoon.id] for platoon in troop.platoons))
    usual_budget = book.troop.scrap_per_platoon * len(troop.platoons)
    result.budget = scrap(usual_budget if troop.budget is None else troop.budget)
    if not troop.platoons:
        result.problems.append(Finding("platoon-shape", "A troop needs a platoon.", "", "B2"))
    if result.left < 0:
        message = (
            f"This is {number(-result.left)} scrap over the budget of {number(result.budget)}."
        )
        usual = troop_standing(book, "scrap_per_platoon")
        standing = usual if troop.budget is None else "published"
        result.problems.insert(0, Finding("over-budget", message, "", "B1", standing=standing))
    result.problems = list(dict.fromkeys(result.problems))
    return result


def _add_squad(result: Appraisal, squad: Squad, book: Rulebook) -> None:
    result.problems += squad_problems(squad, book)
    for unit in squad.units:
        unit_bill = result.bills[unit.id] = bill(unit, book)
        result.costs[unit.id] = unit_bill.cost
        result.problems += gear_problems(unit, unit_bill, book)
        result.advice += gear_advice(unit, book)
    result.costs[squad.id] = scrap(sum(result.costs[unit.id] for unit in squad.units))
