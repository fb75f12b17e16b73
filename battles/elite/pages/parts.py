"""A Project: ELITE game as the parts of its screen."""

from msgspec import Struct

from ammo.rules import ELITE_TOKENS
from battles.drawing import outline
from battles.elite.narration import PHASE_NAMES
from battles.elite.rules.board import is_at_crate
from battles.elite.rules.gear import Search, hits
from battles.elite.rules.options import options
from battles.elite.rules.rounds import PauseClock, StartClock
from battles.elite.rules.state import WALL, Card, Clock, EliteState, Hero, HeroWeapon
from battles.engine import Command
from battles.grid import Square
from battles.live.parts import Part, Viewer
from battles.options import Choice
from rulebooks.catalogue import Rulebook
from rulebooks.wording import line

TEMPLATE = "elite/parts.html#"


class ClockPanel(Struct):
    turn: str
    round: int
    phase: str
    clock: Clock
    search_forbidden: bool
    may_play: bool
    may_start: bool
    may_pause: bool


class Trigger(Struct):
    weapon: HeroWeapon

    @property
    def pips(self) -> list[bool]:
        return [pip < self.weapon.tokens for pip in range(ELITE_TOKENS)]

    @property
    def hits(self) -> int | None:
        return hits(self.weapon.hit_dice, self.weapon.card)


class Pad(Struct):
    """`at_crate` is None on the real board, where the player knows."""

    hero: Hero
    number: int
    is_own: bool
    has_own_undo: bool
    uses_dice: bool
    at_crate: bool | None
    search_forbidden: bool
    may_reload: bool
    teammates: list[tuple[str, str]]

    @property
    def triggers(self) -> list[Trigger]:
        return list(map(Trigger, self.hero.weapons))


class Pieces(Struct):
    start: Square
    crates: list[Square]
    heroes: list[tuple[str, str, float, float, bool]]


def figures(card: Card) -> str:
    return line(
        card.range is not None and f"Range {card.range}",
        card.hit_dice and f"{card.hit_dice} hit {'die' if card.hit_dice == 1 else 'dice'}",
        card.to_hit and f"{card.to_hit}+ to hit",
        card.locks and "Locks",
    )


def parts(state: EliteState, book: Rulebook, viewer: Viewer) -> dict[str, Part]:
    """A player's own heroes have pads, and the others a line each. A watcher sees all as pads."""
    is_playing = state.status == "playing"
    offered = [option.what for option in options(state, viewer.seats, book)]
    clock = ClockPanel(
        state.turn,
        state.round,
        PHASE_NAMES[state.phase],
        state.clock,
        state.search_forbidden,
        may_play=is_playing and bool(viewer.seats),
        may_start=StartClock() in offered,
        may_pause=PauseClock() in offered,
    )
    pads, mates = [], []
    for number, hero in enumerate(state.heroes, 1):
        if hero.id in viewer.seats or not viewer.seats:
            pads.append(
                Part(
                    f"hero-{hero.id}", f"{TEMPLATE}pad", _pad(state, hero, number, viewer, offered)
                )
            )
        else:
            tokens = [weapon.tokens for weapon in hero.weapons if not weapon.basic]
            mate = {"name": hero.name, "number": number, "is_dry": hero.is_dry, "tokens": tokens}
            mates.append(Part(f"hero-{hero.id}", f"{TEMPLATE}mate", mate))
    laid_out = {
        "clock": Part("clock", f"{TEMPLATE}clock", clock),
        "pads": Part("pads", f"{TEMPLATE}list", pads),
        "mates": Part("mates", f"{TEMPLATE}list", mates),
    }
    if board := state.board:
        walls = board.grid.width, board.grid.height, outline(board.grid, WALL)
        laid_out["ground"] = Part("ground", f"{TEMPLATE}ground", walls, "svg")
        laid_out["pieces"] = Part("pieces", f"{TEMPLATE}pieces", _pieces(state), "svg")
    return laid_out


def _pad(
    state: EliteState, hero: Hero, number: int, viewer: Viewer, offered: list[Command | Choice]
) -> Pad:
    searches = [what for what in offered if isinstance(what, Search) and what.hero == hero.id]
    return Pad(
        hero,
        number,
        is_own=hero.id in viewer.seats and state.status == "playing",
        has_own_undo=len(viewer.seats) > 1,
        uses_dice=state.uses_dice,
        at_crate=is_at_crate(state, hero) if state.board else None,
        search_forbidden=state.search_forbidden,
        may_reload=bool(searches),
        teammates=[(s.teammate, state.seats[s.teammate]) for s in searches if s.teammate],
    )


def _pieces(state: EliteState) -> Pieces:
    """Heroes who share the start are drawn small, three to a row."""
    board, heroes = state.require_board(), []
    for hero in state.heroes:
        x, y = hero.at or board.start
        crowd = [other for other in state.heroes if other.at == hero.at]
        row, column = divmod(crowd.index(hero), 3)
        dx, dy = (0.2 + 0.3 * column, 0.3 + 0.4 * row) if len(crowd) > 1 else (0.5, 0.5)
        heroes.append((hero.id, hero.name, round(x + dx, 2), round(y + dy, 2), len(crowd) > 1))
    return Pieces(board.start, board.crates, heroes)
