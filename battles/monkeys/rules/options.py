"""What a side can do now. Corrections by hand, and conceding, are always open and not listed."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from battles.engine import Command
from battles.monkeys.rules.actions import actions_left
from battles.monkeys.rules.aftermath import DICE_EACH, RollInjuries, wounded
from battles.monkeys.rules.choices import GetInOrOut, Move, firing_choices
from battles.monkeys.rules.escape import Escape, may_escape
from battles.monkeys.rules.morale import MoraleTest
from battles.monkeys.rules.reloading import ReloadSquad, plain_reloads, reloads_for
from battles.monkeys.rules.scenario import EndBattle, verdict
from battles.monkeys.rules.setting_up import Ready
from battles.monkeys.rules.state import MonkeysState, PlatoonState, SquadState
from battles.monkeys.rules.talents import SpecialOrder, orderer
from battles.monkeys.rules.turns import EndTurn, StartTurn, next_platoons
from battles.options import Choice, Option
from rulebooks.catalogue import Rulebook

T = TypeVar("T")


def options(state: MonkeysState, seats: Sequence[str], book: Rulebook) -> Iterator[Option]:
    if state.status == "finished":
        yield from _injury_rolls(state, seats)
    if state.status != "playing" or not seats:
        return
    if won := verdict(state):
        yield Option(seats[0], EndBattle(won.winner))
    for platoon in (platoon for platoon in state.platoons if platoon.side in seats):
        for squad in platoon.squads:
            for what in _of_squad(state, squad, book):
                yield Option(platoon.side, what, squad.id)
    if not state.ready and state.first in state.computers:
        yield from (Option(seat, Ready()) for seat in seats if seat not in state.computers)
    elif state.active is None:
        waiting = (platoon for platoon in next_platoons(state) if platoon.side in seats)
        yield from (Option(platoon.side, StartTurn(platoon.id)) for platoon in waiting)
    elif (side := state.get(PlatoonState, state.active).side) in seats:
        yield Option(side, EndTurn())


class Offered:
    """The options of some seats, to look up by squad and by kind."""

    def __init__(self, state: MonkeysState, seats: Sequence[str], book: Rulebook) -> None:
        self._by_squad: dict[str | None, list[object]] = {}
        for option in options(state, seats, book):
            self._by_squad.setdefault(option.piece, []).append(option.what)

    def to(self, squad: SquadState | None, kind: type[T]) -> list[T]:
        """With no squad, those of the whole side."""
        found = self._by_squad.get(squad.id if squad else None, [])
        return [what for what in found if isinstance(what, kind)]

    def anywhere(self, kind: type[T]) -> list[T]:
        return [
            what for found in self._by_squad.values() for what in found if isinstance(what, kind)
        ]


def may_act(state: MonkeysState, squad: SquadState) -> bool:
    is_up = squad.platoon == state.active and state.status == "playing"
    return is_up and any(unit.can_act for unit in squad.units)


def _of_squad(state: MonkeysState, squad: SquadState, book: Rulebook) -> Iterator[Command | Choice]:
    if squad.morale_due:
        yield MoraleTest(squad=squad.id, only_if_due=True)
    if state.is_deploying:
        yield GetInOrOut(squad)
    if not may_act(state, squad):
        return
    yield from firing_choices(state, squad, book)
    yield Move(squad)
    yield from _reloads(squad, book)
    yield GetInOrOut(squad)
    officer = orderer(state, squad)
    if officer and officer.can_act and actions_left(state.squad_of(officer), book) > 0:
        yield SpecialOrder(squad=squad.id)
    if may_escape(state, squad):
        yield Escape(squad=squad.id)


def _reloads(squad: SquadState, book: Rulebook) -> Iterator[Command]:
    """Several that leave nothing to choose are one option."""
    plain = plain_reloads(squad, book)
    if together := plain if len(plain) > 1 else []:
        yield ReloadSquad(squad=squad.id)
    for weapon in (w for unit in squad.units if unit.can_act for w in unit.weapons):
        if weapon.empty and weapon not in together:
            yield from reloads_for(weapon, book)


def _injury_rolls(state: MonkeysState, seats: Sequence[str]) -> Iterator[Option]:
    for side in seats:
        for pile in DICE_EACH:
            if any(primate.injuries is None for primate in wounded(state, side, pile)):
                yield Option(side, RollInjuries(side=side, pile=pile))
