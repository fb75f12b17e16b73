"""Bandolier's own board: setting it up (E3), what is next to what (E7), moving and pushing (E5)."""

from collections.abc import Iterator
from itertools import islice
from typing import Annotated

from msgspec import Meta

from battles.elite.rules.actions import HeroCommand, TeamCommand, dice_for, pay
from battles.elite.rules.events import BoardLaid, CrateMoved, HeroMoved, WallsPainted
from battles.elite.rules.state import ACTION_DICE, WALL, Board, EliteState, Hero, Slot
from battles.engine import Event, Table
from battles.grid import DIAGONAL, OPEN, STRAIGHT, Grid, Square, Squares
from core.errors import Refusal

CRATES = 2
BoardSide = Annotated[int, Meta(ge=4, le=40)]
CrateNumber = Annotated[int, Meta(ge=1, le=CRATES)]


def neighbors(grid: Grid, square: Square, four_way: bool) -> Iterator[Square]:
    """The spaces next to this one. Two walls that meet at a corner part those on either side."""
    x, y = square
    for dx, dy in STRAIGHT if four_way else (*STRAIGHT, *DIAGONAL):
        there = x + dx, y + dy
        if there in grid and grid.at(there) != WALL:
            is_parted = dx and dy and grid.at((x + dx, y)) == grid.at((x, y + dy)) == WALL
            if not is_parted:
                yield there


def is_next_to(state: EliteState, a: Square | None, b: Square) -> bool:
    return a is not None and b in neighbors(state.require_board().grid, a, state.options.four_way)


def is_at_crate(state: EliteState, hero: Hero) -> bool:
    return any(is_next_to(state, hero.at, crate) for crate in state.require_board().crates)


def laid_out(grid: Grid, start: Square) -> BoardLaid:
    """With the crates beside the start, in a way that suits either meaning of next to."""
    beside = [*neighbors(grid, start, True), *neighbors(grid, start, False)]
    crates = list(dict.fromkeys(beside))[:CRATES]
    if grid.at(start) == WALL or len(crates) < CRATES:
        raise Refusal("no-room", "The start needs two open spaces next to it.", rule="E3")
    return BoardLaid(Board(grid, start, crates))


def is_set_up(state: EliteState) -> bool:
    board = state.board
    return not board or all(is_next_to(state, board.start, crate) for crate in board.crates)


def require_set_up(state: EliteState) -> None:
    if not is_set_up(state):
        raise Refusal("crates-misplaced", "Both crates begin next to the start.", rule="E3")


class PaintWalls(TeamCommand, tag="paint_walls", kw_only=True):
    """With `erase`, it opens them again. A space that holds anything stays open."""

    squares: Squares
    erase: bool = False

    def decide(self, state: EliteState, table: Table) -> list[Event]:
        board = state.require_board()
        named = {board.grid.require(at, f"/squares/{i}") for i, at in enumerate(self.squares)}
        taken = {board.start, *board.crates, *(hero.at for hero in state.heroes)}
        if not (squares := sorted(square for square in named if square not in taken)):
            raise Refusal("space-taken", "Something stands there.", rule="E7")
        return [WallsPainted(OPEN if self.erase else WALL, squares)]


class PlaceStart(TeamCommand, tag="place_start", kw_only=True):
    """During set-up. The heroes and the crates come along."""

    at: Square

    def decide(self, state: EliteState, table: Table) -> list[Event]:
        grid = state.require_board().grid
        if state.phase != "setup":
            raise Refusal("already-started", "The start is placed during set-up.", rule="E3")
        return [laid_out(grid, grid.require(self.at, "/at"))]


class PlaceCrate(TeamCommand, tag="place_crate", kw_only=True):
    """Next to the start during set-up. Later it goes anywhere, by hand."""

    crate: CrateNumber
    at: Square

    def decide(self, state: EliteState, table: Table) -> list[Event]:
        board = state.require_board()
        _require_free(state, self.at, "/at", board.crates[self.crate - 1], is_hero=False)
        if state.phase == "setup" and not is_next_to(state, board.start, self.at):
            raise Refusal("crates-misplaced", "A crate begins next to the start.", rule="E3")
        return [CrateMoved(self.crate, self.at)]


class PlaceHero(HeroCommand, tag="place_hero", kw_only=True):
    """By hand, as when an alien pushes the hero."""

    at: Square

    def decide(self, state: EliteState, table: Table) -> list[Event]:
        hero = state.hero(self.hero)
        _require_free(state, self.at, "/at", hero.at, is_hero=True)
        return [HeroMoved(hero.id, self.at, None)]


class MoveHero(HeroCommand, tag="move_hero", kw_only=True):
    """By the shortest way, for one move die a space."""

    to: Square

    def decide(self, state: EliteState, table: Table) -> list[Event]:
        hero = state.hero(self.hero)
        spaces = _spaces(state, hero.at or state.require_board().start, self.to, is_hero=True)
        return [
            HeroMoved(hero.id, self.to, spaces),
            *pay(state, hero, ["move"] * spaces, self, table),
        ]


class PushCrate(HeroCommand, tag="push_crate", kw_only=True):
    """By the shortest way, for one hand a space. The hero need only be next to it at first."""

    crate: CrateNumber
    to: Square

    def decide(self, state: EliteState, table: Table) -> list[Event]:
        hero, crate = state.hero(self.hero), state.require_board().crates[self.crate - 1]
        if not is_next_to(state, hero.at, crate):
            raise Refusal("not-next-to", f"{hero.name} is not next to that crate.", rule="E5")
        spaces = _spaces(state, crate, self.to, is_hero=False)
        paid = pay(state, hero, ["hand"] * spaces, self, table)
        return [CrateMoved(self.crate, self.to, hero.id, spaces), *paid]


def _taken(state: EliteState, is_hero: bool) -> set[Square | None]:
    """A space holds one hero or crate, but the start holds any number of heroes."""
    board = state.require_board()
    heroes = {hero.at for hero in state.heroes if not (is_hero and hero.at == board.start)}
    return heroes | set(board.crates)


def _require_free(
    state: EliteState, square: Square, path: str, own: Square | None, is_hero: bool
) -> None:
    grid = state.require_board().grid
    if grid.at(grid.require(square, path)) == WALL:
        raise Refusal("space-taken", "That is a wall.", rule="E7")
    if square == own:
        raise Refusal("space-taken", "It is there already.", rule="E7")
    if square in _taken(state, is_hero):
        raise Refusal("space-taken", "That space is taken.", rule="E7")


def _spaces(state: EliteState, start: Square, goal: Square, is_hero: bool) -> int:
    _require_free(state, goal, "/to", start, is_hero)
    for spaces, ring in enumerate(_rings(state, start, is_hero), 1):
        if goal in ring:
            return spaces
    raise Refusal("no-way", "There is no way through to that space.", rule="E7")


def _rings(state: EliteState, start: Square, is_hero: bool) -> Iterator[set[Square]]:
    """The free spaces that are one step away, then those that are two, and so on."""
    grid, four_way = state.require_board().grid, state.options.four_way
    seen, ring = _taken(state, is_hero) | {start}, {start}
    while ring := {to for here in ring for to in neighbors(grid, here, four_way) if to not in seen}:
        seen |= ring
        yield ring


def reach(state: EliteState, hero: Hero, crate: Square | None = None) -> list[Square]:
    """Where the dice that a hero has rolled would take them, or would push this crate."""
    if hero.at is None or hero.has_alien or (crate and not is_next_to(state, hero.at, crate)):
        return []
    face: Slot = "hand" if crate else "move"
    spaces = len(dice_for(hero, [face] * ACTION_DICE))
    rings = islice(_rings(state, crate or hero.at, is_hero=crate is None), spaces)
    return sorted(square for ring in rings for square in ring)
