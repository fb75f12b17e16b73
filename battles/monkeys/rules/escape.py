"""Leaving the board, which is how an ambush is survived."""

from typing import ClassVar

from battles.engine import Event, Table, Warned
from battles.monkeys.rules.actions import SquadCommand, spend
from battles.monkeys.rules.conditions import enter, with_consequences
from battles.monkeys.rules.events.flow import Acted
from battles.monkeys.rules.movement import braced_objection
from battles.monkeys.rules.state import MonkeysState
from core.errors import Refusal
from core.words import listed


class Escape(SquadCommand, tag="escape"):
    """A move that takes all of the squad who can act off the board, by the enemy's edge."""

    lapses: ClassVar[bool] = True

    def decide(self, state: MonkeysState, table: Table) -> list[Event]:
        squad = self.chosen(state)
        leaving = [unit for unit in squad.units if unit.can_act and not unit.aboard]
        if not leaving:
            raise Refusal("cannot-act", f"No one in {squad.name} can move.", rule="T4")
        happened = spend(state, Acted(squad.id, "escape"), self, table.book)
        happened += with_consequences(
            state, [enter(state, u, "escaped", "escape") for u in leaving]
        )
        happened += braced_objection(squad, self)
        if state.map:
            beyond = -1 if state.side_of(squad) == "a" else state.map.height
            if far := [u.name for u in leaving if u.at and abs(u.at[1] - beyond) > u.speed]:
                message = f"More than a move from the enemy's edge: {listed(far)}."
                happened.append(Warned(message, "scenarios"))
        return happened
