"""Morale tests, and the pins and routs that follow a failed one (T5)."""

from msgspec import Struct

from battles.engine import Event, Table
from battles.monkeys.rules.actions import Ids, SquadCommand
from battles.monkeys.rules.conditions import enter
from battles.monkeys.rules.events.harm import MoraleOutcome, MoraleTested
from battles.monkeys.rules.state import MonkeysState, PrimateState, SquadState
from battles.monkeys.rules.talents import talents_reaching
from core.errors import Refusal
from rulebooks.catalogue import Die, Rulebook


class Nerve(Struct):
    """A squad's Morale, as the figures that add up to it."""

    parts: list[tuple[str, int]]

    @property
    def morale(self) -> int:
        return sum(figure for _, figure in self.parts)


def nerve(state: MonkeysState, squad: SquadState, near: list[str] | None, book: Rulebook) -> Nerve:
    """It is that of its steadiest standing primate."""
    if not squad.standing:
        raise Refusal("no-one-left", f"{squad.name} has no one left to test.", rule="T5")
    is_mixed = len({primate.species for primate in squad.standing}) > 1

    def is_uneasy(primate: PrimateState) -> bool:
        return is_mixed and "insular" in primate.traits

    steadiest = max(squad.standing, key=lambda primate: primate.morale - is_uneasy(primate))
    parts = [(steadiest.name, steadiest.morale), *[("Insular", -1)] * is_uneasy(steadiest)]
    talents = talents_reaching(state, squad, near, book)
    return Nerve(parts + [(talent.name, talent.morale) for talent in talents if talent.morale])


def morale_outcome(total: int, book: Rulebook) -> MoraleOutcome:
    shortfall = book.battle.morale_target - total
    if shortfall <= 0:
        return "holds"
    return "routed" if shortfall >= book.rolls.rout_margin else "pinned"


class MoraleTest(SquadCommand, tag="morale"):
    """At any time. `near` are the officers in range; an `outcome` stands in for the roll."""

    die: Die | None = None
    near: Ids | None = None
    outcome: MoraleOutcome | None = None
    only_if_due: bool = False

    def decide(self, state: MonkeysState, table: Table) -> list[Event]:
        squad = self.chosen(state)
        if self.only_if_due and not squad.morale_due:
            raise Refusal("stale", f"{squad.name} has no morale test to take any more.")
        morale = nerve(state, squad, self.near, table.book).morale
        roll = None if self.outcome else table.roll(self.die)
        outcome = self.outcome or morale_outcome((roll or 0) + morale, table.book)
        tested = MoraleTested(squad.id, roll, morale, outcome, table.book.battle.morale_target)
        if outcome == "holds":
            return [tested]
        shaken = (p for p in squad.standing if outcome == "routed" or not p.stunned)
        return [tested, *(enter(state, primate, outcome, "morale") for primate in shaken)]
