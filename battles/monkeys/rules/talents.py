"""Officers' talents: whom they reach, and the Special Order."""

from typing import ClassVar

from battles.engine import Event, Table, Warned
from battles.monkeys.rules.actions import SquadCommand, require_able, spend
from battles.monkeys.rules.events.flow import Acted, ActionsGranted
from battles.monkeys.rules.state import MonkeysState, PrimateState, SquadState
from battles.monkeys.rules.terrain import in_range
from core.errors import Refusal
from rulebooks.catalogue import Rulebook, Talent

SPECIAL_ORDER = "special-order"
FOLLOW_ME = "follow-me"


def platoon_talents(state: MonkeysState, squad: SquadState) -> list[tuple[PrimateState, str]]:
    comrades = (primate for other in state.platoon_of(squad).squads for primate in other.primates)
    return [(officer, key) for officer in comrades for key in officer.talents]


def reaches(
    state: MonkeysState, officer: PrimateState, talent: Talent, squad: SquadState, book: Rulebook
) -> bool:
    """Without a map, only the officer's own squad is known to be near."""
    if talent.range is None or not officer.is_standing:
        return talent.range is None
    if (origin := state.position(officer)) is None:
        return officer.squad == squad.id or talent.range == "extreme"
    squares = (state.position(unit) for unit in squad.units if unit.is_standing)
    return any(at and in_range(talent.range, origin, at, book) for at in squares)


def talents_reaching(
    state: MonkeysState, squad: SquadState, near: list[str] | None, book: Rulebook
) -> list[Talent]:
    """`near` is the players' word on which officers are in range. Each talent counts once."""
    for index, id in enumerate(near or []):
        state.get(PrimateState, id, f"/near/{index}")

    def counts(officer: PrimateState, talent: Talent) -> bool:
        if near is None or talent.range is None:
            return reaches(state, officer, talent, squad, book)
        return officer.is_standing and officer.id in near

    held = platoon_talents(state, squad)
    keys = dict.fromkeys(key for officer, key in held if counts(officer, book.talents[key]))
    return [book.talents[key] for key in keys]


def coaching(state: MonkeysState, squad: SquadState, near: list[str] | None, book: Rulebook) -> int:
    """Accuracy from talents with a range. That from the rest is already in each one's own."""
    return sum(t.accuracy for t in talents_reaching(state, squad, near, book) if t.range)


def orderer(state: MonkeysState, squad: SquadState) -> PrimateState | None:
    """The officer who could give this squad a Special Order."""
    held = platoon_talents(state, squad)
    return next((o for o, key in held if key == SPECIAL_ORDER and o.squad != squad.id), None)


class SpecialOrder(SquadCommand, tag="special_order"):
    """The officer with that talent spends an action, and `squad` gets one more."""

    lapses: ClassVar[bool] = True

    def decide(self, state: MonkeysState, table: Table) -> list[Event]:
        squad, book = self.chosen(state), table.book
        if (officer := orderer(state, squad)) is None:
            raise Refusal("no-talent", f"No officer can give {squad.name} a Special Order.")
        require_able(officer)
        happened = spend(state, Acted(officer.squad, "order"), self, book)
        happened.append(ActionsGranted(squad.id, 1, officer.id))
        if state.map and not reaches(state, officer, book.talents[SPECIAL_ORDER], squad, book):
            happened.append(Warned(f"{squad.name} is out of {officer.name}'s range.", "talents"))
        return happened
