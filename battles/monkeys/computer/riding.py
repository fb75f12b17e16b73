"""When a squad gets into its vehicle, and out again."""

from collections.abc import Iterator

from battles.grid import distance
from battles.monkeys.rules.actions import actions_left, last_action
from battles.monkeys.rules.choices import GetInOrOut
from battles.monkeys.rules.escape import may_escape
from battles.monkeys.rules.marching import on_foot
from battles.monkeys.rules.options import Offered
from battles.monkeys.rules.state import MonkeysState, SquadState
from battles.monkeys.rules.transport import Disembark, Embark
from battles.options import Decision
from rulebooks.catalogue import Rulebook

ARRIVED = 6
"""In squares from a victory point."""


def riding_ideas(
    state: MonkeysState, squad: SquadState, offered: Offered, book: Rulebook
) -> Iterator[Decision]:
    """It rides out of an ambush, and in round 1 to a point that it is too slow to walk to."""
    is_escaping, walkers = may_escape(state, squad), on_foot(squad)
    may_board = state.round == 1 and squad.vehicles and actions_left(squad, book) > 1
    if last_action(squad, "board") or not (may_board or any(p.aboard for p in squad.primates)):
        return
    for ride in (r for c in offered.to(squad, GetInOrOut) for r in c.rides(state, book)):
        vehicle = ride.vehicle
        gaps = (distance(vehicle.at, p.at) for p in state.points if vehicle.at and p.at)
        away, is_driven = min(gaps, default=0), vehicle.squad == squad.id and vehicle.can_act
        if ride.inside and not (
            is_driven and (is_escaping or (away > ARRIVED and state.round < 3))
        ):
            yield Decision(Disembark(primates=ride.inside), "Only those on foot hold a point.")
        if may_board and is_driven and walkers and len(ride.boarding) == len(walkers):
            pace = min(primate.speed for primate in walkers)
            if vehicle.speed > pace and (is_escaping or away > book.battle.actions * pace):
                order = Embark(vehicle=vehicle.id, primates=ride.boarding)
                yield Decision(order, f"{vehicle.name} is quicker, and its armor protects them.")
