"""Smoke clouds: laid by a weapon, or made, moved and lifted by hand."""

from typing import ClassVar

from battles.engine import Command, Event, Table
from battles.grid import Square
from battles.monkeys.rules.actions import Ids
from battles.monkeys.rules.events.fighting import SmokeChanged, SmokeLifted, SmokeMade
from battles.monkeys.rules.state import Cloud, MonkeysState, PlatoonState, SquadState
from battles.monkeys.rules.volley import Effects
from core.errors import Malformed, Refusal
from core.shapes import Reference

PLAIN_SMOKE: Effects = frozenset({"obscuring-smoke", "targeting-smoke"})

Whereabouts = tuple[list[str], Square | None]


def whereabouts(state: MonkeysState, squads: list[str], at: Square | None) -> Whereabouts:
    """A cloud is over squads, or on a map at a corner: by default amid the squads named."""
    named = {id: state.get(SquadState, id, f"/squads/{i}") for i, id in enumerate(squads)}
    if state.map is None:
        if at is not None:
            raise Refusal("no-map", "This battle has no map. Say which squads are in the cloud.")
        return list(named), None
    if at is not None:
        if at[0] > state.map.width or at[1] > state.map.height:
            state.map.require(at, "/at")
        return [], at
    units = (unit for squad in named.values() for unit in squad.units if unit.is_standing)
    if not (squares := [square for unit in units if (square := state.position(unit))]):
        raise Malformed("Say where on the map the cloud is.", path="/at")
    x, y = (sum(square[axis] for square in squares) // len(squares) + 1 for axis in (0, 1))
    return [], (x, y)


def new_cloud(
    state: MonkeysState, platoon: str, effects: Effects, where: Whereabouts, table: Table
) -> Cloud:
    return Cloud(
        id=f"c{table.seq}",
        platoon=platoon,
        until=state.next_turn(platoon),
        squads=where[0],
        at=where[1],
        width=table.book.battle.smoke_width,
        obscuring="obscuring-smoke" in effects,
        targeting="targeting-smoke" in effects,
    )


class AddCloud(Command, tag="add_cloud", kw_only=True):
    """By hand. It lasts until the end of the next turn of `platoon`."""

    platoon: Reference
    squads: Ids = []
    at: Square | None = None

    def seat(self, state: MonkeysState) -> str:
        return state.get(PlatoonState, self.platoon, "/platoon").side

    def decide(self, state: MonkeysState, table: Table) -> list[Event]:
        where = whereabouts(state, self.squads, self.at)
        return [SmokeMade(None, new_cloud(state, self.platoon, PLAIN_SMOKE, where, table))]


class CloudCommand(Command, kw_only=True):
    cloud: Reference

    anyone_undoes: ClassVar[bool] = True

    def require_cloud(self, state: MonkeysState) -> None:
        if all(cloud.id != self.cloud for cloud in state.smoke):
            raise Refusal("no-such-cloud", "That cloud is not on the table.")


class SetCloud(CloudCommand, tag="set_cloud"):
    """Says which squads are now inside a cloud, or on a map where it is."""

    squads: Ids = []
    at: Square | None = None

    def decide(self, state: MonkeysState, table: Table) -> list[Event]:
        self.require_cloud(state)
        return [SmokeChanged(self.cloud, *whereabouts(state, self.squads, self.at))]


class LiftCloud(CloudCommand, tag="lift_cloud"):
    def decide(self, state: MonkeysState, table: Table) -> list[Event]:
        self.require_cloud(state)
        return [SmokeLifted(self.cloud, by_hand=True)]
