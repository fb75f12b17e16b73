"""What is true of any state that the rules can reach. A log from outside is held to it."""

from ammo.rules import ELITE_TOKENS
from battles.elite.rules.board import CRATES
from battles.elite.rules.state import ACTION_PHASE_MS, MOST_HEROES, WALL, EliteState
from battles.grid import OPEN
from core.errors import Malformed


def check(state: EliteState, book: object) -> None:
    if not 0 < len(state.heroes) == len(state.seats) <= MOST_HEROES:
        raise Malformed(f"A game has 1 to {MOST_HEROES} heroes, each with an id of its own.")
    if not all(0 <= w.tokens <= ELITE_TOKENS for hero in state.heroes for w in hero.weapons):
        raise Malformed(f"A weapon has 0 to {ELITE_TOKENS} tokens.")
    if not 0 <= state.clock.left <= ACTION_PHASE_MS:
        raise Malformed("The clock has more time than a phase, or less than none.")
    if board := state.board:
        board.grid.require_made_of(OPEN + WALL)
        squares = [board.start, *board.crates, *(hero.at for hero in state.heroes)]
        if len(board.crates) != CRATES or not all(at and at in board.grid for at in squares):
            raise Malformed("A hero or a crate is not on the board.")
