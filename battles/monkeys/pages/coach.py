"""The lesson's coach: a card above the map, which also says what to mark on it."""

from battles.live.parts import Part, Viewer
from battles.monkeys.lesson import is_lesson
from battles.monkeys.lesson.advice import advice
from battles.monkeys.lesson.field import LEARNER
from battles.monkeys.lesson.steps import TOPICS, step_of
from battles.monkeys.rules.state import MonkeysState
from rulebooks.catalogue import Rulebook

TEMPLATE = "monkeys/parts/coach.html#"


def coach(state: MonkeysState, book: Rulebook, viewer: Viewer) -> Part | None:
    if LEARNER not in viewer.seats or viewer.is_display or not is_lesson(state, book):
        return None
    if state.status == "finished":
        is_complete = state.winner == LEARNER and step_of(state) is None
        return Part("coach", f"{TEMPLATE}ending", {"is_complete": is_complete})
    now = advice(state, book)
    model = {"advice": now, "number": TOPICS.index(now.topic) + 1, "count": len(TOPICS)}
    return Part("coach", f"{TEMPLATE}step", model)
