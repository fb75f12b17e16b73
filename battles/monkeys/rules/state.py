"""Where a Monkeys With Guns battle stands.

Every platoon has one turn a round, so "until the end of its next turn" is kept as a round.
"""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, Literal, TypeVar

from msgspec import Struct, field

from ammo.rules import BACKPACK
from battles.engine import State, Status
from battles.grid import Grid, Square, enters_circle
from core.errors import Refusal
from core.shapes import unknown
from roster.rules.troop import Role, SquadKind
from rulebooks.catalogue import Trait

UnitStatus = Literal["ok", "wia", "kia", "routed", "wrecked", "escaped"]
Pile = Literal["ordinary", "wounding", "burning"]
ActionKind = Literal["move", "attack", "reload", "board", "escape", "order"]
Scenario = Literal["battle", "ambush", "free"]
Reason = Literal["declared", "conceded", "points", "ambushed", "escaped", "wiped-out", "time"]
Battlefield = Literal["jungle", "ruins", "plains"]
Level = Literal["recruit", "veteran"]

SIDES = {"a": "First side", "b": "Second side"}
TRACER_BONUS = 1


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
    speed: int
    traits: list[Trait]
    cost: float
    origin: str
    """Its id in the troop that it was copied from."""
    weapons: list[WeaponState]
    at: Square | None = None
    aboard: str | None = None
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
    morale: int
    armor: list[str]
    talents: list[str]
    injuries: list[str] | None = None
    """What the aftermath gave it."""
    old_injuries: list[str] = []
    """Those that it came with, which its figures already count."""
    notes: str = ""


class VehicleState(UnitState, kw_only=True):
    vehicle: str


class Action(Struct):
    kind: ActionKind
    target: str | None = None
    shooters: list[str] = []
    origins: dict[str, Square] = {}
    """Where each one that has moved in it set out from."""


class SquadState(Struct):
    id: str
    platoon: str
    name: str
    kind: SquadKind
    primates: list[PrimateState]
    vehicles: list[VehicleState]
    actions: list[Action] = []
    """Those taken in the turn that is under way."""
    extra_actions: int = 0
    fired_braced: bool = False
    morale_due: bool = False

    @property
    def has_moved(self) -> bool:
        return any(action.kind in ("move", "board", "escape") for action in self.actions)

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
    def units(self) -> list[UnitState]:
        return [unit for squad in self.squads for unit in squad.units]

    @property
    def fate(self) -> Literal["fighting", "escaped", "destroyed"]:
        statuses = {unit.status for unit in self.units}
        if "ok" in statuses:
            return "fighting"
        return "escaped" if "escaped" in statuses else "destroyed"


class Cloud(Struct):
    """It lifts when `platoon` ends its turn in round `until`.

    On a map it is `width` squares across, around the grid corner `at`. Without one, it is over
    `squads`.
    """

    id: str
    platoon: str
    until: int
    squads: list[str]
    obscuring: bool
    targeting: bool
    width: int
    at: Square | None = None

    def touches(self, a: Square, b: Square) -> bool:
        """Whether it is over either square or between them."""
        return self.at is not None and enters_circle(a, b, self.at, self.width)


class VictoryPoint(Struct):
    id: str
    name: str
    at: Square | None = None
    holder: str | None = None


class Lead(Struct):
    """`side` has held over half the victory points since that many turns had started."""

    side: str
    since: int


class Scoring(Struct):
    """The rulebook's options for winning, which a battle copies as it begins."""

    needs_holders: bool = False
    counts_after: int = 0
    round_limit: int = 0
    keeps_score: bool = False


class Side(Struct):
    id: str
    name: str
    deployed: bool = False
    cost: float = 0
    problems: list[str] = []
    ammo_scrap: dict[str, float] = {}
    """What it paid for each ammo type, in loads and spares."""


class Goal(Struct):
    """An action that a lesson asks for. With `marked`, it must have a tracer bonus."""

    squad: str
    kind: ActionKind
    target: str | None = None
    shooter: str | None = None
    marked: bool = False


class Lesson(Struct):
    """The first `met` of its goals are behind the learner."""

    goals: list[Goal]
    met: int = 0
    last: Literal["met", "strayed"] | None = None
    """What the latest action of this turn did."""


Piece = TypeVar("Piece", bound=Struct)

_NOUNS: dict[type, str] = {
    PlatoonState: "platoon",
    SquadState: "squad",
    UnitState: "primate or vehicle",
    PrimateState: "primate",
    VehicleState: "vehicle",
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
    map: Grid | None = None
    scenario: Scenario = "free"
    points: list[VictoryPoint] = []
    lead: Lead | None = None
    winner: str | None = None
    reason: Reason | None = None
    """How the battle ended, once it has."""
    strict: bool = False
    scoring: Scoring = field(default_factory=Scoring)
    score: dict[str, int] = {}
    """By side, where it is kept: the victory points held as each of its turns ended."""
    first: str = "a"
    """The side that takes the first turn."""
    computers: dict[str, Level] = {}
    """By side."""
    ready: bool = True
    """Until it is, a computer that goes first waits for the player to deploy."""
    lesson: Lesson | None = None
    """How far a guided battle has come."""

    @property
    def status(self) -> Status:
        if self.seats_without_troops:
            return "lobby"
        return "finished" if self.reason else "playing"

    @property
    def title(self) -> str:
        return " vs ".join(side.name if side.deployed else "…" for side in self.sides)

    @property
    def seats(self) -> dict[str, str]:
        return {side.id: side.name for side in self.sides}

    @property
    def seats_without_troops(self) -> dict[str, str]:
        return {side.id: side.name for side in self.sides if not side.deployed}

    @property
    def computer_seats(self) -> Mapping[str, str]:
        return self.computers

    @property
    def is_strict(self) -> bool:
        return self.strict

    @property
    def turn(self) -> str:
        return f"{self.turns_started}{self.active or ''}"

    @property
    def turns_started(self) -> int:
        return (self.round - 1) * len(self.platoons) + len(self.started)

    @property
    def is_deploying(self) -> bool:
        return self.turns_started == 0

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

    def platoon_name(self, id: str) -> str:
        """The troop's name will do for its only platoon."""
        platoon = self.get(PlatoonState, id)
        troop = self.seats[platoon.side]
        is_alone = sum(other.side == platoon.side for other in self.platoons) == 1
        return troop if is_alone else f"{platoon.name} of {troop}"

    def side_of(self, piece: SquadState | UnitState | WeaponState) -> str:
        return self.platoon_of(piece).side

    def other_side(self, side: str) -> str:
        return next(other.id for other in self.sides if other.id != side)

    def marked_by(self, unit: UnitState) -> list[str]:
        """The targets against which it has its tracer bonus now."""
        return [tracer.target for tracer in unit.tracers if tracer.round == self.round]

    def require_side(self, side: str, path: str) -> str:
        if side not in self.seats:
            raise unknown("side", side, self.seats, path)
        return side

    def require_map(self) -> Grid:
        if self.map is None:
            raise Refusal("no-map", "This battle has no map.")
        return self.map

    def ride_of(self, unit: UnitState) -> VehicleState | None:
        return self.get(VehicleState, unit.aboard) if unit.aboard else None

    def passengers(self, vehicle: UnitState) -> list[UnitState]:
        return [unit for unit in self.units if unit.aboard == vehicle.id and unit.is_standing]

    def is_exposed(self, unit: UnitState) -> bool:
        """Whether it can be shot at: a passenger can only in an open-topped vehicle."""
        ride = self.ride_of(unit)
        return unit.is_standing and (ride is None or "open-topped" in ride.traits)

    def position(self, unit: UnitState) -> Square | None:
        return (self.ride_of(unit) or unit).at if self.map else None

    def clouds_over(self, piece: SquadState | UnitState) -> list[Cloud]:
        squad = self.squad_of(piece)
        units = [piece] if isinstance(piece, UnitState) else squad.units
        return [
            cloud
            for cloud in self.smoke
            if squad.id in cloud.squads
            or any(
                u.is_standing and (at := self.position(u)) and cloud.touches(at, at) for u in units
            )
        ]
