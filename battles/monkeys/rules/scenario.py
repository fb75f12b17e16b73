"""Victory points, and when either scenario is won. Players then declare the result."""

from collections import Counter
from collections.abc import Iterator
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from battles.engine import Command, Event, Table
from battles.grid import Square, distance
from battles.monkeys.rules.events.field import BattleEnded, LeadChanged, PointChanged
from battles.monkeys.rules.state import Lead, MonkeysState, Reason, VictoryPoint
from core.shapes import Reference, unknown

ATTACKER, DEFENDER = "a", "b"
HOLDING_RANGE = 2


class Verdict(Struct):
    winner: str | None
    reason: Reason


def verdict(state: MonkeysState) -> Verdict | None:
    """The result, if the scenario has decided one."""
    fates = {side: [p.fate for p in state.platoons if p.side == side] for side in state.seats}
    if not all(fates.values()):
        return None
    if state.scenario == "ambush":
        if 2 * fates[DEFENDER].count("destroyed") > len(fates[DEFENDER]):
            return Verdict(ATTACKER, "ambushed")
        if 2 * fates[DEFENDER].count("escaped") > len(fates[DEFENDER]):
            return Verdict(DEFENDER, "escaped")
        if "fighting" not in fates[DEFENDER]:
            return Verdict(None, "declared")
    if state.lead and turns_to_hold(state, state.lead) <= 0:
        return Verdict(state.lead.side, "points")
    left = [side for side in fates if "fighting" in fates[side]]
    return None if len(left) > 1 else Verdict(next(iter(left), None), "wiped-out")


def turns_to_hold(state: MonkeysState, lead: Lead) -> int:
    """How many more turns must end before the lead has lasted a full round."""
    return lead.since + len(state.platoons) - state.turns_started + bool(state.active)


def captures(state: MonkeysState) -> Iterator[Event]:
    """On a map, as a turn ends, a point goes to a side that alone has a primate near it."""
    if state.map is None:
        return
    afoot = [
        (state.side_of(squad), primate.at)
        for squad in state.squads
        for primate in squad.standing
        if primate.at and not primate.aboard
    ]
    taken = []
    for point in state.points:
        near = {side for side, at in afoot if point.at and distance(at, point.at) <= HOLDING_RANGE}
        if len(near) == 1 and point.holder not in near:
            taken.append(replace(point, holder=near.pop()))
    yield from _changing_hands(state, taken)


class PointCommand(Command, kw_only=True):
    point: Reference

    anyone_undoes: ClassVar[bool] = True

    def chosen(self, state: MonkeysState) -> VictoryPoint:
        points = {point.id: point for point in state.points}
        if self.point not in points:
            raise unknown("victory point", self.point, points, "/point")
        return points[self.point]


class HoldPoint(PointCommand, tag="hold_point"):
    """Says which `side` holds a victory point, or without one that no one does."""

    side: Reference | None = None

    def decide(self, state: MonkeysState, table: Table) -> list[Event]:
        holder = self.side and state.require_side(self.side, "/side")
        return list(_changing_hands(state, [replace(self.chosen(state), holder=holder or None)]))


class PlacePoint(PointCommand, tag="place_point", kw_only=True):
    at: Square

    def decide(self, state: MonkeysState, table: Table) -> list[Event]:
        at = state.require_map().require(self.at, "/at")
        return [PointChanged(replace(self.chosen(state), at=at), moved=True)]


class EndBattle(Command, tag="finish"):
    """Declares the result. `winner` is a side's id; without one it is a draw."""

    winner: Reference | None = None

    anyone_undoes: ClassVar[bool] = True

    def decide(self, state: MonkeysState, table: Table) -> list[Event]:
        winner = None if self.winner is None else state.require_side(self.winner, "/winner")
        earned = verdict(state)
        return [
            BattleEnded(winner, earned.reason if earned and earned.winner == winner else "declared")
        ]


class Concede(Command, tag="concede", kw_only=True):
    side: Reference

    def seat(self, state: MonkeysState) -> str:
        return state.require_side(self.side, "/side")

    def decide(self, state: MonkeysState, table: Table) -> list[Event]:
        return [BattleEnded(state.other_side(self.seat(state)), "conceded")]


def _changing_hands(state: MonkeysState, changed: list[VictoryPoint]) -> Iterator[Event]:
    yield from map(PointChanged, changed)
    held = Counter({point.id: point.holder for point in [*state.points, *changed]}.values())
    leader = next((side for side in state.seats if 2 * held[side] > len(state.points)), None)
    if leader != (state.lead and state.lead.side):
        yield LeadChanged(Lead(leader, state.turns_started) if leader else None)
