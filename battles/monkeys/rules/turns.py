"""Whose turn it is, and what ends with it (T1-T3)."""

from typing import ClassVar

from battles.engine import Command, Event, Table, evolve
from battles.monkeys.rules.events.fighting import SmokeLifted
from battles.monkeys.rules.events.flow import RoundStarted, TurnEnded, TurnStarted
from battles.monkeys.rules.events.harm import ConditionChanged
from battles.monkeys.rules.scenario import captures
from battles.monkeys.rules.state import MonkeysState, PlatoonState
from core.errors import Refusal
from core.shapes import Reference
from core.words import listed


def next_platoons(state: MonkeysState) -> list[PlatoonState]:
    """Those that may take the next turn of this round. They are all of one side."""
    if state.round > 1:
        return [state.get(PlatoonState, id) for id in state.order[len(state.started) :][:1]]
    waiting = [platoon for platoon in state.platoons if platoon.id not in state.started]
    sitting_out = state.other_side(state.first)
    if state.started:
        sitting_out = state.get(PlatoonState, state.started[-1]).side
    return [platoon for platoon in waiting if platoon.side != sitting_out] or waiting


class StartTurn(Command, tag="start_turn"):
    """`platoon` is needed only in round 1, and only where there is a choice."""

    platoon: Reference | None = None

    lapses: ClassVar[bool] = True

    def seat(self, state: MonkeysState) -> str | None:
        if self.platoon is not None:
            return state.get(PlatoonState, self.platoon, "/platoon").side
        return next((platoon.side for platoon in next_platoons(state)), None)

    def decide(self, state: MonkeysState, table: Table) -> list[Event]:
        if state.active:
            message = f"{state.platoon_name(state.active)} is still on its turn."
            raise Refusal("turn-under-way", message, rule="T1")
        choices = next_platoons(state)
        names = listed((state.platoon_name(platoon.id) for platoon in choices), "or")
        if self.platoon is None and len(choices) > 1:
            raise Refusal("platoon-needed", f"Say which platoon goes: {names}.", rule="T2")
        platoon = state.get(PlatoonState, self.platoon or choices[0].id, "/platoon")
        if all(choice is not platoon for choice in choices):
            raise Refusal("out-of-turn", f"The next turn belongs to {names}.", rule="T2")
        return [TurnStarted(platoon.id, state.round)]


class EndTurn(Command, tag="end_turn"):
    """With `start_next`, the next turn starts too, unless a player has a platoon to pick."""

    start_next: bool = False

    lapses: ClassVar[bool] = True

    def seat(self, state: MonkeysState) -> str | None:
        return state.get(PlatoonState, state.active).side if state.active else None

    def decide(self, state: MonkeysState, table: Table) -> list[Event]:
        platoon = active_platoon(state)
        happened: list[Event] = [TurnEnded(platoon.id)]
        happened += (
            ConditionChanged(unit.id, "time")
            for unit in platoon.units
            if unit.until is not None and unit.until <= state.round
        )
        happened += (
            SmokeLifted(cloud.id)
            for cloud in state.smoke
            if cloud.platoon == platoon.id and cloud.until <= state.round
        )
        happened += captures(state)
        if len(state.started) == len(state.platoons):
            happened.append(RoundStarted(state.round + 1))
        if self.start_next and len(next_platoons(after := evolve(state, happened))) == 1:
            happened += StartTurn().decide(after, table)
        return happened


def active_platoon(state: MonkeysState) -> PlatoonState:
    if state.active is None:
        raise Refusal("no-turn", "No turn is under way. Start the next one first.", rule="T1")
    return state.get(PlatoonState, state.active)
