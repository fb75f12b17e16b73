"""Events of the table itself: the map, where everyone is, victory points and the result."""

from battles.engine import Event
from battles.grid import Grid, Square
from battles.monkeys.rules.state import (
    Battlefield,
    Lead,
    MonkeysState,
    Reason,
    Scenario,
    SquadState,
    UnitState,
    VictoryPoint,
)
from core.shapes import clone


class TableSet(Event, tag="table_set"):
    """`strict` is null unless it changes."""

    scenario: Scenario
    points: list[VictoryPoint]
    map: Grid | None
    strict: bool | None = None

    def apply(self, state: MonkeysState) -> None:
        state.scenario, state.lead = self.scenario, None
        state.strict = state.strict if self.strict is None else self.strict
        state.points, state.map = list(map(clone, self.points)), self.map and clone(self.map)


class Painted(Event, tag="painted"):
    letter: str
    squares: list[Square]

    def apply(self, state: MonkeysState) -> None:
        state.require_map().paint(self.squares, self.letter)


class BattlefieldMade(Event, tag="battlefield_made"):
    """It takes the place of any terrain that there was."""

    kind: Battlefield
    map: Grid

    def apply(self, state: MonkeysState) -> None:
        state.map = clone(self.map)


class Placed(Event, tag="placed"):
    """Set down with no move. Unless it is `by_hand`, Bandolier chose the squares."""

    to: dict[str, Square]
    by_hand: bool = False

    def apply(self, state: MonkeysState) -> None:
        for id, square in self.to.items():
            state.get(UnitState, id).at = square


class Moved(Event, tag="moved"):
    """`squares` is the longest way that any of them has come in this action, if there is one."""

    squad: str
    to: dict[str, Square]
    squares: int | None
    again: bool = False

    def apply(self, state: MonkeysState) -> None:
        origins = state.get(SquadState, self.squad).actions[-1].origins
        for id, square in self.to.items():
            unit = state.get(UnitState, id)
            origins.setdefault(id, unit.at or square)
            unit.at = square


class Boarded(Event, tag="boarded"):
    vehicle: str
    primates: list[str]
    aboard: bool

    def apply(self, state: MonkeysState) -> None:
        for id in self.primates:
            state.get(UnitState, id).aboard = self.vehicle if self.aboard else None


class PointChanged(Event, tag="point_changed"):
    point: VictoryPoint
    moved: bool = False

    def apply(self, state: MonkeysState) -> None:
        state.points = [clone(self.point) if p.id == self.point.id else p for p in state.points]


class Scored(Event, tag="scored"):
    """`total` is the side's score with these `points` in it. A `head_start` is for going second."""

    side: str
    points: int
    total: int
    head_start: bool = False

    def apply(self, state: MonkeysState) -> None:
        state.score[self.side] = self.total


class LeadChanged(Event, tag="lead_changed"):
    lead: Lead | None

    def apply(self, state: MonkeysState) -> None:
        state.lead = self.lead


class BattleEnded(Event, tag="battle_ended"):
    winner: str | None
    reason: Reason

    def apply(self, state: MonkeysState) -> None:
        state.winner, state.reason = self.winner, self.reason


FieldEvent = (
    TableSet
    | Painted
    | BattlefieldMade
    | Placed
    | Moved
    | Boarded
    | PointChanged
    | Scored
    | LeadChanged
    | BattleEnded
)
