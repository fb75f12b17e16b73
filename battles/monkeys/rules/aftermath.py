"""After the battle, the wounded roll on the injury chart, pile by pile."""

from typing import Annotated, ClassVar

from msgspec import Meta

from battles.engine import Command, Event, Status, Table
from battles.monkeys.rules.actions import Rolls, UnitCommand
from battles.monkeys.rules.events.harm import Injured
from battles.monkeys.rules.state import MonkeysState, Pile, PrimateState
from core.errors import Refusal
from core.shapes import Reference, unknown
from rulebooks.catalogue import Rulebook

DICE_EACH: dict[Pile, int] = {"ordinary": 1, "wounding": 2, "burning": 2}


def wounded(state: MonkeysState, side: str, pile: Pile) -> list[PrimateState]:
    squads = (squad for squad in state.squads if state.side_of(squad) == side)
    return [primate for squad in squads for primate in squad.primates if primate.pile == pile]


def injuries_for(pile: Pile, rolls: list[int], book: Rulebook) -> list[str]:
    """Of a hollow point's two rolls the higher stands; both of a burn's apply."""
    standing = [max(rolls)] if pile == "wounding" else rolls
    return [
        key for roll in standing for key, injury in book.injuries.items() if roll in injury.rolls
    ]


def is_dead(primate: PrimateState, book: Rulebook) -> bool:
    return primate.status == "kia" or any(
        book.injuries[key].fatal for key in primate.injuries or []
    )


class RollInjuries(Command, tag="roll_injuries", kw_only=True):
    """For all in one pile who have yet to roll. `dice` are in list order, one or two each."""

    side: Reference
    pile: Pile
    dice: Rolls = []

    given_while: ClassVar[tuple[Status, ...]] = ("finished",)

    def seat(self, state: MonkeysState) -> str:
        return state.require_side(self.side, "/side")

    def decide(self, state: MonkeysState, table: Table) -> list[Event]:
        typed, happened = iter(self.dice), list[Event]()
        for primate in wounded(state, self.seat(state), self.pile):
            if primate.injuries is None:
                rolls = [table.roll(next(typed, None)) for _ in range(DICE_EACH[self.pile])]
                happened.append(
                    Injured(primate.id, rolls, injuries_for(self.pile, rolls, table.book))
                )
        if not happened:
            raise Refusal("no-wounded", "No one in that pile has yet to roll.", rule="piles")
        return happened


class SetInjuries(UnitCommand, tag="set_injuries", kw_only=True):
    """Overrules the chart for one of the wounded."""

    injuries: Annotated[list[Reference], Meta(max_length=6)] = []

    given_while: ClassVar[tuple[Status, ...]] = ("finished",)

    def decide(self, state: MonkeysState, table: Table) -> list[Event]:
        unit = self.chosen(state)
        if unit.status != "wia":
            raise Refusal("no-wounded", f"{unit.name} is not among the wounded.", rule="piles")
        for index, key in enumerate(self.injuries):
            if key not in table.book.injuries:
                raise unknown("injury", key, table.book.injuries, f"/injuries/{index}")
        return [Injured(unit.id, [], self.injuries)]
