"""Moving (T4, T6, T7). The map measures and warns, and only a strict battle forbids."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from msgspec import Meta

from battles.engine import Command, Event, Table, Warned, evolve
from battles.grid import Square, distance
from battles.monkeys.rules.actions import SquadCommand, last_action, require_turn, spend
from battles.monkeys.rules.events.field import Moved, Placed
from battles.monkeys.rules.events.flow import Acted
from battles.monkeys.rules.marching import (
    NEAR_LEADER,
    leader_first,
    leash,
    march,
    marchers,
    standing_squares,
)
from battles.monkeys.rules.state import MonkeysState, PrimateState, SquadState, UnitState
from battles.monkeys.rules.talents import FOLLOW_ME
from battles.monkeys.rules.terrain import outside_their_zone, way
from core.errors import Malformed, Refusal, TooBig
from core.shapes import Reference
from core.words import listed

NEAR_MATE = 2
MAX_MARCHERS = 60

Destinations = Annotated[dict[Reference, Square], Meta(max_length=500)]


class MoveSquad(SquadCommand, tag="move"):
    """On a map, `to` has the squares that any of its primates and vehicles go to, by id.

    With `toward` instead, its leader goes to that square, or as far as the squad can, and the rest
    gather round, in cover if there is any. A `double` move takes two actions, for twice the Speed.
    Other moves in a row share an action, unless one that moves again would go past its Speed.
    """

    to: Destinations = {}
    toward: Square | None = None
    double: bool = False

    lapses: ClassVar[bool] = True

    @property
    def actions(self) -> int:
        return 1 + self.double

    def decide(self, state: MonkeysState, table: Table) -> list[Event]:
        squad = self.chosen(state)
        require_turn(state, squad)
        if not self.to and not any(unit.can_act for unit in squad.units):
            raise Refusal("cannot-act", f"No one in {squad.name} can act.", rule="T4")
        overruled = braced_objection(squad, self)
        if not (to := self.destinations(state)):
            return [*self._spend(state, Acted(squad.id, "move"), table), *overruled]
        movers = _movers(state, to, squad)
        shared, ways = measure(state, squad, to, may_share=not self.double)
        lengths = [length for length in ways.values() if length is not None]
        again = shared and not set(to).isdisjoint(squad.actions[-1].origins)
        moved = Moved(squad.id, to, max(lengths, default=None), again)
        spent = self._spend(state, Acted(squad.id, "move", shared, on_map=True), table)
        after = evolve(state, [*spent, moved])
        hasty = _pace_warnings(movers, ways, self.actions)
        return [*spent, moved, *overruled, *hasty, *_place_warnings(state, after, movers)]

    def destinations(self, state: MonkeysState) -> dict[str, Square]:
        if self.toward is None:
            return self.to
        if self.to:
            raise Malformed("A move has `to` or `toward`, and not both.", path="/toward")
        grid, squad = state.require_map(), self.chosen(state)
        goal, movers = grid.require(self.toward, "/toward"), marchers(squad)
        if len(squad.units) > MAX_MARCHERS:
            raise TooBig(f"Up to {MAX_MARCHERS} move as one. Move {squad.name} piece by piece.")
        others = standing_squares(state, but=movers)
        if not movers or not (
            to := march(grid, movers, goal, others, self.actions, leash(grid, squad))
        ):
            raise Refusal("no-way", f"{squad.name} can get no nearer to that square.")
        return to

    def _spend(self, state: MonkeysState, action: Acted, table: Table) -> list[Event]:
        first = spend(state, action, self, table.book)
        if not self.double:
            return first
        return [*first, *spend(evolve(state, first), action, self, table.book)]


class Place(Command, tag="place", kw_only=True):
    """Sets one side's pieces down for no action: to deploy, or to put the map right."""

    to: Annotated[Destinations, Meta(min_length=1)]

    def seat(self, state: MonkeysState) -> str:
        return state.side_of(state.get(UnitState, next(iter(self.to)), "/to"))

    def decide(self, state: MonkeysState, table: Table) -> list[Event]:
        movers, side = _movers(state, self.to), self.seat(state)
        if any(state.side_of(unit) != side for unit in movers):
            raise Refusal("mixed-sides", "Place one side's pieces at a time.")
        happened: list[Event] = [Placed(self.to, by_hand=True)]
        after = evolve(state, happened)
        placed = [after.get(UnitState, id) for id in self.to]
        if state.is_deploying and (outside := outside_their_zone(after, placed)):
            happened.append(Warned(f"Outside the deployment zone: {listed(outside)}.", "T6"))
        return [*happened, *_place_warnings(state, after, movers)]


def measure(
    state: MonkeysState, squad: SquadState, to: dict[str, Square], may_share: bool = True
) -> tuple[bool, dict[str, int | None]]:
    """Whether the move shares the squad's last action, and how far each has then come in it."""
    grid, units = state.require_map(), _movers(state, to, squad)

    def ways(origins: dict[str, Square]) -> dict[str, int | None]:
        return {u.id: way(grid, u, origins.get(u.id, u.at or to[u.id]), to[u.id]) for u in units}

    if may_share and (last := last_action(squad, "move")) and last.origins:
        further = ways(last.origins)
        again = ((further[unit.id], unit.speed) for unit in units if unit.id in last.origins)
        if all(length is not None and length <= speed for length, speed in again):
            return True, further
    return False, ways({})


def braced_objection(squad: SquadState, order: Command) -> list[Event]:
    message = f"{squad.name} fired a braced weapon this turn, and so can't move."
    return [order.overruling("braced", message, "B10")] if squad.fired_braced else []


def strays(state: MonkeysState, squad: SquadState) -> list[PrimateState]:
    """Those that are out of cohesion (T7)."""
    afoot = [(p, at) for p in squad.standing if not p.aboard and (at := state.position(p))]
    anchors = [at for leader in _anchors(state, squad) if (at := state.position(leader))]
    placed = [at for _, at in afoot if any(distance(at, near) <= NEAR_LEADER for near in anchors)]
    for mate in placed:
        placed += (at for _, at in afoot if at not in placed and distance(at, mate) <= NEAR_MATE)
    return [primate for primate, at in afoot if at not in placed]


def _anchors(state: MonkeysState, squad: SquadState) -> list[PrimateState]:
    """Its sergeant, else its CO, else its first primate; and an XO with Follow Me."""
    leader = leader_first(squad.standing)[:1]
    comrades = (primate for other in state.platoon_of(squad).squads for primate in other.standing)
    return leader + [primate for primate in comrades if FOLLOW_ME in primate.talents]


def _straying(state: MonkeysState, id: str) -> dict[str, int]:
    """How far each of a squad's strays is from its leader."""
    squad = state.get(SquadState, id)
    anchors = [at for leader in _anchors(state, squad) if (at := state.position(leader))]
    return {
        stray.id: min(distance(stray.at, at) for at in anchors)
        for stray in strays(state, squad)
        if stray.at
    }


def _movers(
    state: MonkeysState, to: dict[str, Square], squad: SquadState | None = None
) -> list[UnitState]:
    grid, units = state.require_map(), [state.get(UnitState, id, "/to") for id in to]
    for unit in units:
        grid.require(to[unit.id], f"/to/{unit.id}")
        if squad and unit.squad != squad.id:
            raise Refusal("mixed-squads", f"{unit.name} is not in {squad.name}.", rule="T4")
        if not unit.is_standing:
            raise Refusal("cannot-act", f"{unit.name} is out of the battle.")
        if ride := state.ride_of(unit):
            raise Refusal("aboard", f"{unit.name} is aboard {ride.name}. Let it out first.")
    return units


def _pace_warnings(
    movers: list[UnitState], ways: dict[str, int | None], actions: int
) -> Iterator[Warned]:
    if stuck := [unit for unit in movers if ways[unit.id] is None]:
        yield Warned(f"No way through for {_names(stuck)}.", "T6")
    if hasty := [unit for unit in movers if (ways[unit.id] or 0) > actions * unit.speed]:
        paces = listed(f"{unit.name} ({ways[unit.id]} of {actions * unit.speed})" for unit in hasty)
        yield Warned(f"Further than Speed allows: {paces}.", "T6")
    if held := [unit for unit in movers if not unit.can_act]:
        yield Warned(f"Moved while pinned or stunned: {_names(held)}.", "stunned")


def _place_warnings(
    before: MonkeysState, state: MonkeysState, movers: list[UnitState]
) -> Iterator[Warned]:
    """A stray that is no further out than it was passes, or a strict battle would strand it."""
    for id in dict.fromkeys(unit.squad for unit in movers):
        if now := _straying(state, id):
            was = _straying(before, id)
            if lost := [state.get(UnitState, p) for p, gap in now.items() if gap > was.get(p, 0)]:
                yield Warned(f"Out of cohesion: {_names(lost)}.", "T7")
    squares = [unit.at for unit in state.units if unit.is_standing and not unit.aboard]
    if crowded := [u for u in movers if squares.count(state.get(UnitState, u.id).at) > 1]:
        yield Warned(f"Sharing a square: {_names(crowded)}.", "T6")


def _names(units: list[UnitState]) -> str:
    return listed(unit.name for unit in units)
