"""Where a Monkeys With Guns battle stands.

Every platoon has one turn a round, so "until the end of its next turn" is kept as a round.
"""

from functools import cached_property
from typing import Any, Literal, TypeVar

from msgspec import Struct, field

from ammo.rules import BACKPACK
from battles.engine import State, Status
from core.shapes import unknown
from roster.rules.troop import Role, SquadKind

UnitStatus = Literal["ok", "wia", "kia", "routed", "wrecked"]
Pile = Literal["ordinary", "wounding", "burning"]
ActionKind = Literal["move", "attack", "reload"]

SIDES = {"a": "First side", "b": "Second side"}


class WeaponState(Struct):
    """While it is `empty`, `ammo` is what it last held."""

    id: str
    unit: str
    weapon: str
    ammo: str | None
    spares: list[str]
    accessories: list[str]
    braced: bool
    empty: bool = False

    @property
    def never_runs_out(self) -> bool:
        return BACKPACK in self.accessories


class Tracer(Struct):
    """+1 Accuracy against `target`, in `round` alone."""

    target: str
    round: int


class UnitState(Struct, kw_only=True):
    id: str
    squad: str
    name: str
    accuracy: int
    weapons: list[WeaponState]
    status: UnitStatus = "ok"
    pile: Pile | None = None
    stunned: bool = False
    pinned: bool = False
    until: int | None = None
    """The round in which its platoon's turn ends the stun or the pin."""
    tracers: list[Tracer] = []

    @property
    def is_standing(self) -> bool:
        return self.status == "ok"

    @property
    def can_act(self) -> bool:
        return self.is_standing and not self.stunned and not self.pinned


class PrimateState(UnitState, kw_only=True):
    species: str
    role: Role
    size: int
    armor: list[str]
    talents: list[str]
    origin: str
    """Its id in the troop that it was copied from."""


class VehicleState(UnitState, kw_only=True):
    vehicle: str


class Action(Struct):
    kind: ActionKind
    target: str | None = None
    shooters: list[str] = []


class SquadState(Struct):
    id: str
    platoon: str
    name: str
    kind: SquadKind
    primates: list[PrimateState]
    vehicles: list[VehicleState]
    actions: list[Action] = []
    """Those taken in the turn that is under way."""
    fired_braced: bool = False

    @property
    def units(self) -> list[UnitState]:
        return [*self.primates, *self.vehicles]

    @property
    def standing(self) -> list[PrimateState]:
        return [primate for primate in self.primates if primate.is_standing]


class PlatoonState(Struct):
    id: str
    side: str
    name: str
    squads: list[SquadState]

    @property
    def is_wiped_out(self) -> bool:
        return not any(unit.is_standing for squad in self.squads for unit in squad.units)


class Cloud(Struct):
    """It lifts when `platoon` ends its turn in round `until`."""

    id: str
    platoon: str
    until: int
    squads: list[str]
    obscuring: bool
    targeting: bool


class Side(Struct):
    id: str
    name: str
    deployed: bool = False
    cost: float = 0
    problems: list[str] = []


Piece = TypeVar("Piece", bound=Struct)

_NOUNS: dict[type, str] = {
    PlatoonState: "platoon",
    SquadState: "squad",
    UnitState: "primate or vehicle",
    PrimateState: "primate",
    WeaponState: "weapon",
}


class MonkeysState(State):
    round: int = 1
    active: str | None = None
    order: list[str] = []
    """The platoons in the order of their turns, as far as round 1 has set it."""
    started: list[str] = []
    """The platoons whose turn in this round has started."""
    smoke: list[Cloud] = []
    sides: list[Side] = field(default_factory=lambda: [Side(*side) for side in SIDES.items()])
    platoons: list[PlatoonState] = []
    finished: bool = False
    winner: str | None = None

    @property
    def status(self) -> Status:
        if not all(side.deployed for side in self.sides):
            return "lobby"
        return "finished" if self.finished else "playing"

    @property
    def title(self) -> str:
        return " vs ".join(side.name if side.deployed else "…" for side in self.sides)

    @property
    def seats(self) -> dict[str, str]:
        return {side.id: side.name for side in self.sides}

    @property
    def squads(self) -> list[SquadState]:
        return [squad for platoon in self.platoons for squad in platoon.squads]

    @property
    def units(self) -> list[UnitState]:
        return [unit for squad in self.squads for unit in squad.units]

    @cached_property
    def pieces(self) -> dict[str, Any]:
        """Every platoon, squad, primate, vehicle and weapon, by id."""
        units = self.units
        weapons = [weapon for unit in units for weapon in unit.weapons]
        everything: list[Any] = [*self.platoons, *self.squads, *units, *weapons]
        return {piece.id: piece for piece in everything}

    def get(self, kind: type[Piece], id: str, path: str = "") -> Piece:
        piece = self.pieces.get(id)
        if not isinstance(piece, kind):
            known = [id for id, other in self.pieces.items() if isinstance(other, kind)]
            raise unknown(_NOUNS[kind], id, known, path)
        return piece

    def holder(self, weapon: WeaponState) -> UnitState:
        return self.get(UnitState, weapon.unit)

    def squad_of(self, piece: SquadState | UnitState | WeaponState) -> SquadState:
        if isinstance(piece, WeaponState):
            piece = self.holder(piece)
        return self.get(SquadState, piece.squad) if isinstance(piece, UnitState) else piece

    def platoon_of(self, piece: SquadState | UnitState | WeaponState) -> PlatoonState:
        return self.get(PlatoonState, self.squad_of(piece).platoon)

    def next_turn(self, platoon: str) -> int:
        """The round of the next turn that the platoon starts."""
        return self.round + (platoon in self.started)

    def clouds_over(self, piece: SquadState | UnitState) -> list[Cloud]:
        squad = self.squad_of(piece).id
        return [cloud for cloud in self.smoke if squad in cloud.squads]
