"""A Project: ELITE game as the parts of its screen."""

from typing import ClassVar

from msgspec import Struct

from ammo.rules import ELITE_TOKENS
from battles.drawing import outline
from battles.elite.narration import PHASE_NAMES
from battles.elite.rules.actions import dice_for
from battles.elite.rules.board import is_at_crate, reach
from battles.elite.rules.gear import Search, hits
from battles.elite.rules.options import options
from battles.elite.rules.rounds import PauseClock, StartClock
from battles.elite.rules.state import (
    ACTION_PHASE_MS,
    WALL,
    Card,
    Clock,
    EliteState,
    Hero,
    HeroWeapon,
    Phase,
    Slot,
)
from battles.engine import Command
from battles.grid import Square
from battles.live.parts import Part, Viewer
from battles.options import Choice
from core.shapes import to_json
from rulebooks.catalogue import Rulebook
from rulebooks.wording import line

TEMPLATE = "elite/parts.html#"
HEROES = "elite/heroes.html#"


class ClockPanel(Struct):
    """`next_round` is the one that a tap starts, once this round's time is up."""

    turn: str
    round: int
    phase: Phase
    clock: Clock
    search_forbidden: bool
    won: bool | None
    may_play: bool
    may_start: bool
    may_pause: bool
    next_round: int | None

    full: ClassVar[int] = ACTION_PHASE_MS
    phases: ClassVar[dict[Phase, str]] = PHASE_NAMES

    @property
    def name(self) -> str:
        return PHASE_NAMES[self.phase]


class Briefing(Struct):
    """What to do before round 1. `weapons` counts those that need tokens."""

    has_board: bool
    may_play: bool
    may_invite: bool
    weapons: int

    tokens: ClassVar[int] = ELITE_TOKENS

    @property
    def in_all(self) -> int:
        return self.weapons * self.tokens


class Trigger(Struct):
    """`slots` are the dice that it takes, each with whether the hero has rolled it."""

    weapon: HeroWeapon
    slots: list[tuple[Slot, bool]]

    @property
    def pips(self) -> list[bool]:
        return _pips(self.weapon)

    @property
    def hits(self) -> int | None:
        return hits(self.weapon.hit_dice, self.weapon.card)


class Readout(Struct):
    """A hero to look at. A `Pad` is one to play."""

    hero: Hero
    number: int
    uses_dice: bool

    @property
    def triggers(self) -> list[Trigger]:
        return [self._trigger(weapon) for weapon in self.hero.weapons if not weapon.basic]

    @property
    def basics(self) -> list[Trigger]:
        return [self._trigger(weapon) for weapon in self.hero.weapons if weapon.basic]

    def _trigger(self, weapon: HeroWeapon) -> Trigger:
        slots = weapon.card.slots if self.uses_dice else weapon.card.dice
        filled = {} if weapon.locked else dice_for(self.hero, slots)
        return Trigger(weapon, [(slot, place in filled) for place, slot in enumerate(slots)])


class Pad(Readout):
    """`at_crate` is None on the real board, where the player knows."""

    is_playing: bool
    has_own_undo: bool
    at_crate: bool | None
    search_forbidden: bool
    teammates: list[tuple[str, str]]


class Mate(Struct):
    """A hero in one line. `tokens` and `pips` leave out basic weapons."""

    name: str
    number: int
    is_dry: bool
    tokens: list[int]
    pips: list[list[bool]]
    has_weapon: bool


class Figurine(Struct):
    """`reach` is JSON: where the hero's dice would take them, then each crate."""

    id: str
    name: str
    x: float
    y: float
    is_crowded: bool
    reach: str


class Pieces(Struct):
    start: Square
    crates: list[Square]
    heroes: list[Figurine]


def figures(card: Card) -> str:
    return line(
        card.range is not None and f"Range {card.range}",
        card.hit_dice and f"{card.hit_dice} hit {'die' if card.hit_dice == 1 else 'dice'}",
        card.to_hit and f"{card.to_hit}+ to hit",
        card.locks and "Locks",
    )


def parts(state: EliteState, book: Rulebook, viewer: Viewer) -> dict[str, Part]:
    """A player's own heroes have pads, and a watcher sees those with tokens large.

    Any other hero has a line.
    """
    offered = [option.what for option in options(state, viewer.seats, book)]
    pads, mates = [], []
    for number, hero in enumerate(state.heroes, 1):
        id = f"hero-{hero.id}"
        if hero.id in viewer.seats:
            pads.append(Part(id, f"{HEROES}pad", _pad(state, hero, number, viewer, offered)))
        elif not viewer.seats and not all(weapon.basic for weapon in hero.weapons):
            pads.append(Part(id, f"{HEROES}readout", Readout(hero, number, state.uses_dice)))
        else:
            mates.append(Part(id, f"{HEROES}mate", _mate(hero, number)))
    laid_out = {
        "clock": Part("clock", f"{TEMPLATE}clock", _clock(state, offered)),
        "briefing": Part("briefing", f"{TEMPLATE}briefing", _briefing(state, viewer)),
        "pads": Part("pads", f"{TEMPLATE}list", pads),
        "mates": Part("mates", f"{TEMPLATE}list", mates),
    }
    if board := state.board:
        walls = board.grid.width, board.grid.height, outline(board.grid, WALL)
        laid_out["ground"] = Part("ground", f"{TEMPLATE}ground", walls, "svg")
        laid_out["pieces"] = Part("pieces", f"{TEMPLATE}pieces", _pieces(state), "svg")
    return laid_out


def _clock(state: EliteState, offered: list[Command | Choice]) -> ClockPanel:
    next_round = state.round + 1
    return ClockPanel(
        state.turn,
        state.round,
        state.phase,
        state.clock,
        state.search_forbidden,
        state.won,
        may_play=bool(offered),
        may_start=StartClock() in offered,
        may_pause=PauseClock() in offered,
        next_round=next_round if StartClock(round=next_round) in offered else None,
    )


def _briefing(state: EliteState, viewer: Viewer) -> Briefing | None:
    if state.phase != "setup" or state.status != "playing":
        return None
    weapons = sum(not weapon.basic for hero in state.heroes for weapon in hero.weapons)
    return Briefing(state.board is not None, bool(viewer.seats), len(viewer.seats) > 1, weapons)


def _pad(
    state: EliteState, hero: Hero, number: int, viewer: Viewer, offered: list[Command | Choice]
) -> Pad:
    searches = [what for what in offered if isinstance(what, Search) and what.hero == hero.id]
    return Pad(
        hero,
        number,
        state.uses_dice,
        is_playing=state.status == "playing",
        has_own_undo=len(viewer.seats) > 1,
        at_crate=is_at_crate(state, hero) if state.board else None,
        search_forbidden=state.search_forbidden,
        teammates=[(s.teammate, state.seats[s.teammate]) for s in searches if s.teammate],
    )


def _mate(hero: Hero, number: int) -> Mate:
    loaded = [weapon for weapon in hero.weapons if not weapon.basic]
    return Mate(
        hero.name,
        number,
        hero.is_dry,
        tokens=[weapon.tokens for weapon in loaded],
        pips=list(map(_pips, loaded)),
        has_weapon=bool(hero.weapons),
    )


def _pips(weapon: HeroWeapon) -> list[bool]:
    return [pip < weapon.tokens for pip in range(ELITE_TOKENS)]


def _pieces(state: EliteState) -> Pieces:
    """Heroes who share the start are drawn small, three to a row."""
    board, heroes = state.require_board(), []
    for hero in state.heroes:
        x, y = hero.at or board.start
        crowd = [other for other in state.heroes if other.at == hero.at]
        row, column = divmod(crowd.index(hero), 3)
        dx, dy = (0.2 + 0.3 * column, 0.3 + 0.4 * row) if len(crowd) > 1 else (0.5, 0.5)
        at = round(x + dx, 2), round(y + dy, 2)
        within = [reach(state, hero, crate) for crate in (None, *board.crates) if state.uses_dice]
        heroes.append(Figurine(hero.id, hero.name, *at, len(crowd) > 1, to_json(within)))
    return Pieces(board.start, board.crates, heroes)
