"""What stands on the map, in squares: a token at `[3, 4]` is drawn at 3.5, 4.5.

A token is one primate or vehicle. A marker stands for a whole squad or a vehicle, at a size that a
thumb can hit however far the map is zoomed out.
"""

from math import dist
from statistics import fmean

from msgspec import Struct

from battles.grid import Square, distance
from battles.live.parts import Part, Viewer
from battles.monkeys.pages.ground import ground_part
from battles.monkeys.pages.squads import Gun, badges, face_of, has_tracer
from battles.monkeys.rules.aim import victims_in
from battles.monkeys.rules.choices import Move
from battles.monkeys.rules.conditions import condition_of
from battles.monkeys.rules.movement import strays
from battles.monkeys.rules.options import Offered
from battles.monkeys.rules.scenario import HOLDING_RANGE
from battles.monkeys.rules.state import MonkeysState, SquadState, UnitState, VehicleState
from battles.monkeys.wording import name_of
from roster.rules.troop import LEADERS
from rulebooks.art import portrait_of, silhouette_of
from rulebooks.catalogue import Rulebook

TEMPLATE = "monkeys/parts/map.html#"
LEFT_BEHIND = ("wia", "kia", "wrecked")
"""Those that stay on the map when they are out of the battle."""


class Token(Struct):
    id: str
    name: str
    at: Square
    speed: int
    condition: str
    is_vehicle: bool
    is_leader: bool
    is_stray: bool
    face: str
    weapon: str | None
    ammo: str
    """An icon: that of its load, or `reload` while it is empty."""
    mark: str
    """An icon: that of its condition, or of its tracer bonus."""


class Tokens(Struct):
    """`command` is what dragging them sends. Unless `is_eager`, they must be picked first."""

    id: str
    name: str
    side: str
    command: str
    is_eager: bool
    standing: list[Token]
    fallen: list[tuple[str, Square]]


class Marker(Struct):
    id: str
    squad: str
    name: str
    side: str
    at: Square
    face: str
    count: int
    """Those standing, or a vehicle's passengers."""
    icons: list[str]


class TracerLine(Struct):
    start: Square
    end: Square
    is_now: bool


def map_parts(
    state: MonkeysState, book: Rulebook, viewer: Viewer, offered: Offered
) -> dict[str, Part]:
    is_editable = bool(viewer.seats) and state.status == "playing"
    places = {"points": state.points, "is_editable": is_editable}
    sky = {"clouds": state.smoke, "tracers": _tracer_lines(state), "is_editable": is_editable}
    layers = [
        Part("points", f"{TEMPLATE}points", places, "svg"),
        Part("sky", f"{TEMPLATE}sky", sky, "svg"),
        *(_tokens(squad, state, book, viewer, offered) for squad in state.squads),
    ]
    markers = [
        Part(f"markers-{squad.id}", f"{TEMPLATE}markers", _markers(squad, state))
        for squad in state.squads
    ]
    return {
        "ground": ground_part(state),
        "layers": Part("layers", f"{TEMPLATE}layers", layers, "svg"),
        "markers": Part("all-markers", f"{TEMPLATE}layers", markers),
    }


def _tokens(
    squad: SquadState, state: MonkeysState, book: Rulebook, viewer: Viewer, offered: Offered
) -> Part:
    side, lost = state.side_of(squad), {primate.id for primate in strays(state, squad)}
    leaders = {primate.id for primate in squad.primates if primate.role in LEADERS}

    def token(unit: UnitState, at: Square) -> Token:
        # What sets it apart is what a player looks for: an empty weapon, else the last one.
        weapon = max(reversed(unit.weapons), key=lambda weapon: weapon.empty, default=None)
        ammo = "reload" if weapon and weapon.empty else ""
        if weapon and not ammo and weapon.ammo != book.weapons[weapon.weapon].standard:
            ammo = Gun.of(weapon, state, book).icon
        return Token(
            id=unit.id,
            name=unit.name,
            at=at,
            speed=unit.speed,
            condition=condition_of(unit),
            is_vehicle=isinstance(unit, VehicleState),
            is_leader=unit.id in leaders,
            is_stray=unit.id in lost,
            face=portrait_of(face_of([unit]), book),
            weapon=silhouette_of(weapon.weapon) if weapon else None,
            ammo=ammo,
            mark=condition_of(unit) if not unit.can_act else "tracer" * has_tracer(unit, state),
        )

    placed = [(unit, unit.at) for unit in squad.units if unit.at and not unit.aboard]
    is_own = side in viewer.seats and state.status == "playing"
    command = "move" if offered.to(squad, Move) else "place" if is_own else ""
    model = Tokens(
        id=squad.id,
        name=name_of(state, squad.id),
        side=side,
        command=command,
        is_eager=command == "move" or (is_own and state.is_deploying),
        standing=[token(unit, at) for unit, at in placed if unit.is_standing],
        fallen=[(unit.id, at) for unit, at in placed if unit.status in LEFT_BEHIND],
    )
    return Part(f"tokens-{squad.id}", f"{TEMPLATE}tokens", model, "svg")


def _markers(squad: SquadState, state: MonkeysState) -> list[Marker]:
    side, found = state.side_of(squad), []
    shown: list[UnitState] = [primate for primate in squad.standing if not primate.aboard]
    # Passengers in an open vehicle can still be picked as a target.
    if (shown := shown or [*victims_in(state, squad)]) and (at := _amid(state, shown)):
        icons = [icon for icon, _ in badges(squad, state) if icon != "vehicle"]
        icons = ["flag"] * _is_at_a_flag(state, shown) + icons
        found.append(
            Marker(squad.id, squad.id, squad.name, side, at, face_of(shown), len(shown), icons)
        )
    for vehicle in squad.vehicles:
        if vehicle.is_standing and vehicle.at:
            riders, icons = len(state.passengers(vehicle)), ["stunned"] * vehicle.stunned
            found.append(
                Marker(
                    vehicle.id,
                    squad.id,
                    vehicle.name,
                    side,
                    vehicle.at,
                    vehicle.vehicle,
                    riders,
                    icons,
                )
            )
    return found


def _is_at_a_flag(state: MonkeysState, units: list[UnitState]) -> bool:
    squares = [unit.at for unit in units if unit.at and not unit.aboard]
    flags = (point.at for point in state.points if point.at)
    return any(distance(flag, square) <= HOLDING_RANGE for flag in flags for square in squares)


def _tracer_lines(state: MonkeysState) -> list[TracerLine]:
    marks = dict.fromkeys((u.squad, t.target, t.round) for u in state.units for t in u.tracers)
    lines = []
    for squad, target, round in marks:
        start = _amid(state, [unit for unit in state.pieces[squad].units if unit.tracers])
        if start and (end := _amid(state, [*victims_in(state, state.pieces[target])])):
            lines.append(TracerLine(start, end, round == state.round))
    return lines


def _amid(state: MonkeysState, units: list[UnitState]) -> Square | None:
    """The square of the one that is nearest to the middle of them all."""
    if not (squares := [at for unit in units if (at := state.position(unit))]):
        return None
    middle = [fmean(axis) for axis in zip(*squares, strict=True)]
    return min(squares, key=lambda square: dist(square, middle))
