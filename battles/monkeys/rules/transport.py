"""Passengers: getting into a vehicle and out again."""

from collections.abc import Sequence
from typing import Annotated, ClassVar

from msgspec import Meta

from battles.engine import Command, Event, Table, Warned
from battles.grid import distance
from battles.monkeys.rules.actions import Ids, last_action, require_able, spend
from battles.monkeys.rules.events.field import Boarded, Placed
from battles.monkeys.rules.events.flow import Acted
from battles.monkeys.rules.movement import braced_objection
from battles.monkeys.rules.setting_up import free_squares
from battles.monkeys.rules.state import MonkeysState, PrimateState, UnitState, VehicleState
from core.errors import Refusal
from core.shapes import Reference
from core.words import counted, listed
from rulebooks.catalogue import Rulebook


class Boarding(Command, kw_only=True):
    """It is free before the first turn. Later it is an action, which those in a row share."""

    primates: Annotated[Ids, Meta(min_length=1)]

    lapses: ClassVar[bool] = True

    def seat(self, state: MonkeysState) -> str:
        return state.side_of(state.get(PrimateState, self.primates[0], "/primates/0"))

    def chosen(self, state: MonkeysState) -> list[PrimateState]:
        found = {
            id: state.get(PrimateState, id, f"/primates/{i}") for i, id in enumerate(self.primates)
        }
        if len({primate.squad for primate in found.values()}) > 1:
            raise Refusal("mixed-squads", "One squad gets in or out at a time.", rule="passengers")
        for primate in found.values():
            require_able(primate)
        return list(found.values())

    def action(self, state: MonkeysState, table: Table) -> list[Event]:
        if state.is_deploying:
            return []
        squad = state.squad_of(self.chosen(state)[0])
        acted = Acted(squad.id, "board", shared=bool(last_action(squad, "board")))
        return [*spend(state, acted, self, table.book), *braced_objection(squad, self)]


class Embark(Boarding, tag="embark", kw_only=True):
    """Primates of one squad get into any vehicle of their side."""

    vehicle: Reference

    def decide(self, state: MonkeysState, table: Table) -> list[Event]:
        vehicle, riders = state.get(VehicleState, self.vehicle, "/vehicle"), self.chosen(state)
        if state.side_of(vehicle) != self.seat(state) or not vehicle.is_standing:
            raise Refusal("no-ride", f"{vehicle.name} can't carry them.", rule="passengers")
        if inside := [rider.name for rider in riders if rider.aboard]:
            raise Refusal("aboard", f"Already aboard: {listed(inside)}.", rule="passengers")
        room = room_in(state, vehicle, table.book)
        if len(riders) > room:
            message = f"{vehicle.name} has room for {counted(room, 'more passenger')}."
            raise Refusal("vehicle-full", message, rule="passengers")
        happened = [Boarded(vehicle.id, [r.id for r in riders], True), *self.action(state, table)]
        if (door := state.position(vehicle)) and not state.is_deploying:
            far = [r.name for r in riders if r.at and distance(r.at, door) > r.speed]
            if far:
                happened.append(Warned(f"Further than Speed allows: {listed(far)}.", "passengers"))
        return happened


class Disembark(Boarding, tag="disembark"):
    """On a map, they are set down around their vehicle."""

    def decide(self, state: MonkeysState, table: Table) -> list[Event]:
        riders = self.chosen(state)
        vehicle = state.ride_of(riders[0])
        if vehicle is None or any(rider.aboard != vehicle.id for rider in riders):
            raise Refusal("not-aboard", "They are not all in one vehicle.", rule="passengers")
        return [*set_down(state, vehicle, riders), *self.action(state, table)]


def room_in(state: MonkeysState, vehicle: VehicleState, book: Rulebook) -> int:
    seats = book.vehicles[vehicle.vehicle].passengers
    return seats and max(0, seats - len(state.passengers(vehicle)))


def set_down(state: MonkeysState, vehicle: UnitState, riders: Sequence[UnitState]) -> list[Event]:
    happened: list[Event] = [Boarded(vehicle.id, [rider.id for rider in riders], False)]
    if state.map and vehicle.at:
        taken = {
            unit.at for unit in state.units if unit.at and unit.is_standing and not unit.aboard
        }
        free = free_squares(state.map, vehicle.at, taken, range(state.map.height))
        happened.append(Placed({rider.id: next(free) for rider in riders}))
    return happened
