"""Events of what befalls a fighter: conditions, morale and injuries."""

from typing import Literal

from battles.engine import Event
from battles.monkeys.rules.state import (
    MonkeysState,
    Pile,
    PrimateState,
    SquadState,
    UnitState,
    UnitStatus,
)

Cause = Literal["attack", "hand", "time", "morale", "escape"]
MoraleOutcome = Literal["holds", "pinned", "routed"]


class ConditionChanged(Event, tag="condition_changed"):
    unit: str
    cause: Cause
    status: UnitStatus = "ok"
    pile: Pile | None = None
    stunned: bool = False
    pinned: bool = False
    until: int | None = None
    ammo: str | None = None

    def apply(self, state: MonkeysState) -> None:
        unit = state.get(UnitState, self.unit)
        unit.status, unit.pile = self.status, self.pile
        unit.stunned, unit.pinned, unit.until = self.stunned, self.pinned, self.until
        if not unit.is_standing:
            unit.tracers = []


class MoraleDue(Event, tag="morale_due"):
    squad: str
    due: bool = True

    def apply(self, state: MonkeysState) -> None:
        state.get(SquadState, self.squad).morale_due = self.due


class MoraleTested(Event, tag="morale_tested"):
    """Without a `roll`, the outcome was settled at the table. `target` is what passes."""

    squad: str
    roll: int | None
    morale: int
    outcome: MoraleOutcome
    target: int | None = None

    def apply(self, state: MonkeysState) -> None:
        state.get(SquadState, self.squad).morale_due = False


class Injured(Event, tag="injured"):
    """Without `rolls`, the injuries were set by hand."""

    primate: str
    rolls: list[int]
    injuries: list[str]

    def apply(self, state: MonkeysState) -> None:
        state.get(PrimateState, self.primate).injuries = list(self.injuries)


HarmEvent = ConditionChanged | MoraleDue | MoraleTested | Injured
