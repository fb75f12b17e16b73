"""The map, in squares: a token at `[3, 4]` is drawn at 3.5, 4.5."""

from msgspec import Struct

from battles.drawing import outline
from battles.grid import Grid
from battles.live.parts import Part, Viewer
from battles.monkeys.rules.choices import Move
from battles.monkeys.rules.conditions import condition_of
from battles.monkeys.rules.movement import strays
from battles.monkeys.rules.options import Offered
from battles.monkeys.rules.state import MonkeysState, SquadState, UnitState, VehicleState
from battles.monkeys.rules.terrain import LETTERS, deployment_rows
from roster.rules.troop import LEADERS

TEMPLATE = "monkeys/parts/map.html#"
FEW_PLATOONS = 4
"""With more, only the squads whose turn it is are named, or the names would hide the pieces."""


class Ground(Struct):
    grid: Grid
    is_deploying: bool

    @property
    def terrain(self) -> list[tuple[str, str]]:
        return [
            (name, outline(self.grid, letter)) for name, letter in LETTERS.items() if name != "open"
        ]

    @property
    def zones(self) -> list[tuple[str, range]]:
        return [(side, deployment_rows(self.grid, side)) for side in "ab"]


class Token(Struct):
    id: str
    name: str
    x: int
    y: int
    look: str
    letter: str


class Tokens(Struct):
    """`command` is what dragging them sends. Unless `is_eager`, they must be selected first."""

    id: str
    name: str
    platoon: str
    side: str
    command: str
    is_eager: bool
    tokens: list[Token]
    label: tuple[float, float] | None


def map_part(state: MonkeysState, viewer: Viewer, offered: Offered) -> Part | None:
    if state.map is None:
        return None
    is_editable = bool(viewer.seats) and state.status == "playing"
    markers = {"clouds": state.smoke, "points": state.points, "is_editable": is_editable}
    layers = [
        Part("ground", f"{TEMPLATE}ground", Ground(state.map, state.is_deploying), "svg"),
        Part("markers", f"{TEMPLATE}markers", markers, "svg"),
        *(_tokens(squad, state, viewer, offered) for squad in state.squads),
    ]
    return Part("layers", f"{TEMPLATE}layers", layers, "svg")


def _tokens(squad: SquadState, state: MonkeysState, viewer: Viewer, offered: Offered) -> Part:
    side, lost = state.side_of(squad), {primate.id for primate in strays(state, squad)}
    leaders = {primate.id for primate in squad.primates if primate.role in LEADERS}

    def token(unit: UnitState, x: int, y: int) -> Token:
        riders = len(state.passengers(unit)) if isinstance(unit, VehicleState) else None
        looks = {"hull": riders is not None, "leader": unit.id in leaders, "stray": unit.id in lost}
        look = " ".join([condition_of(unit), *(name for name in looks if looks[name])])
        return Token(unit.id, unit.name, x, y, look, str(riders or squad.name[:1]))

    shown = (u for u in squad.units if not u.aboard and (u.is_standing or u.status == "wrecked"))
    tokens = [token(unit, *unit.at) for unit in shown if unit.at]
    label = None
    is_in_focus = len(state.platoons) <= FEW_PLATOONS or squad.platoon == state.active
    if is_in_focus and (live := [token for token in tokens if "wrecked" not in token.look]):
        anchor = next((token for token in live if "leader" in token.look), live[0])
        near = [t.y for t in live if abs(t.x - anchor.x) < 4 and abs(t.y - anchor.y) < 4]
        label = (anchor.x + 0.5, min(near) - 0.3 if min(near) > 1 else max(near) + 2.2)
    is_own = side in viewer.seats and state.status == "playing"
    command = "move" if offered.to(squad, Move) else "place" if is_own else ""
    is_eager = command == "move" or (is_own and state.is_deploying)
    model = Tokens(
        squad.id,
        squad.name,
        state.platoon_of(squad).name * (len(state.platoons) > 2),
        side,
        command,
        is_eager,
        tokens,
        label,
    )
    return Part(f"tokens-{squad.id}", f"{TEMPLATE}tokens", model, "svg")
