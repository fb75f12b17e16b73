"""What a hero can do now. Cards and wounds come from the real game, and so are not listed."""

from collections.abc import Iterator, Sequence

from battles.elite.rules.board import (
    MoveHero,
    PlaceStart,
    PushCrate,
    is_at_crate,
    is_next_to,
    is_set_up,
    neighbors,
)
from battles.elite.rules.dice import RollDice, SettleDie
from battles.elite.rules.gear import Activate, Search
from battles.elite.rules.rounds import (
    EndMission,
    NextPhase,
    PauseClock,
    StartClock,
    is_after_action,
)
from battles.elite.rules.state import ROUNDS, EliteState, Hero
from battles.engine import Command
from battles.options import Choice, Option
from rulebooks.catalogue import Rulebook


class Step(Choice):
    """The hero moves one space, or pushes a crate by one."""

    hero: Hero

    def commands(self, state: EliteState, book: Rulebook) -> Iterator[Command]:
        board, hero, four_way = state.require_board(), self.hero, state.options.four_way
        for to in neighbors(board.grid, hero.at or board.start, four_way):
            yield MoveHero(hero=hero.id, to=to)
        for number, crate in enumerate(board.crates, 1):
            if is_next_to(state, hero.at, crate):
                for to in neighbors(board.grid, crate, four_way):
                    yield PushCrate(hero=hero.id, crate=number, to=to)


def options(state: EliteState, seats: Sequence[str], book: Rulebook) -> Iterator[Option]:
    """Whatever the clock says and the dice show: a pad must work when it knows neither."""
    if state.status != "playing" or not seats:
        return
    for hero in (hero for hero in state.heroes if hero.id in seats):
        yield from (Option(hero.id, what, hero.id) for what in _of_hero(state, hero))
    yield from (Option(seats[0], command) for command in _of_team(state))


def _of_hero(state: EliteState, hero: Hero) -> Iterator[Command | Choice]:
    if state.uses_dice:
        aliens = (index for index, die in enumerate(hero.dice) if die.face == "alien")
        yield from (SettleDie(hero=hero.id, die=index) for index in aliens)
        yield RollDice(hero=hero.id)
    yield from (Activate(weapon=weapon.id) for weapon in hero.weapons if not weapon.is_dry)
    # On the real board, the command is the player's word that the hero is next to a crate.
    if not state.search_forbidden and (state.board is None or is_at_crate(state, hero)):
        yield Search(hero=hero.id, at_crate=True)
        for other in state.heroes if state.options.refill_teammate else ():
            if other is not hero:
                yield Search(hero=hero.id, at_crate=True, teammate=other.id)
    if state.board:
        yield Step(hero)


def _of_team(state: EliteState) -> Iterator[Command]:
    if state.board and state.phase == "setup" and not is_set_up(state):
        yield PlaceStart(at=state.board.start)
    if state.clock.since is not None:
        yield PauseClock()
    elif state.clock.left > 0 and not is_after_action(state):
        yield StartClock()
    if state.round < ROUNDS and (state.phase == "action" or is_after_action(state)):
        yield StartClock(round=state.round + 1)
    yield NextPhase()
    if state.phase == "end":
        yield from (EndMission(won=won) for won in (True, False))
