"""Whose command it is, and what an action takes on Bandolier's own board (E10, E11)."""

from collections.abc import Sequence
from typing import ClassVar

from battles.elite.rules.events import DiceUsed
from battles.elite.rules.state import EliteState, Hero, Slot
from battles.engine import Command, Event, Table, TimedCommand
from core.errors import Refusal
from core.shapes import Reference
from core.words import listed

GRACE_MS = 2000
"""A tap made in time may take this long to arrive."""


class HeroCommand(TimedCommand, kw_only=True):
    hero: Reference

    def seat(self, state: EliteState) -> str:
        return state.hero(self.hero).id


class TeamCommand(TimedCommand):
    """Any player may give it, or take it back."""

    anyone_undoes: ClassVar[bool] = True


def require_action_time(state: EliteState, order: Command, table: Table) -> list[Event]:
    """On the real board, players see to this themselves."""
    if state.board is None:
        return []
    if state.phase != "action":
        return [order.overruling("wrong-phase", "Heroes act in the Action phase.", "E10")]
    is_timed = state.clock.used or not state.clock.left
    if is_timed and not state.clock.is_running(table.now - GRACE_MS):
        why = "The clock is paused." if state.clock.left_at(table.now) else "Time is up."
        return [order.overruling("clock-stopped", why, "E10")]
    return []


def require_no_alien(hero: Hero) -> None:
    if hero.has_alien:
        raise Refusal("alien-first", f"{hero.name} must settle the alien first.", rule="E11")


def pay(
    state: EliteState,
    hero: Hero,
    slots: Sequence[Slot],
    order: Command,
    table: Table,
    locks: bool = False,
) -> list[Event]:
    """The dice that fill these slots, if Bandolier rolls the dice."""
    happened = require_action_time(state, order, table)
    if not state.uses_dice:
        return happened
    require_no_alien(hero)
    paid = dice_for(hero, slots)
    if len(paid) < len(slots):
        needs = listed(f"{slots.count(each)} × {each}" for each in dict.fromkeys(slots))
        raise Refusal(
            "no-dice", f"That takes {needs}, which {hero.name} hasn't rolled.", rule="E11"
        )
    return [DiceUsed(hero.id, list(paid.values()), "locked" if locks else "spent"), *happened]


def dice_for(hero: Hero, slots: Sequence[Slot]) -> dict[int, int]:
    """Which of the hero's dice would fill which slot, for the slots that can be filled."""
    free = {
        index: die.face
        for index, die in enumerate(hero.dice)
        if die.face not in (None, "alien") and not die.held
    }
    filled = {}
    for place, slot in sorted(enumerate(slots), key=lambda each: each[1] == "any"):
        index = next((index for index, face in free.items() if slot in (face, "any")), None)
        if index is not None:
            filled[place] = index
            del free[index]
    return filled
