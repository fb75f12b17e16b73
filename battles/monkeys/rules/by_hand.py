"""Setting any state by hand, for what was settled at the table. The log says so."""

from typing import Annotated

from msgspec import Meta

from battles.engine import Event, Table
from battles.monkeys.rules.actions import SquadCommand, UnitCommand, WeaponCommand, actions_left
from battles.monkeys.rules.conditions import Condition, enter, with_consequences
from battles.monkeys.rules.events.field import Boarded
from battles.monkeys.rules.events.fighting import TracersSet, WeaponSet
from battles.monkeys.rules.events.flow import ActionsGranted
from battles.monkeys.rules.state import MonkeysState, Pile, SquadState, Tracer, VehicleState
from core.errors import Malformed, Refusal
from core.shapes import Reference, unknown

Round = Annotated[int, Meta(ge=1, le=10_000)]

MOST_SPARES_BY_HAND = 200


class SetCondition(UnitCommand, tag="set_condition", kw_only=True):
    """`pile` is for the wounded. `until` is the round whose turn ends a stun or a pin."""

    condition: Condition
    pile: Pile = "ordinary"
    until: Round | None = None

    def decide(self, state: MonkeysState, table: Table) -> list[Event]:
        unit = self.chosen(state)
        change = enter(state, unit, self.condition, "hand", self.pile)
        if change.until and self.until:
            change.until = max(self.until, state.round)
        happened = list(with_consequences(state, [change]))
        if (ride := state.ride_of(unit)) and not ride.is_standing and change.status == "ok":
            happened.append(Boarded(ride.id, [unit.id], False))
        return happened


class SetLoad(WeaponCommand, tag="set_weapon"):
    """What is left out stays as it is. `one_more` and `one_fewer` name a spare."""

    ammo: Reference | None = None
    empty: bool | None = None
    spares: Annotated[list[Reference], Meta(max_length=MOST_SPARES_BY_HAND)] | None = None
    one_more: Reference | None = None
    one_fewer: Reference | None = None

    def decide(self, state: MonkeysState, table: Table) -> list[Event]:
        weapon = self.chosen(state)
        named = {"/ammo": self.ammo, "/one_more": self.one_more}
        named |= {f"/spares/{i}": k for i, k in enumerate(self.spares or [])}
        for path, key in named.items():
            if key is not None and key not in table.book.ammo:
                raise unknown("ammo", key, table.book.ammo, path)
        empty = weapon.empty if self.empty is None else self.empty
        spares = list(weapon.spares if self.spares is None else self.spares)
        if self.one_fewer in spares:
            spares.remove(self.one_fewer)
        if self.one_more:
            if len(spares) >= MOST_SPARES_BY_HAND:
                raise Refusal("too-many", f"A weapon has up to {MOST_SPARES_BY_HAND} spares.")
            spares.append(self.one_more)
        return [WeaponSet(weapon.id, self.ammo or weapon.ammo, empty, spares)]


class SetTracer(UnitCommand, tag="set_tracer"):
    """Its one bonus is now against `target`, in `round` or this one. With no target it has none."""

    target: Reference | None = None
    round: Round | None = None

    def decide(self, state: MonkeysState, table: Table) -> list[Event]:
        unit, round = self.chosen(state), self.round or state.round
        if self.target is None:
            return [TracersSet(unit.id, [])]
        if not isinstance(state.pieces.get(self.target), VehicleState):
            state.get(SquadState, self.target, "/target")
        if round < state.round:
            raise Malformed(f"Round {round} is over.", path="/round")
        return [TracersSet(unit.id, [Tracer(self.target, round)])]


class SetActions(SquadCommand, tag="set_actions", kw_only=True):
    """How many the squad has `left`, in the turn under way or else in its next."""

    left: Annotated[int, Meta(ge=0, le=12)]

    def decide(self, state: MonkeysState, table: Table) -> list[Event]:
        squad = self.chosen(state)
        return [ActionsGranted(squad.id, self.left - actions_left(squad, table.book))]
