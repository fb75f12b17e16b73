"""Victory points, and when either scenario is won. Players then declare the result."""

from collections import Counter
from collections.abc import Collection, Iterator
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from battles.engine import Command, Event, Table
from battles.grid import Square, distance
from battles.monkeys.rules.events.field import BattleEnded, LeadChanged, PointChanged, Scored
from battles.monkeys.rules.state import (
    SIDES,
    Lead,
    MonkeysState,
    PrimateState,
    Reason,
    VictoryPoint,
)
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
    left = [side for side in fates if "fighting" in fates[side]]
    if state.scenario == "ambush":
        if 2 * fates[DEFENDER].count("destroyed") > len(fates[DEFENDER]) and ATTACKER in left:
            return Verdict(ATTACKER, "ambushed")
        if 2 * fates[DEFENDER].count("escaped") > len(fates[DEFENDER]):
            return Verdict(DEFENDER, "escaped")
        if DEFENDER not in left:
            return Verdict(None, "declared")
    if state.lead and state.lead.side in left and turns_to_hold(state, state.lead) <= 0:
        return Verdict(state.lead.side, "points")
    if len(left) < 2:
        return Verdict(next(iter(left), None), "wiped-out")
    is_over = 0 < state.scoring.round_limit < state.round
    return Verdict(ahead(state), "time") if is_over else None


def share_standing(state: MonkeysState, side: str) -> float:
    """Of its scrap, counting those that got off the board."""
    units = [unit for platoon in state.platoons if platoon.side == side for unit in platoon.units]
    kept = sum(unit.cost for unit in units if unit.status in ("ok", "escaped"))
    return round(kept / (sum(unit.cost for unit in units) or 1), 6)


def ahead(state: MonkeysState) -> str | None:
    """The tie-break at the round limit: the score, and then the share of scrap standing."""
    first, second = ((state.score.get(side, 0), share_standing(state, side)) for side in SIDES)
    return None if first == second else "a" if first > second else "b"


def turns_to_hold(state: MonkeysState, lead: Lead) -> int:
    """How many more turns must end before the lead has lasted a full round."""
    return lead.since + len(state.platoons) - state.turns_started + bool(state.active)


def turns_left(state: MonkeysState) -> int | None:
    """That have yet to start before the round limit, if there is one."""
    limit = state.scoring.round_limit
    return limit * len(state.platoons) - state.turns_started if limit else None


def captures(state: MonkeysState) -> Iterator[Event]:
    """On a map, as a turn ends, a point goes to a side that alone has a primate near it."""
    if state.map is None:
        # The players say who holds what, but a lead may have been waiting for the round.
        if state.scoring.counts_after:
            yield from _changing_hands(state, [])
        yield from _scored(state, [])
        return
    afoot = [
        (platoon.side, primate.at)
        for platoon in state.platoons
        for squad in platoon.squads
        for primate in squad.primates
        if primate.at and can_hold(state, primate)
    ]
    taken = []
    for point in state.points:
        near = {side for side, at in afoot if point.at and distance(at, point.at) <= HOLDING_RANGE}
        if (holder := next_holder(state, point, near)) != point.holder:
            taken.append(replace(point, holder=holder))
    yield from _changing_hands(state, taken)
    yield from _scored(state, taken)


def scores_now(state: MonkeysState) -> bool:
    """Whether the turn under way adds to the score."""
    rules = state.scoring
    is_over = 0 < rules.round_limit < state.round
    return rules.keeps_score and points_count(state) and not is_over


def _scored(state: MonkeysState, changed: list[VictoryPoint]) -> Iterator[Event]:
    side = state.pieces[state.active or ""].side
    if scores_now(state) and (points := _held(state, changed)[side]):
        yield Scored(side, points, state.score.get(side, 0) + points)


def _held(state: MonkeysState, changed: list[VictoryPoint]) -> Counter[str | None]:
    return Counter({point.id: point.holder for point in [*state.points, *changed]}.values())


def points_count(state: MonkeysState) -> bool:
    """Whether a lead can begin in this turn: in a round's last, if they count from its end.

    In a lesson it can't until all else has been taught.
    """
    if state.lesson and state.lesson.met < len(state.lesson.goals):
        return False
    return state.turns_started >= state.scoring.counts_after * len(state.platoons)


def can_hold(state: MonkeysState, primate: PrimateState) -> bool:
    is_dazed = primate.stunned and state.scoring.needs_holders
    return primate.is_standing and not primate.aboard and not is_dazed


def next_holder(state: MonkeysState, point: VictoryPoint, near: Collection[str]) -> str | None:
    """If a turn ends with these sides near it."""
    if len(near) == 1:
        return next(iter(near))
    return None if state.scoring.needs_holders else point.holder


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
    held = _held(state, changed)
    leader = next((side for side in state.seats if 2 * held[side] > len(state.points)), None)
    leader = leader if points_count(state) else None
    if leader != (state.lead and state.lead.side):
        yield LeadChanged(Lead(leader, state.turns_started) if leader else None)
