"""A Monkeys With Guns battle as the parts of its screen."""

from msgspec import Struct

from battles.live.parts import Part, Viewer
from battles.monkeys.pages.coach import coach
from battles.monkeys.pages.effects import goal_in_brief, in_effect
from battles.monkeys.pages.map import map_parts
from battles.monkeys.pages.order_bar import bar_parts, squad_orders
from battles.monkeys.pages.squads import squad_card
from battles.monkeys.rules.actions import actions_left
from battles.monkeys.rules.choices import Move
from battles.monkeys.rules.morale import MoraleTest
from battles.monkeys.rules.options import Offered
from battles.monkeys.rules.scenario import EndBattle, points_count, verdict
from battles.monkeys.rules.setting_up import Ready
from battles.monkeys.rules.state import MonkeysState, PlatoonState, SquadState
from battles.monkeys.rules.turns import EndTurn, StartTurn, next_platoons
from battles.monkeys.wording import CONDITIONS, PILES, name_of, result, round_of, why
from rulebooks.catalogue import Rulebook

TEMPLATE = "monkeys/parts/table.html#"


class Head(Struct):
    title: str
    heading: str
    side: str
    note: str
    order: list[tuple[str, str, str]]
    """Each platoon's name and side, and whether its turn is done, now or later."""
    score: list[tuple[str, int]] = []


class Prompts(Struct):
    """What the table is waiting for this viewer to do."""

    choices: list[tuple[str, str]]
    tests: list[tuple[str, str]]
    verdict: tuple[str | None, str, str] | None
    may_end: bool


class PlatoonPanel(Struct):
    id: str
    name: str
    side: str
    count: Part
    is_open: bool
    squads: list[Part]


class Dock(Struct):
    turn: str
    figure: str
    line: str
    may_end: bool
    is_spent: bool
    """No squad has anything left to do."""
    may_start: bool
    may_ready: bool


class SidePiles(Struct):
    id: str
    name: str
    piles: list[tuple[str, list[str]]]
    escaped: list[str]


def parts(state: MonkeysState, book: Rulebook, viewer: Viewer) -> dict[str, Part]:
    is_playing = state.status == "playing"
    waiting = next_platoons(state) if is_playing and not state.active else []
    up = state.pieces.get(state.active or "") if is_playing else None
    first = up or (waiting[0] if len(waiting) == 1 else None)
    is_open = viewer.is_display or len(state.platoons) <= 2
    offered = Offered(state, viewer.seats, book)
    on_map: dict[str, Part] = {}
    able = [s for s in state.squads if offered.to(s, Move) and actions_left(s, book) > 0]
    # One that has begun goes on.
    next_up = max(able, key=lambda squad: bool(squad.actions), default=None)
    is_spent = next_up is None
    if state.map:
        orders = squad_orders(state, book, offered)
        is_spent = all(each.is_done for each in orders)
        listed = _listed(state, viewer, first)
        on_map = map_parts(state, book, viewer, offered) | bar_parts(state, book, listed, orders)
        if lesson := coach(state, book, viewer):
            on_map["coach"] = lesson
    panels = {
        p.id: _panel(p, is_open or p is first, next_up, state, book, viewer, offered)
        for p in state.platoons
    }
    effects = in_effect(state) if is_playing else []
    models = {
        "head": _head(state, viewer, up, waiting),
        "prompts": _prompts(state, offered),
        "timed": {"effects": effects, "is_linked": not viewer.is_display},
        "piles": [_piles(state, side, name) for side, name in state.seats.items()],
        "dock": _dock(state, offered, up, waiting, next_up, is_spent),
    }
    laid_out = {id: Part(id, TEMPLATE + id, model) for id, model in models.items()}
    return laid_out | _arranged(panels, first.id if first else "") | on_map


def _listed(state: MonkeysState, viewer: Viewer, first: PlatoonState | None) -> PlatoonState | None:
    """The platoon whose squads have tabs under the map."""
    own = next((platoon for platoon in state.platoons if platoon.side in viewer.seats), None)
    return own if state.is_deploying and len(viewer.seats) == 1 else first or own


def _arranged(panels: dict[str, Part], first: str) -> dict[str, Part]:
    """Each platoon keeps a slot of its own, so that a new turn changes only three parts."""
    slots = [
        Part(f"slot-{id}", f"{TEMPLATE}list", [] if id == first else [panel])
        for id, panel in panels.items()
    ]
    return {
        "now": Part("now", f"{TEMPLATE}list", [panels[first]] if first else []),
        "others": Part("others", f"{TEMPLATE}list", slots),
    }


def _head(
    state: MonkeysState, viewer: Viewer, up: PlatoonState | None, waiting: list[PlatoonState]
) -> Head:
    if state.reason:
        ending = result(state, state.winner), why(state, state.winner, state.reason)
        return Head(state.title, ending[0], state.winner or "", ending[1], [])
    if state.status == "lobby":
        return Head(state.title, "Waiting for an opponent", "", "", [])
    side = (up or waiting[0]).side
    heading = f"Round {state.round}: {state.platoon_name(up.id)}" if up else f"Round {state.round}"
    note = "" if up else f"{state.seats[side]} goes next."
    if side in state.computers:
        note = "The computer is playing." if state.ready else "The computer goes first."
    elif len(viewer.seats) == 1:
        note = "Your turn." if side in viewer.seats else f"Waiting for {state.seats[side]}."
    later = [platoon.id for platoon in state.platoons if platoon.id not in state.order]
    order = [
        (p.name, p.side, "now" if p is up else "done" if p.id in state.started else "later")
        for p in map(state.pieces.__getitem__, state.order + later)
    ]
    # Until then it would only show the head start.
    is_scored = state.scoring.keeps_score and state.points and points_count(state)
    score = [(side, state.score.get(side, 0)) for side in state.seats] if is_scored else []
    return Head(state.title, heading, side, note, order if len(state.platoons) > 2 else [], score)


def _prompts(state: MonkeysState, offered: Offered) -> Prompts:
    starts = [state.pieces[start.platoon] for start in offered.to(None, StartTurn) if start.platoon]
    is_brief = state.map and len({platoon.side for platoon in starts}) == 1
    choices = [(p.id, p.name if is_brief else state.platoon_name(p.id)) for p in starts]
    tests = [(s.id, name_of(state, s.id)) for s in state.squads if offered.to(s, MoraleTest)]
    ending = None
    if state.status == "playing" and (won := verdict(state)):
        ending = won.winner, result(state, won.winner), why(state, won.winner, won.reason)
    return Prompts(
        choices if len(choices) > 1 else [], tests, ending, bool(offered.to(None, EndBattle))
    )


def _panel(
    platoon: PlatoonState,
    is_open: bool,
    next_up: SquadState | None,
    state: MonkeysState,
    book: Rulebook,
    viewer: Viewer,
    offered: Offered,
) -> Part:
    name, units = state.platoon_name(platoon.id), platoon.units
    squads = [
        squad_card(squad, name, state, book, viewer, offered, squad is next_up)
        for squad in platoon.squads
    ]
    count = Part(
        f"count-{platoon.id}",
        f"{TEMPLATE}count",
        (sum(unit.is_standing for unit in units), len(units)),
        "span",
    )
    panel = PlatoonPanel(platoon.id, name, platoon.side, count, is_open, squads)
    return Part(f"platoon-{platoon.id}", f"{TEMPLATE}platoon", panel)


def _dock(
    state: MonkeysState,
    offered: Offered,
    up: PlatoonState | None,
    waiting: list[PlatoonState],
    next_up: SquadState | None,
    is_spent: bool,
) -> Dock:
    line = state.platoon_name(up.id) if up else "Pick a platoon" if waiting else ""
    if len(waiting) == 1:
        line = f"Next: {state.platoon_name(waiting[0].id)}"
    elif offered.to(None, EndTurn) and is_spent:
        line = "Every squad has acted"
    elif up and state.map:
        line = goal_in_brief(state, up.side) or line
    elif next_up:
        line = f"Next: {next_up.name}"
    return Dock(
        turn=state.turn,
        figure=round_of(state) if state.status == "playing" else state.status.capitalize(),
        line=line,
        may_end=bool(offered.to(None, EndTurn)),
        is_spent=is_spent,
        may_start=len(offered.to(None, StartTurn)) == 1,
        may_ready=bool(offered.to(None, Ready)),
    )


def _piles(state: MonkeysState, side: str, name: str) -> SidePiles:
    piles: dict[str, list[str]] = {name: [] for name in [*PILES.values(), *CONDITIONS.values()]}
    for squad in (s for p in state.platoons if p.side == side for s in p.squads):
        for unit in squad.units:
            if not unit.is_standing:
                pile = PILES[unit.pile] if unit.pile else CONDITIONS[unit.status]
                piles[pile].append(f"{unit.name} ({squad.name})")
    escaped = piles.pop(CONDITIONS["escaped"])
    return SidePiles(side, name, [(pile, names) for pile, names in piles.items() if names], escaped)
