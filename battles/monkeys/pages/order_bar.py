"""The bar beside the map: a platoon's squads, and all that each can do now.

The page has it for every squad at once, so that picking one needs no answer from the server.
"""

from msgspec import Struct

from battles.drawing import rounded
from battles.grid import Grid
from battles.live.parts import Part
from battles.monkeys.pages.squads import Gun, Orders, face_of, orders_of
from battles.monkeys.prospects import Outlook, Spotter, best_attack, longest_reach
from battles.monkeys.rules.actions import actions_left
from battles.monkeys.rules.aim import is_special
from battles.monkeys.rules.choices import Move
from battles.monkeys.rules.conditions import condition_of
from battles.monkeys.rules.marching import held_back, leash, marchers, on_foot, reach
from battles.monkeys.rules.movement import MAX_MARCHERS
from battles.monkeys.rules.options import Offered, may_act
from battles.monkeys.rules.state import MonkeysState, PlatoonState, SquadState, UnitState
from battles.monkeys.rules.terrain import BLOCKING
from rulebooks.catalogue import Rulebook

TEMPLATE = "monkeys/parts/order_bar.html#"
MAX_SQUADS = 12
"""Of one platoon, whose reach and odds are shown. A legal one has four."""
MAX_VEHICLES = 4
INSIDE = "1"


class Tab(Struct):
    id: str
    name: str
    side: str
    face: str
    pips: list[bool]
    is_gone: bool
    plight: str
    """Pinned or stunned, if none of it can act."""

    @property
    def actions_left(self) -> int:
        return sum(self.pips)


class Reach(Struct):
    """Of a squad or a vehicle: the squares that one action can take it to, and then two."""

    id: str
    bands: list[Grid]

    @property
    def paths(self) -> list[str]:
        return [rounded(band, INSIDE) for band in self.bands]


class Chance(Struct):
    figure: str
    text: str
    can_harm: bool


class AttackChoice(Struct):
    """`source` is what its sheet is opened by, and `targets` are by id, the best first."""

    source: str
    weapons: list[str]
    gun: Gun
    is_volley: bool
    range: int | None
    targets: dict[str, Chance]

    @property
    def for_script(self) -> dict[str, object]:
        return {name: getattr(self, name) for name in ("source", "weapons", "range", "targets")}


class SquadOrders(Struct):
    """`best` is the source and the target of the attack to suggest."""

    id: str
    name: str
    actions_left: int
    is_held_back: bool
    reaches: list[Reach]
    attacks: list[AttackChoice]
    best: tuple[str, str] | None
    orders: Orders

    @property
    def is_done(self) -> bool:
        return self.actions_left <= 0 and self.best is None


def squad_orders(state: MonkeysState, book: Rulebook, offered: Offered) -> list[SquadOrders]:
    """For the viewer's squads that may act."""
    acting = [squad for squad in state.squads if offered.to(squad, Move)]
    spotter, found = Spotter(state, book), list[SquadOrders]()
    for squad in acting:
        is_drawn, left = len(found) < MAX_SQUADS, actions_left(squad, book)
        outlooks = spotter.outlooks(squad) if is_drawn else []
        best = best_attack(outlooks, squad, book)
        found.append(
            SquadOrders(
                id=squad.id,
                name=squad.name,
                actions_left=left,
                is_held_back=bool(held_back(squad) and on_foot(squad)),
                reaches=_reaches(state, squad, left) if is_drawn else [],
                attacks=[_attack(outlook, squad, state, book) for outlook in outlooks],
                best=best and (_source(best[0], squad, state, book), best[1].target),
                orders=orders_of(squad, state, book, offered),
            )
        )
    return found


def bar_parts(
    state: MonkeysState, book: Rulebook, platoon: PlatoonState | None, orders: list[SquadOrders]
) -> dict[str, Part]:
    tabs = [_tab(squad, state, book) for squad in platoon.squads] if platoon else []
    panels = [Part(f"orders-{each.id}", f"{TEMPLATE}orders", each) for each in orders]
    return {
        "tabs": Part("tabs", f"{TEMPLATE}tabs", tabs),
        "orders": Part("orders", "monkeys/parts/table.html#list", panels),
    }


def _tab(squad: SquadState, state: MonkeysState, book: Rulebook) -> Tab:
    left, standing = actions_left(squad, book), [u for u in squad.units if u.is_standing]
    pips = [pip < left for pip in range(max(left, book.battle.actions) * may_act(state, squad))]
    face = face_of(standing or squad.units) if squad.units else ""
    is_held = bool(standing) and not any(unit.can_act for unit in standing)
    plight = condition_of(standing[0]) if is_held else ""
    return Tab(squad.id, squad.name, state.side_of(squad), face, pips, not standing, plight)


def _reaches(state: MonkeysState, squad: SquadState, actions: int) -> list[Reach]:
    grid, movers = state.require_map(), marchers(squad)
    if not 0 < len(squad.units) <= MAX_MARCHERS or not movers or squad.fired_braced:
        return []

    def bands(leader: UnitState, speed: int, allowed: int = -1) -> list[Grid]:
        within = (reach(grid, leader, speed, count) for count in (1, 2)[: max(actions, 0)])
        return [_as_grid(squares & allowed & ~grid.bitmap.of(BLOCKING), grid) for squares in within]

    vehicles = [vehicle for vehicle in squad.vehicles if vehicle.can_act][:MAX_VEHICLES]
    return [
        Reach(squad.id, bands(movers[0], min(unit.speed for unit in movers), leash(grid, squad))),
        *(Reach(vehicle.id, bands(vehicle, vehicle.speed)) for vehicle in vehicles),
    ]


def _as_grid(squares: int, grid: Grid) -> Grid:
    stride = grid.bitmap.stride
    text = f"{squares:0{stride * grid.height}b}"[::-1]
    return Grid([text[start : start + grid.width] for start in range(0, len(text), stride)])


def _source(outlook: Outlook, squad: SquadState, state: MonkeysState, book: Rulebook) -> str:
    first = outlook.weapons[0]
    return first if is_special(state.pieces[first], book) else squad.id


def _attack(
    outlook: Outlook, squad: SquadState, state: MonkeysState, book: Rulebook
) -> AttackChoice:
    weapons, source = (
        [state.pieces[id] for id in outlook.weapons],
        _source(outlook, squad, state, book),
    )
    return AttackChoice(
        source=source,
        weapons=outlook.weapons,
        gun=Gun.of(weapons[-1], state, book),
        is_volley=source == squad.id,
        range=longest_reach(weapons, book),
        targets={p.target: Chance(p.figure, p.text, not p.why_not) for p in outlook.targets},
    )
