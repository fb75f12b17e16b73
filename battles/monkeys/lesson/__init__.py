"""Learn to play: a short guided battle, on the same rules as any other."""

from functools import cache

from battles.engine import Event, evolve
from battles.monkeys import computer
from battles.monkeys.computer.titles import title_of
from battles.monkeys.lesson.advice import advice
from battles.monkeys.lesson.field import LEARNER, TUTOR, laid_out
from battles.monkeys.lesson.steps import GOALS
from battles.monkeys.lesson.tutor import Tutor
from battles.monkeys.rules import opening
from battles.monkeys.rules.events.flow import ComputerSeated, TurnStarted
from battles.monkeys.rules.opening import NewMonkeysBattle
from battles.monkeys.rules.state import MonkeysState
from battles.options import Decision
from battles.setup import Library, Opening
from core.errors import Malformed
from rulebooks.catalogue import Rulebook
from rulebooks.starter import latest, latest_id


def set_up(setup: NewMonkeysBattle, library: Library) -> Opening:
    """The lesson if that is asked for, and otherwise an ordinary battle."""
    if not setup.lesson:
        return opening.set_up(setup, library)
    if setup != NewMonkeysBattle(lesson=True, visibility=setup.visibility, player=setup.player):
        raise Malformed("The lesson brings its own troops and table.", path="/lesson")
    return Opening(_opening_events(), latest_id())


def decide(state: MonkeysState, side: str, book: Rulebook) -> Decision | None:
    """In the lesson it is the tutor's move, or the coach's hint. Otherwise it is the computer's."""
    if is_lesson(state, book):
        if side == TUTOR:
            return Tutor(side, book).decide(state)
        if state.status == "playing":
            now = advice(state, book)
            if (command := now.prompt.command) is None:
                return None
            return Decision(command, now.text, title_of(command, state, book))
    return computer.decide(state, side, book)


def is_lesson(state: MonkeysState, book: Rulebook) -> bool:
    """One from another release, or from an edited file, plays on as an ordinary battle."""
    if state.lesson is None or not 0 <= state.lesson.met <= len(GOALS):
        return False
    return book == latest() and _outline(state) == _todays_outline()


def _opening_events() -> list[Event]:
    seated = ComputerSeated(TUTOR, "recruit", goals=GOALS)
    return [*laid_out(), seated, TurnStarted(f"{LEARNER}1", 1)]


def _outline(state: MonkeysState) -> object:
    """What the steps rely on, and no command can change."""
    return (
        state.lesson and state.lesson.goals,
        state.computers,
        state.map and (state.map.width, state.map.height),
        [point.id for point in state.points],
        [(squad.id, state.side_of(squad), len(squad.primates)) for squad in state.squads],
        [(unit.id, [weapon.weapon for weapon in unit.weapons]) for unit in state.units],
    )


@cache
def _todays_outline() -> object:
    return _outline(evolve(MonkeysState(), _opening_events()))
