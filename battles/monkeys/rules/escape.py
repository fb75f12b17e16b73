"""Leaving the board, which is how an ambush is survived."""

from typing import ClassVar

from battles.engine import Event, Table, Warned
from battles.grid import Grid, Square
from battles.monkeys.rules.actions import SquadCommand, spend
from battles.monkeys.rules.conditions import enter, with_consequences
from battles.monkeys.rules.events.flow import Acted
from battles.monkeys.rules.movement import braced_objection
from battles.monkeys.rules.scenario import DEFENDER
from battles.monkeys.rules.state import MonkeysState, SquadState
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
        if not may_escape(state, squad):
            happened.append(Warned("Only an ambush's defender leaves the board.", "scenarios"))
        if state.map:
            beyond = exit_row(state.map, state.side_of(squad))
            if far := [u.name for u in leaving if u.at and abs(u.at[1] - beyond) > u.speed]:
                message = f"More than a move from the enemy's edge: {listed(far)}."
                happened.append(Warned(message, "scenarios"))
        return happened


def may_escape(state: MonkeysState, squad: SquadState) -> bool:
    return state.scenario == "ambush" and state.side_of(squad) == DEFENDER


def exit_row(grid: Grid, side: str) -> int:
    """The first row beyond the enemy's edge."""
    return -1 if side == "a" else grid.height


def exit_square(grid: Grid, side: str, start: Square) -> Square:
    """The last on the board, straight on from here."""
    return start[0], min(max(exit_row(grid, side), 0), grid.height - 1)
